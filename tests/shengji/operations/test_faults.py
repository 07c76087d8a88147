"""Coin tables, while each part of the site dies, is overloaded or cannot write."""

import asyncio
import json
import random
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import repeat

import psycopg
import pytest
from celery import Celery
from redis import Redis

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.servers import PATIENCE_SECONDS, free_port, redis_server, wait_for
from benchmarks.harness.visitors import ask_steadily
from tests.faults import full_disk, locked_database
from tests.servers import BIN, Site, need

KINDS = ("daphne", "worker", "redis", "frozen redis", "postgresql", "overload", "locked database")
KINDS_ON_SQLITE = ("the only daphne", "overload", "locked database", "full disk")
TABLES = 6
OUTAGE_SECONDS = [1, 3, 9, 25]
"""Some are shorter than a pulse stays fresh, and some longer than a seat may idle."""
PAGES_A_SECOND = 300


async def until(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        await asyncio.sleep(0.05)


async def go_on(crowd, moves=3):
    """Every seat of every table sees more of it."""
    marks = [(player, player.view["seq"] + moves) for player in crowd.players]
    await until(lambda: all(player.view["seq"] >= mark for player, mark in marks), "the tables")


async def strike(kind, site, server, crowd, chance):
    outage = partial(asyncio.sleep, chance.choice(OUTAGE_SECONDS))
    if kind == "overload":
        flood = (
            ask_steadily(url, "/lobby/", repeat("a=b"), PAGES_A_SECOND, 4) for url in crowd.origins
        )
        answers = [each for some in await asyncio.gather(*flood) for each in some]
        assert {each.status for each in answers} == {200, 503}
    elif kind in ("locked database", "full disk"):
        with full_disk(server) if kind == "full disk" else locked_database(site):
            await outage()
    elif kind == "frozen redis":
        server.process.send_signal(signal.SIGSTOP)
        await go_on(crowd)
        server.process.send_signal(signal.SIGCONT)
    else:
        await asyncio.to_thread(server.kill)
        await (outage() if kind in ("postgresql", "the only daphne") else go_on(crowd))
        await asyncio.to_thread(server.start)
    if kind == "daphne":
        # Spread the seats over both processes again.
        await asyncio.gather(*(player.socket.close() for player in crowd.players))
    await go_on(crowd)


async def play_through(site, crowd, servers, kinds, chance):
    tasks = [*await crowd.gather(), asyncio.create_task(crowd.play(moves_a_second=40))]
    first_rounds = {player: player.view["round_id"] for player in crowd.players}
    for kind in kinds:
        await asyncio.sleep(chance.random())
        await strike(kind, site, chance.choice(servers[kind]), crowd, chance)
    await until(lambda: all(p.view["round_id"] > n for p, n in first_rounds.items()), "new rounds")
    tasks.pop().cancel()
    await until(lambda: not any(player.unanswered for player in crowd.players), "every answer")
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@pytest.mark.parametrize("each", [1, pytest.param(20, marks=pytest.mark.full)])
def test_no_move_and_no_coin_is_lost(postgresql, tmp_path, each):
    need("redis-server")
    chance = random.Random(each)
    with redis_server(tmp_path) as redis, Site(tmp_path, 0.3, postgresql.url) as site:
        site.expects_errors = True
        site.env["REDIS_URL"] = redis.url
        seated = site.seat_tables(TABLES)
        ports = [site.port, free_port()]
        celery = BIN / "celery", "-A", "shengji.celery_app"
        webs = [site.serve(port=port) for port in ports]
        servers = {
            "worker": [site.launch(*celery, "worker", "--concurrency", "2")],
            "beat": [site.launch(*celery, "beat")],
            "daphne": webs,
            "overload": webs,
            "redis": [redis],
            "frozen redis": [redis],
            "postgresql": [postgresql],
            "locked database": [postgresql],
        }
        crowd = Crowd(seated, [f"ws://127.0.0.1:{port}" for port in ports])
        kinds = chance.sample(KINDS * each, len(KINDS) * each)
        asyncio.run(play_through(site, crowd, servers, kinds, chance))

        with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
            check_books(database, crowd)
            database.execute("DELETE FROM console_taskrun")
            ran = "SELECT 1 FROM console_taskrun WHERE task LIKE '%sweep%'"
            asyncio.run(until(lambda: database.execute(ran).fetchone(), "the worker"))
        assert site.run("audit").returncode == 0
        print(json.dumps({"faults": len(kinds), "acknowledged": len(crowd.acknowledged)}))


@pytest.mark.slow
@pytest.mark.parametrize("each", [1, pytest.param(15, marks=pytest.mark.full)])
def test_nor_on_sqlite(tmp_path, each):
    chance = random.Random(each)
    with Site(tmp_path, 0.3) as site:
        site.expects_errors = True
        site.copy_migrated_sqlite()
        crowd = Crowd(site.seat_tables(TABLES), [f"ws://127.0.0.1:{site.port}"])
        servers = dict.fromkeys(KINDS_ON_SQLITE, (site.serve(),))
        kinds = chance.sample(KINDS_ON_SQLITE * each, len(KINDS_ON_SQLITE) * each)
        asyncio.run(play_through(site, crowd, servers, kinds, chance))

        with closing(sqlite3.connect(site.sqlite)) as database:
            check_books(database, crowd)
        assert site.run("audit").returncode == 0
        print(json.dumps({"faults": len(kinds), "acknowledged": len(crowd.acknowledged)}))


def test_a_worker_outlives_redis_with_a_task_still_in_hand(new_site, tmp_path):
    need("redis-server")
    with redis_server(tmp_path) as redis, Celery(broker=redis.url, set_as_current=False) as sender:

        def is_listening():
            with Redis.from_url(redis.url) as client:
                return client.info()["blocked_clients"]

        new_site.expects_errors = True
        new_site.env["REDIS_URL"] = redis.url
        worker = new_site.launch(BIN / "celery", "-A", "shengji.celery_app", "worker", "-c", "2")
        wait_for(is_listening, "the worker")
        _parent, *children = worker.family()
        for child in children:
            child.suspend()
        sender.send_task("games.tables.tasks.sweep_tables")
        with Redis.from_url(redis.url) as client:
            wait_for(lambda: client.hlen("unacked") and is_listening(), "the task to be taken")
        redis.kill()
        for child in children:
            child.resume()
        redis.start()
        wait_for(lambda: worker.process.poll() is not None or is_listening(), "the worker")
        assert worker.process.poll() is None
        worker.kill()


def check_books(database, crowd):
    def rows(query):
        return database.execute(query).fetchall()

    stored = rows(
        "SELECT code, command_id FROM tables_entry JOIN tables_table t ON t.id = table_id"
    )
    assert crowd.acknowledged <= set(stored)
    assert set(crowd.refusals) <= {"wrong_phase", "declaration_too_weak", "not_held"}
    assert rows("SELECT * FROM series_escape") == []
    assert rows("SELECT status, count(*) FROM series_series GROUP BY 1") == [("live", TABLES)]
    finished = [pk for (pk,) in rows("SELECT id FROM series_round WHERE status = 'complete'")]
    assert len(finished) >= TABLES
    payouts = rows("""
        SELECT key FROM economy_transfer JOIN economy_batch b ON b.id = batch_id
        WHERE kind = 'payout'""")
    ratings = rows("SELECT cause FROM accounts_ratingchange")
    assert Counter(payouts) == {(f"round:{pk}:settle",): 2 for pk in finished}
    assert Counter(ratings) == {(f"round:{pk}:settle",): 4 for pk in finished}
