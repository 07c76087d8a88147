"""Deciding a move: the events that it causes, or a refusal."""

from itertools import takewhile

from games.rules.cards import BIG_JOKER, Cards, Decks, Rank, holds, points_in, printed_suit, without
from games.rules.declaring import declare, exchange
from games.rules.events import (
    Buried,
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
from games.rules.scoring import kitty_multiplier, outcome_of
from games.rules.seats import SEATS, Seat, seat_after, side_of
from games.rules.shuffle import shuffle
from games.rules.state import Phase, Round
from games.rules.tricks.following import check_follow
from games.rules.tricks.leading import check_lead, standing_part
from games.rules.tricks.winning import winning_play


def decide_shuffle(
    decks: Decks, level: Rank, banker: Seat | None, seed: str, house: HouseRules = STANDARD
) -> Shuffled:
    pack, drawn = shuffle(seed, decks)
    return Shuffled(decks, level, banker, drawn if banker is None else banker, seed, pack, house)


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
    if state.phase is Phase.EXCHANGING:
        return decide_exchange(state, seat, cards)
    return (decide_bury if state.phase is Phase.BURYING else decide_play)(state, seat, cards)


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
    later = (seat_after(seat, places) for places in range(1, len(SEATS)))
    unasked = takewhile(lambda each: each != state.burier, later)
    return next((each for each in unasked if not standing or each != standing.seat), None)


def decide_play(state: Round, seat: Seat, cards: Cards) -> list[RoundEvent]:
    _require_turn(state, Phase.PLAYING, seat)
    order, hand = state.order, state.hands[seat]
    cards = order.sorted(cards)
    if not state.plays:
        check_lead(order, hand, cards)
        stood = standing_part(order, cards, (state.hands[each] for each in SEATS if each != seat))
        return [Played(seat, cards) if stood == cards else _failed_throw(state, seat, stood, cards)]

    check_follow(order, state.plays[0].cards, hand, cards, state.deal.house)
    played = Played(seat, cards)
    if len(state.plays) < len(SEATS) - 1:
        return [played]
    plays = (*state.plays, played)
    winner = plays[winning_play(order, [play.cards for play in plays])].seat
    won = TrickWon(winner, sum(points_in(play.cards) for play in plays))
    return [played, won] if len(cards) < len(hand) else [played, won, _score(state, plays, won)]


def _failed_throw(state: Round, seat: Seat, stood: Cards, attempt: Cards) -> Played:
    points = FAILED_THROW_POINTS if state.deal.house.failed_throw_costs else 0
    is_defender = side_of(seat) == side_of(state.known_banker)
    return Played(seat, stood, attempt, points if is_defender else -points)


def could_hook(state: Round) -> bool:
    return state.deal.house.jack_hooks and state.deal.level == "J"


def _score(state: Round, plays: tuple[Played, ...], last: TrickWon) -> Scored:
    banker = state.known_banker
    trick_points, kitty_points, multiplier = state.captured, points_in(state.kitty), None
    if side_of(last.seat) != side_of(banker):
        trick_points += last.points
        multiplier = kitty_multiplier(state.order, plays[0].cards, state.deal.house)
    captured = max(0, trick_points + kitty_points * (multiplier or 0) + state.penalties)
    outcome = outcome_of(state.deal.decks, captured)
    winning = next(play.cards for play in plays if play.seat == last.seat)
    are_jacks = all(card[1] == "J" and printed_suit(card) for card in winning)
    may_hook = could_hook(state) and multiplier is not None
    is_hooked = may_hook and are_jacks and outcome.winner == "attackers"
    return Scored(
        banker, trick_points, kitty_points, multiplier, outcome, state.penalties, is_hooked
    )


def _require(state: Round, phase: Phase) -> None:
    if state.phase is not phase:
        raise Refused(Reason.WRONG_PHASE)


def _require_turn(state: Round, phase: Phase, seat: Seat) -> None:
    _require(state, phase)
    if seat != state.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
