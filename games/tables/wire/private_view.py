"""What a view says of a pause, a take-back and the named spectators."""

from games.rules.cards import format_cards
from games.rules.seats import Seat
from games.rules.state import plays_in
from games.tables.engine.decisions.holds import awaited, plays_kept
from games.tables.engine.schedule import next_due
from games.tables.engine.state import Hold, TableState
from games.tables.store.roster import Roster
from games.tables.wire.round_view import WireStruct


class HoldView(WireStruct):
    seq: int
    ms: int
    """Until play goes on by itself."""
    seat: Seat | None = None
    """Of whoever asked for it, unless they have left."""
    awaited: list[Seat] = []
    cards: str = ""
    """The play that would be taken back."""
    later: int = 0
    """How many plays would go with it."""


class SpectatorView(WireStruct):
    player: int
    name: str
    sees: Seat | None = None


def hold_view(state: TableState, hold: Hold, now_ms: int) -> HoldView:
    due = next_due(state)
    view = HoldView(hold.seq, max(0, due.at_ms - now_ms) if due else 0, state.seat_of(hold.user_id))
    if hold.is_take_back:
        view.awaited = awaited(state, hold)
        if view.seat is not None and state.round:
            play, *later = plays_in(state.round)[plays_kept(state, view.seat) :]
            view.cards, view.later = format_cards(play.cards), len(later)
    return view


def seat_shown_to(state: TableState, spectator_id: int) -> Seat | None:
    player_id = state.hosting.shown.get(spectator_id)
    return None if player_id is None else state.seat_of(player_id)


def spectator_views(state: TableState, roster: Roster) -> list[SpectatorView]:
    return [
        SpectatorView(user_id, roster.named_spectators[user_id], seat_shown_to(state, user_id))
        for user_id in state.hosting.spectators
        if user_id in roster.named_spectators
    ]
