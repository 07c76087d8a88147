"""Pauses and take-backs, and whole rounds with those under random house rules."""

from collections import Counter
from contextlib import suppress
from functools import reduce
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from games.history.rounds.round_history import RoundHistory
from games.rules.cards import DECK
from games.rules.house import SWITCH_NAMES, HouseRules, house_of
from games.rules.record import read_record
from games.rules.refusals import Refused
from games.rules.state import Phase, apply, begin, plays_in
from games.rules.views import view_of
from games.series.models import Round
from games.tables import services
from games.tables.engine import commands as c
from games.tables.engine.decisions.holds import may_take_back
from games.tables.store import log, pulses
from games.tables.wire.messages import encode
from tests.games.rules.notation import refused
from tests.games.rules.test_whole_rounds import erratic_player, reshuffle_unseen
from tests.games.tables.engine.test_lag import lag_for
from tests.games.tables.sitting import move_in, stacked_deal, views_of


def at_play(table, moves=6, **terms):
    table.ask(0, c.ChangeTerms(replace(table.state.terms, **terms)))
    table.connect(*range(len(table.users)))
    table.deal()
    table.play_until(Phase.PLAYING)
    for _ in range(moves):
        table.move()
    return table


def ask_back(table, seat):
    return table.ask(seat, c.AskToTakeBack(table.state.turn))


def answer(table, seat, agrees=True):
    return table.ask(seat, c.AnswerTakeBack(table.state.hold.seq, agrees))


def test_a_pause_freezes_the_clock_until_anyone_resumes(sit):
    table = at_play(sit())
    before, due_ms = table.state, table.due.at_ms
    table.wait(5)
    table.ask(1, c.Pause(on=True))
    view = msgspec.json.decode(encode(views_of(table.state).of(before.round.turn)))
    assert view["pause"] == {"seq": table.state.seq, "ms": 900_000, "seat": 1}
    assert {"turn", "clock", "to_move", "owed"}.isdisjoint({*view, *view["round"]})
    with refused("paused"):
        table.move()
    table.wait(200)
    lag_for(table, 100)
    after = table.ask(3, c.Pause(on=False))
    assert (table.due.at_ms, after.round) == (due_ms + 300_000, before.round)
    assert after.turn > before.turn


def test_a_pause_holds_the_bots_and_ends_by_itself(sit):
    table = at_play(sit(people=1))
    paused = table.ask(0, c.Pause(on=True))
    assert table.due.at_ms - paused.hold.since_ms == 15 * 60_000
    state = table.tick()
    assert (state.hold, state.round) == (None, paused.round)


def test_a_pause_that_another_ended_is_not_begun_again_before_a_play(sit):
    table = at_play(sit())
    for resumer in (1, 2):
        table.ask(1, c.Pause(on=True))
        table.ask(resumer, c.Pause(on=False))
    with refused("not_now"):
        table.ask(1, c.Pause(on=True))
    for _ in range(7):
        table.move()
    assert table.ask(1, c.Pause(on=True)).hold


def test_the_others_are_shown_what_would_be_taken_back(sit):
    table = at_play(sit(), moves=3, take_backs=True)
    lead = table.state.round.plays[0]
    asked = views_of(ask_back(table, lead.seat)).public.take_back
    assert (asked.cards, asked.later) == (" ".join(lead.cards), 2)


def test_there_is_no_pause_during_the_deal_or_in_a_room(sit, sit_in_room):
    dealing, room = sit(), sit_in_room()
    for table in (dealing, room):
        table.deal()
    room.play_until(Phase.PLAYING)
    for table in (dealing, room):
        with refused("not_now"):
            table.ask(0, c.Pause(on=True))


def test_a_play_is_taken_back_once_all_the_others_agree(sit):
    table = at_play(sit(), moves=3, take_backs=True)
    before, seat = table.state, table.state.round.turn
    table.move()
    ask_back(table, seat)
    for other in sorted({0, 1, 2, 3} - {seat}):
        assert table.state.round != before.round
        state = answer(table, other)
    assert (state.round, state.hold, Round.objects.get().take_backs) == (before.round, None, 1)
    assert state.turn > before.turn


@pytest.mark.parametrize("reply", ["no", "silence"])
def test_a_refused_take_back_costs_no_time_and_is_not_asked_again(sit, reply):
    table = at_play(sit(), take_backs=True)
    before, due_ms = table.state, table.due.at_ms
    seat = (before.round.turn - 1) % 4
    ask_back(table, seat)
    answer(table, (seat + 1) % 4)
    with refused("not_now"):
        answer(table, seat)
    state = answer(table, (seat + 2) % 4, agrees=False) if reply == "no" else table.tick()
    assert state.round == before.round
    assert table.due.at_ms == due_ms + (10_000 if reply == "silence" else 0)
    with refused("no_take_back"):
        ask_back(table, seat)
    for _ in range(7):
        table.move()
    assert ask_back(table, seat).hold


def test_a_late_yes_does_not_count_for_another_request(sit):
    table = at_play(sit(people=3), moves=8, take_backs=True)
    late = c.AnswerTakeBack(ask_back(table, 0).hold.seq, agrees=True)
    answer(table, 2, agrees=False)
    ask_back(table, 2)
    with refused("not_now"):
        table.ask(1, late)


def test_someone_who_has_left_is_not_waited_for(sit):
    table = at_play(sit(people=3), moves=8, take_backs=True)
    ask_back(table, 0)
    answer(table, 1)
    table.ask(2, c.Leave())
    table.tick()
    assert (table.state.round.turn, Round.objects.get().take_backs) == (0, 1)


def test_a_request_from_before_the_askers_last_play_is_stale(sit):
    table = at_play(sit(people=1), moves=8)
    stale = c.AskToTakeBack(table.state.turn)
    for _ in range(4):
        table.move()
    with refused("stale_turn"):
        table.ask(0, stale)


def test_an_outage_gives_a_request_its_ten_seconds_again(sit):
    table = at_play(sit(), take_backs=True)
    asked = ask_back(table, (table.state.round.turn - 1) % 4)
    table.time.shift(3600)
    pulses.beat("restarted")
    services.submit(asked, None, c.Tick(asked.seq))
    assert table.due.at_ms == asked.hold.since_ms + 3_610_000


def test_against_bots_alone_it_needs_no_leave_and_a_second_press_takes_back_no_more(sit):
    table = at_play(sit(people=1), moves=12)
    stale = c.AskToTakeBack(table.state.turn)
    assert table.ask(0, stale).round.turn == 0
    with refused("stale_turn"):
        table.ask(0, stale)


def test_none_is_allowed_unless_the_table_says_so_with_stakes_or_once_scored(sit, sit_in_room):
    strict, scored, rated = at_play(sit()), at_play(sit(people=1)), sit_in_room(ratings=[0])
    scored.play_until(Phase.FINISHED)
    rated.deal()
    rated.play_until(Phase.PLAYING)
    for _ in range(5):
        rated.move()
    for table in (strict, scored, rated):
        with refused("no_take_back"):
            ask_back(table, 0)


def test_none_is_allowed_in_a_match(sit):
    state = at_play(sit(people=1), moves=8).state
    in_match = replace(state, terms=replace(state.terms, match=object()))
    assert [may_take_back(each, 0) for each in (state, in_match)] == [True, False]


def test_a_timeout_or_auto_play_passes_and_a_bots_pass_is_as_slow_with_any_hand(sit):
    table = sit(people=3, house=HouseRules(kitty_exchange=True))
    deal = stacked_deal(2, ["", "BJ BJ", "LJ LJ"])
    table.deal(replace(deal, house=table.state.terms.house))
    table.ask(2, c.SetAuto(on=True))
    table.wait(30)
    services.submit(table.state, None, c.Tick(table.state.seq))
    state, waits = table.move(), []
    while state.round.phase is Phase.EXCHANGING:
        waits.append(table.due.at_ms - state.since_ms)
        state = table.tick()
    assert (waits, state.round.exchanges) == ([8000, 1200, 1200], ())
    assert state.occupant(1).timeouts == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "number", [pytest.param(n, marks=[pytest.mark.full] * (n >= 5)) for n in range(60)]
)
def test_erratic_rounds_keep_every_card_hide_what_they_must_and_replay(sit, number):
    random = Random(number)
    names = [name for name in SWITCH_NAMES if name != "target_is_held" and random.random() < 0.6]
    table = sit(decks=random.choice([2, 2, 3, 4]), house=house_of(names, random.randrange(13)))
    table.ask(0, c.ChangeTerms(replace(table.state.terms, take_backs=True)))
    table.deal()
    state, player, seen = table.tick(), erratic_player(random), Counter()
    while state.round.phase is not Phase.FINISHED:
        check_cards(state, random)
        actor, command = next_command(state, player, random, seen)
        with suppress(Refused):
            state = services.submit(state, state.people[actor], command)
            seen[type(command)] += 1
    stored = Round.objects.get()
    history = RoundHistory(stored)
    assert min(stored.take_backs, seen[c.Pause]) > 0
    assert table.state == state
    assert reduce(apply, log.round_events(stored.pk)[1], begin(history.deal)) == state.round
    assert replace(read_record(history.record().encode()), deal=history.deal) == state.round
    assert stored.score == state.round.score


def next_command(state, player, random, seen):
    """Holds come thick until there has been one of each, since throws can make a round short."""
    has_had_both = seen[c.Pause] and seen[c.AnswerTakeBack] >= 3
    anyone, chance = random.randrange(4), random.random() * (1 if has_had_both else 0.2)
    if state.hold:
        reply = c.AnswerTakeBack(state.hold.seq, chance < 0.9)
        return anyone, reply if state.hold.is_take_back else c.Pause(on=False)
    if chance < 0.12:
        return anyone, c.AskToTakeBack(state.turn) if chance < 0.07 else c.Pause(on=True)
    return state.round.turn, move_in(state, player(view_of(state.round, state.round.turn)))


def check_cards(state, random):
    round_, seat = state.round, random.randrange(4)
    piles = [*round_.hands, *(play.cards for play in plays_in(round_))]
    piles += [round_.kitty] * (round_.phase is not Phase.BURYING)
    assert Counter(card for pile in piles for card in pile) == Counter(DECK * round_.deal.decks)
    other = replace(state, round=reshuffle_unseen(round_, seat, 0, random))
    ours, theirs = views_of(state), views_of(other)
    assert (ours.of(seat), ours.public) == (theirs.of(seat), theirs.public)
