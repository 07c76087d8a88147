"""Moves at which a partner would groan, judged from the seat's own view."""

from collections import Counter
from enum import StrEnum
from functools import cached_property
from itertools import islice
from typing import Final

from games.bots.reasons.position import Position
from games.rules.cards import POINTS, Cards, points_in, printed_suit
from games.rules.order import TRUMPS
from games.rules.state import Phase
from games.rules.tricks.leading import is_beaten
from games.rules.tricks.legal_plays import follow_with, legal_plays
from games.rules.tricks.units import read_units
from games.rules.views import SeatView

FOLLOWS_COMPARED: Final = 20


class Groan(StrEnum):
    SILENT = "never declares in a first round"
    THROWS_AT_A_RUFF = "throws single cards at an opponent who can ruff"
    LEADS_INTO_A_SHOWN_SET = "leads a set under one that an opponent has shown"
    OVERTAKES_FOR_NOTHING = "overtakes the partner last, with no points in the trick"
    RUFFS_A_SURE_WINNER = "ruffs the partner's sure winner"
    FEEDS_A_LOST_TRICK = "gives points to a lost trick"
    DISCARDS_A_TRUMP = "discards a trump, and keeps a worthless side card"
    OVERSPENDS = "plays last, and spends a high trump where a plain one would do"


class Onlooker:
    """Judges the moves of one position. A follow is a groan only beside a plain better one."""

    def __init__(self, view: SeatView) -> None:
        self._view, self._order, self._at = view, view.order, Position(view)

    def groan_at(self, move: Cards) -> Groan | None:
        view = self._view
        if view.phase is Phase.DEALING:
            return Groan.SILENT if not move and self._is_last_call_for_bank() else None
        if view.phase is not Phase.PLAYING or len(move) == len(view.hand):
            return None
        return (
            (self._at_follow(move) or self._at_waste(move)) if view.plays else self._at_lead(move)
        )

    def _is_last_call_for_bank(self) -> bool:
        view = self._view
        is_open = view.banker is None and len(view.hand) == view.variant.hand_size(view.decks)
        return is_open and any(printed_suit(each.cards[0]) for each in view.offers)

    def _at_lead(self, move: Cards) -> Groan | None:
        first, *rest = units = read_units(self._order, move)
        if rest and all(unit.width == 1 for unit in units) and self._at.ruffer(move) is not None:
            return Groan.THROWS_AT_A_RUFF
        if first.width > 1 and any(is_beaten(self._order, first, each) for each in self._shown):
            return Groan.LEADS_INTO_A_SHOWN_SET
        return None

    @cached_property
    def _shown(self) -> list[Cards]:
        """For each opponent, what they have declared and not yet played."""
        view, held = self._view, {seat: Counter[str]() for seat in self._at.later_opponents}
        for each in (*view.declarations, *view.exchanges):
            if each.seat in held:
                held[each.seat] |= Counter(each.cards)
        for play in (play for trick in view.tricks for play in trick.plays):
            if play.seat in held:
                held[play.seat] -= Counter(play.cards)
        return [tuple(each.elements()) for each in held.values()]

    def _at_follow(self, move: Cards) -> Groan | None:
        at, winner = self._at, self._at.winner(move)
        if not at.is_ours(winner):
            is_lost = points_in(move) and not any(map(at.is_ours, at.later))
            is_gift = is_lost and any(self._saves_points(each, move) for each in self._follows)
            return Groan.FEEDS_A_LOST_TRICK if is_gift else None
        if winner != at.me or points_in(move):
            return None
        under = [each for each in self._follows if at.winner(each) in at.partners]
        if at.trumps_in(move) and any(
            not at.trumps_in(each) and at.is_sure(each) for each in under
        ):
            return Groan.RUFFS_A_SURE_WINNER
        is_empty = not any(points_in(play.cards) for play in self._view.plays)
        return Groan.OVERTAKES_FOR_NOTHING if under and is_empty and not at.later else None

    def _at_waste(self, move: Cards) -> Groan | None:
        at, winner = self._at, self._at.winner(move)
        if not at.trumps_in(move):
            return None
        alike = [
            each
            for each in self._follows
            if points_in(each) == points_in(move)
            and self._is_cheap(each, move)
            and at.winner(each) == winner
        ]
        if winner != at.me and any(at.trumps_in(each) < at.trumps_in(move) for each in alike):
            return Groan.DISCARDS_A_TRUMP
        is_lavish = len(move) == 1 and self._is_high_trump(move[0]) and not at.later
        return Groan.OVERSPENDS if is_lavish and any(each != move for each in alike) else None

    def _saves_points(self, other: Cards, move: Cards) -> bool:
        at = self._at
        is_lighter = points_in(other) < points_in(move)
        return (
            is_lighter and at.trumps_in(other) <= at.trumps_in(move) and self._is_cheap(other, move)
        )

    def _is_cheap(self, other: Cards, move: Cards) -> bool:
        """Whether playing `other` instead costs no high trump, top card or set."""
        return not any(
            self._at.is_top_card(card)
            or self._view.hand.count(card) > 1
            or self._is_high_trump(card)
            for card in Counter(other) - Counter(move)
        )

    def _is_high_trump(self, card: str) -> bool:
        is_plain = printed_suit(card) and card[1] not in ("A", self._view.level)
        return self._order.suit[card] == TRUMPS and not is_plain

    @cached_property
    def _follows(self) -> list[Cards]:
        view, lead = self._view, self._view.plays[0].cards
        rising = view.hand[::-1]
        cheapest = sorted(rising, key=lambda card: (POINTS[card], view.hand.count(card)))
        return [
            follow_with(self._order, lead, tuple(cheapest), view.house),
            *islice(legal_plays(self._order, view.hand, lead, view.house), FOLLOWS_COMPARED),
        ]
