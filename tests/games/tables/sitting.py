"""A table driven through the real services, with the time in the test's hands."""

from collections import Counter
from itertools import count
from unittest.mock import patch

from accounts.services.ratings import rating_of
from accounts.services.users import create_guest
from economy.ledger import wallet_of
from games.bots import novice
from games.rules.cards import DECK, parse_cards
from games.rules.events import Shuffled
from games.rules.results.series import Open
from games.rules.state import Phase
from games.rules.variants import STANDARD_GAME
from games.rules.views import view_of
from games.series.terms import Clocks, Terms
from games.tables import seating, services
from games.tables.clock import now_ms
from games.tables.engine.commands import Bury, Exchange, Leave, MakeCalls, Play, Ready, Start, Tick
from games.tables.engine.decisions.leaving import leaving_cost
from games.tables.engine.schedule import next_due, views_for_bots
from games.tables.engine.state import Stage
from games.tables.models import Pulse, Room
from games.tables.store import presence, pulses
from games.tables.store.roster import read_roster
from games.tables.wire.table_view import TableViews
from tests.cast import new_player
from tests.games.rules.notation import seed

PROCESS = "test"
TIMED, OPEN = Clocks(), Open()


def move_in(state, cards):
    kind = {Phase.BURYING: Bury, Phase.EXCHANGING: Exchange, Phase.CALLING: MakeCalls}.get(
        state.round.phase, Play
    )
    return kind(state.turn, cards)


def stacked_deal(decks, hands, kitty="", banker=0, variant=STANDARD_GAME):
    """Seat 0 is dealt to first. Each hand begins as given, and is filled up from what is left."""
    given = [parse_cards(each) for each in (*hands, *[""] * (variant.seats - len(hands)), kitty)]
    left = Counter(DECK * decks)
    left.subtract(card for cards in given for card in cards)
    assert min(left.values()) >= 0
    spare = iter(sorted(left.elements(), key=lambda card: card[::-1]))
    piles = [list(cards) for cards in given]
    sizes = [*[variant.hand_size(decks)] * variant.seats, variant.kitty_size(decks)]
    while short := [pile for pile, size in zip(piles, sizes, strict=True) if len(pile) < size]:
        for pile in short:
            pile.append(next(spare))
    pack = (*(card for lap in zip(*piles[:-1], strict=True) for card in lap), *piles[-1])
    return Shuffled(decks, "2", banker, 0, seed(0), pack, variant=variant)


class Sitting:
    """Guests at a private table."""

    draw = list
    """Draws the seats. This leaves everyone in the order in which they sat."""

    def __init__(self, time, people=4, decks=2, plan=OPEN, clocks=TIMED, **terms):
        self.time = time
        self.seeds = count(1)
        self.users = [create_guest(f"Player {seat}") for seat in range(people)]
        self._open(Terms(decks, plan, clocks, **terms))

    def _open(self, terms):
        self.table = seating.open_table(terms, self.users[0].pk)
        for seat, user in enumerate(self.users[1:], 1):
            seating.take_seat(self.table.pk, user.pk, seat)

    @property
    def state(self):
        return services.load(self.table.pk)

    @property
    def due(self):
        return next_due(self.state)

    def ask(self, seat, command, command_id=""):
        return services.submit(self.state, self.users[seat].pk, command, command_id)

    def connect(self, *seats):
        pulses.beat(PROCESS)
        for seat in seats:
            assert presence.connect(self.table.pk, self.users[seat].pk, f"socket {seat}", PROCESS)

    def wait(self, seconds):
        """Time passes with the platform up."""
        self.time.shift(seconds)
        Pulse.objects.filter(process=PROCESS).update(beat_at_ms=now_ms())

    def tick(self, state=None):
        """Wait for whatever is due, and do it."""
        state = state or self.state
        due = next_due(state)
        self.wait(max(0, due.at_ms - now_ms() + 0.5) / 1000)
        choices = {view.seat: novice.choose(view) for view in views_for_bots(state, due.action)}
        with patch("games.tables.services.shuffled", self.draw):
            return services.submit(
                state, None, Tick(state.seq, choices, seed=seed(next(self.seeds)))
            )

    def deal(self, stacked=None):
        """Start the first round or the next."""
        state = self.state
        if state.stage is Stage.GATHERING:
            self.ask(0, Start())
        else:
            for user_id in state.people.values():
                state = services.submit(state, user_id, Ready())
        if stacked is None:
            return self.tick()
        with patch("games.tables.engine.decisions.rounds.next_deal", return_value=stacked):
            return self.tick()

    def move(self, cards=None, state=None):
        """The next step: a person's move, as the bot would make it unless given, or a chore."""
        state = state or self.state
        seat = state.round.turn
        if seat is None or state.occupant(seat).is_automatic:
            return self.tick(state)
        chosen = tuple(cards.split()) if cards else novice.choose(view_of(state.round, seat))
        return services.submit(state, state.people[seat], move_in(state, chosen))

    def play_until(self, phase):
        state = self.state
        while state.round.phase is not phase:
            state = self.move(state=state)
        return state

    def play_round(self, stacked=None):
        self.deal(stacked)
        return self.play_until(Phase.FINISHED)


class RoomSitting(Sitting):
    """Registered players, connected, in a room made for them. It is rated, with a stake of 100."""

    def __init__(self, time, ratings=(0, 0, 0, 0), coins=5000, **room):
        self.time = time
        self.seeds = count(1)
        self.users = [new_player(rating=rating, coins=coins) for rating in ratings]
        room = {"rated": True, "stake": 100, "bots": "novice"} | room
        self.room = Room.objects.create(name_zh="测试", name_en="Test", **room)
        self._open(self.room.terms)
        self.connect(*range(len(ratings)))

    @property
    def ratings(self):
        return [rating_of(user.pk) for user in self.users]

    @property
    def wallets(self):
        return [tuple(wallet_of(user.pk)) for user in self.users]

    def disconnect(self, *seats):
        for seat in seats:
            presence.disconnect(self.users[seat].pk, f"socket {seat}")

    def escape(self, seat):
        return self.ask(seat, Leave(leaving_cost(self.state, seat)))


def views_of(state):
    return TableViews(state, read_roster(state.id, state.hosting.spectators), [], now_ms())
