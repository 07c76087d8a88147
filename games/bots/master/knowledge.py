"""What the play so far proves about the hidden cards, and one layout that obeys it."""

from collections import Counter
from collections.abc import Sequence
from typing import Final, NamedTuple

from games.bots.master.proofs import proof_of
from games.rules.cards import DECK, Card, Cards
from games.rules.events import Played
from games.rules.seats import SEATS, Seat
from games.rules.state import Phase
from games.rules.tricks.units import Unit, read_units
from games.rules.views import SeatView

KITTY: Final = 4
"""The fifth holder of cards, after the seats."""
HOLDERS: Final = range(5)


class Stopper(NamedTuple):
    """What a failed throw proves: some other seat holds `width` copies of one of these cards."""

    thrower: Seat
    width: int
    cards: Cards


class MissingTractor(NamedTuple):
    """What following a tractor without one proves: the seat has not so many of both these cards."""

    seat: Seat
    cards: tuple[Card, Card]
    copies: tuple[int, int]


class Knowledge:
    def __init__(self, view: SeatView) -> None:
        self._view, self._order = view, view.order
        self.certain: list[Counter[Card]] = [Counter() for _ in HOLDERS]
        self.most = [dict.fromkeys(DECK, int(view.decks)) for _ in HOLDERS]
        self.stoppers: list[Stopper] = []
        self.missing_tractors: list[MissingTractor] = []
        self.sizes = [
            *[view.variant.hand_size(view.decks)] * len(SEATS),
            view.variant.kitty_size(view.decks),
        ]
        self._unplayed = Counter(DECK * view.decks)
        # With no banker yet nothing is declared or played, so any seat will do.
        banker = 0 if view.banker is None else view.banker
        self._held_or_buried: Counter[Card] = Counter()
        self._learn_from_showing(banker)
        for plays in (*(trick.plays for trick in view.tricks), view.plays):
            for play in plays:
                self._learn(play, plays[0].cards, is_lead=play is plays[0])
        self._place_declaration(banker)
        self.certain[view.seat] = Counter(view.hand)
        if view.phase is Phase.BURYING:
            self.sizes[view.seat], self.sizes[KITTY] = len(view.hand), 0
        elif view.kitty:
            self.certain[KITTY] = Counter(view.kitty)

    def _learn_from_showing(self, banker: Seat) -> None:
        """What a seat showed before it buried may be in the kitty, and then in the next hand."""
        view = self._view
        for shown in view.declarations:
            self.certain[shown.seat] |= Counter(shown.cards)
        if not view.exchanges:
            self._held_or_buried = self.certain[banker] | Counter(filter(None, [view.turned]))
        self.certain[banker] = Counter()
        for shown in view.exchanges:
            self.certain[shown.seat] = Counter(shown.cards)

    def _learn(self, play: Played, lead: Cards, is_lead: bool) -> None:
        seat, copies = play.seat, Counter(play.cards)
        self.certain[seat] = (self.certain[seat] | Counter(play.attempt)) - copies
        if seat == self._view.banker:
            self._held_or_buried -= copies
        self._unplayed -= copies
        self.sizes[seat] -= len(play.cards)
        for card, count in copies.items():
            self.most[seat][card] = max(0, self.most[seat][card] - count)
        # Once any such card has shown, or its holder might have split it, nothing more is proven.
        self.stoppers = [each for each in self.stoppers if copies.keys().isdisjoint(each.cards)]
        if is_lead:
            self._learn_from_throw(play)
        else:
            self._learn_from_follow(play, lead)
        self.missing_tractors = [
            _after(tractor, copies) if tractor.seat == seat else tractor
            for tractor in self.missing_tractors
        ]

    def _learn_from_throw(self, play: Played) -> None:
        """Note that nobody could beat a unit that stood, nor one below the unit that was forced."""
        step = self._order.step
        units = read_units(self._order, play.attempt or play.cards)
        forced = read_units(self._order, play.cards)[0]
        for unit in units if len(units) > 1 else ():
            has_stood = not play.attempt or step[unit.faces[0]] < step[forced.faces[-1]]
            if has_stood and len(unit.faces) == 1:
                for seat in set(SEATS) - {play.seat}:
                    self._limit(seat, self._above(unit), unit.width - 1)
        if play.attempt and len(forced.faces) == 1:
            self.stoppers.append(Stopper(play.seat, forced.width, self._above(forced)))

    def _learn_from_follow(self, play: Played, lead: Cards) -> None:
        proof = proof_of(self._order, self._view.decks, self._view.house, lead, play.cards)
        for card, most in proof.limits:
            self._limit(play.seat, [card], most)
        self.missing_tractors += [
            MissingTractor(play.seat, cards, (2, 2)) for cards in proof.tractors
        ]

    def _above(self, unit: Unit) -> Cards:
        order, top = self._order, unit.faces[0]
        return tuple(
            c for c in order.in_suit(DECK, order.suit[top]) if order.step[c] > order.step[top]
        )

    def _limit(self, seat: Seat, cards: Sequence[Card], most: int) -> None:
        for card in cards:
            self.most[seat][card] = min(self.most[seat][card], most)

    def _place_declaration(self, banker: Seat) -> None:
        """Assume that the banker kept what they declared, unless the play shows otherwise."""
        hand = self.certain[banker]
        for card in (self._held_or_buried - hand).elements():
            fits = hand[card] < self.most[banker][card] and hand.total() < self.sizes[banker]
            self.certain[banker if fits else KITTY][card] += 1

    def deal_the_rest(self) -> list[list[Card]]:
        """Share out the cards whose holder is not certain, obeying all that is known."""
        rest = self._unplayed - sum(self.certain, Counter())
        piles: list[list[Card]] = [[] for _ in HOLDERS]
        for card in sorted(rest.elements()):
            if not self._place(piles, card, set()):
                raise ValueError("no layout obeys all that was deduced")
        return piles

    def _room(self, piles: list[list[Card]], holder: int) -> int:
        return self.sizes[holder] - self.certain[holder].total() - len(piles[holder])

    def _place(self, piles: list[list[Card]], card: Card, tried: set[int]) -> bool:
        """Find a holder for the card, moving another on if need be (an augmenting path)."""
        allowed = [
            holder
            for holder in HOLDERS
            if holder not in tried
            and piles[holder].count(card) + self.certain[holder][card] < self.most[holder][card]
        ]
        if roomy := [holder for holder in allowed if self._room(piles, holder) > 0]:
            piles[min(roomy, key=lambda each: len(piles[each]) / self.sizes[each])].append(card)
            return True
        for holder in allowed:
            for other in dict.fromkeys(piles[holder]):
                if other != card and self._place(piles, other, tried | {holder}):
                    piles[holder][piles[holder].index(other)] = card
                    return True
        return False


def _after(tractor: MissingTractor, played: Counter[Card]) -> MissingTractor:
    (low, high), (low_copies, high_copies) = tractor.cards, tractor.copies
    return tractor._replace(copies=(low_copies - played[low], high_copies - played[high]))
