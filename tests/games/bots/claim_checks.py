"""Each claim of the coach's, checked from the whole round by code that shares none of theirs."""

from collections import Counter
from itertools import combinations

from games.rules.cards import DECK, points_in
from games.rules.state import Phase
from games.rules.tricks.units import read_units
from games.rules.tricks.winning import winning_play


class Checker:
    def __init__(self, state, seat, hand, good, bad):
        self.state, self.me, self.hand, self.good, self.bad = state, seat, hand, good, bad
        self.partner, self.suit, self.step = (seat + 2) % 4, state.order.suit, state.order.step
        self.before = [play.cards for play in state.plays]
        self.later = [(seat + n) % 4 for n in range(1, 4 - len(self.before))]
        self.opponents = [each for each in self.later if each != self.partner]
        self.hidden = [card for each in range(4) if each != seat for card in state.hands[each]]
        self.hidden += state.kitty if seat != state.banker else ()

    def holds(self, why):
        return getattr(self, why.claim.value)(why)

    def of(self, suit, cards):
        return [card for card in cards if self.suit[card] == suit]

    def left(self, move):
        return list((Counter(self.hand) - Counter(move)).elements())

    def best(self, move):
        plays = [*self.before, move]
        at = winning_play(self.state.order, plays)
        return (self.me - len(self.before) + at) % 4, plays[at]

    def is_theirs(self, move):
        return self.best(move)[0] % 2 != self.me % 2

    def beats(self, pile, cards):
        """Whether the pile has a higher unit of the same size and suit for any of these."""
        held = Counter(self.of(self.suit[cards[0]], pile))
        for unit in read_units(self.state.order, cards):
            steps = sorted({self.step[c] for c, copies in held.items() if copies >= unit.width})
            for run in combinations(steps, len(unit.faces)):
                if run[-1] - run[0] == len(run) - 1 and run[-1] > self.step[unit.faces[0]]:
                    return True
        return False

    def has_shown_out(self, seat, suit):
        tricks = [*(trick.plays for trick in self.state.tricks), self.state.plays]
        return any(
            play.seat == seat and len(self.of(suit, play.cards)) < len(play.cards)
            for plays in tricks
            if plays and self.suit[plays[0].cards[0]] == suit
            for play in plays
        )

    def fits(self, trumps, lead):
        """Whether there are enough, with enough sets, and a run for the longest tractor."""
        units, held = read_units(self.state.order, lead), Counter(trumps)
        pairs = sum(copies // 2 for copies in held.values())
        steps = {self.step[card] for card, copies in held.items() if copies >= units[0].width}
        has_run = any(steps >= set(range(step, step + len(units[0].faces))) for step in steps)
        needed = sum(unit.width // 2 * len(unit.faces) for unit in units)
        return len(trumps) >= len(lead) and pairs >= needed and has_run

    def could_ruff(self, seat, suit, lead):
        is_out = self.has_shown_out(seat, suit) and not self.of(suit, self.state.hands[seat])
        may_have = self.fits(self.of("T", self.hidden), lead) and not self.has_shown_out(seat, "T")
        return seat in self.later and suit != "T" and is_out and may_have

    def is_unbeatable(self):
        """However the hidden cards lie, given who has shown out of what."""
        _seat, cards = self.best(self.good)
        suit = self.suit[cards[0]]
        for seat in self.opponents:
            may_hold = [c for c in self.hidden if not self.has_shown_out(seat, self.suit[c])]
            if self.beats(may_hold, cards) or (suit != "T" and self.of("T", may_hold)):
                return False
        return True

    def gives_more(self):
        return points_in(self.good) > points_in(self.bad)

    def gives_fewer(self):
        return points_in(self.good) < points_in(self.bad)

    def partner_is_sure(self, why):
        return (
            self.best(self.good)[0] == self.partner and self.is_unbeatable() and self.gives_more()
        )

    def takes_trick(self, why):
        points = sum(map(points_in, [*self.before, self.good]))
        return self.best(self.good)[0] == self.me and self.is_unbeatable() and why.count == points

    def trick_is_lost(self, why):
        return self.is_theirs(self.good) and self.partner not in self.later and self.gives_fewer()

    def opponent_is_ahead(self, why):
        return self.is_theirs(self.good) and self.partner in self.later and self.gives_fewer()

    def may_ruff(self, why):
        lead = [*self.before, self.bad][0]
        could_ruff = self.suit[lead[0]] == why.suit and self.could_ruff(why.seat, why.suit, lead)
        return why.seat in self.opponents and could_ruff

    def avoids_ruff(self, why):
        return not self.before and self.may_ruff(why)

    def partner_may_ruff(self, why):
        lead = [*self.before, self.good][0]
        return self.suit[lead[0]] == why.suit and self.could_ruff(self.partner, why.suit, lead)

    def ruffs(self, why):
        is_out = self.suit[self.before[0][0]] == why.suit and not self.of(why.suit, self.hand)
        is_trumps = len(self.of("T", self.good)) == len(self.good)
        return is_out and is_trumps and self.best(self.good)[0] == self.me

    def partner_is_top(self, why):
        seat, cards = self.best(self.good)
        is_top = self.suit[cards[0]] == why.suit and not self.beats(self.hidden, cards)
        return seat == self.partner and is_top and self.gives_more()

    def partner_is_ahead(self, why):
        return (self.best(self.good)[0], self.best(self.bad)[0]) == (self.partner, self.me)

    def throw_may_fail(self, why):
        is_throw = not self.before and len(read_units(self.state.order, self.bad)) > 1
        return is_throw and self.suit[self.bad[0]] == why.suit and self.beats(self.hidden, self.bad)

    def is_top(self, why):
        is_of_suit = len(self.of(why.suit, self.good)) == len(self.good)
        is_winning = self.best(self.good)[0] == self.me
        return is_of_suit and is_winning and not self.beats(self.hidden, self.good)

    def points_at_risk(self, why):
        _seat, cards = self.best(self.bad)
        may_follow = any(not self.has_shown_out(seat, why.suit) for seat in self.opponents)
        is_beatable = self.suit[cards[0]] == why.suit and self.beats(self.hidden, cards)
        return may_follow and is_beatable and self.gives_fewer()

    def goes_ahead(self, why):
        return self.best(self.good)[0] == self.me and self.is_theirs(self.bad)

    def no_points(self, why):
        return (
            not any(map(points_in, [*self.before, self.good])) and self.best(self.bad)[0] == self.me
        )

    def leads_set(self, why):
        return not self.before and max(Counter(self.good).values()) > max(
            Counter(self.bad).values()
        )

    def leads_tractor(self, why):
        steps = {self.step[card] for card, copies in Counter(self.good).items() if copies > 1}
        return not self.before and any(step + 1 in steps for step in steps)

    def keeps_set(self, why):
        held = self.hand.count(why.card)
        return (
            self.left(self.good).count(why.card) == held > self.left(self.bad).count(why.card) > 0
        )

    def empties_suit(self, why):
        rest = self.left(self.good)
        is_emptied = not self.of(why.suit, rest) and self.of(why.suit, self.left(self.bad))
        return is_emptied and self.of("T", rest)

    def shortens_suit(self, why):
        after, otherwise = (len(self.of(why.suit, self.left(m))) for m in (self.good, self.bad))
        return why.count == after < otherwise and self.of("T", self.left(self.good))

    def draws_trumps(self, why):
        held, out = len(self.of("T", self.hand)), len(self.of("T", self.hidden))
        is_led = not self.before and self.of("T", self.good)
        return is_led and (why.count, why.total) == (held, held + out) and 3 * held >= held + out

    def keeps_trumps(self, why):
        return len(self.of("T", self.good)) < len(self.of("T", self.bad))

    def keeps_top(self, why):
        is_kept = self.left(self.good).count(why.card) > self.left(self.bad).count(why.card)
        return (
            is_kept and self.suit[why.card] == why.suit and not self.beats(self.hidden, (why.card,))
        )

    def is_lower(self):
        return sum(map(self.step.get, self.good)) < sum(map(self.step.get, self.bad))

    def is_cheaper(self, why):
        return self.is_lower() and self.best(self.good)[0] == self.best(self.bad)[0]

    def leads_low(self, why):
        is_of_suit = {self.suit[card] for card in self.good + self.bad} == {why.suit}
        return is_of_suit and self.is_lower() and self.beats(self.hidden, self.bad)

    def risks_less(self, why):
        return (
            self.state.phase is Phase.BURYING
            and -self.points_more() == why.count > 0
            and not self.is_half_trumps()
        )

    def hides_points(self, why):
        return (
            self.state.phase is Phase.BURYING
            and self.points_more() == why.count > 0
            and self.is_half_trumps()
        )

    def is_half_trumps(self):
        rest = self.left(self.good)
        return len(self.of("T", rest)) >= len(rest) / 2

    def points_more(self):
        return points_in(self.good) - points_in(self.bad)

    def has_length(self, why):
        plain = [c for c in DECK[:52] if c[0] == why.suit and c[1] != self.state.deal.level]
        return (why.count, why.total) == (sum(c in plain for c in self.hand), len(self.hand))

    def long_suit(self, why):
        return self.has_length(why) and 4 * why.count > why.total

    def short_suit(self, why):
        return self.has_length(why) and 4 * why.count <= why.total

    def wins_bank(self, why):
        return self.state.banker is None and self.good
