"""What a seat is told of rating and coins: the stakes, a round's pay, and the cost of leaving."""

from economy.stakes import MAX_MULTIPLIER, freeze_coins
from games.rules.seats import Seat, Side
from games.series.payoff import Ending, Payoff, kitty_bonus
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.state import Stage, TableState
from games.tables.store.roster import Roster
from games.tables.wire.round_view import WireStruct


class PayView(WireStruct):
    base: int
    bonus: int
    cap: int
    gain: Payoff
    """This seat's; negative for a loser."""


class StakesView(WireStruct):
    k: int
    leave: Payoff
    rated: bool = False
    stake: int = 0
    freeze: int = 0
    coins: int = 0
    """What this seat's player has available."""
    pay: PayView | None = None
    net: Payoff | None = None


class EndingView(WireStruct):
    cause: Ending
    seat: Seat | None = None
    cost: Payoff = Payoff()
    forfeits: tuple[Side, ...] = ()


def stakes_before_deal(state: TableState, roster: Roster, user_id: int) -> StakesView | None:
    terms = state.terms
    if not terms.has_stakes:
        return None
    view = StakesView(state.k, Payoff(), terms.rated, terms.stake)
    if terms.stake and (person := roster.people.get(user_id)):
        view.freeze, view.coins = freeze_coins(terms.stake), person.coins
    return view


def stakes_view(state: TableState, roster: Roster, seat: Seat) -> StakesView | None:
    terms = state.terms
    if (view := stakes_before_deal(state, roster, state.people[seat])) is None:
        return None
    view.leave = leaving_cost(state, seat)
    if state.round and (score := state.round.score):
        worth = state.sheet[-1].worth
        gain = worth if seat in score.winners else -worth
        base = score.outcome.base_rating
        view.pay = PayView(base, kitty_bonus(terms, score), MAX_MULTIPLIER, gain)
    if state.stage in (Stage.BETWEEN_ROUNDS, Stage.SERIES_OVER):
        view.net = state.net_of(seat)
        if state.ended and state.ended.seat == seat:
            view.net -= state.ended.cost
    return view


def ending_view(state: TableState) -> EndingView | None:
    ended = state.ended
    return (
        None if ended is None else EndingView(ended.cause, ended.seat, ended.cost, ended.forfeits)
    )
