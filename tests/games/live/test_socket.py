"""The protocol, over real sockets to a real server."""

import json
import re
from urllib.error import HTTPError

import pytest
from websockets.exceptions import InvalidStatus

from games.rules.shuffle import seed_hash, shuffle
from tests.clients import is_my_turn, is_over, seat_friends
from tests.servers import METRICS_TOKEN

pytestmark = pytest.mark.database


@pytest.fixture
def friends(site, visit):
    """Four people at a table with no clock, so that nothing changes unless they change it."""
    friends = visit(site, 4)
    seat_friends(friends)
    return friends


@pytest.fixture
def sockets(friends):
    """Their sockets once the kitty is buried, the leader's first."""
    sockets = [friend.connect() for friend in friends]
    sockets[0].ask("start")
    banker = sockets[0].until(lambda view: "to_move" in view.get("round", {}))["round"]["banker"]
    sockets[banker].until(is_my_turn)
    sockets[banker].ask(**sockets[banker].hinted_move())
    for socket in sockets:
        socket.until(lambda view: view.get("round", {}).get("phase") == "playing")
    return sockets[banker:] + sockets[:banker]


def hand_of(view):
    return " ".join(view["round"]["hand"].values()).split()


@pytest.mark.parametrize("decks", [2, 3, 4])
def test_a_round_with_bots_shows_no_card_before_its_time(site, visit, decks):
    (guest,) = visit(site, 1)
    guest.post("/play/", decks=decks)
    socket = guest.connect()
    socket.play_round()
    *during, last = socket.views
    pack, first = shuffle(last["seed"], decks)
    assert last["seed_hash"] == seed_hash(last["seed"])

    assert decks > 2 or socket.bytes_received <= 150_000

    order = [(view["seq"], view["dealt"]) for view in socket.views]
    assert order == sorted(order)
    for view in during:
        round_ = dict(view["round"])
        if round_["phase"] == "dealing":
            assert sorted(hand_of(view)) == sorted(pack[: view["dealt"]][-first % 4 :: 4])
            assert view["seed_hash"] == last["seed_hash"]
        assert "seed" not in view
        assert "kitty" not in round_ or round_["banker"] == 0
        for public in (
            "trick",
            "last_trick",
            "declaration",
            "kitty",
            "suit_lengths",
            "point_cards",
        ):
            round_.pop(public, None)
        text = json.dumps(view | {"round": round_})
        assert set(re.findall(r"\b(?:[SHCD][2-9TJQKA]|[LB]J)\b", text)) <= set(hand_of(view))


def test_bad_messages_get_a_code_and_change_nothing(sockets):
    leader, follower, *_ = sockets
    before, turn = leader.view, leader.view["turn"]
    card = hand_of(before)[0]
    play = {"type": "play", "id": "x", "turn": turn, "cards": card}
    cases = [
        (leader, play | {"cards": f"{card} {card} {card}"}, "not_held"),
        (leader, play | {"cards": f"{card} {hand_of(before)[-1]}"}, "mixed_lead"),
        (leader, play | {"cards": ""}, "no_cards"),
        (leader, play | {"turn": turn - 1}, "stale_turn"),
        (leader, play | {"type": "bury"}, "wrong_phase"),
        (leader, play | {"type": "declare"}, "wrong_phase"),
        (leader, play | {"type": "ready"}, "not_now"),
        (follower, play | {"cards": hand_of(follower.view)[0]}, "not_your_turn"),
        (follower, play | {"seat": before["seat"]}, "not_your_turn"),
        (follower, play | {"type": "hint"}, "not_your_turn"),
        (leader, play | {"cards": "S1"}, "malformed"),
        (leader, play | {"cards": [card]}, "malformed"),
        (leader, play | {"turn": "now"}, "malformed"),
        (leader, play | {"type": "tick"}, "malformed"),
        (leader, play | {"type": "sit", "seat": -1}, "malformed"),
        (leader, play | {"id": "x" * 65}, "malformed"),
        (leader, play | {"id": "\0"}, "malformed"),
        (leader, play | {"padding": "x" * 4096}, "too_large"),
        (leader, play | {"padding": "x" * 60_000}, "too_large"),
    ]
    for socket, message, code in cases:
        assert socket.send(json.dumps(message))["code"] == code, message
    for frame in (
        "",
        "{",
        "null",
        "[]",
        '{"a":' + "[" * 4000,
        '"\\ud800"',
        json.dumps(play).encode(),
    ):
        assert leader.send(frame)["code"] == "malformed", frame

    assert leader.view["seq"] == before["seq"]
    assert leader.send(json.dumps(play)) == {"type": "done", "id": "x"}
    assert leader.send(json.dumps(play)) == {"type": "refused", "id": "x", "code": "repeated"}
    assert (leader.view["seq"], hand_of(leader.view)) == (before["seq"] + 1, hand_of(before)[1:])


def test_a_stranger_gets_no_view(site, visit, friends):
    nobody, seated_elsewhere = visit(site, 2)
    seated_elsewhere.post("/play/")
    for stranger in (nobody, seated_elsewhere):
        socket = stranger.connect(friends[0].code)
        assert (socket.close_code(), socket.views) == (4403, [])


@pytest.mark.parametrize("origin", ["http://other.test", "http://127.0.0.1:1", "null"])
def test_a_page_from_another_origin_cannot_take_a_seats_socket(friends, origin):
    mine = friends[0].connect()
    with pytest.raises(InvalidStatus, match="403"):
        friends[0].connect(origin=origin)
    assert mine.ask("ping")["type"] == "done"


def test_a_second_tab_takes_over_from_the_first(friends):
    first = friends[0].connect()
    first.receive()
    second = friends[0].connect()
    assert first.close_code() == 4409
    assert second.ask("start")["type"] == "done"
    assert "away" not in second.view["seats"][0]


def test_others_see_who_comes_and_goes(site, visit):
    host, friend = visit(site, 2)
    seat_friends([host])
    socket = host.connect()
    friend.post(f"/t/{host.code}/", name="阿明", seat=2)
    socket.until(lambda view: (view["seats"][2] or {}).get("stand_in"))
    theirs = friend.connect()
    socket.until(lambda view: set(view["seats"][2]) == {"name", "player", "avatar"})
    assert socket.view["seats"][2]["name"] == "阿明"
    theirs.connection.close()
    socket.until(lambda view: "away" in view["seats"][2])

    theirs = friend.connect()
    theirs.connection.send('{"type": "leave", "id": "bye"}')
    assert theirs.close_code() == 4403
    socket.until(lambda view: view["seats"][2] is None)
    socket.connection.send('{"type": "leave", "id": "bye"}')
    assert socket.close_code() == 4410


def test_clocks_play_for_silent_people_and_then_auto_play_does(site, visit):
    friends = visit(site, 2)
    seat_friends(friends, clock="on")
    socket = friends[0].connect()
    socket.ask("start")
    socket.until(is_over)
    assert any(view.get("clock", {}).get("reserve_ms") == 1200 for view in socket.views)
    assert all(seat.get("auto") or seat.get("bot") for seat in socket.views[-2]["seats"])


def test_a_spectator_gets_no_hidden_card_and_can_only_ping(site, visit):
    guest, stranger = visit(site, 2)
    guest.post("/play/")
    spectator, socket = stranger.connect(f"{guest.code}/watch"), guest.connect()
    for request in ({"kind": "sit", "seat": 1}, {"kind": "say", "text": "hi"}, {"kind": "leave"}):
        assert spectator.ask(**request)["code"] == "not_seated"
    socket.play_round()
    spectator.until(is_over)
    public = {"trick", "last_trick", "declaration", "point_cards"}
    for view in spectator.views[:-1]:
        rest = {name: value for name, value in view["round"].items() if name not in public}
        assert not re.search(r"\b([SHCD][2-9TJQKA]|[LB]J)\b", json.dumps(view | {"round": rest}))
        assert {"seed", "unseen"}.isdisjoint([*view, *rest])


def test_a_search_that_gives_way_is_counted_for_whoever_has_the_token(site, visit):
    (guest,) = visit(site, 1)
    guest.post("/play/", bots="master")
    guest.connect().play_round()
    metrics = guest.get("/metrics", Authorization=f"Bearer {METRICS_TOKEN}")
    assert 'shengji_bot_fallbacks_total{cause="compiling"}' in metrics
    with pytest.raises(HTTPError, match="403"):
        guest.get("/metrics", Authorization="Bearer ")
