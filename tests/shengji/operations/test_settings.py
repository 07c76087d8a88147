"""Settings, proxies and logs."""

import json
import logging
import os
import subprocess
from ipaddress import ip_network

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError

from games.tables.store import pulses
from shengji.operations.logs import JsonFormatter, PlainFormatter
from shengji.operations.server.proxies import as_forwarded
from shengji.settings import environment
from tests.servers import BIN

PRODUCTION = {
    "SHENGJI_URL": "https://play.example.org/",
    "SHENGJI_SECRET_KEY": "k" * 50,
    "SHENGJI_TRUSTED_PROXIES": "10.0.0.0/8, ::1",
}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SHENGJI_URL", "http://play.example.org"),
        ("SHENGJI_URL", "https://example.org/play"),
        ("SHENGJI_SECRET_KEY", "hunter2"),
        ("SHENGJI_BACKUPS", "daily"),
        ("SHENGJI_TRUSTED_PROXIES", "nginx"),
        ("SHENGJI_DEBUG", "1"),
        ("SHENGJI_DEBUG", "maybe"),
        ("DATABASE_URL", "postgresql://me:hunter2/x@db/shengji"),
        ("DATABASE_URL", "postgresql://me:hunter2@db"),
        ("REDIS_URL", "redis://:hunter2@redis:port"),
    ],
)
def test_a_bad_setting_is_named_in_one_line_that_quotes_no_secret(name, value):
    env = os.environ | PRODUCTION | {name: value, "DJANGO_SETTINGS_MODULE": "shengji.settings"}
    done = subprocess.run([BIN / "shengji", "check"], env=env, capture_output=True, text=True)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, name in line, "hunter2" in line) == (1, True, False)


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("10.0.0.1", "203.0.113.9", "203.0.113.9", "https"),
        ("10.0.0.1", "made.up, 203.0.113.9, 10.0.0.2", "203.0.113.9", "https"),
        ("203.0.113.9", "10.0.0.1", "203.0.113.9", "http"),
        ("::ffff:10.0.0.1", "2001:db8::9", "2001:db8::9", "https"),
        ("10.0.0.1", "::ffff:203.0.113.9, ::ffff:10.0.0.2", "203.0.113.9", "https"),
        ("::ffff:203.0.113.9", "10.0.0.1", "203.0.113.9", "http"),
    ],
)
def test_only_a_trusted_proxy_names_the_client(settings, peer, forwarded, client, scheme):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    headers = [(b"x-forwarded-for", forwarded.encode()), (b"x-forwarded-proto", b"https")]
    scope = as_forwarded(
        {"type": "http", "scheme": "http", "client": (peer, 1), "headers": headers}
    )
    assert (scope["client"][0], scope["scheme"]) == (client, scheme)


@pytest.mark.parametrize("formatter", [PlainFormatter(), JsonFormatter()])
def test_a_log_line_has_the_stack_and_no_card_or_key(formatter):
    hand = "BJ" + " LJ"
    try:
        raise ValueError(hand)
    except ValueError as error:
        message = f"{error!r} at /admin/first-run/s3cret/ ?key=s3cret /in/s3cret/ /invite/s3cret/ "
        message += "redis://:s3cret@redis"
        line = formatter.format(
            logging.makeLogRecord({"msg": message, "exc_info": (None, error, None)})
        )
    assert ("test_settings.py" in line, "ValueError" in line) == (True, True)
    assert (hand in line, "s3cret" in line) == (False, False)
    assert not isinstance(formatter, JsonFormatter) or json.loads(line)["traceback"]


def test_a_process_is_ready_while_the_database_answers(db, client, monkeypatch):
    def down():
        raise OperationalError

    assert client.get("/readyz").status_code == 503
    pulses.beat("web")
    assert client.get("/readyz", headers={"Host": "web1:8000"}).status_code == 200
    monkeypatch.setattr(pulses, "up_since_ms", down)
    assert [client.get(path).status_code for path in ("/readyz", "/healthz")] == [503, 200]


def test_no_client_can_put_a_prefix_on_the_sites_links():
    scope = {"type": "http", "client": ("203.0.113.9", 1), "root_path": "https://elsewhere.test"}
    assert as_forwarded(scope)["root_path"] == ""


@pytest.mark.parametrize("shared", ["DATABASE_URL", "REDIS_URL"])
def test_a_public_site_needs_a_key_of_its_own_only_with_several_processes(monkeypatch, shared):
    monkeypatch.setattr(os, "environ", {"SHENGJI_URL": "https://play.example.org"})
    assert environment.site_url() == "https://play.example.org"
    assert environment.trusted_proxies() == [ip_network("127.0.0.1"), ip_network("::1")]
    os.environ[shared] = "set"
    with pytest.raises(ImproperlyConfigured, match="SHENGJI_SECRET_KEY"):
        environment.site_url()
