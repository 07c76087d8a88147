"""Deciding a move: the events that it causes, or a refusal."""

from functools import reduce
from itertools import takewhile

from games.rules.calls import Calls, check_calls, reached
from games.rules.cards import BIG_JOKER, Cards, Decks, Rank, holds, points_in, printed_suit, without
from games.rules.declaring import declare, exchange
from games.rules.events import (
    Buried,
    CallAnswered,
    Called,
    Declared,
    Exchanged,
    KittyTaken,
    Passed,
    Played,
    RoundEvent,
    Scored,
    Shuffled,
    TrickWon,
)
from games.rules.house import FAILED_THROW_POINTS, STANDARD, HouseRules
from games.rules.refusals import Reason, Refused
from games.rules.results.scoring import Outcome, kitty_multiplier, outcome_of
from games.rules.seats import Seat
from games.rules.shuffle import shuffle
from games.rules.state import Phase, Round, apply, cards_in, plays_in
from games.rules.tricks.following import check_follow
from games.rules.tricks.leading import check_lead, standing_part
from games.rules.tricks.winning import winning_play
from games.rules.variants import STANDARD_GAME, Variant


def decide_shuffle(
    decks: Decks,
    level: Rank,
    banker: Seat | None,
    seed: str,
    house: HouseRules = STANDARD,
    variant: Variant = STANDARD_GAME,
) -> Shuffled:
    variant.check_decks(decks)
    pack, drawn = shuffle(seed, decks, variant.seats)
    first = drawn if banker is None else banker
    return Shuffled(decks, level, banker, first, seed, pack, house, variant)


def decide_declare(state: Round, seat: Seat, cards: Cards, dealt: int) -> list[RoundEvent]:
    _require(state, Phase.DEALING)
    # A card that is still to come is refused like one never held, or this would reveal it.
    if not holds(state.hand_after(seat, dealt), cards):
        raise Refused(Reason.NOT_HELD)
    deal = state.deal
    declaration = declare(deal.decks, deal.level, state.standing, seat, cards, deal.house)
    is_contested = deal.banker is None and state.banker not in (None, seat)
    return [Declared(declaration, takes_bank=is_contested and deal.house.overturn_takes_bank)]


def decide_close_deal(state: Round) -> list[RoundEvent]:
    _require(state, Phase.DEALING)
    banker = state.deal.first if state.banker is None else state.banker
    if state.deal.house.trump_from_kitty and not state.declarations:
        return [KittyTaken(banker, printed_suit(state.kitty[0]), turned=state.kitty[0])]
    return [KittyTaken(banker, state.trump)]


def decide_move(state: Round, seat: Seat, cards: Cards) -> list[RoundEvent]:
    """Decide whichever kind of move the phase calls for."""
    judges = {
        Phase.BURYING: decide_bury,
        Phase.EXCHANGING: decide_exchange,
        Phase.CALLING: decide_call,
    }
    return judges.get(state.phase, decide_play)(state, seat, cards)


def decide_bury(state: Round, seat: Seat, cards: Cards) -> list[RoundEvent]:
    _require_turn(state, Phase.BURYING, seat)
    if not holds(state.hands[seat], cards):
        raise Refused(Reason.NOT_HELD)
    if len(cards) != len(state.kitty):
        raise Refused(Reason.BURY_COUNT)
    if state.exchanges and not holds(without(state.hands[seat], cards), state.exchanges[-1].cards):
        raise Refused(Reason.BURIES_SHOWN)
    return [Buried(state.order.sorted(cards), _asked_after(state, seat))]


def decide_exchange(state: Round, seat: Seat, cards: Cards) -> list[RoundEvent]:
    """Show these cards and take the kitty. With no cards, pass."""
    _require_turn(state, Phase.EXCHANGING, seat)
    if not cards:
        return [Passed(seat, _asked_after(state, seat))]
    if not holds(state.hands[seat], cards):
        raise Refused(Reason.NOT_HELD)
    return [Exchanged(exchange(state.deal.decks, state.deal.level, state.standing, seat, cards))]


def _asked_after(state: Round, seat: Seat) -> Seat | None:
    """Whether a seat is asked depends on nothing in its hand, so that passing tells nothing."""
    standing = state.standing
    is_unbeatable = standing and standing.cards == (BIG_JOKER,) * state.deal.decks
    if is_unbeatable or not state.deal.house.kitty_exchange:
        return None
    unasked = takewhile(lambda each: each != state.burier, state.variant.seats_after(seat))
    return next((each for each in unasked if not standing or each != standing.seat), None)


def decide_call(state: Round, seat: Seat, calls: Calls) -> list[RoundEvent]:
    _require_turn(state, Phase.CALLING, seat)
    check_calls(state.order, state.deal.decks, state.variant.call_count, calls)
    # Their order could be made to tell something.
    return [Called(tuple(sorted(calls)))]


def decide_play(state: Round, seat: Seat, cards: Cards) -> list[RoundEvent]:
    _require_turn(state, Phase.PLAYING, seat)
    order, hand = state.order, state.hands[seat]
    cards = order.sorted(cards)
    if state.plays:
        check_follow(order, state.plays[0].cards, hand, cards, state.deal.house)
        return with_consequences(state, Played(seat, cards))
    check_lead(order, hand, cards)
    stood = standing_part(order, cards, state.hands[:seat] + state.hands[seat + 1 :])
    played = Played(seat, cards) if stood == cards else _failed_throw(state, seat, stood, cards)
    return with_consequences(state, played)


def with_consequences(state: Round, played: Played) -> list[RoundEvent]:
    """Return a legal play, and then any calls that it answers, the trick's end and the score."""
    events: list[RoundEvent] = [played, *_answers_by(state, played)]
    plays = (*state.plays, played)
    if len(plays) < state.variant.seats:
        return events
    winner = plays[winning_play(state.order, [play.cards for play in plays])].seat
    events.append(TrickWon(winner, sum(points_in(play.cards) for play in plays)))
    if len(played.cards) == len(state.hands[played.seat]):
        events.append(_score(reduce(apply, events, state)))
    return events


def _answers_by(state: Round, played: Played) -> list[CallAnswered]:
    """A seat joins by the first call that it answers, and loses any other."""
    if len(state.answers) == len(state.calls):
        return []
    answered = {each.call for each in state.answers}
    waiting = [call for call in state.calls if call not in answered]
    calls = reached(waiting, cards_in([*plays_in(state), played]))
    return [
        CallAnswered(call, played.seat, is_lost=at > 0 or played.seat in state.side)
        for at, call in enumerate(calls)
    ]


def _failed_throw(state: Round, seat: Seat, stood: Cards, attempt: Cards) -> Played:
    points = FAILED_THROW_POINTS if state.deal.house.failed_throw_costs else 0
    return Played(seat, stood, attempt, points if seat in state.side else -points)


def could_hook(state: Round) -> bool:
    return state.deal.house.jack_hooks and state.deal.level == "J"


def _score(state: Round) -> Scored:
    """Score a round whose last trick has been won."""
    deal, side, last = state.deal, state.side, state.tricks[-1]
    kitty_points, multiplier = points_in(state.kitty), None
    if last.winner not in side:
        multiplier = kitty_multiplier(state.order, last.plays[0].cards, deal.house)
    captured = max(0, state.trick_points + kitty_points * (multiplier or 0) + state.penalties)
    outcome = outcome_of(deal.decks, captured)
    has_held = outcome.winner == "banker"
    if has_held and len(side) < state.variant.full_side:
        outcome = Outcome("banker", outcome.levels + 1)
    winners = tuple(seat for seat in state.variant.every_seat if (seat in side) == has_held)
    winning = next(play.cards for play in last.plays if play.seat == last.winner)
    are_jacks = all(card[1] == "J" and printed_suit(card) for card in winning)
    return Scored(
        state.known_banker,
        state.trick_points,
        kitty_points,
        multiplier,
        outcome,
        state.penalties,
        is_hooked=could_hook(state) and multiplier is not None and are_jacks and not has_held,
        named_winners=() if state.variant == STANDARD_GAME else winners,
    )


def _require(state: Round, phase: Phase) -> None:
    if state.phase is not phase:
        raise Refused(Reason.WRONG_PHASE)


def _require_turn(state: Round, phase: Phase, seat: Seat) -> None:
    _require(state, phase)
    if seat != state.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
