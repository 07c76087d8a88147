"""A finished round's part of its table's log, in words."""

from datetime import UTC, datetime
from typing import Final

from django.utils.translation import gettext_lazy as _

from games.rules.cards import format_cards
from games.rules.events import Buried, Declared, KittyTaken, Played, Scored, TrickWon
from games.series.models import Round
from games.tables import events, log
from shengji.console.layout import NOTHING, Section, player_link, when

EVENT_WORDS: Final = {
    events.Opened: _("Table opened"),
    events.Directed: _("Orders from the tournament"),
    events.Sat: _("Sat down"),
    events.BotSat: _("A bot sat down"),
    events.Left: _("Left the seat"),
    events.Readied: _("Ready"),
    events.RoundBegan: _("Round began"),
    events.Clocked: _("Reserve time changed"),
    events.AutoSet: _("Auto-play switched"),
    events.Resumed: _("Resumed after an outage"),
    events.Halted: _("Maintenance began or ended"),
    events.Settled: _("Round settled"),
    events.Ended: _("Series ended early"),
    events.Closed: _("Table closed"),
    Declared: _("Declared trumps"),
    KittyTaken: _("Took the kitty"),
    Buried: _("Buried the kitty"),
    Played: _("Played cards"),
    TrickWon: _("Trick ended"),
    Scored: _("Points counted"),
}


def log_of(round_: Round) -> Section:
    """Only the kinds of event and this round's moves: an entry may hold the next board's seed."""
    people = {each.user_id: each.user for each in round_.players.all()}
    rows = []
    for entry in log.round_entries(round_.pk):
        facts = log.events_of(entry)
        moves = [
            each.declaration if isinstance(each, Declared) else each
            for each in facts
            if isinstance(each, Declared | Buried | Played)
        ]
        rows.append(
            (
                when(datetime.fromtimestamp(entry.at_ms / 1000, UTC)),
                player_link(people.get(entry.actor or 0)),
                " · ".join(str(EVENT_WORDS[type(each)]) for each in facts),
                " · ".join(format_cards(each.cards) for each in moves) or NOTHING,
            )
        )
    return Section(_("The table's log"), (_("Time"), _("Player"), _("Event"), _("Cards")), rows)
