"""A finished round's part of its table's log, in words."""

from datetime import UTC, datetime
from typing import Final

from django.utils.translation import gettext_lazy as _

from games.history.wording import describe_cards, seat_name
from games.rules.cards import Cards
from games.rules.events import Buried, Declared, KittyTaken, Played, Scored, TrickWon
from games.rules.seats import Seat
from games.series.models import Round
from games.tables.engine import events
from games.tables.store import log
from shengji.console.formatting import NOTHING, Section, player_link, when

EVENT_WORDS: Final = {
    events.Opened: _("Table opened"),
    events.Directed: _("Orders from the tournament"),
    events.Sat: _("Sat down"),
    events.BotSat: _("A bot sat down"),
    events.Left: _("Left the seat"),
    events.Readied: _("Ready"),
    events.SteppedAway: _("Stepped away"),
    events.Joined: _("Someone began to wait for a bot's seat"),
    events.PlaceKept: _("A place was kept for someone"),
    events.Withdrew: _("Someone stopped waiting"),
    events.RoundBegan: _("Round began"),
    events.Clocked: _("Reserve time changed"),
    events.AutoSet: _("Auto-play switched"),
    events.StoodStill: _("The clock stood still while the site was slow"),
    events.Resumed: _("Resumed after an outage"),
    events.Halted: _("Maintenance began or ended"),
    events.Settled: _("Round settled"),
    events.RoundVoided: _("Round voided"),
    events.Ended: _("Series ended early"),
    events.Closed: _("Table closed"),
    Declared: _("Declared trumps"),
    KittyTaken: _("Took the kitty"),
    Buried: _("Buried the kitty"),
    Played: _("Played cards"),
    TrickWon: _("Won the trick"),
    Scored: _("Points counted"),
}


def log_of(round_: Round) -> Section:
    """List only the kinds of event and this round's moves: an entry may hold a later seed."""
    users = {each.seat: each.user for each in round_.players.all()}
    rows = []
    for entry in log.round_entries(round_.pk):
        at = when(datetime.fromtimestamp(entry.at_ms / 1000, UTC))
        for event in log.events_of(entry):
            seat, cards = _seat_and_cards(event, round_)
            words, who = str(EVENT_WORDS[type(event)]), NOTHING
            if seat is not None:
                user = users.get(seat)
                who = player_link(user) if user else seat_name(seat, None)
                if cards and user and user.pk != entry.actor:
                    words += f" · {_('Auto-play')}"
            rows.append((at, who, words, describe_cards(cards) or NOTHING))
    return Section(_("The table's log"), (_("Time"), _("Player"), _("Event"), _("Cards")), rows)


def _seat_and_cards(event: events.Event, round_: Round) -> tuple[Seat | None, Cards]:
    match event:
        case Declared(declaration):
            return declaration.seat, declaration.cards
        case KittyTaken(banker):
            return banker, ()
        case Buried(cards):
            return round_.banker, cards
        case Played(seat, cards):
            return seat, cards
    return getattr(event, "seat", None), ()
