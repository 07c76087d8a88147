import os
import signal
import socket
import subprocess
import sys
from urllib.error import HTTPError

import pytest

from benchmarks.harness.servers import is_listening, wait_for
from tests.clients import Visitor
from tests.servers import ROOT


def group_is_gone(process):
    listing = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True)
    rows = [row.split() for row in listing.stdout.splitlines()]
    return not any(int(group) == process.pid and stat[0] != "Z" for group, stat in rows)


def test_serve_prints_its_address_and_stops_cleanly_on_ctrl_c(new_site):
    new_site.starts_from_nothing = True
    server = new_site.serve()
    with Visitor(new_site.url) as guest:
        assert guest.get("/healthz") == "ok\n"
        guest.post("/play/")
        guest.connect().receive()
        os.killpg(server.process.pid, signal.SIGINT)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
    first, _invitation, link, second = new_site.log.read_text().splitlines()
    assert first == f"Shengji is at {new_site.url}/"
    assert link.startswith(f"  {new_site.url}/admin/first-run/")
    assert new_site.env["SHENGJI_DATA_DIR"] in second


def test_the_bots_processes_do_not_outlive_a_killed_server(new_site):
    server = new_site.serve()
    with Visitor(new_site.url) as guest:
        guest.post("/play/")
        guest.connect().play_round()
    server.process.kill()
    server.process.wait()
    wait_for(lambda: group_is_gone(server.process), "the bots to exit")


def test_other_host_names_are_refused_unless_a_host_is_given(new_site):
    new_site.serve()
    with pytest.raises(HTTPError, match="400"):
        Visitor(new_site.url).get("/", Host="other.test")


def test_a_port_in_use_is_named(new_site):
    with socket.create_server(("127.0.0.1", new_site.port)):
        done = new_site.run("serve", "--port", str(new_site.port))
    assert done.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{new_site.port}" in done.stderr


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SHENGJI_PACE", "fast"),
        ("SHENGJI_PACE", "0"),
        ("DATABASE_URL", "mysql://x"),
        ("REDIS_URL", "localhost"),
        ("SHENGJI_DATA_DIR", os.devnull),
    ],
)
def test_a_bad_setting_is_named(new_site, name, value):
    done = new_site.run("serve", env=new_site.env | {name: value})
    assert done.returncode == 1
    assert name in done.stderr
    assert "Traceback" not in done.stderr


def test_manage_py_works_as_in_any_django_project(new_site):
    manage = [sys.executable, ROOT / "manage.py"]
    env = new_site.env | {"DJANGO_SUPERUSER_PASSWORD": "a long test password"}
    for arguments in ("migrate", "createsuperuser --noinput --username staff --email s@x.test"):
        subprocess.run([*manage, *arguments.split()], env=env, check=True, capture_output=True)
    new_site.launch(*manage, "runserver", str(new_site.port))
    wait_for(lambda: is_listening(new_site.port), "runserver")

    with Visitor(new_site.url) as staff:
        staff.post("/accounts/login/?next=/admin/", login="staff", password="a long test password")
        assert "staff" in staff.get("/admin/accounts/user/")
        assert "--felt" in staff.get("/static/css/tokens.css")
        staff.post("/play/")
        staff.connect().play_round()
