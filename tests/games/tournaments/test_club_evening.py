"""An evening with rotating partners, and what a club needs around it."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from zoneinfo import ZoneInfo

import icalendar
import pytest
from django.utils import timezone

from games.series.models import Series
from games.tables.store import pulses
from games.tournaments.models import Tournament
from games.tournaments.services import entering
from games.tournaments.services.scheduler import advance_all
from tests.cast import new_player
from tests.games.tables.sitting import PROCESS
from tests.games.tournaments.views.test_pages import FORM, signed_in

LONDON = ZoneInfo("Europe/London")


def next_stage(event):
    event.play_stage()
    event.wait()
    event.wait(31)


def reckon(present_by_stage):
    """Score the evening from the stored rounds alone, as a volunteer would on paper."""
    sheets = defaultdict(list)
    for series in Series.objects.all():
        gained = [0, 0]
        for round_ in series.rounds.all():
            winners = (round_.score.banker + (round_.score.outcome.winner == "attackers")) % 2
            gained[winners] += round_.score.outcome.levels
        for player in series.rounds.first().players.all():
            lead = gained[player.seat % 2] - gained[1 - player.seat % 2]
            sheets[player.user_id].append((1 + (lead > 0) - (lead < 0), lead))
    return {
        user_id: tuple(
            Fraction(sum(column), len(column)) * sum(user_id in each for each in present_by_stage)
            for column in zip(*sheet, strict=True)
        )
        for user_id, sheet in sheets.items()
    }


@pytest.mark.slow
def test_nine_players_with_one_late_and_one_leaving_early(hold):
    event = hold("rotation", pairs=8, stages=5)
    players, late = [each for (each,) in event.pairs], new_player()
    leaver, eight = players[2], {each.pk for each in players}
    event.start()
    signed_in(late).post(f"/tournaments/{event.id}/enter/")
    for _ in range(3):
        next_stage(event)
    signed_in(leaver).post(f"/tournaments/{event.id}/check-out/")
    event.play_out()

    nine, standings = eight | {late.pk}, event.standings
    expected = reckon([eight, nine, nine, nine, nine - {leaver.pk}])
    user_of = {pk: pair.members.get().user_id for pk, pair in standings.pairs.items()}
    assert (event.tournament.status, Series.objects.count()) == ("finished", 10)
    assert len(set(expected.values())) > 4
    assert {user_of[pair]: score for pair, score in standings.scores.items()} == expected
    assert {user_of[pair]: rank for pair, rank in standings.ranks.items()} == {
        user_id: 1 + sum(other > score for other in expected.values())
        for user_id, score in expected.items()
    }
    sides = [
        each.pair_ids[side::2] for each in standings.matches for side in (0, 1) if not each.is_bye
    ]
    assert len(set(map(frozenset, sides))) == 20
    assert "reminders.js" not in signed_in(late).get(f"/tournaments/{event.id}/screen/").text
    for end in ("", "screen/", "results.csv"):
        assert (
            late.username
            in signed_in(late).get(f"/tournaments/{event.id}/{end}").getvalue().decode()
        )


@pytest.mark.parametrize(("stakes", "people"), [({}, [1, 4]), ({"prizes": [100]}, [4])])
def test_bots_fill_the_last_table_only_with_nothing_at_stake_and_are_not_ranked(
    hold, stakes, people
):
    event = hold("rotation", pairs=5, fills_with_bots=True, **stakes)
    assert sorted(len(event.state(match).people) for match in event.start()) == people
    assert len(event.standings.ranks) == 5


@pytest.mark.slow
def test_whoever_does_not_come_forfeits_alone_and_is_left_out_until_they_check_in(hold):
    event = hold("rotation", pairs=5, stages=3)
    [match] = event.start()
    event.ready(match, 0, 1, 3)
    absent = match.third.members.get().user
    event.wait(330)
    assert [event.standings.scores[each][0] for each in match.pair_ids] == [1, 2, 0, 2]
    event.wait(31)
    assert match.third_id not in event.live[0].pair_ids
    entering.check_in(event.id, absent)
    next_stage(event)
    assert match.third_id in event.live[0].pair_ids


@pytest.mark.parametrize(("seconds", "status"), [(500, "running"), (601, "finished")])
def test_a_stage_that_is_short_of_players_waits_ten_minutes(hold, seconds, status):
    event = hold("rotation", pairs=4, stages=3)
    event.start()
    entering.check_out(event.id, event.pairs[0][0].pk)
    event.play_stage()
    event.wait()
    event.wait(seconds)
    assert (event.tournament.status, event.tournament.stage) == (status, 1)


@pytest.mark.slow
def test_a_latecomer_who_never_plays_takes_no_prize(hold):
    event, late = hold("rotation", pairs=4, stages=2, prizes=[100] * 5), new_player()
    event.start()
    entering.enter(event.id, late)
    entering.check_out(event.id, late.pk)
    event.play_out()
    assert late.competitions.get().pair_id not in event.standings.prizes
    assert len(event.standings.prizes) == 4


def weekly_in_london(day):
    client = signed_in(new_player())
    client.cookies["shengji_zone"] = LONDON.key
    changes = {"starts_at": f"{day}T19:30", "is_weekly": "on", "format": "rotation"}
    client.post("/tournaments/new/", FORM | changes)
    return client


@pytest.mark.parametrize(
    ("day", "hours"), [("2027-03-19", [19, 19, 18]), ("2027-10-22", [18, 18, 19])]
)
def test_a_weekly_event_keeps_its_local_time_over_a_change_of_the_clocks(
    db, frozen_time, day, hours
):
    weekly_in_london(day)
    for _ in range(2):
        frozen_time.move_to(Tournament.objects.latest("pk").starts_at + timedelta(minutes=1))
        pulses.beat(PROCESS)
        advance_all()
        advance_all()
    starts = list(Tournament.objects.order_by("pk").values_list("starts_at", flat=True))
    assert [each.astimezone(UTC).hour for each in starts] == hours
    assert {each.astimezone(LONDON).strftime("%a %H:%M") for each in starts} == {"Fri 19:30"}


def test_weeks_that_passed_unseen_are_skipped_and_a_forgotten_event_stops(db, frozen_time):
    weekly_in_london("2027-02-05")
    for _ in range(8):
        frozen_time.shift(timedelta(weeks=5))
        pulses.beat(PROCESS)
        advance_all()
        assert Tournament.objects.filter(starts_at__gt=timezone.now()).count() <= 1
    assert (Tournament.objects.count(), Tournament.objects.exclude(repeats_on=None).count()) == (
        5,
        0,
    )


def test_postponing_a_week_that_has_handed_on_begins_no_second_chain(db, frozen_time):
    client = weekly_in_london("2027-02-05")
    first = Tournament.objects.get()
    frozen_time.move_to(first.starts_at)
    pulses.beat(PROCESS)
    advance_all()
    later = FORM | {"starts_at": "2027-02-05T20:00", "is_weekly": "on"}
    assert client.post(f"{first.get_absolute_url()}edit/", later).status_code == 302
    assert list(Tournament.objects.exclude(repeats_on=None)) == [first.later_week]


def test_the_calendar_file_repeats_at_the_local_time_and_keeps_text_as_text(db, frozen_time):
    client, text = weekly_in_london("2027-03-19"), "周五; a, b\nEND:VEVENT"
    Tournament.objects.update(about=text)
    file = client.get(f"{Tournament.objects.get().get_absolute_url()}calendar.ics")
    calendar = icalendar.Calendar.from_ical(file.content)
    [event] = calendar.events
    assert event.start == datetime(2027, 3, 19, 19, 30, tzinfo=LONDON)
    assert (event["description"], event["rrule"]["freq"]) == (text, ["WEEKLY"])
    assert [each.tz_name for each in calendar.timezones] == [LONDON.key]


def test_a_copy_begins_with_the_settings_a_week_on_and_no_entries(hold):
    event = hold("rotation", pairs=4, stages=3, most_pairs=16, fills_with_bots=True, prizes=[100])
    client, path = signed_in(event.organiser), f"/tournaments/{event.id}/copy/"
    form = client.get(path).context["form"]
    sent = {each.name: each.value() for each in form if each.value() not in (None, False)}
    sent["starts_at"] = f"{sent['starts_at']:%Y-%m-%dT%H:%M}"
    client.post(path, sent)
    copy = Tournament.objects.exclude(pk=event.id).get()
    assert (copy.name, copy.format, copy.stages, copy.fills_with_bots) == (
        "春季赛",
        "rotation",
        3,
        True,
    )
    assert copy.starts_at - event.tournament.starts_at == timedelta(weeks=1)
    assert (copy.prizes, copy.competitors.count()) == ([], 0)


@pytest.mark.slow
def test_a_private_events_new_pages_are_for_those_who_may_see_it(hold):
    event = hold("rotation", is_public=False)
    for end in ("screen/", "calendar.ics", "copy/"):
        path = f"/tournaments/{event.id}/{end}"
        assert signed_in(event.organiser).get(path).status_code == 200
        assert signed_in(new_player()).get(path).status_code in (403, 404)
