"""Every reason is true of its position, and most remarks have one."""

import random
from collections import Counter
from pathlib import Path

import pytest

from games.bots import club, coach, novice
from games.bots.arena import deal_of
from games.bots.hints import hints_for, reason_for_hint
from games.bots.reasons import Claim, reason_for
from games.bots.selfplay import play_round
from games.rules.cards import points_in
from games.rules.events import Buried, Declared, KittyTaken
from games.rules.state import Phase, begin
from games.rules.tricks.legal_plays import legal_plays
from games.rules.views import view_of
from tests.games.bots.claim_checks import Checker


def decisions_in(number, seat=0):
    """Yield each state before a choice of the seat's, with it. One play in four is careless."""
    chance, views = random.Random(number), []

    def learner(view):
        views.append(view)
        if view.phase is Phase.PLAYING and chance.random() < 0.25:
            return chance.choice(list(legal_plays(view.order, view.hand, view.lead)))
        return novice.choose(view)

    deal = deal_of(22, number, (2, 2, 3, 4)[number % 4])
    before = begin(deal)
    players = [learner if each == seat else club.choose for each in range(4)]
    for step, ((event, *_rest), after) in enumerate(play_round(deal, players), 1):
        if isinstance(event, KittyTaken):
            view, made = view_of(before, seat, before.deal_size), ()
            is_choice = view.offers and not (view.standing and view.standing.seat == seat)
        elif isinstance(event, Declared):
            view, made = views and views[-1], event.declaration.cards
            is_choice = event.declaration.seat == seat
        else:
            view, is_choice = view_of(before, seat), before.turn == seat
            made = event.cards if isinstance(event, Buried) else event.attempt or event.cards
        if is_choice:
            yield before, coach.Decision(step, view, made)
        before = after


def choices_in(view, made):
    if view.phase is Phase.DEALING:
        return [(), *(offer.cards for offer in view.offers)]
    if view.phase is Phase.BURYING:
        return [made, view.kitty, club.choose(view)]
    throws = [] if view.lead else [view.order.in_suit(view.hand, view.order.suit[view.hand[-1]])]
    return [*hints_for(view, club.choose(view))[:4], made, *throws]


@pytest.mark.slow
def test_whichever_two_moves_are_compared_the_reason_is_true():
    claims = Counter()
    # In deal 156 the learner banks with more trumps than not, which is rare.
    for number in [*range(16), *range(20, 60, 5), 156]:
        for state, (_step, view, made) in decisions_in(number):
            choices = choices_in(view, made)
            for good, bad in ((one, other) for one in choices for other in choices):
                if why := reason_for(view, good, [bad]):
                    assert sorted(good) != sorted(bad)
                    assert Checker(state, 0, view.hand, good, bad).holds(why), (number, view, why)
                    claims[why.claim] += 1
    assert set(claims) == set(Claim)


@pytest.mark.slow
def test_a_hints_reason_is_true_and_no_other_hint_serves_it_better():
    holding_back, reasons = (Claim.TRICK_IS_LOST, Claim.OPPONENT_IS_AHEAD), 0
    for state, (_step, view, _made) in (each for n in range(8) for each in decisions_in(n)):
        if view.phase is Phase.PLAYING:
            best, *others = hints = hints_for(view, club.choose(view))
            if why := reason_for_hint(view, hints):
                assert any(Checker(state, 0, view.hand, best, each).holds(why) for each in others)
                if why.claim in holding_back:
                    assert points_in(best) == min(map(points_in, hints))
                reasons += 1
    assert reasons > 60


def test_the_browser_has_words_for_every_claim():
    words = Path("static/js/table/words/reason-words.js").read_text()
    assert [claim for claim in Claim if f" {claim}:" not in words] == []


@pytest.mark.parametrize(
    "rounds", [pytest.param(24, marks=pytest.mark.slow), pytest.param(200, marks=pytest.mark.full)]
)
def test_four_remarks_in_five_have_a_reason_and_none_is_false(rounds):
    seen = Counter()
    for number in range(rounds):
        by_step = {decision.step: (state, decision) for state, decision in decisions_in(number)}
        for remark in coach.review(decision for _state, decision in by_step.values()):
            state, (_step, view, made) = by_step[remark.step]
            worse = made if remark.tempting is None else remark.tempting
            if remark.why:
                assert Checker(state, 0, view.hand, remark.better, worse).holds(remark.why)
            kind = "fault" if remark.tempting is None else "praise"
            seen.update(
                [kind, state.phase, (kind, bool(remark.why)), remark.why and remark.why.claim]
            )
    print(seen)
    assert seen["fault", True] >= 0.8 * seen["fault"] > rounds
    assert all(seen[each] for each in ("praise", Phase.BURYING, Phase.PLAYING))
    assert seen[Phase.DEALING] or rounds < 200
