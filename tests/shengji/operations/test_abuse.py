"""One client's bad manners cost the others nothing."""

import json
import random
import socket
from contextlib import suppress
from urllib.error import HTTPError

import pytest
from websockets.exceptions import ConnectionClosed

from benchmarks.harness.servers import wait_for
from games.live.requests import BadRequest, parse_request
from games.tables.wire.messages import encode
from tests.clients import Visitor, is_my_turn, seat_friends
from tests.servers import METRICS_TOKEN, Site

SAMPLES = [
    {"type": "play", "id": "a", "turn": 3, "cards": "H5 H5"},
    {"type": "declare", "id": "b", "cards": "S2"},
    {"type": "say", "id": "c", "text": "你好", "phrase": None},
    {"type": "leave", "id": "d", "rating": 1, "coins": 2},
    {"type": "stand_in", "id": "e", "seat": 1},
    {"type": "sit", "id": "f", "seat": 2},
    {"type": "hint", "id": "g", "turn": 0},
]
VALUES = [
    None,
    True,
    -1,
    2**63,
    10**400,
    0.5,
    "",
    "\0",
    "\ud800",
    "BJ " * 999,
    [],
    {},
    "ping",
    "auto",
]
PIECES = ['"', "\\", "\\u", "\\ud800", "{", "[" * 3000, "]", ",", ":", "\0", "😀", "1e999", "NaN"]


def fuzz(seed, count):
    chance = random.Random(seed)
    for number in range(count):
        request = chance.choice(SAMPLES) | {"id": f"f{number}"}
        text = json.dumps(request | {chance.choice(list(request)): chance.choice(VALUES)})
        for _ in range(chance.choice([0, 0, 1, 3])):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(PIECES) + text[at + chance.randrange(3) :]
        yield chance.randbytes(20) if chance.random() < 0.02 else text


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site"), pace=0.05) as site:
        site.serve()
        yield site


@pytest.fixture
def rude(site):
    """A guest at a table. Afterwards, someone who sat down before them plays on."""
    with Visitor(site.url) as bystander, Visitor(site.url) as guest:
        bystander.post("/play/", bots="novice")
        theirs = bystander.connect()
        seat_friends([guest])

        def others_play_on():
            for _ in range(2):
                theirs.until(is_my_turn)
                assert theirs.ask(**theirs.hinted_move())["type"] == "done"

        guest.others_play_on = others_play_on
        yield guest
        others_play_on()


def dropped(visitor, cause):
    metrics = visitor.get("/metrics", Authorization=f"Bearer {METRICS_TOKEN}")
    return f'shengji_dropped_sockets_total{{cause="{cause}"}}' in metrics


@pytest.mark.slow
def test_the_parser_gives_a_request_or_a_refusal_whatever_it_is_sent():
    parsed, codes = 0, set()
    for frame in fuzz(1, 20_000):
        try:
            parsed += bool(parse_request(frame))
        except BadRequest as bad:
            codes.add(json.loads(encode(bad.refusal))["code"])
    assert codes == {"malformed", "too_large"}
    assert 500 < parsed < 5000


def test_fuzzed_frames_are_each_answered_over_a_real_socket(rude):
    mine = rude.connect()
    for frame in fuzz(2, 1500):
        if "leave" not in str(frame):
            assert mine.send(frame)["type"] in ("refused", "done")


def test_a_flood_is_cut_off_while_other_tables_play(rude):
    mine = rude.connect()
    frame = bytes([0x81, 0x80 | 24, 0, 0, 0, 0]) + b'{"type":"ping","id":"x"}'
    with suppress(OSError):
        mine.connection.socket.sendall(frame * 500_000)
    rude.others_play_on()
    assert dropped(rude, "flood")


def test_a_client_that_stops_reading_is_dropped(site, rude):
    """Its sockets' buffers are small, and the long names in its requests come back as details."""
    slow = socket.socket()
    slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    slow.connect(("127.0.0.1", site.port))
    mine = rude.connect(sock=slow, max_queue=1, close_timeout=0)

    def is_dropped():
        with suppress(ConnectionClosed):
            for _ in range(50):
                mine.connection.send(json.dumps({"type": "x" * 4000, "id": "x"}))
        return dropped(rude, "not_reading")

    wait_for(is_dropped, "the drop")


def test_an_account_has_only_so_many_sockets(new_site):
    new_site.env["SHENGJI_PACE"] = "1"
    new_site.serve()
    guest = new_site.enter_context(Visitor(new_site.url))
    codes = [guest.connect("ABCDEF").close_code() for _ in range(3)]
    seat_friends([guest])
    codes += [guest.connect("ABCDEF").close_code() for _ in range(45)]
    assert set(codes[:23]) == {4403}
    assert 4429 in codes


def test_what_is_too_large_is_not_read(rude):
    mine = rude.connect()
    mine.connection.send("x" * 65_537)
    assert mine.close_code() in (1009, 1006)
    with pytest.raises(HTTPError, match="413"):
        rude.post("/tables/new/", name="x" * 1_000_000)


def test_a_player_opens_only_so_many_tables(db, client, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"new_table": "2/h/user"}
    assert [client.post("/learn/").status_code for _ in range(4)] == [302, 302, 302, 429]
