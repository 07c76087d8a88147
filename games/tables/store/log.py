"""Reading and appending to a table's log, the only truth of a table."""

from collections.abc import Iterable
from typing import Final, NamedTuple

import msgspec
from django.conf import settings
from django.db import DataError, connection

from common.db.sql import row_count_of, rows_of
from games.rules.events import Declared, Played, RoundEvent
from games.tables.engine.events import Event, Opened, RoundBegan, TakenBack
from games.tables.engine.reducer import apply_entry
from games.tables.engine.schedule import next_due
from games.tables.engine.state import TableState
from games.tables.models import Bookmark, Entry

FORMAT: Final = 2
"""Format 2 only added events and fields. Entries of format 1 read as they are."""
MAX_SEQ: Final = 2**31 - 1

_decoder: Final = msgspec.json.Decoder(list[Event])

_MOVE_HEAD: Final = """
    UPDATE tables_table SET seq = %s, stage = %s, due_at_ms = %s, is_halted = %s,
        base_seq = CASE WHEN %s THEN seq + 1 ELSE base_seq END
    WHERE id = %s AND seq = %s AND set_aside_at IS NULL"""
_ADD_ENTRY: Final = """
    INSERT INTO tables_entry (table_id, seq, at_ms, actor, command_id, format, events)
    SELECT %s, %s, %s, %s, %s, %s, %s"""
_MOVE_HEAD_AND_ADD_ENTRY: Final = (
    f"WITH moved AS ({_MOVE_HEAD} RETURNING id) {_ADD_ENTRY} FROM moved"
)
_SINCE_BASE: Final = """
    SELECT seq, at_ms, format, events FROM tables_entry
    WHERE table_id = %s AND seq >= (SELECT base_seq FROM tables_table WHERE id = %s) ORDER BY seq"""


class Change(NamedTuple):
    """A table's state, and the events that brought it there from the one last known."""

    state: TableState
    events: list[Event]


class _Row(NamedTuple):
    """What replaying needs of an entry."""

    table_id: int
    seq: int
    at_ms: int
    format: int
    events: str

    def __str__(self) -> str:
        return str(Entry(table_id=self.table_id, seq=self.seq))


class WriteConflict(Exception):
    """Someone else has appended since this state was read."""


class UnreadableLog(Exception):
    """The log does not replay. The message names the entry and never its cards."""


def load(table_id: int) -> TableState:
    entries = [_Row(table_id, *row) for row in rows_of(_SINCE_BASE, table_id, table_id)]
    first = events_of(entries[0])[0] if entries else None
    if not isinstance(first, Opened | RoundBegan):
        raise UnreadableLog(f"table {table_id} has no entry to start from")
    blank = TableState(table_id, first.terms, settings.PACE, seq=entries[0].seq - 1)
    return _replay(blank, entries).state


def catch_up(state: TableState) -> Change:
    return _replay(state, _entries(state.id, seq__gt=state.seq))


def append(
    state: TableState, events: list[Event], at_ms: int, actor: int | None, command_id: str
) -> TableState:
    """Append an entry, inside the caller's transaction, and return the new state.

    Moving the table's head both locks the table and detects a conflict.
    """
    after = apply_entry(state, events, state.seq + 1, at_ms)
    due = next_due(after)
    has_begun = any(isinstance(event, RoundBegan) for event in events)
    stage, due_at_ms = after.stage.value, due and due.at_ms
    head = after.seq, stage, due_at_ms, after.is_halted, has_begun, state.id, state.seq
    text = msgspec.json.encode(events).decode()
    entry = state.id, after.seq, at_ms, actor, command_id, FORMAT, text
    if connection.vendor == "postgresql":
        added = row_count_of(_MOVE_HEAD_AND_ADD_ENTRY, *head, *entry)
    else:
        added = row_count_of(_MOVE_HEAD, *head) and row_count_of(_ADD_ENTRY, *entry)
    if not added:
        raise WriteConflict
    return after


def appends_atomically() -> bool:
    """Whether `append` is one statement, and a transaction around it would be three more trips."""
    return connection.vendor == "postgresql" and not connection.in_atomic_block


def round_entries(round_id: int) -> Iterable[Entry]:
    """Return the entries from a round's beginning to the next one's, with all their secrets."""
    mark = Bookmark.objects.get(round_id=round_id)
    later = (
        Bookmark.objects.filter(table_id=mark.table_id, seq__gt=mark.seq).order_by("seq").first()
    )
    return _entries(mark.table_id, seq__range=(mark.seq, later.seq - 1 if later else MAX_SEQ))


def round_events(round_id: int) -> tuple[RoundBegan, list[RoundEvent]]:
    """Return every card of a round, and the moves that stood. Ask `series.access` first."""
    entries = round_entries(round_id)
    events = [event for entry in entries for event in events_of(entry)]
    if (began := next((each for each in events if isinstance(each, RoundBegan)), None)) is None:
        raise UnreadableLog(f"round {round_id} has no beginning")
    stood: list[RoundEvent] = []
    for event in events:
        if isinstance(event, TakenBack):
            plays = [at for at, each in enumerate(stood) if isinstance(each, Played)]
            del stood[plays[event.plays_kept] :]
        elif isinstance(event, RoundEvent):
            stood.append(event)
    return began, stood


def dealt_at_declarations(round_id: int) -> list[int]:
    """Return how many cards had been dealt when each of a round's declarations was made."""
    state, counts = None, []
    for entry in round_entries(round_id):
        for event in events_of(entry):
            if isinstance(event, RoundBegan):
                blank = TableState(entry.table_id, event.terms, settings.PACE)
                state = apply_entry(blank, [event], entry.seq, entry.at_ms)
            elif state and isinstance(event, Declared):
                counts.append(state.dealt_by(entry.at_ms))
    return counts


def has_command(table_id: int, actor: int | None, command_id: str) -> bool:
    entries = Entry.objects.filter(table_id=table_id, actor=actor).exclude(command_id="")
    return bool(command_id) and entries.filter(command_id=command_id).exists()


def _entries(table_id: int, **bounds: object) -> Iterable[Entry]:
    return Entry.objects.filter(table_id=table_id, **bounds).order_by("seq")


def _replay(state: TableState, entries: Iterable[Entry | _Row]) -> Change:
    happened: list[Event] = []
    for entry in entries:
        if entry.seq != state.seq + 1:
            raise UnreadableLog(f"{entry} follows a gap")
        events = events_of(entry)
        try:
            state = apply_entry(state, events, entry.seq, entry.at_ms)
        except (LookupError, ValueError):
            raise UnreadableLog(f"{entry} does not follow from those before it") from None
        happened += events
    return Change(state, happened)


def events_of(entry: Entry | _Row) -> list[Event]:
    if entry.format > FORMAT:
        # Nothing is wrong with the table: a newer process can serve it.
        raise DataError(f"{entry} is in format {entry.format}, which is newer than this version")
    try:
        return _decoder.decode(entry.events)
    except msgspec.DecodeError:
        raise UnreadableLog(f"{entry} is damaged") from None
