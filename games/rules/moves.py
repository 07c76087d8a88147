"""Deciding a move: the events that it causes, or a refusal."""

from games.rules.cards import Cards, Decks, Rank, holds, points_in
from games.rules.declaring import declare
from games.rules.events import (
    Buried,
    Declared,
    KittyTaken,
    Played,
    RoundEvent,
    Scored,
    Shuffled,
    TrickWon,
)
from games.rules.house import FAILED_THROW_POINTS, STANDARD, HouseRules
from games.rules.refusals import Reason, Refused
from games.rules.scoring import kitty_multiplier, outcome_of
from games.rules.seats import SEATS, Seat, side_of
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
    return [KittyTaken(state.deal.first if state.banker is None else state.banker, state.trump)]


def decide_bury(state: Round, seat: Seat, cards: Cards) -> list[RoundEvent]:
    _require_turn(state, Phase.BURYING, seat)
    if not holds(state.hands[seat], cards):
        raise Refused(Reason.NOT_HELD)
    if len(cards) != len(state.kitty):
        raise Refused(Reason.BURY_COUNT)
    return [Buried(state.order.sorted(cards))]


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
    return [played, won] if len(cards) < len(hand) else [played, won, _score(state, won)]


def _failed_throw(state: Round, seat: Seat, stood: Cards, attempt: Cards) -> Played:
    points = FAILED_THROW_POINTS if state.deal.house.failed_throw_costs else 0
    is_defender = side_of(seat) == side_of(state.known_banker)
    return Played(seat, stood, attempt, points if is_defender else -points)


def _score(state: Round, last: TrickWon) -> Scored:
    banker = state.known_banker
    trick_points, kitty_points, multiplier = state.captured, points_in(state.kitty), None
    if side_of(last.seat) != side_of(banker):
        trick_points += last.points
        multiplier = kitty_multiplier(state.order, state.plays[0].cards)
    captured = max(0, trick_points + kitty_points * (multiplier or 0) + state.penalties)
    outcome = outcome_of(state.deal.decks, captured)
    return Scored(banker, trick_points, kitty_points, multiplier, outcome, state.penalties)


def _require(state: Round, phase: Phase) -> None:
    if state.phase is not phase:
        raise Refused(Reason.WRONG_PHASE)


def _require_turn(state: Round, phase: Phase, seat: Seat) -> None:
    _require(state, phase)
    if seat != state.turn:
        raise Refused(Reason.NOT_YOUR_TURN)
