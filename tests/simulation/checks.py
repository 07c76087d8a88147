"""What must hold after every step. Ratings and coins are reckoned here anew, from the rules."""

import re
from collections import Counter

import msgspec
from django.conf import settings

from accounts.models import Rating
from economy.models import Account, Transfer
from games.rules.cards import DECK
from games.rules.events import Scored
from games.rules.results.series import PlannedRounds, TargetLevel
from games.rules.state import Phase
from games.tables.clock import now_ms
from games.tables.engine.events import Ended, Opened, RoundBegan
from games.tables.engine.reducer import apply_entry
from games.tables.engine.schedule import next_due
from games.tables.engine.state import Stage, TableState
from games.tables.models import Entry, Place, Seat
from games.tables.store import log
from games.tables.store.roster import Roster
from games.tables.wire.table_view import TableViews

CARD = re.compile(r"\b(?:[SHCD][2-9TJQKA]|[LB]J)\b")


class Witness:
    """Follows every table's log, and keeps its own books."""

    def __init__(self, world):
        self.world = world
        self.ratings = Counter(dict(Rating.objects.values_list("user", "points")))
        self.coins, self.frozen = Counter(), Counter()
        self.k = {}
        self.last_entry = self.last_grant = 0

    def check(self):
        changed = set()
        for entry in Entry.objects.filter(pk__gt=self.last_entry).order_by("pk"):
            self.last_entry = entry.pk
            changed.add(entry.table_id)
            self._follow(entry)
        for state in filter(None, map(self.world.tables.get, changed)):
            check_cards(state)
            check_secrecy(state)
            is_waiting_for_people = state.stage is Stage.GATHERING and not state.terms.bots
            limit_ms = 86_400_000 if is_waiting_for_people or not state.clocks else 605_000
            assert next_due(state).at_ms <= now_ms() + limit_ms
        if changed:
            check_seats(self.world.tables.values())
        self._check_books()

    def _follow(self, entry):
        events, tables = log.events_of(entry), self.world.tables
        state = (
            TableState(entry.table_id, events[0].terms, settings.PACE)
            if isinstance(events[0], Opened)
            else tables[entry.table_id]
        )
        assert entry.seq == state.seq + 1
        for event in events:
            self._reckon(state, event)
            state = apply_entry(state, [event], entry.seq, entry.at_ms)
        tables[state.id] = state
        if state.is_closed:
            del tables[state.id]

    def _reckon(self, state, event):
        terms = state.terms
        if isinstance(event, RoundBegan):
            lowest = min(self.ratings[user] if user else 0 for user in event.user_ids)
            self.k[state.id] = 1 + sum(lowest >= each for each in (100, 400, 1200, 3000))
            self.frozen.update({user: 5 * terms.stake for user in event.user_ids if user})
            self.world.tally["joined"] += len(state.joiners)
            assert {*state.people.values(), *state.joiners} == set(event.user_ids) - {None}
        elif isinstance(event, Scored):
            self.world.tally["rounds"] += 1
            self._settle(state, event)
        elif isinstance(event, Ended):
            self.world.tally[f"ended: {event.cause}"] += 1
            if event.cause in ("escape", "left") and event.user_id:
                assert event.user_id in state.has_sat
                self._charge(state, event.user_id)

    def _settle(self, state, score):
        terms, k = state.terms, self.k[state.id]
        bands = score.captured // (20 * terms.decks)
        base = bands if bands >= 2 else 4 if score.captured == 0 else 3 - bands
        is_taken = (
            bands >= 2 and score.kitty_points and score.kitty_multiplier and terms.kitty_bonus
        )
        multiplier = min(5, k * (score.kitty_multiplier if is_taken else 1))
        for seat, user in state.people.items():
            sign = 1 if (seat % 2 != score.banker % 2) == (bands >= 2) else -1
            self.ratings[user] += sign * base * k * terms.rated
            self.coins[user] += sign * terms.stake * multiplier
            self.frozen[user] -= 5 * terms.stake

    def _charge(self, state, leaver):
        terms, k = state.terms, self.k[state.id]
        if state.stage is Stage.ROUND:
            self.ratings[leaver] -= 8 * k * terms.rated
            self.coins[leaver] -= terms.stake * k
            self.frozen.subtract(dict.fromkeys(state.people.values(), 5 * terms.stake))
        elif isinstance(terms.plan, PlannedRounds):
            self.ratings[leaver] -= (
                2 * (terms.plan.rounds - state.progress.rounds_played) * terms.rated
            )
        elif isinstance(terms.plan, TargetLevel):
            self.ratings[leaver] -= (
                2 * (terms.plan.target - max(state.progress.levels)) * terms.rated
            )

    def _check_books(self):
        minted = Transfer.objects.filter(pk__gt=self.last_grant).order_by("pk")
        for pk, kind, user, coins in minted.values_list(
            "pk", "source__kind", "target__user", "coins"
        ):
            self.last_grant = pk
            self.coins[user] += coins if kind == "mint" else 0
        for user, kind, coins in Account.objects.exclude(user=None).values_list(
            "user", "kind", "balance"
        ):
            assert coins == (
                self.frozen[user] if kind == "frozen" else self.coins[user] - self.frozen[user]
            )
        assert Counter(dict(Rating.objects.values_list("user", "points"))) == self.ratings


def check_seats(states):
    """The rows agree with the logs, and so nobody has two seats or two places."""
    seats = [
        (user_id, state.id, user_id in state.joiners)
        for state in states
        for user_id in (*state.people.values(), *state.joiners)
    ]
    assert sorted(Seat.objects.values_list("user", "table", "is_joining")) == sorted(seats)
    places = [(user_id, state.id) for state in states for user_id in state.kept_for]
    assert sorted(Place.objects.values_list("user", "table")) == sorted(places)
    assert all(len(state.everyone) <= len(state.seats) for state in states)


def _on_the_table(round_):
    return [play for trick in round_.tricks for play in trick.plays] + list(round_.plays)


def check_cards(state):
    if round_ := state.round:
        kitty = () if round_.phase is Phase.BURYING else round_.kitty
        piles = [*round_.hands, kitty, *(play.cards for play in _on_the_table(round_))]
        assert Counter(card for pile in piles for card in pile) == Counter(DECK * state.terms.decks)


def check_secrecy(state):
    round_, now = state.round, now_ms()
    if round_ is None or round_.score:
        return
    shown = {card for play in _on_the_table(round_)[-8:] for card in (*play.cards, *play.attempt)}
    shown |= {card for each in round_.declarations + round_.exchanges for card in each.cards}
    shown.add(round_.turned)
    for seat in state.people:
        view = msgspec.to_builtins(TableViews(state, Roster(0, {}), [], now).of(seat))
        view.get("round", {}).pop("suit_lengths", None)
        won = view.get("round", {}).pop("point_cards", "").split()
        assert set(won) <= {card for play in _on_the_table(round_) for card in play.cards}
        text = msgspec.json.encode(view).decode()
        has_kitty = round_.phase is not Phase.DEALING and seat == round_.burier
        known = {*round_.hand_after(seat, state.dealt_by(now)), *round_.kitty * has_kitty}
        known.update(round_.given_up[seat])
        assert set(CARD.findall(text)) <= shown | known
        assert round_.deal.seed not in text
    for user_id in state.joiners:
        view = msgspec.to_builtins(TableViews(state, Roster(0, {}), [], now).of_joiner(user_id))
        view["wait"]["table"].get("round", {}).pop("point_cards", None)
        text = msgspec.json.encode(view).decode()
        assert set(CARD.findall(text)) <= shown
        assert round_.deal.seed not in text
