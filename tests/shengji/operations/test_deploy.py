"""The Compose file's own commands and settings, run natively behind its nginx configuration."""

import json
import os
import re
import shlex
import signal
import ssl
import subprocess
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, ProxyHandler, build_opener

import psycopg
import pytest
import yaml

from benchmarks.harness.servers import (
    free_port,
    is_listening,
    postgresql_bin,
    redis_server,
    wait_for,
)
from tests.cast import PASSWORD
from tests.clients import Visitor, is_my_turn
from tests.servers import BIN, ROOT, Site, need

DEPLOY = ROOT / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]


def environment_of(service, dotenv):
    def value(reference):
        return dotenv.get(reference[1]) or reference[3] * (reference[2] == "-")

    given = SERVICES[service]["environment"]
    return {name: re.sub(r"\$\{(\w+):([-?])(.*?)\}", value, text) for name, text in given.items()}


def command_of(service, port=0):
    text = SERVICES[service]["command"].replace("0.0.0.0", "127.0.0.1").replace("8000", str(port))
    program, *arguments = shlex.split(text)
    return BIN / program, *arguments


def nginx_for(directory, ports):
    """With only its addresses and paths changed."""
    subprocess.run(
        shlex.split(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
            " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        ),
        cwd=directory,
        check=True,
        capture_output=True,
    )
    paths = [
        f"{kind}_temp_path {directory};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    ]
    text = (DEPLOY / "nginx.conf").read_text()
    for old, new in {
        "web1:8000": f"127.0.0.1:{ports['web1']}",
        "web2:8000": f"127.0.0.1:{ports['web2']}",
        "listen 80": f"listen 127.0.0.1:{ports['http']}",
        "listen 443": f"listen 127.0.0.1:{ports['https']}",
        # A machine that runs the tests may have no IPv6.
        "listen [::]:80;": "",
        "listen [::]:443 ssl;": "",
        "/etc/nginx/tls": str(directory),
        "/var/run": str(directory),
        "/dev/stdout": str(directory / "access.log"),
        "server_tokens": " ".join([*paths, "server_tokens"]),
    }.items():
        assert old in text
        text = text.replace(old, new)
    (directory / "nginx.conf").write_text(text)
    return "nginx", "-e", "stderr", "-c", directory / "nginx.conf", "-g", "daemon off;"


def test_the_deployment_serves_play_through_a_rolling_restart(postgresql, tmp_path):
    need("redis-server", "nginx", "openssl")
    ports = {name: free_port() for name in ("web1", "web2", "http", "https")}
    url = f"https://127.0.0.1:{ports['https']}"
    dotenv = dict(re.findall(r"^(\w+)=(.*)$", (DEPLOY / "env.example").read_text(), re.MULTILINE))
    dotenv |= {"SHENGJI_URL": url, "SHENGJI_SECRET_KEY": os.urandom(32).hex()}
    with redis_server(tmp_path) as redis, Site(tmp_path, pace=0.05) as site:
        site.env |= environment_of("web1", dotenv | {"SHENGJI_METRICS_TOKEN": "token"})
        site.env |= {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        site.env["SHENGJI_TRUSTED_PROXIES"] = "127.0.0.1"
        subprocess.run(command_of("migrate"), env=site.env, check=True, capture_output=True)
        checked = site.run("check", "--deploy", "--fail-level", "WARNING")
        assert checked.stdout == "System check identified no issues (2 silenced).\n"
        site.launch(*command_of("worker"))
        site.launch(*command_of("beat"))
        webs = [
            site.launch(*command_of(name, port), is_ready=lambda port=port: is_listening(port))
            for name, port in list(ports.items())[:2]
        ]
        site.launch(*nginx_for(tmp_path, ports), is_ready=lambda: is_listening(ports["https"]))
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        staff, guest = (site.enter_context(Visitor(url, trust)) for _ in range(2))

        link = wait_for(lambda: re.search(r"/admin/first-run/\S+", site.log.read_text()), "a link")[
            0
        ]
        staff.post(link, username="Boss", password1=PASSWORD, password2=PASSWORD)
        assert "Players online" in staff.get("/admin/")
        with build_opener(ProxyHandler({}), HTTPSHandler(context=trust)).open(url) as page:
            assert page.headers["Strict-Transport-Security"] == f"max-age={180 * 86400}"
        assert all(cookie.secure for cookie in staff.jar)
        with pytest.raises(HTTPError, match="404"):
            staff.get("/metrics", Authorization="Bearer token")
        with pytest.raises(HTTPError, match="400"):
            staff.get("/", Host="elsewhere.test")
        inside = Visitor(f"http://127.0.0.1:{ports['web1']}")
        assert inside.get("/readyz") == "ok\n"
        assert "shengji_sockets 0" in inside.get("/metrics", Authorization="Bearer token")

        guest.post("/play/", bots="novice")
        socket = guest.connect()
        turn = socket.until(is_my_turn)["turn"]
        for web in webs:
            port = ports["web1" if web is webs[0] else "web2"]
            metrics = Visitor(f"http://127.0.0.1:{port}").get(
                "/metrics", Authorization="Bearer token"
            )
            web.process.send_signal(signal.SIGTERM)
            if "shengji_sockets 1" in metrics:
                assert socket.close_code() == 4503
                socket, reconnected = guest.connect(), True
            assert web.process.wait(20) == 0
            web.start()
        assert reconnected
        assert socket.until(is_my_turn)["turn"] == turn
        socket.play_round()

        requests = [json.loads(line) for line in (tmp_path / "access.log").read_text().splitlines()]
        assert "/admin/first-run/" in {each["path"] for each in requests}
        assert link not in str(requests)


def test_every_service_rotates_its_log():
    limits = {name: set(each["logging"]["options"]) for name, each in SERVICES.items()}
    assert limits == {name: {"max-size", "max-file"} for name in SERVICES}


def test_the_databases_health_check_logs_no_error(postgresql):
    """The image names its database after its user, as is done here."""
    service = SERVICES["postgres"]
    with psycopg.connect(postgresql.url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {service['environment']['POSTGRES_USER']}")
        env = {"PGPORT": str(connection.info.port)}
        program, *arguments = shlex.split(service["healthcheck"]["test"])
        before = len(postgresql.log.read_text())
        subprocess.run([postgresql_bin() / program, *arguments], env=env, check=True)
    # Stopping waits for the check's own process, and so for what that has to log.
    postgresql.process.terminate()
    postgresql.process.wait()
    assert "does not exist" not in postgresql.log.read_text()[before:]
