"""A public site on one machine, behind the shipped Caddyfile; and a site at home."""

import re
import shlex
import ssl
import subprocess
from configparser import ConfigParser
from urllib.error import HTTPError

import pytest

from benchmarks.harness.servers import free_port, is_listening, wait_for
from common.links import url_for_others
from shengji.management.commands import serve
from shengji.operations import home_network
from tests.cast import PASSWORD
from tests.clients import Visitor
from tests.servers import BIN, ROOT, Site, need

DEPLOY = ROOT / "deploy"


def unit_text():
    """With the program where it is installed here."""
    return (DEPLOY / "shengji.service").read_text().replace("/opt/shengji/bin", str(BIN))


def start_caddy(site, port):
    """With only its addresses changed, and its own certificates in place of public ones."""
    options = f"local_certs\nskip_install_trust\nadmin off\nhttp_port {free_port()}"
    text = (DEPLOY / "Caddyfile").read_text()
    for old, new in {
        "\n{\n": f"\n{{\n{options}\nauto_https disable_redirects\n",
        "play.example.org {": f"localhost:{port} {{\nbind 127.0.0.1",
        "127.0.0.1:8000": f"127.0.0.1:{site.port}",
    }.items():
        assert old in text
        text = text.replace(old, new)
    (site.directory / "Caddyfile").write_text(text)
    home = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(site.directory))
    site.launch("caddy", "run", env=site.env | home, is_ready=lambda: is_listening(port))
    wait_for(lambda: "certificate obtained" in site.log.read_text(), "a certificate")
    return ssl.create_default_context(
        cafile=site.directory / "caddy/pki/authorities/local/root.crt"
    )


@pytest.mark.slow
def test_a_round_is_played_through_caddy_with_one_setting(tmp_path):
    need("caddy")
    url = f"https://localhost:{(port := free_port())}"
    (unit := ConfigParser()).read_string(unit_text())
    with Site(tmp_path, pace=0.05) as site:
        site.env["SHENGJI_URL"] = url
        command = shlex.split(unit["Service"]["ExecStart"].replace("8000", str(site.port)))
        server = site.launch(*command, is_ready=lambda: is_listening(site.port))
        trust = start_caddy(site, port)
        staff, guest = (site.enter_context(Visitor(url, trust)) for _ in range(2))

        link = re.search(rf"{url}(/admin/first-run/\S+)", site.log.read_text())[1]
        staff.post(link, username="Boss", password1=PASSWORD, password2=PASSWORD)
        assert f"{url}/invite/" in staff.get("/admin/invitation/")
        assert all(cookie.secure for cookie in staff.jar)
        assert staff.status("/metrics") == 404
        guest.post("/play/", bots="novice")
        guest.connect().play_round()

        server.process.terminate()
        assert server.process.wait(20) == 0
        server.start()
        assert "Players online" in staff.get("/admin/")


@pytest.mark.slow
def test_systemd_accepts_the_unit(tmp_path):
    need("systemd-analyze")
    (path := tmp_path / "shengji.service").write_text(unit_text())
    done = subprocess.run(["systemd-analyze", "verify", path], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings_", "advice"),
    [
        ({}, "Set SHENGJI_URL"),
        (
            {"SHENGJI_URL": "https://127.0.0.1", "SHENGJI_TRUSTED_PROXIES": "10.0.0.1"},
            "a proxy at 127.0.0.1",
        ),
    ],
)
def test_a_proxy_that_is_not_trusted_is_named_as_the_cause(tmp_path, settings_, advice):
    need("caddy")
    with Site(tmp_path) as site:
        site.env |= settings_
        site.serve()
        trust = start_caddy(site, port := free_port())
        with pytest.raises(HTTPError) as refusal:
            Visitor(f"https://localhost:{port}", trust).post("/accounts/login/", login="Ann")
        assert advice in refusal.value.read().decode()


def test_at_home_serve_prints_the_address_for_phones_and_links_use_it(
    monkeypatch, settings, capsys, rf
):
    monkeypatch.setattr(home_network, "own_address", lambda: "192.168.1.20")
    settings.HOME_NETWORK_URL = ""
    serve.Command()._invite_phones(8000)
    url = "http://192.168.1.20:8000/"
    printed = capsys.readouterr().out
    assert (url in printed, home_network.qr_code_as_text(url) in printed) == (True, True)
    assert url_for_others(rf.get("/", HTTP_HOST="localhost:8000"), "/t/A/") == f"{url}t/A/"
