"""Beginning a round and settling it.

Both need the store's locks, so each takes two steps. The engine asks, the store attempts and
reports, and the engine says what follows.
"""

from operator import sub

from msgspec.structs import replace

from games.rules.events import Scored, Shuffled
from games.rules.moves import decide_shuffle
from games.rules.seats import Seat
from games.series.payoff import Ending, Payoff, payoff_of
from games.tables.engine import delays
from games.tables.engine.context import Context
from games.tables.engine.decisions import leaving, waiting
from games.tables.engine.decisions.turns import round_in_play
from games.tables.engine.events import (
    BeginRound,
    Decision,
    Ended,
    Event,
    Halted,
    RoundBegan,
    Settled,
    SettleRound,
    SheetRow,
)
from games.tables.engine.lesson import GUIDED_SEED
from games.tables.engine.reducer import apply_entry
from games.tables.engine.reseating import is_reseated, terms_to_go_on
from games.tables.engine.state import Stage, TableState


def begin_round(state: TableState, seed: str | None, context: Context) -> Decision:
    """Deal the next round, unless someone has first to be dropped."""
    if dropped := waiting.drop_before_deal(state, context):
        return dropped
    deal = next_deal(state, seed or context.new_seed())
    return [BeginRound(deal, waiting.seating_for_deal(state, context))]


def next_deal(state: TableState, seed: str) -> Shuffled:
    """Shuffle with the seed, unless a duplicate board or the guided round has its own."""
    so_far = series_so_far(state)
    terms, progress = so_far.terms, so_far.progress
    if board := state.orders.board:
        return decide_shuffle(terms.decks, board.level, board.banker, board.seed, terms.house)
    seed = GUIDED_SEED if terms.guided else seed
    return decide_shuffle(
        terms.decks, progress.level, progress.banker, seed, terms.house, terms.variant
    )


def series_so_far(state: TableState) -> TableState:
    """Return the state that the next round carries on from, which is blank for a new series."""
    if is_reseated(state):
        terms = terms_to_go_on(state)
    elif state.is_in_series or state.is_replaying:
        return state
    else:
        terms = state.terms.for_rematch if state.stage is Stage.SERIES_OVER else state.terms
    return TableState(state.id, terms, state.pace, progress=terms.beginning)


def round_began(
    state: TableState, request: BeginRound, series_id: int, round_id: int, k: int, now_ms: int
) -> RoundBegan:
    """Build the event for a round that the store has created."""
    so_far = series_so_far(state)
    terms = so_far.terms
    changes = state.hosting.terms_changes + (terms.variant != state.terms.variant)
    deal_from_ms = now_ms + state.paced_ms(delays.BEFORE_DEAL)
    return RoundBegan(
        series_id=series_id,
        round_id=round_id,
        terms=terms,
        host=state.host,
        user_ids=request.user_ids,
        progress=so_far.progress,
        sheet=so_far.sheet,
        deal=request.deal,
        deal_from_ms=deal_from_ms,
        deal_until_ms=deal_from_ms + state.paced_ms(delays.DEAL),
        reserve_ms=state.paced_ms(terms.clocks.reserve_seconds) if terms.clocks else 0,
        k=k,
        net=so_far.net,
        orders=state.orders,
        pairs=state.pairs,
        nets_before=_nets_before(so_far, request.user_ids),
        hosting=replace(state.hosting, terms_changes=changes),
    )


def _nets_before(so_far: TableState, user_ids: tuple[int | None, ...]) -> tuple[Payoff, ...]:
    earlier = so_far.nets_before or [Payoff()] * len(user_ids)
    nets = tuple(
        so_far.net if user_id in so_far.joiners else net
        for user_id, net in zip(user_ids, earlier, strict=True)
    )
    return nets if any(nets) else ()


def cannot_cover(state: TableState, user_id: int) -> Decision:
    """End the series for a player who cannot cover the freeze, or drop one who is not yet in it."""
    if state.is_in_series and (seat := state.seat_of(user_id)) is not None:
        return [_broke(state, seat)]
    return leaving.send_away(state, [user_id])


def settle(state: TableState, score: Scored, leaver: Seat | None) -> SettleRound:
    """Work out what a finished round does to the levels, the ratings and the coins."""
    terms, before = state.terms, state.progress
    progress = before.after(score, terms.plan, terms.house)
    risen = min(progress.level_at(seat) - before.level_at(seat) for seat in score.winners)
    if score.is_hooked:
        progress = progress.hooked(filter(score.is_defender, state.every_seat), terms.first_levels)
    if not terms.has_levels:
        progress, risen = replace(progress, levels=before.levels), 0
    row = SheetRow(
        number=progress.rounds_played,
        level=round_in_play(state).deal.level,
        banker=score.banker,
        captured=score.captured,
        outcome=score.outcome,
        worth=payoff_of(terms, state.k, score),
        held_back=score.outcome.levels - risen,
        hooked=score.is_hooked and terms.has_levels,
        winners=score.named_winners,
        rises=() if terms.is_standard else tuple(map(sub, progress.levels, before.levels)),
    )
    return SettleRound(score, Settled(progress, row), leaver)


def after_settling(
    state: TableState, broke: Seat | None, leaver: Seat | None, context: Context
) -> Decision:
    """Say what follows a paid round. `broke` is a seat that cannot cover the next freeze."""
    events: list[Event] = []
    if broke is not None:
        events.append(_broke(state, broke))
    elif context.is_maintenance():
        events.append(Halted(on=True))
    if leaver is None:
        return [*events]
    state = apply_entry(state, events, state.seq, context.now_ms)
    return [*events, *leaving.depart(state, leaver, context.now_ms)]


def _broke(state: TableState, seat: Seat) -> Ended:
    return Ended(Ending.BROKE, seat, state.people[seat])
