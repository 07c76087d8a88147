"""What must hold of a stored club. It runs in the site's own process, at the time of storing."""

import json
import random
from pathlib import Path

import time_machine

from accounts.models import InboxMessage, SpentToken, User
from accounts.services.ratings import rating_of
from economy.ledger import wallet_of
from games.history.statistics import statistics_of
from games.series.models import Results, RoundPlayer, Tally
from games.tables.engine.state import Stage
from games.tables.store import pulses
from games.tournaments.models import Ruling, Tournament
from shengji.console.models import StaffAction
from tests.cast import PASSWORD
from tests.games.tables.sitting import PROCESS
from tests.games.tournaments.events import Event, short_hands
from tests.releases.club import browser, submit


def check(folder):
    facts = json.loads(Path(folder, "facts.json").read_text())
    with time_machine.travel(facts["at"], tick=False) as traveller:
        check_rows(facts)
        check_players(facts)
        check_console(facts)
        with short_hands():
            finish_tournament(facts, traveller)


def signed_in(facts, name):
    client = browser()
    client.cookies["shengji_session"] = facts["sessions"][name]
    return client


def check_rows(facts):
    players = {
        str(user.pk): [user.username, rating_of(user.pk), *wallet_of(user.pk)]
        for user in User.objects.all()
    }
    assert players == facts["players"]
    for tally in Tally.objects.all():
        counted = RoundPlayer.objects.filter(user=tally.pk, round__is_sealed=False)
        overall = statistics_of(tally.user, None).overall
        assert (overall.rounds, overall.won) == (tally.played, counted.filter(is_win=True).count())
    assert Results.objects.exists()
    staff_log = StaffAction.objects.values_list("pk", "action", "details", "reason")
    assert sorted(map(list, staff_log)) == sorted(facts["staff_log"])
    rulings = Ruling.objects.values_list("tournament", "kind", "change", "reason")
    assert list(map(list, rulings)) == facts["rulings"]


def check_players(facts):
    """0.1.0 has members whose names would now be refused, such as Admin."""
    members = facts["sessions"].keys() - {"Boss", "guest"}
    for name in members:
        assert (
            json.loads(signed_in(facts, name).get("/accounts/export/").getvalue())["name"] == name
        )
    preferences = json.loads(signed_in(facts, "Alice").get("/accounts/export/").getvalue())[
        "preferences"
    ]
    assert (preferences["four_colours"], preferences["muted"][0]) == (True, 3)
    user_id, code, round_id = facts["guest"]
    guest = signed_in(facts, "guest")
    assert f"/rounds/{round_id}/" in guest.get(f"/players/{user_id}/rounds/").text
    assert f'data-code="{code}"' in guest.get(f"/t/{code}/").text
    bearer = {"Authorization": f"Bearer {facts['token']}"}
    assert browser().get("/api/v1/me/wallet/", headers=bearer).json()["available"] == 5000
    for name in members:
        submit(client := browser(), "/accounts/login/", {"login": name, "password": PASSWORD})
        answer = client.get("/accounts/export/")
        # One has a second factor, which is still asked for.
        assert (
            answer.status_code == 302
            if name == "007"
            else json.loads(answer.getvalue())["name"] == name
        )


def check_console(facts):
    boss = signed_in(facts, "Boss")
    assert "For staff only 内部备注" in boss.get("/admin/console/staffaction/").text
    for pk, _action, details, _reason in facts["staff_log"]:
        assert details in boss.get(f"/admin/console/staffaction/{pk}/").text
    # 0.1.0 had no inbox, and kept its tokens in the staff log.
    assert InboxMessage.objects.count() == facts.get("inbox", 0)
    assert SpentToken.objects.count() == facts.get("spent_tokens", len(facts["staff_log"]))
    for tournament in Tournament.objects.all():
        assert "春季赛" in boss.get(tournament.get_absolute_url()).text


def finish_tournament(facts, traveller):
    event = Event.__new__(Event)
    event.id, ranks = facts["tournament"]
    event.time, event.chance = traveller, random.Random(1)
    event._tournament = Tournament.objects.get(pk=event.id)
    assert list(map(list, event.standings.ranks.items())) == ranks
    pulses.beat(PROCESS)
    (dealt,) = (state for state in map(event.state, event.live) if state.stage is Stage.ROUND)
    event.submit(*event.play_to_last_card(dealt))
    event.play_out()
    event.wait(601)
    standings = event.standings
    paid = {
        pair: wallet_of(standings.pairs[pair].players[0].pk).available for pair in standings.prizes
    }
    assert paid == standings.prizes
    assert sum(paid.values()) >= 699
