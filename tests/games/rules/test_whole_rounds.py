"""Properties that hold at every step of seeded rounds between erratic players.

At four seats two rounds in three, and at more seats all, have a random combination of house rules.
"""

from collections import Counter
from functools import lru_cache, reduce
from itertools import cycle, pairwise
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.bots import club
from games.bots.hints import hints_for
from games.bots.selfplay import play_round
from games.rules import moves
from games.rules.calls import call_for, side_cards
from games.rules.cards import DECK, RANKS, points_in, without
from games.rules.events import Buried, Played, RoundEvent, Shuffled
from games.rules.house import HouseRules
from games.rules.record import read_record, write_record
from games.rules.state import Phase, apply, begin, plays_in, rewind
from games.rules.tricks.following import owed_to
from games.rules.tricks.legal_plays import legal_plays
from games.rules.variants import OFFERED, STANDARD_GAME
from games.rules.views import view_of
from games.tables.house_rules import SWITCHES
from tests.games.rules.notation import seed

PLAY = Phase.PLAYING, Phase.FINISHED

LARGE = [(decks, variant) for variant in OFFERED[1:] for decks in variant.offered_decks]
FOUR_SEATS = [
    pytest.param((decks, number), marks=[pytest.mark.full] if number >= 6 else [])
    for decks in (2, 3, 4)
    for number in range(60)
]
MORE_SEATS = [
    pytest.param((decks, number, variant), marks=[pytest.mark.full] if number >= len(LARGE) else [])
    for number, (decks, variant) in zip(range(1000), cycle(LARGE))
]

pytestmark = pytest.mark.parametrize("case", FOUR_SEATS + MORE_SEATS, ids=str)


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
        if view.phase is Phase.CALLING:
            copies = range(1, view.decks + 1)
            calls = [call_for(card, copy) for card in side_cards(view.order)[:3] for copy in copies]
            return tuple(random.sample(calls, view.variant.call_count))
        if not view.plays and random.random() < 0.4:
            suit = view.order.in_suit(view.hand, view.order.suit[random.choice(view.hand)])
            return suit[: random.randint(1, len(suit))]
        return random.choice(list(legal_plays(view.order, view.hand, view.lead, view.house)))

    return choose


@lru_cache(maxsize=40)
def steps(decks, number, variant=STANDARD_GAME):
    random = Random(number)
    house = HouseRules(
        **{
            switch: random.random() < 0.5
            for switch in SWITCHES
            if number % 3 or variant != STANDARD_GAME
        }
    )
    level, banker = random.choice(RANKS), random.choice([None, *variant.every_seat])
    deal = moves.decide_shuffle(decks, level, banker, seed(number), house, variant)
    return [([], begin(deal)), *play_round(deal, [erratic_player(random)] * variant.seats)]


def states(*case):
    return [state for _, state in steps(*case)]


def decide(state, cards):
    return moves.decide_move(state, state.turn, cards)


def test_cards_are_conserved(case):
    for state in states(*case):
        plays = [*(play for trick in state.tricks for play in trick.plays), *state.plays]
        piles = [*state.hands, *(play.cards for play in plays)]
        if state.phase is not Phase.BURYING:
            piles.append(state.kitty)
        assert Counter(card for pile in piles for card in pile) == Counter(DECK * state.deal.decks)


def test_points_are_conserved(case):
    last = states(*case)[-1]
    assert (last.phase, last.hands) == (Phase.FINISHED, ((),) * last.variant.seats)
    kept = sum(each.points for each in last.tricks if last.score.is_defender(each.winner))
    assert last.score.trick_points == last.trick_points
    assert last.score.kitty_points == points_in(last.kitty)
    assert kept + last.trick_points + last.score.kitty_points == 100 * last.deal.decks


@pytest.mark.slow
def test_there_is_always_a_hint_and_every_hint_is_legal(case):
    for state in states(*case):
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


def test_the_order_of_cards_never_matters(case):
    random = Random(case[1])
    for (_, before), (events, _) in pairwise(steps(*case)):
        if isinstance(move := events[0], Played | Buried):
            cards = getattr(move, "attempt", ()) or move.cards
            hands = tuple(tuple(random.sample(hand, len(hand))) for hand in before.hands)
            mixed = tuple(random.sample(cards, len(cards)))
            assert decide(replace(before, hands=hands), mixed) == events


def test_the_log_replays_to_the_same_state(case):
    history = steps(*case)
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


@pytest.mark.slow
def test_reshuffling_what_a_seat_cannot_see_leaves_its_view_unchanged(case):
    random = Random(case[1])
    for state in states(*case)[:-1]:
        for seat in random.sample(state.variant.every_seat, 4):
            dealt = random.randint(0, state.deal_size)
            other = reshuffle_unseen(state, seat, dealt, random)
            assert other != state
            assert view_of(other, seat, dealt) == view_of(state, seat, dealt)


def test_rewinding_gives_the_round_exactly_as_it_was(case):
    *playing, _scored = (each for each in states(*case) if each.phase in PLAY)
    for earlier in playing[:-1]:
        assert rewind(playing[-1], len(plays_in(earlier))) == earlier


def test_the_record_gives_the_same_round(case):
    history = steps(*case)
    record = write_record(history[0][1].deal, [each for events, _ in history for each in events])
    assert read_record(record.encode()) == history[-1][1]


def test_the_sides_are_what_a_count_of_the_cards_played_gives(case):
    last = states(*case)[-1]
    side, seen = {last.banker}, Counter()
    if not last.calls:
        side = set(range(last.banker % 2, last.variant.seats, 2))
    for play in plays_in(last):
        for card in play.cards:
            seen[card] += 1
            if f"{card}/{seen[card]}" in last.calls:
                side.add(play.seat)
    assert {seat for seat in last.variant.every_seat if last.score.is_defender(seat)} == side
    failures = [play.seat in side for play in plays_in(last) if play.penalty]
    assert last.score.penalties == 10 * (failures.count(True) - failures.count(False))
