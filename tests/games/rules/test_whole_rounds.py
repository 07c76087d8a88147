"""Properties that hold at every step of seeded rounds between erratic players.

Two rounds in three have a random combination of house rules.
"""

from collections import Counter
from functools import cache, reduce
from itertools import pairwise
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.bots import club
from games.bots.hints import hints_for
from games.bots.master.knowledge import Knowledge
from games.bots.selfplay import play_round
from games.rules import moves
from games.rules.cards import DECK, RANKS, points_in, without
from games.rules.events import Buried, Played, RoundEvent, Shuffled
from games.rules.house import HouseRules
from games.rules.record import read_record, write_record
from games.rules.seats import SEATS, side_of
from games.rules.state import Phase, apply, begin, plays_in, rewind
from games.rules.tricks.following import owed_to
from games.rules.tricks.legal_plays import legal_plays
from games.rules.views import view_of
from games.tables.house_rules import SWITCHES
from tests.games.rules.notation import seed

PLAY = Phase.PLAYING, Phase.FINISHED

pytestmark = pytest.mark.parametrize(
    ("decks", "number"),
    [
        pytest.param(decks, number, marks=[pytest.mark.full] if number >= 6 else [])
        for decks in (2, 3, 4)
        for number in range(60)
    ],
)


def erratic_player(random):
    """Declares and buries at random, and throws any handful of a suit."""

    def choose(view):
        if view.phase is Phase.DEALING:
            return random.choice(view.offers).cards if view.offers and random.random() < 0.1 else ()
        if view.phase is Phase.BURYING:
            shown = view.exchanges[-1].cards if view.exchanges else ()
            return tuple(random.sample(without(view.hand, shown), len(view.kitty)))
        if view.phase is Phase.EXCHANGING:
            return random.choice([(), *(offer.cards for offer in view.offers * 2)])
        if not view.plays and random.random() < 0.4:
            suit = view.order.in_suit(view.hand, view.order.suit[random.choice(view.hand)])
            return suit[: random.randint(1, len(suit))]
        return random.choice(list(legal_plays(view.order, view.hand, view.lead, view.house)))

    return choose


@cache
def steps(decks, number):
    random = Random(number)
    house = HouseRules(**{switch: random.random() < 0.5 for switch in SWITCHES if number % 3})
    level, banker = random.choice(RANKS), random.choice([None, *SEATS])
    deal = moves.decide_shuffle(decks, level, banker, seed(number), house)
    return [([], begin(deal)), *play_round(deal, [erratic_player(random)] * 4)]


def states(decks, number):
    return [state for _, state in steps(decks, number)]


def decide(state, cards):
    return moves.decide_move(state, state.turn, cards)


def test_cards_are_conserved(decks, number):
    for state in states(decks, number):
        plays = [*(play for trick in state.tricks for play in trick.plays), *state.plays]
        piles = [*state.hands, *(play.cards for play in plays)]
        if state.phase is not Phase.BURYING:
            piles.append(state.kitty)
        assert Counter(card for pile in piles for card in pile) == Counter(DECK * decks)


def test_points_are_conserved(decks, number):
    last = states(decks, number)[-1]
    assert (last.phase, last.hands) == (Phase.FINISHED, ((),) * 4)
    kept = sum(each.points for each in last.tricks if side_of(each.winner) == side_of(last.banker))
    assert last.score.trick_points == last.captured
    assert last.score.kitty_points == points_in(last.kitty)
    assert kept + last.captured + last.score.kitty_points == 100 * decks


def test_there_is_always_a_hint_and_every_hint_is_legal(decks, number):
    for state in states(decks, number):
        if state.turn is None:
            continue
        view = view_of(state, state.turn)
        hints = hints_for(view, club.choose(view))
        assert hints
        for hint in hints:
            move = decide(state, hint)[0]
            assert getattr(move, "cards", hint) == hint, "a hinted throw must stand"
        if view.lead:
            owed = owed_to(view.order, view.lead, view.hand, view.house)
            assert all(Counter(owed.forced) <= Counter(hint) for hint in hints)
            assert all(set(hint) <= set(owed.usable) for hint in hints)


def test_the_order_of_cards_never_matters(decks, number):
    random = Random(number)
    for (_, before), (events, _) in pairwise(steps(decks, number)):
        if isinstance(move := events[0], Played | Buried):
            cards = getattr(move, "attempt", ()) or move.cards
            hands = tuple(tuple(random.sample(hand, len(hand))) for hand in before.hands)
            mixed = tuple(random.sample(cards, len(cards)))
            assert decide(replace(before, hands=hands), mixed) == events


def test_the_log_replays_to_the_same_state(decks, number):
    history = steps(decks, number)
    stored = msgspec.json.encode([history[0][1].deal, [events for events, _ in history]])
    deal, log = msgspec.json.decode(stored, type=tuple[Shuffled, list[list[RoundEvent]]])
    state = begin(deal)
    for events, (_, expected) in zip(log, history, strict=True):
        state = reduce(apply, events, state)
        assert state == expected


def reshuffle_unseen(state, seat, dealt, random):
    """The same round, with every card that the seat cannot see somewhere else."""
    seen = len(state.hand_after(seat, dealt))
    kitty_is_hidden = state.phase is Phase.DEALING or seat != state.burier
    piles = [hand[seen:] if each == seat else hand for each, hand in enumerate(state.hands)]
    piles.append(state.kitty if kitty_is_hidden else ())
    pool = [card for pile in piles for card in pile]
    random.shuffle(pool)
    *hands, kitty = (tuple(pool.pop() for _ in pile) for pile in piles)
    hands[seat] = state.hands[seat][:seen] + hands[seat]
    pack = tuple(random.sample(state.deal.pack, len(state.deal.pack)))
    deal = replace(state.deal, pack=pack, seed=seed(random.getrandbits(256)))
    given_up = tuple(
        cards if each == seat else tuple(random.sample(DECK, 8))
        for each, cards in enumerate(state.given_up)
    )
    return replace(
        state, given_up=given_up, deal=deal, hands=tuple(hands), kitty=kitty or state.kitty
    )


def test_reshuffling_what_a_seat_cannot_see_leaves_its_view_unchanged(decks, number):
    random = Random(number)
    for state in states(decks, number)[:-1]:
        for seat in SEATS:
            dealt = random.randint(0, state.deal_size)
            other = reshuffle_unseen(state, seat, dealt, random)
            assert other != state
            assert view_of(other, seat, dealt) == view_of(state, seat, dealt)


def test_rewinding_gives_the_round_exactly_as_it_was(decks, number):
    *playing, _scored = (each for each in states(decks, number) if each.phase in PLAY)
    for earlier in playing[:-1]:
        assert rewind(playing[-1], len(plays_in(earlier))) == earlier


def test_the_record_gives_the_same_round(decks, number):
    history = steps(decks, number)
    record = write_record(history[0][1].deal, [each for events, _ in history for each in events])
    assert read_record(record.encode()) == history[-1][1]


def test_what_the_search_deduces_is_true(decks, number):
    for state in states(decks, number):
        if state.turn is not None:
            known = Knowledge(view_of(state, state.turn))
            assert known.deal_the_rest()
            for seat in set(SEATS) - {state.banker}:
                assert known.certain[seat] <= Counter(state.hands[seat])
