"""Many players over real sockets. They play legal rounds, reconnect, and send again."""

import asyncio
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from typing import Any, Final

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from games.rules.cards import format_cards, parse_cards
from games.rules.order import order_for
from games.rules.tricks.legal_plays import legal_plays

RETRY_SECONDS: Final = 0.2
CONNECTING_AT_ONCE: Final = 20

View = dict[str, Any]


def open_socket(url: str, session: str = "") -> connect:
    cookie = {"Cookie": f"shengji_session={session}"}
    return connect(
        url,
        additional_headers=cookie,
        proxy=None,
        compression=None,
        ping_interval=None,
        close_timeout=1,
    )


def choose(round_: View) -> str:
    """It leads a set if it has one."""
    hand = parse_cards(" ".join(round_["hand"].values()))
    if round_["phase"] == "burying":
        return format_cards(hand[-len(round_["kitty"].split()) :])
    if "trick" not in round_:
        ((card, copies),) = Counter(hand).most_common(1)
        return format_cards([card] * copies)
    lead = parse_cards(round_["trick"]["plays"][0]["cards"])
    return format_cards(next(legal_plays(order_for(round_["level"], round_["trump"]), hand, lead)))


class Crowd:
    def __init__(self, tables: Mapping[str, Sequence[str]], origins: Sequence[str]) -> None:
        """Sessions by table code. The seats of each table are spread over the origins."""
        self.origins = origins
        self.to_move: asyncio.Queue[tuple[float, Player]] = asyncio.Queue()
        """Each with the time at which their turn came."""
        self.door = asyncio.Semaphore(CONNECTING_AT_ONCE)
        self.acknowledged: set[tuple[str, str]] = set()
        self.refusals: Counter[str] = Counter()
        self.latencies: list[float] = []
        self.unseen: dict[tuple[str, int], tuple[float, set[int]]] = {}
        """By table and turn: when a move was sent, and the seats that have yet to see it."""
        self.moves = self.views = self.view_bytes = self.connections = 0
        self.players = [
            Player(self, code, seat, session)
            for code, sessions in tables.items()
            for seat, session in enumerate(sessions)
        ]

    async def gather(self) -> list[asyncio.Task[None]]:
        """Everyone connects. Cancel the tasks to send them home."""
        tasks = [asyncio.create_task(player.stay_connected()) for player in self.players]
        for player in self.players:
            await player.has_view.wait()
        return tasks

    async def play(self, moves_a_second: float, think_seconds: float = 0) -> None:
        """Until cancelled. The longest wait moves first, and a slow answer delays no other move."""
        due = time.perf_counter()
        while True:
            since, player = await self.to_move.get()
            if (thinking := since + think_seconds - time.perf_counter()) > 0:
                await asyncio.sleep(thinking)
            await player.move()
            due = max(due + 1 / moves_a_second, time.perf_counter() - 1)
            await asyncio.sleep(due - time.perf_counter())


class Player:
    def __init__(self, crowd: Crowd, code: str, seat: int, session: str) -> None:
        self.code, self.seat = code, seat
        self.view: View = {}
        self.has_view = asyncio.Event()
        self.unanswered: dict[str, str] = {}
        self.socket: ClientConnection | None = None
        self._crowd, self._session, self._ids = crowd, session, count()
        self._done: set[tuple[str, int]] = set()

    async def stay_connected(self) -> None:
        origins, failures = self._crowd.origins, 0
        while True:
            url = f"{origins[(self.seat + failures) % len(origins)]}/ws/v1/tables/{self.code}/"
            failures += 1
            with suppress(OSError, WebSocketException):
                async with self._crowd.door:
                    self.socket = await open_socket(url, self._session)
                    first = await self.socket.recv()
                self._crowd.connections += 1
                failures = 0
                async with self.socket:
                    for frame in list(self.unanswered.values()):
                        await self.socket.send(frame)
                    await self._hear(first)
                    async for message in self.socket:
                        await self._hear(message)
            await asyncio.sleep(RETRY_SECONDS)

    async def move(self) -> None:
        round_, turn = self.view.get("round", {}), self.view.get("turn", 0)
        if round_.get("to_move") == self.seat:
            kind, cards = "bury" if round_["phase"] == "burying" else "play", choose(round_)
            self._crowd.moves += 1
            self._crowd.unseen[self.code, turn] = time.perf_counter(), {0, 1, 2, 3}
            await self._ask(type=kind, turn=turn, cards=cards)

    async def _ask(self, **request: object) -> None:
        request["id"] = command_id = f"{self.seat}-{next(self._ids)}"
        self.unanswered[command_id] = msgspec.json.encode(request).decode()
        await self._send(command_id)

    async def _send(self, command_id: str) -> None:
        with suppress(WebSocketException):
            if self.socket:
                await self.socket.send(self.unanswered[command_id])

    async def _hear(self, frame: str | bytes) -> None:
        message, crowd = msgspec.json.decode(frame), self._crowd
        if message["type"] == "view":
            crowd.views += 1
            crowd.view_bytes += len(frame)
            await self._see(message)
        elif message.get("id") not in self.unanswered:
            return
        elif message.get("code") == "unavailable":
            await asyncio.sleep(RETRY_SECONDS)
            await self._send(message["id"])
        else:
            del self.unanswered[message["id"]]
            if message.get("code", "repeated") == "repeated":
                crowd.acknowledged.add((self.code, message["id"]))
            else:
                crowd.refusals[message["code"]] += 1

    async def _see(self, view: View) -> None:
        crowd, turn = self._crowd, self.view.get("turn", 0)
        if view.get("turn", 0) != turn and (unseen := crowd.unseen.get((self.code, turn))):
            unseen[1].discard(self.seat)
            if not unseen[1]:
                crowd.latencies.append(time.perf_counter() - crowd.unseen.pop((self.code, turn))[0])
        self.view, round_ = view, view.get("round", {})
        self.has_view.set()
        if round_.get("to_move") == self.seat and self._is_new("turn", view["turn"]):
            crowd.to_move.put_nowait((time.perf_counter(), self))
        elif view["stage"] == "between_rounds" and self._is_new("ready", view["round_id"]):
            await self._ask(type="ready")
        elif "offers" in round_ and self.seat == 0 and self._is_new("declare", view["round_id"]):
            await self._ask(type="declare", cards=round_["offers"][0]["cards"])

    def _is_new(self, *duty: Any) -> bool:
        is_new = duty not in self._done
        self._done.add(duty)
        return is_new
