"""Celery, Redis, PgBouncer and numba, as operators really have them."""

import os
import shlex
import shutil
import subprocess
import sys

import psycopg
import pytest
from celery import Celery
from redis import Redis

from benchmarks.harness.servers import free_port, is_listening, wait_for
from shengji.celery_app import MOST_QUEUED
from tests.cast import PASSWORD
from tests.clients import Visitor
from tests.servers import BIN, Site, need

pytestmark = pytest.mark.slow

SEND = """
from shengji.celery_app import app
for _ in range({}):
    app.send_task("shengji.tasks.forget_old_marks", retry=False)"""


def test_every_task_expires_and_few_pile_up_while_no_worker_runs(redis_url, tmp_path, settings):
    assert all(
        0 < each["options"]["expires"] <= 3600 for each in settings.CELERY_BEAT_SCHEDULE.values()
    )
    with Site(tmp_path) as site, Redis.from_url(redis_url) as redis:
        site.env["REDIS_URL"] = redis_url
        site.python(SEND.format(MOST_QUEUED + 20))
        assert redis.llen("celery") == MOST_QUEUED


def test_a_worker_keeps_its_connections_from_task_to_task(postgresql, redis_url, tmp_path):
    with (
        Site(tmp_path, postgresql_url=postgresql.url) as site,
        Celery(broker=redis_url, set_as_current=False) as sender,
        psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database,
    ):

        def connections_after(tasks):
            for _ in range(tasks):
                sender.send_task("shengji.console.tasks.count_heads")
            wait_for(
                lambda: len(database.execute("SELECT FROM console_headcount").fetchall()) == tasks,
                "tasks",
            )
            database.execute("DELETE FROM console_headcount")
            others = """SELECT pid FROM pg_stat_activity
                WHERE datname = current_database() AND pid != pg_backend_pid()"""
            return set(database.execute(others))

        site.env["REDIS_URL"] = redis_url
        site.launch(BIN / "celery", "-A", "shengji.celery_app", "worker", "-c", "1")
        assert connections_after(3) & connections_after(3)


def test_a_redis_certificate_is_verified(tmp_path):
    need("redis-server", "openssl")
    port = free_port()
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    certify += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        shlex.split(f"{certify} -keyout key -out cert"),
        cwd=tmp_path,
        capture_output=True,
        check=True,
    )
    serve = f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no"
    connect = (
        "from shengji.celery_app import app; app.connection().ensure_connection(max_retries=0)"
    )
    with Site(tmp_path) as site:
        site.launch(
            *shlex.split(f"{serve} --tls-cert-file cert --tls-key-file key"),
            is_ready=lambda: is_listening(port),
        )
        site.env["REDIS_URL"] = f"rediss://127.0.0.1:{port}/0"
        assert "CERTIFICATE_VERIFY_FAILED" in site.run("shell", "-c", connect).stderr
        site.env["SSL_CERT_FILE"] = str(tmp_path / "cert")
        site.python(connect)


def test_downloads_work_behind_pgbouncer_in_transaction_mode(postgresql, tmp_path):
    need("pgbouncer")
    with Site(tmp_path, postgresql_url=postgresql.url) as site:
        direct, port = psycopg.conninfo.conninfo_to_dict(site.env["DATABASE_URL"]), free_port()
        (config := postgresql.log.with_name("pgbouncer.ini")).write_text(
            f"[databases]\n* = host=127.0.0.1 port={direct['port']} user=shengji\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\n"
            # Each transaction then gets a clean connection, as on a busy site.
            "server_reset_query_always = 1\n"
        )
        as_nobody = ["--user", "nobody"] if os.geteuid() == 0 else []
        site.launch(
            shutil.which("pgbouncer"), *as_nobody, config, is_ready=lambda: is_listening(port)
        )
        site.env["DATABASE_URL"] = f"postgresql://shengji@127.0.0.1:{port}/{direct['dbname']}"
        site.serve()
        player = Visitor(site.url)
        player.post("/accounts/signup/", username="Ann", password1=PASSWORD, password2=PASSWORD)
        assert "5000" in player.get("/wallet/statement.csv")
        assert '"kind": "welcome"' in player.get("/accounts/export/")


@pytest.mark.parametrize("is_writable", [True, False])
def test_numbas_cache_goes_where_the_operator_says_or_nowhere(tmp_path, is_writable):
    if not is_writable:
        (tmp_path / "cache").write_text("in the way")
    code = "from games.bots.master import playouts; print(playouts._play_outs.stats.cache_path)"
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    path = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert path.startswith(str(tmp_path / "cache") if is_writable else "None")


def test_without_numba_the_site_plays_and_says_that_master_is_off(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.modules['numba'] = None")
    with Site(tmp_path) as site:
        site.env["PYTHONPATH"] = str(tmp_path)
        site.serve()
        guest = site.enter_context(Visitor(site.url))
        assert 'value="master"' not in guest.get("/")
        guest.post("/play/", bots="master")
        guest.connect().play_round()
        assert "`master` is off" in site.log.read_text()
