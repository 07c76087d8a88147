"""What a stranger, a former friend and a blocked player can learn, beside what a friend can."""

import re

import pytest

from accounts.auth.api_tokens import issue_token
from accounts.services import friends
from games.tables.models import Room
from shengji.feed.topics import READERS
from tests.games.friends.circle import Member, befriend, two_friends

OUTSIDERS = {"stranger": None, "former friend": "end", "blocked": "block"}


def outsider_to(host, kind):
    """They knew the host, and were invited, before the tie was cut."""
    other = Member()
    if kind != "stranger":
        befriend(host, other)
    return other


def all_seen_by(member, host, room):
    """Return every page, API route and feed topic that could speak of the host."""
    profile, token = host.user.get_absolute_url(), issue_token(member.user, "probe")
    pages = ["/", "/lobby/", "/tables/mine/", "/accounts/inbox/", profile, f"{profile}rounds/"]
    pages += [f"/friends/{end}" for end in ("", "news/", "table/", f"rooms/{room.pk}/")]
    pages += [f"/friends/?name={host.user.username}"]
    routes = member.client.get("/api/v1/schema/").json()["paths"]
    calls = [
        re.sub(r"{\w+}", str(host.pk), path) for path, methods in routes.items() if "get" in methods
    ]
    seen = {path: member.page(path) for path in pages}
    for path in calls:
        seen[path] = member.client.get(path, headers={"Authorization": f"Bearer {token}"}).text
    member.user.tokens.all().delete()
    feed = {topic: READERS[topic]([member.pk]) for topic in ("seat", "inbox", "friends")}
    masked = re.compile(r"\b[A-Za-z0-9]{64}\b|nonce=\S+|name=\"ask\" value=\S+")
    return {path: masked.sub("", text) for path, text in seen.items()} | feed


@pytest.mark.slow
@pytest.mark.parametrize("kind", [*OUTSIDERS, "friend"])
def test_only_a_friend_sees_any_change_when_a_player_comes_online_and_invites(
    db, frozen_time, kind
):
    (host, partner), room = two_friends(), Room.objects.first()
    table = host.open_table()
    viewer = outsider_to(host, kind)
    if action := OUTSIDERS.get(kind):
        host.invite(viewer, table)
        host.do(action, viewer)
    newcomer, pest = Member(), Member()
    all_seen_by(viewer, host, room)
    before = all_seen_by(viewer, host, room)

    friends.note_online([host.pk])
    host.post("/friends/table/", table=table.code, open=1)
    host.invite(partner, table)
    host.pair(room, partner)
    befriend(host, newcomer)
    host.do("block", pest)

    after = all_seen_by(viewer, host, room)
    changed = {each for each in before if before[each] != after[each]}
    assert changed >= {"/lobby/", "/friends/", "friends"} if kind == "friend" else not changed
    assert (table.code in str(after)) is (kind == "friend")
    assert f"<bdi>{partner.user.username}<" not in str(after)


@pytest.mark.parametrize("kind", OUTSIDERS)
def test_an_outsider_cannot_invite_pair_or_follow_anothers_invitation(db, frozen_time, kind):
    (host, friend), room = two_friends(), Room.objects.first()
    viewer = outsider_to(host, kind)
    if action := OUTSIDERS[kind]:
        host.do(action, viewer)
    host.invite(friend, host.open_table())
    message, unread = friend.user.inbox.latest("pk"), host.user.inbox.count()
    assert viewer.invite(host, viewer.open_table()) == "You can invite only your friends."
    assert viewer.pair(room, host) == "Only friends can enter as a pair."
    assert viewer.client.post(f"/friends/news/{message.pk}/", {"go": ""}).url == "/accounts/inbox/"
    assert "invites you" in friend.page("/friends/news/")
    assert host.user.inbox.count() == unread
