from collections.abc import Iterator, Sequence
from typing import Final

from games.rules.cards import format_cards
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
from games.rules.order import order_for
from games.rules.state import Round, apply, begin
from games.rules.variants import STANDARD_GAME

HEADING: Final = "Shengji record"
VERSION: Final = 1


def write_record(deal: Shuffled, events: Sequence[RoundEvent], notes: Sequence[str] = ()) -> str:
    """Write a round as text. Each note becomes a comment."""
    lines = [f"{HEADING} {VERSION}", *(f"# {' '.join(note.split())}" for note in notes), ""]
    state = begin(deal)
    lines += _deal_lines(state)
    for event in events:
        state = apply(state, event)
        lines += _event_lines(state, event)
    if state.score is None:
        lines.append("abandoned")
    return "\n".join([*lines, ""])


def _deal_lines(state: Round) -> Iterator[str]:
    deal = state.deal
    order = order_for(deal.level, None, deal.house)
    if deal.variant != STANDARD_GAME:
        yield f"seats {deal.variant.seats} {deal.variant.kind}"
    yield f"decks {deal.decks}"
    yield f"level {deal.level}"
    yield f"banker {'none' if deal.banker is None else deal.banker}"
    yield from (f"house {name}" for name in deal.house.switches)
    yield f"seed {deal.seed}"
    yield ""
    for seat, hand in enumerate(state.hands):
        yield f"hand {seat} {format_cards(order.sorted(hand))}"
    yield f"kitty {format_cards(order.sorted(state.kitty))}"
    yield ""


def _event_lines(state: Round, event: RoundEvent) -> list[str]:
    match event:
        case Declared(declaration):
            return [f"declare {declaration.seat} {format_cards(declaration.cards)}"]
        case KittyTaken(turned=str(card)):
            return [f"# {card} is turned up from the kitty"]
        case Buried(cards):
            return [f"bury {state.burier} {format_cards(cards)}", ""]
        case Passed(seat):
            return [f"pass {seat}"]
        case Exchanged(declaration):
            return [f"exchange {declaration.seat} {format_cards(declaration.cards)}"]
        case Called(calls):
            return [f"call {state.banker} {' '.join(calls)}", ""]
    return _play_lines(state, event)


def _play_lines(state: Round, event: RoundEvent) -> list[str]:
    match event:
        case CallAnswered(call, seat, is_lost):
            return [f"# {call} is lost" if is_lost else f"# seat {seat} joins by {call}"]
        case Played(seat, cards, attempt) if attempt:
            return [f"play {seat} {format_cards(attempt)}  # fails: only {format_cards(cards)}"]
        case Played(seat, cards):
            return [f"play {seat} {format_cards(cards)}"]
        case TrickWon(seat, points):
            return [f"# trick {len(state.tricks)}: seat {seat} takes {points} points", ""]
        case Scored(outcome=outcome):
            return [f"result {event.captured} {outcome.winner} {outcome.levels}"]
    return []
