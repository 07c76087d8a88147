"""Tables outlive any process, and are shared between processes."""

import pytest

from benchmarks.harness.servers import free_port, wait_for
from tests.clients import is_my_turn, is_over, seat_friends
from tests.servers import BIN

pytestmark = pytest.mark.database

ROUND_STATUS = "from games.series.models import Round; print(Round.objects.get().status)"


def abandon_a_round(friends):
    seat_friends(friends, clock="on")
    socket = friends[0].connect()
    socket.ask("start")
    socket.until(lambda view: view["stage"] == "round")
    socket.connection.close()


def test_with_no_broker_the_server_itself_sweeps_a_round_to_its_end(new_site, visit):
    new_site.serve()
    abandon_a_round(visit(new_site, 2))
    wait_for(lambda: new_site.python(ROUND_STATUS) == "complete", "the sweep")


def test_scheduled_work_begins_before_any_request(new_site):
    new_site.serve()
    has_run = "from shengji.console.models import TaskRun; print(TaskRun.objects.exists())"
    wait_for(lambda: new_site.python(has_run) == "True", "a scheduled task")


def test_a_celery_worker_sweeps_a_round_to_its_end(redis_url, new_site, visit):
    new_site.env["REDIS_URL"] = redis_url
    new_site.serve()
    abandon_a_round(visit(new_site, 2))
    assert new_site.python(ROUND_STATUS) == "live"
    new_site.launch(BIN / "celery", "-A", "shengji.celery_app", "worker", "--concurrency", "1")
    new_site.launch(BIN / "celery", "-A", "shengji.celery_app", "beat")
    wait_for(lambda: new_site.python(ROUND_STATUS) == "complete", "the worker")


def two_processes(site, visit):
    ports = [site.port, free_port()]
    for port in ports:
        site.serve(port=port)
    friends = visit(site, 2)
    seat_friends(friends)
    urls = [f"http://127.0.0.1:{port}" for port in ports]
    return (
        friends,
        urls,
        [friend.connect(url=url) for friend, url in zip(friends, urls, strict=True)],
    )


def test_friends_on_two_processes_play_one_round(redis_url, new_site, visit):
    new_site.env["REDIS_URL"] = redis_url
    _, _, (one, other) = two_processes(new_site, visit)
    one.ask("start")
    other.until(lambda view: view["stage"] == "round")
    other.ask("auto", on=True)
    one.play_round()
    assert other.until(is_over)["round"]["result"] == one.view["round"]["result"]
    # Were moves found only by the poll, they would come several to a view.
    assert len(other.views) > one.view["seq"] / 2


def test_the_poll_finds_moves_and_second_tabs_that_were_never_announced(new_site, visit):
    friends, urls, (one, other) = two_processes(new_site, visit)
    one.until(lambda view: "away" not in view["seats"][1])
    one.ask("sit", seat=3)
    other.until(lambda view: view["seats"][3])
    friends[1].connect(url=urls[0])
    assert other.close_code() == 4409


def test_an_acknowledged_move_survives_kill_and_is_not_made_twice(new_site, visit):
    server = new_site.serve()
    (guest,) = visit(new_site, 1)
    guest.post("/play/")
    socket = guest.connect()
    socket.until(is_my_turn)
    move = socket.hinted_move() | {"id": "before-the-kill"}
    socket.ask(**move)
    before = socket.until(is_my_turn)
    server.kill()

    new_site.serve()
    socket = guest.connect()
    assert socket.ask(**move)["code"] == "repeated"
    assert (socket.view["round"], socket.view["turn"]) == (before["round"], before["turn"])
    socket.play_round()


def test_a_flood_is_refused(new_site, visit):
    new_site.env["SHENGJI_PACE"] = "1"
    new_site.serve()
    (guest,) = visit(new_site, 1)
    seat_friends([guest])
    socket = guest.connect()
    codes = [socket.ask("ping").get("code") for _ in range(250)]
    assert codes[:100] == [None] * 100
    assert "too_fast" in codes


def test_a_move_that_the_database_cannot_take_is_refused_and_can_be_sent_again(new_site, visit):
    new_site.serve()
    (guest,) = visit(new_site, 1)
    seat_friends([guest])
    socket = guest.connect()
    socket.receive()
    rename = (
        "from django.db import connection as c; c.cursor().execute('ALTER TABLE {} RENAME TO {}')"
    )
    new_site.python(rename.format("tables_entry", "elsewhere"))
    assert socket.ask("sit", seat=2, id="again")["code"] == "unavailable"
    new_site.python(rename.format("elsewhere", "tables_entry"))
    assert socket.ask("sit", seat=2, id="again")["type"] == "done"
    new_site.log.write_text("")
