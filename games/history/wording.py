"""Rounds in the reader's language."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.rules.cards import BIG_JOKER, LITTLE_JOKER, Cards, rank_label
from games.rules.results.scoring import Outcome
from games.rules.results.series import Level, lap_of, rank_of
from games.rules.seats import SEATS, Seat
from games.series.models import Round, Series
from games.series.payoff import Ending
from games.tables.models import Room
from games.tables.wording import describe_bot, describe_set_deal


def seat_name(seat: Seat, user: User | None) -> str:
    return user.display_name if user else describe_bot(seat)


def describe_cards(cards: Cards) -> str:
    jokers = {BIG_JOKER: _("Big joker"), LITTLE_JOKER: _("Little joker")}
    signs = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}
    return " ".join(jokers.get(card) or signs[card[0]] + rank_label(card[1]) for card in cards)


def describe_trump(round_: Round) -> str:
    suits = {"S": _("Spades"), "H": _("Hearts"), "C": _("Clubs"), "D": _("Diamonds")}
    return _("Level %(level)s · %(trump)s") % {
        "level": rank_label(round_.level),
        "trump": suits.get(round_.trump, _("No-trump")),
    }


def describe_outcome(outcome: Outcome) -> str:
    levels = outcome.levels
    if outcome.winner == "banker":
        return (
            ngettext(
                "The banker's side goes up %d level.",
                "The banker's side goes up %d levels.",
                levels,
            )
            % levels
        )
    if not levels:
        return _("The attackers take the bank.")
    return (
        ngettext(
            "The attackers take the bank and go up %d level.",
            "The attackers take the bank and go up %d levels.",
            levels,
        )
        % levels
    )


def seat_names(round_: Round) -> list[str]:
    face_at = round_.series.terms.face_at
    users = {player.seat: player.user for player in round_.players.all()}
    return [seat_name(face_at(seat), users.get(seat)) for seat in range(round_.series.seats)]


def describe_level(level: Level) -> str:
    rank = rank_label(rank_of(level))
    return (
        _("%(level)s (lap %(lap)d)") % {"level": rank, "lap": lap + 1}
        if (lap := lap_of(level))
        else rank
    )


def describe_ending(round_: Round) -> str:
    if score := round_.score:
        words = {"points": score.captured, "outcome": describe_outcome(score.outcome)}
        return _("Attackers: %(points)d points. %(outcome)s") % words
    if escape := getattr(round_, "escape", None):
        return _("Broken off: %s escaped.") % str(escape.user.display_name)
    return _("Voided.") if round_.ending == Ending.VOID else _("Not played out.")


def describe_place(series: Series, room: Room | None, is_alone: bool) -> str:
    """Say where a series was played. `is_alone` says that only one person played."""
    if series.tournament_id:
        return _("Tournament")
    if room:
        return str(room)
    if series.is_set_deal and (set_deal := series.terms.set_deal):
        return describe_set_deal(set_deal)
    place = _("Practice with bots") if is_alone else _("Private table")
    seats = _("%d seats") % series.seats
    return place if series.seats == len(SEATS) else f"{place} · {seats}"
