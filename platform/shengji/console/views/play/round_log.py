"""A finished round's part of its table's log, in words."""

from datetime import UTC, datetime
from typing import Final

from django.utils.translation import gettext_lazy as _

from games.history.wording import describe_cards, seat_name
from games.rules.calls import card_of
from games.rules.cards import Cards
from games.rules.events import (
    Buried,
    CallAnswered,
    Called,
    Declared,
    Exchanged,
    KittyTaken,
    Passed,
    Played,
    Scored,
    TrickWon,
)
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
    events.BotLeft: _("The host took a bot's seat away"),
    events.Left: _("Left the seat"),
    events.Readied: _("Ready"),
    events.SteppedAway: _("Stepped away"),
    events.Joined: _("Someone began to wait for a bot's seat"),
    events.PlaceKept: _("A place was kept for someone"),
    events.Paired: _("Two people came as partners"),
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
    events.Regathered: _("The table gathered again"),
    events.TermsChanged: _("The host changed the terms"),
    events.SeatsArranged: _("The host changed the seats"),
    events.BotLevelSet: _("The host set a bot's level"),
    events.HostChanged: _("The host handed the table over"),
    events.Barred: _("The host removed someone"),
    events.SpectatorNamed: _("A spectator gave their name"),
    events.HandShown: _("A hand was shown to a spectator, or hidden again"),
    events.Held: _("Someone paused, or asked to take a play back"),
    events.Agreed: _("Someone agreed to a take-back"),
    events.Released: _("Play went on"),
    events.TakenBack: _("Took a play back"),
    Passed: _("Did not exchange"),
    Exchanged: _("Exchanged the kitty"),
    Declared: _("Declared trumps"),
    KittyTaken: _("Took the kitty"),
    Buried: _("Buried the kitty"),
    Called: _("Called for friends"),
    CallAnswered: _("Played a called card"),
    Played: _("Played cards"),
    TrickWon: _("Won the trick"),
    Scored: _("Points counted"),
}


def log_of(round_: Round) -> Section:
    """List only the kinds of event and this round's moves: an entry may hold a later seed."""
    users = {each.seat: each.user for each in round_.players.all()}
    rows, burier = [], round_.banker
    for entry in log.round_entries(round_.pk):
        at = when(datetime.fromtimestamp(entry.at_ms / 1000, UTC))
        for event in log.events_of(entry):
            burier = event.declaration.seat if isinstance(event, Exchanged) else burier
            seat, cards = _seat_and_cards(event, burier)
            words, who = str(EVENT_WORDS[type(event)]), NOTHING
            if seat is not None:
                user = users.get(seat)
                who = (
                    player_link(user)
                    if user
                    else seat_name(round_.series.terms.face_at(seat), None)
                )
                if cards and user and user.pk != entry.actor:
                    words += f" · {_('Auto-play')}"
            rows.append((at, who, words, describe_cards(cards) or NOTHING))
    return Section(_("The table's log"), (_("Time"), _("Player"), _("Event"), _("Cards")), rows)


def _seat_and_cards(event: events.Event, burier: Seat | None) -> tuple[Seat | None, Cards]:
    match event:
        case Declared(declaration) | Exchanged(declaration):
            return declaration.seat, declaration.cards
        case KittyTaken(banker):
            return banker, ()
        case Buried(cards):
            return burier, cards
        case Called(calls):
            return None, tuple(map(card_of, calls))
        case CallAnswered(call, seat):
            return seat, (card_of(call),)
        case Played(seat, cards):
            return seat, cards
    return getattr(event, "seat", None), ()
