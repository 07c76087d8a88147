"""Stores this version's data for all later ones to open: `python -m tests.releases.store`."""

import gzip
import json
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

from tests.servers import Site

HERE = Path(__file__).parent


def fill():
    """A little of everything, through the real services. It prints what must stay true."""
    import time_machine

    from accounts.auth.api_tokens import issue_token
    from accounts.models import User
    from accounts.services.ratings import rating_of
    from economy.ledger import wallet_of
    from games.history.rounds.round_history import RoundHistory
    from games.rules.state import Phase
    from games.series.models import Round, Series
    from games.series.reversals import reverse_round
    from games.tables.store import chat
    from tests.games.tables.sitting import RoomSitting, Sitting
    from tests.games.tournaments.events import Event, short_hands

    with time_machine.travel(time.time() - 3600, tick=False) as traveller:
        room = RoomSitting(traveller, house_rules=["failed_throw_costs"])
        room.play_round()
        reverse_round(Round.objects.get(pk=room.play_round().round_id))
        room.deal()
        room.escape(0)
        room.users[0].sanctions.create(kind="mute", reason="刷屏")
        for decks in (3, 4):
            private = Sitting(traveller, people=2, decks=decks)
            state = private.play_round()
        chat.say(state, state.people[1], None, "打得好")
        chat.report(state, state.people[0], state.people[1], "abuse", "")
        records = {round_.pk: RoundHistory(round_).record() for round_ in Round.objects.all()}
        with short_hands():
            event = Event(traveller, "duplicate", stages=1, rounds=1, prizes=[300])
            event.play_out()
            event.wait(600)
        live = RoomSitting(traveller)
        live.deal()
        live.play_until(Phase.PLAYING)
        for _ in range(6):
            live.move()
    facts = {
        "records": records,
        "keys": dict(Round.objects.values_list("pk", "share_key")),
        "players": {
            user.pk: [user.username, rating_of(user.pk), *wallet_of(user.pk)]
            for user in User.objects.all()
        },
        "token": issue_token(room.users[1], "a test's"),
        "tournament": [event.id, list(event.standings.ranks.items())],
        "live_table": live.table.pk,
        "levels": [[row.levels for row in each.objects.order_by("pk")] for each in (Series, Round)],
    }
    print(json.dumps(facts))


if __name__ == "__main__":
    folder = HERE / version("shengji")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as name, Site(Path(name), pace=1) as site:
        site.run("migrate").check_returncode()
        facts = json.loads(site.python("from tests.releases.store import fill; fill()"))
        site.run("backup", "backup").check_returncode()
        (folder / "site.sqlite3.gz").write_bytes(gzip.compress(Path(name, "backup").read_bytes()))
    for round_id, record in facts.pop("records").items():
        (folder / f"round-{round_id}.txt").write_text(record)
    (folder / "facts.json").write_text(json.dumps(facts, ensure_ascii=False) + "\n")
