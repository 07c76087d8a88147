"""Passing a table's words and emotes on to the sockets that may hear them."""

from collections.abc import Collection, Sequence

from accounts.services.blocks import blocks_between
from games.live.database import Database
from games.live.viewer import Viewer
from games.series.terms import Terms
from games.tables.store import chat
from games.tables.wire.messages import Chat, ChatLine, Emote, encode


class TableChat:
    def __init__(self, database: Database) -> None:
        self.last_line_id = 0
        self._earlier: list[ChatLine] = []
        self._database = database

    async def recall(self, newcomer: Viewer, terms: Terms) -> None:
        """Send what was said before the newcomer connected."""
        if not self._earlier:
            return
        blocks = await self._blocks([newcomer], self._earlier, terms)
        heard = [line for line in self._earlier if _hears(newcomer, line.player, blocks)]
        await newcomer.deliver(encode(Chat(heard, is_earlier=True)))

    async def send(self, lines: list[chat.Line], viewers: Collection[Viewer], terms: Terms) -> None:
        """Send new words and emotes. Only the words are kept, for those who connect later."""
        if not lines:
            return
        blocks = await self._blocks(viewers, lines, terms)
        self.last_line_id = lines[-1].id
        said = [
            ChatLine(line.id, line.player, line.name, line.phrase, line.text)
            for line in lines
            if not line.emote
        ]
        self._earlier = [*self._earlier, *said][-chat.LINES_RECALLED :]
        emotes = [
            Emote(line.player, line.emote, line.to_seat)
            for line in lines
            if line.to_seat is not None
        ]
        for viewer in list(viewers):
            if heard := [line for line in said if _hears(viewer, line.player, blocks)]:
                await viewer.deliver(encode(Chat(heard, is_earlier=False)))
            for emote in emotes:
                if _hears(viewer, emote.player, blocks):
                    await viewer.deliver(encode(emote))

    async def _blocks(
        self, viewers: Collection[Viewer], lines: Sequence[ChatLine | chat.Line], terms: Terms
    ) -> set[tuple[int, int]]:
        """Return who does not hear whom.

        Where signals matter the blocked still hear, or a block would give partners a private line.
        """
        listeners = {each.sign_in.user_id for each in viewers if each.sign_in}
        speakers = {each.player for each in lines}
        blocks = await self._database.call(blocks_between, listeners, speakers)
        if terms.allows_emotes_to_partner:
            blocks |= {(blocked, blocker) for blocker, blocked in blocks}
        return blocks


def _hears(viewer: Viewer, speaker_id: int, blocks: set[tuple[int, int]]) -> bool:
    """Staff who oversee a table hear everyone."""
    user_id = viewer.sign_in.user_id if viewer.sign_in and not viewer.staff_id else 0
    return (user_id, speaker_id) not in blocks
