"""The timers of a table that has a socket here: its clocks, its bots and the frames of its deal."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from typing import Final

from games.live.background.heartbeat import Heartbeat
from games.live.background.supervision import RETRY_SECONDS
from games.live.bot_pool import BotPool
from games.live.bot_worker import BotAnswer
from games.live.session import TableSession
from games.rules.cards import Cards
from games.rules.refusals import Refused
from games.rules.seats import Seat
from games.rules.state import Phase
from games.rules.views import SeatView
from games.tables.clock import now_ms, paced_ms
from games.tables.engine import delays
from games.tables.engine.commands import DeclareForBots, Tick
from games.tables.engine.schedule import (
    TimedAction,
    is_masters_turn,
    next_due,
    views_for_bots,
    views_for_declaring,
)
from games.tables.engine.state import Stage, TableState

PAUSE_SHARES: Final = {"slow": 2, "normal": 1, "fast": 0.5}


class Driver:
    """Does what is due at one table, when it is due.

    Every process with a socket at the table runs a driver. The first tick wins, and the others are
    refused as stale.
    """

    def __init__(self, session: TableSession, bots: BotPool, heartbeat: Heartbeat) -> None:
        self._session = session
        self._bots = bots
        self._heartbeat = heartbeat

    async def run(self) -> None:
        while not self._session.state.is_closed:
            await self._drive()

    async def _drive(self) -> None:
        if not self._is_dealing():
            await self._do_next_action()
            return
        async with asyncio.TaskGroup() as group:
            dealing = [
                group.create_task(self._send_frames()),
                group.create_task(self._declare_for_bots()),
            ]
            while self._is_dealing():
                await self._do_next_action()
            for task in dealing:
                task.cancel()

    async def _do_next_action(self) -> None:
        """Wait for the next timed action and do it, unless the table changes first."""
        uptime = await self._heartbeat.uptime()
        session = self._session
        state, due = session.state, next_due(session.state)
        if due is None:
            if not state.is_closed:
                await session.sleep_until(now_ms() + paced_ms(delays.PATIENCE))
            return
        if state.is_interrupted(uptime.up_since_ms):
            await self._tick(state, {})
            return
        think_at_ms = move_at_ms = due.at_ms
        if due.action is TimedAction.MOVE:
            pause_ms = round((due.at_ms - state.since_ms) * self._share_of_pause())
            # It must come before another process, or the sweep, would step in.
            move_at_ms = min(state.since_ms + pause_ms, due.at_ms + paced_ms(delays.STEP_IN / 2))
            # Thinking inside the pause keeps its length from telling anything.
            think_at_ms = 0 if session.made_last_change else due.at_ms + paced_ms(delays.STEP_IN)
            if think_at_ms and self._is_exchanging():
                # A bot with nothing to show would pass at once.
                move_at_ms = think_at_ms + pause_ms
        if await session.sleep_until(think_at_ms):
            is_promised = is_masters_turn(state)
            patience_ms = delays.MASTER_AWAITED_MS if is_promised else 0
            answers = await self._ask_bots(views_for_bots(state, due.action), patience_ms)
            if session.state is state and await session.sleep_until(move_at_ms):
                has_moved = await self._tick(state, _choices(answers), move_at_ms < due.at_ms)
                if has_moved and is_promised and any(each.is_stand_in for each in answers.values()):
                    await session.count_stand_in(state)

    def _share_of_pause(self) -> float:
        """Return how much of their usual pause bots take, which someone alone with them may set.

        With stakes they may not, nor for an exchange, since a bot's thinking could outlast a short
        pause and be timed.
        """
        state, people = self._session.state, list(self._session.roster.people.values())
        if len(people) != 1 or state.terms.has_stakes or self._is_exchanging():
            return 1
        return PAUSE_SHARES[people[0].bot_speed]

    def _is_exchanging(self) -> bool:
        round_ = self._session.state.round
        return round_ is not None and round_.phase is Phase.EXCHANGING

    async def _tick(
        self, state: TableState, choices: dict[Seat, Cards], hurry: bool = False
    ) -> bool:
        try:
            await self._session.submit(None, Tick(state.seq, choices, hurry))
        except Refused:
            await self._session.refresh()
            if self._session.state.seq == state.seq:
                await asyncio.sleep(RETRY_SECONDS)
            return False
        return True

    async def _send_frames(self) -> None:
        """Send a view each time that the deal has gone once round the table."""
        state = self._session.state
        size = state.round.deal_size if state.round else 0
        while (dealt := state.dealt_by(now_ms())) < size:
            at_ms = state.dealt_at_ms((dealt // len(state.seats) + 1) * len(state.seats))
            await asyncio.sleep((at_ms - now_ms() + 1) / 1000)
            await self._session.send_deal_frame()

    async def _declare_for_bots(self) -> None:
        """Ask the bots at intervals whether to declare.

        They are also asked as soon as they have seen the last card, since they must not declare
        late.
        """
        reaction_ms, seen_at_ms = paced_ms(delays.BOT_REACTION), 0
        while True:
            pause_ms, last_card_at_ms = (
                paced_ms(delays.BOT_DECLARING_INTERVAL),
                self._session.state.deal_until_ms,
            )
            if seen_at_ms < last_card_at_ms:
                pause_ms = min(pause_ms, last_card_at_ms + reaction_ms + 1 - now_ms())
            await asyncio.sleep(pause_ms / 1000)
            state, seen_at_ms = self._session.state, now_ms() - reaction_ms
            seen = state.dealt_by(seen_at_ms)
            if choices := _choices(await self._ask_bots(views_for_declaring(state, seen))):
                with suppress(Refused):
                    await self._session.submit(None, DeclareForBots(choices))

    async def _ask_bots(
        self, views: Sequence[SeatView], patience_ms: int = 0
    ) -> dict[Seat, BotAnswer]:
        level_at = self._session.state.level_at
        return {
            view.seat: await self._bots.answer(view, level_at(view.seat), patience_ms=patience_ms)
            for view in views
        }

    def _is_dealing(self) -> bool:
        state = self._session.state
        return state.stage is Stage.ROUND and bool(
            state.round and state.round.phase is Phase.DEALING
        )


def _choices(answers: dict[Seat, BotAnswer]) -> dict[Seat, Cards]:
    return {seat: each.moves[0] for seat, each in answers.items() if each.moves[0]}
