"""Playing a record through the engine, which judges every line of it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import reduce
from typing import Final, NamedTuple, cast

import webencodings

from games.rules import moves
from games.rules.calls import Calls, parse_calls
from games.rules.cards import POINTS, RANKS, Cards, Decks, Rank
from games.rules.events import RoundEvent, Shuffled
from games.rules.house import SWITCH_NAMES, house_of
from games.rules.record.writing import HEADING, VERSION
from games.rules.refusals import Reason, Refused
from games.rules.seats import Seat
from games.rules.state import Phase, Round, apply, begin
from games.rules.variants import OFFERED, STANDARD_GAME, Variant

MAX_RECORD_BYTES: Final = 256 * 1024
"""A four-deck round takes about 5 kB."""

_REFUSALS: Final = {
    Reason.WRONG_PHASE: "that cannot be done at this point of the round",
    Reason.NOT_YOUR_TURN: "it is another seat's turn",
    Reason.NO_CARDS: "there are no cards",
    Reason.NOT_HELD: "the seat does not hold those cards",
    Reason.NOT_DECLARABLE: "those cards cannot be declared",
    Reason.DECLARATION_LOCKED: "the standing declaration is protected",
    Reason.DECLARATION_TOO_WEAK: "that is too weak to overturn",
    Reason.OWN_DECLARATION: "a seat can only add to its own declaration",
    Reason.BURY_COUNT: "that is not as many cards as the kitty has",
    Reason.BURIES_SHOWN: "the cards shown to exchange cannot be buried",
    Reason.NOT_CALLABLE: "a call is a side suit's card, and a copy up to the number of decks",
    Reason.CALL_COUNT: "that is not as many different calls as the seats allow",
    Reason.MIXED_LEAD: "a lead must be of one suit",
    Reason.FOLLOW_COUNT: "that is not as many cards as were led",
    Reason.SUIT_OWED: "the seat must follow suit",
    Reason.SETS_OWED: "the seat must play the sets that it holds",
    Reason.RUN_OWED: "the seat must play the tractor that it holds",
}


class BadRecord(ValueError):
    """A record that cannot be played. The message names the first wrong line, and the cause."""


class _Line(NamedTuple):
    number: int
    word: str
    rest: list[str]

    def fault(self, cause: str) -> BadRecord:
        return BadRecord(f"line {self.number}: {cause}")

    def choice(self, choices: tuple[str, ...]) -> str:
        if len(self.rest) != 1 or self.rest[0] not in choices:
            raise self.fault(f"`{self.word}` takes one of {', '.join(choices)}")
        return self.rest[0]

    def seat(self, variant: Variant) -> Seat:
        if not self.rest or self.rest[0] not in map(str, variant.every_seat):
            last = variant.seats - 1
            raise self.fault(f"`{self.word}` takes a seat from 0 to {last}, and then cards")
        return int(self.rest[0])

    def cards(self, start: int = 1) -> Cards:
        cards = tuple(word.upper().replace("10", "T") for word in self.rest[start:])
        if unknown := [card for card in cards if card not in POINTS]:
            raise self.fault(f"{unknown[0][:12]!r} is not a card, such as S2, HT or BJ")
        return cards

    def calls(self) -> Calls:
        try:
            return parse_calls(" ".join(self.rest[1:]).upper().replace("10", "T"))
        except ValueError as error:
            raise self.fault(str(error)) from None

    def variant(self) -> Variant:
        named = {f"{each.seats} {each.kind}": each for each in OFFERED}
        if (variant := named.get(" ".join(self.rest))) is None:
            raise self.fault(f"`seats` takes one of {', '.join(named)}")
        return variant


def read_record(data: bytes) -> Round:
    """Play a record, and return the round as it ends: finished, or where it was abandoned."""
    if len(data) > MAX_RECORD_BYTES:
        raise BadRecord(f"a record has at most {MAX_RECORD_BYTES // 1024} kB")
    lines = _lines(data)
    state = begin(_read_deal(lines))
    while (line := next(lines)).word not in ("result", "abandoned"):
        try:
            state = _after(state, line)
        except Refused as refusal:
            raise line.fault(_REFUSALS[Reason(refusal.reason)]) from None
    _check_result(state, line)
    if (extra := next(lines)).word:
        raise extra.fault("the record goes on after its end")
    return state


def _lines(data: bytes) -> Iterator[_Line]:
    """Yield the lines that have words, tidied of what Notepad or a chat adds.

    An empty one ends them.
    """
    text, _encoding = webencodings.decode(data, "utf-8")
    number = 0
    for number, line in enumerate(re.split(r"\r{0,2}\n|\r", text), 1):
        # One character at a time, since sorting a long run of accents takes quadratic time.
        visible = (each for each in line if unicodedata.category(each) != "Cf")
        plain = "".join(unicodedata.normalize("NFKC", each) for each in visible)
        if words := plain.partition("#")[0].lower().split():
            yield _Line(number, words[0], words[1:])
    yield _Line(number, "", [])


def _read_deal(lines: Iterator[_Line]) -> Shuffled:
    first = next(lines)
    if [first.word, *first.rest[:1]] != HEADING.lower().split():
        raise first.fault(f"a record begins with `{HEADING} {VERSION}`")
    if first.rest[1:] != [str(VERSION)]:
        raise first.fault(f"this program reads only version {VERSION}")
    variant = STANDARD_GAME
    if (line := next(lines)).word == "seats":
        variant, line = line.variant(), next(lines)
    decks = int(_expect(line, "decks").choice(tuple(map(str, variant.offered_decks))))
    level = _expect(next(lines), "level").choice((*map(str.lower, RANKS), "10"))
    banker = _expect(next(lines), "banker").choice(("none", *map(str, variant.every_seat)))
    switches = []
    while (line := next(lines)).word == "house":
        if line.rest[:1] and line.rest[0] not in SWITCH_NAMES:
            raise line.fault(f"{line.rest[0][:40]!r} is no house rule that this version knows")
        switches.append(line.choice(SWITCH_NAMES))
    seed = "".join(_expect(line, "seed").rest)
    if not re.fullmatch("[0-9a-f]{64}", seed):
        raise line.fault("a seed is 64 hexadecimal digits")
    return moves.decide_shuffle(
        cast(Decks, decks),
        cast(Rank, level.upper().replace("10", "T")),
        None if banker == "none" else int(banker),
        seed,
        house_of(switches),
        variant,
    )


def _expect(line: _Line, word: str) -> _Line:
    if line.word != word:
        raise line.fault(f"`{word}` should come here")
    return line


def _after(state: Round, line: _Line) -> Round:
    if line.word in ("hand", "kitty"):
        dealt, is_hand = begin(state.deal), line.word == "hand"
        pile = dealt.hands[line.seat(state.variant)] if is_hand else dealt.kitty
        if Counter(line.cards(start=is_hand)) != Counter(pile):
            raise line.fault("the seed does not deal those cards")
        return state
    if line.word == "bury" and state.phase is Phase.DEALING:
        state = reduce(apply, moves.decide_close_deal(state), state)
    return reduce(apply, _decide(state, line), state)


def _decide(state: Round, line: _Line) -> list[RoundEvent]:
    variant = state.variant
    match line.word:
        case "declare":
            return moves.decide_declare(state, line.seat(variant), line.cards(), state.deal_size)
        case "bury":
            return moves.decide_bury(state, line.seat(variant), line.cards())
        case "exchange" | "pass":
            if bool(line.cards()) != (line.word == "exchange"):
                raise line.fault("`exchange` takes a seat and cards, and `pass` only a seat")
            return moves.decide_exchange(state, line.seat(variant), line.cards())
        case "call":
            return moves.decide_call(state, line.seat(variant), line.calls())
        case "play":
            return moves.decide_play(state, line.seat(variant), line.cards())
        case "":
            raise line.fault("the record ends without `result` or `abandoned`")
    raise line.fault(f"{line.word[:12]!r} begins no kind of line")


def _check_result(state: Round, line: _Line) -> None:
    if (line.word == "result") != (state.phase is Phase.FINISHED):
        raise line.fault("the round is over" if state.score else "the round is not over")
    if score := state.score:
        result = [str(score.captured), score.outcome.winner, str(score.outcome.levels)]
        if line.rest != result:
            raise line.fault(f"the play gives `result {' '.join(result)}`")
