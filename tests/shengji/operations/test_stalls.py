"""A database that stalls, or fails in the middle of a download."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import IncompleteRead

import psycopg
import pytest

from benchmarks.harness.servers import wait_for
from shengji.operations.server.request_queue import MOST_IN_PROGRESS
from tests.clients import Visitor
from tests.servers import Site

POOL_SIZE = 20
DAPHNE_GIVES_UP_SECONDS = 12


def test_visitors_who_give_up_on_a_locked_table_leave_no_connection_behind(postgresql, tmp_path):
    with Site(tmp_path, postgresql_url=postgresql.url) as site:
        site.expects_errors = True
        site.serve()
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            database.execute("LOCK TABLE tables_room")
            visitors = [
                socket.create_connection(("127.0.0.1", site.port)) for _ in range(POOL_SIZE)
            ]
            for visitor in visitors:
                visitor.sendall(b"GET /lobby/ HTTP/1.1\r\nHost: localhost\r\n\r\n")
            waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted"
            wait_for(
                lambda: database.execute(waiting).fetchone()[0] >= MOST_IN_PROGRESS, "the requests"
            )
            for visitor in visitors:
                visitor.close()
            time.sleep(DAPHNE_GIVES_UP_SECONDS)
        assert "Lobby" in Visitor(site.url).get("/lobby/")


def test_a_download_that_fails_is_not_taken_for_whole_and_leaves_no_connection(
    postgresql, tmp_path
):
    with Site(tmp_path, postgresql_url=postgresql.url) as site:
        site.expects_errors = True
        site.serve()
        guest = Visitor(site.url)
        guest.post("/play/")
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            database.execute("ALTER TABLE series_escape RENAME TO elsewhere")

        def download(_number):
            with pytest.raises((IncompleteRead, ConnectionError)):
                guest.get("/players/1/rounds.csv")

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(download, range(POOL_SIZE + 4)))
        assert guest.get("/readyz") == "ok\n"
