"""The arena's players: our bots and outside programs, each timed and held to the rules."""

import json
import shlex
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Final

from msgspec import Struct
from msgspec.structs import asdict

from games.bots import novice
from games.rules.calls import check_calls, parse_calls
from games.rules.cards import Cards, format_cards, holds, parse_cards
from games.rules.declaring import Declaration
from games.rules.events import Played
from games.rules.refusals import Refused
from games.rules.state import Phase
from games.rules.tricks.following import check_follow
from games.rules.tricks.leading import check_lead
from games.rules.variants import STANDARD_GAME
from games.rules.views import SeatView
from shengji.arena.bot import LEVELS, PHASES, BadEntrant, player_at

PROTOCOL: Final = 1
ANSWER_SECONDS: Final = 60
MAX_ANSWER_BYTES: Final = 4096


class Conduct(Struct):
    illegal: int = 0
    decisions: int = 0
    ms_total: float = 0
    ms_max: float = 0


class Entrant:
    """One player in the arena. An illegal move is counted, and `novice` moves in its place."""

    def __init__(self, name: str) -> None:
        self._conduct = Conduct()
        self._program = Program(name[4:]) if name.startswith("cmd:") else None
        if not (self._program or name in LEVELS):
            raise BadEntrant(f"{name!r} is not novice, club, master or cmd:<command>")
        self._choose = self._program or player_at(name)
        self._clock = time.perf_counter if self._program else time.process_time

    def take_conduct(self) -> Conduct:
        """Return how it has played since this was last asked."""
        conduct, self._conduct = self._conduct, Conduct()
        return conduct

    def __call__(self, view: SeatView) -> Cards:
        is_declaring = view.phase in (Phase.DEALING, Phase.EXCHANGING)
        if is_declaring and not view.offers:
            return ()
        started = self._clock()
        cards = self._choose(view)
        spent_ms = (self._clock() - started) * 1000
        # A glance at a card that changes nothing would only flatter the mean.
        if cards or not is_declaring or spent_ms > 1:
            self._conduct.decisions += 1
            self._conduct.ms_total += spent_ms
            self._conduct.ms_max = max(self._conduct.ms_max, spent_ms)
        if _is_legal(view, cards):
            return cards
        self._conduct.illegal += 1
        return () if is_declaring else novice.choose(view)

    def close(self) -> None:
        if self._program:
            self._program.close()


def _is_legal(view: SeatView, cards: Cards) -> bool:
    if view.phase in (Phase.DEALING, Phase.EXCHANGING):
        return not cards or any(cards == offer.cards for offer in view.offers)
    if view.phase is Phase.BURYING:
        shown = view.exchanges[-1].cards if view.exchanges else ()
        return len(cards) == len(view.kitty) and holds(view.hand, cards + shown)
    try:
        if view.phase is Phase.CALLING:
            check_calls(view.order, view.decks, view.variant.call_count, cards)
        elif view.lead:
            check_follow(view.order, view.lead, view.hand, cards, view.house)
        else:
            check_lead(view.order, view.hand, cards)
    except Refused:
        return False
    return True


class Program:
    """An outside program, by the protocol of `docs/bots.md`."""

    def __init__(self, command: str) -> None:
        self._name = command
        if not command.strip():
            raise BadEntrant("cmd: needs a command after it")
        try:
            words = shlex.split(command)
            self._process = subprocess.Popen(  # noqa: S603
                words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        except (OSError, ValueError) as error:
            raise BadEntrant(f"cannot start {command!r}: {error}") from None
        self._talker = ThreadPoolExecutor(1)

    def __call__(self, view: SeatView) -> Cards:
        try:
            line = self._talker.submit(self._ask, question_of(view)).result(ANSWER_SECONDS)
        except TimeoutError:
            raise BadEntrant(f"{self._name!r} gave no answer in {ANSWER_SECONDS} s") from None
        except OSError:
            line = b""
        if not line:
            raise BadEntrant(f"{self._name!r} has stopped")
        try:
            parse = parse_calls if view.phase is Phase.CALLING else parse_cards
            return parse(json.loads(line)["cards"])
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            text = line.decode(errors="replace").strip()[:80]
            raise BadEntrant(f'{self._name!r} answered {text!r}, not {{"cards": "…"}}') from None

    def _ask(self, question: dict[str, Any]) -> bytes:
        if not (self._process.stdin and self._process.stdout):
            return b""
        self._process.stdin.write(json.dumps(question).encode() + b"\n")
        return self._process.stdout.readline(MAX_ANSWER_BYTES)

    def close(self) -> None:
        with self._process:
            self._process.kill()
        self._talker.shutdown(wait=False)


def question_of(view: SeatView) -> dict[str, Any]:
    def plays(played: tuple[Played, ...]) -> list[dict[str, Any]]:
        return [
            {
                "seat": each.seat,
                "cards": format_cards(each.cards),
                "attempt": format_cards(each.attempt),
                "penalty": each.penalty,
            }
            for each in played
        ]

    def shown(made: tuple[Declaration, ...]) -> list[dict[str, Any]]:
        return [asdict(each) | {"cards": format_cards(each.cards)} for each in made]

    seats = {
        "seats": view.variant.seats,
        "variant": view.variant.kind,
        "calls": " ".join(view.calls),
        "answers": list(map(asdict, view.answers)),
    }
    house = {
        "house": view.house.switches,
        "exchanges": shown(view.exchanges),
        "turned": view.turned,
        "given_up": format_cards(view.given_up),
    }
    return {
        "protocol": PROTOCOL,
        "ask": next(ask for ask, phase in PHASES.items() if phase == view.phase),
        **{
            name: getattr(view, name)
            for name in (
                "seat",
                "decks",
                "level",
                "trump",
                "banker",
                "captured",
                "side",
                "points",
                "costs",
            )
        },
        "hand": format_cards(view.hand),
        "kitty": format_cards(view.kitty),
        "declarations": shown(view.declarations),
        "offers": [format_cards(offer.cards) for offer in view.offers],
        "tricks": [
            {"plays": plays(each.plays), "winner": each.winner, "points": each.points}
            for each in view.tricks
        ],
        "plays": plays(view.plays),
        **(house if view.house.switches else {}),
        **({} if view.variant == STANDARD_GAME else seats),
    }
