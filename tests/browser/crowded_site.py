"""A site with something on every page, and the widest names and figures."""

import json
import re
import time

import time_machine
from django.db import transaction
from django.test import override_settings
from django.urls import URLResolver, get_resolver, resolve

from accounts.auth.api_tokens import issue_token
from accounts.auth.sign_in_links import make_links, path_of
from accounts.models import Club, SignInLink, User
from accounts.services import friends
from accounts.services.club import site_today
from accounts.services.marks import store_marks
from economy.models import Transfer
from games.daily.models import Deal
from games.history.leaders.seasons import close_season
from games.tables.models import Announcement, Room
from games.tables.store import chat
from games.tournaments.forms.rulings import RULING_FORMS
from games.tournaments.models import FormatName
from games.tournaments.services import entering, rulings
from shengji.console.models import StaffAction
from shengji.operations.backups.automatic import back_up_daily
from tests.browser.positions import session_of
from tests.cast import new_player
from tests.games.daily.sitting import DailySitting
from tests.games.tables.sitting import RoomSitting, Sitting
from tests.games.tournaments.events import Event, short_hands
from tests.shengji.console.screening.rigging import screen_all
from tests.shengji.console.staff import do, new_staff

# Routes that draw no page of their own: posts, files, redirects, and parts of other pages.
NO_PAGE = re.compile(
    r"api/v1/.|\.(csv|ics|txt|js|svg|ico|webmanifest)$|jsi18n|/(history|delete)/$(?<!accounts/delete/)"
    r"|(play|learn|claim|language|preferences|report|enter|check-in|leave|decline|allow|reminders|mine)/$"
    r"|(company|move|stop-waiting|hide-checklist|try|practise|afterword|resume)/$"
    r"|check-out/$|friends/(tie|hide|news|table)/"
    r"|export/|/review/|inactive/|2fa/(authenticate|recovery|totp/deact)"
    r"|admin/(login|logout|password_change|audit|\(\?P)|<path:object_id>/$|/watch/$(?<=pk>/watch/)"
)


def routes(patterns, start=""):
    for each in patterns:
        route = URLResolver._join_route(start, str(each.pattern))
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


@override_settings(ALLOWED_HOSTS=["testserver"])
def store():
    """Prints the paths by who opens them, their sessions, and any route that was left out."""
    with time_machine.travel(time.time(), tick=False) as traveller, transaction.atomic():
        pages, users = fill(traveller)
        for user in User.objects.all():
            wide = f"{'W' * 16}{user.pk:04}" if user.pk % 2 else f"{'王' * 16}{user.pk:04}"
            user.username, user.nickname = wide, wide * user.is_guest
            user.save()
    back_up_daily()
    walked = {resolve(path.split("?")[0]).route for paths in pages.values() for path in paths}
    missed = {each for each in routes(get_resolver().url_patterns) if not NO_PAGE.search(each)}
    pages["visitor"].append("/nowhere/")
    sessions = {who: session_of(user) for who, user in users.items()}
    print(json.dumps({"pages": pages, "sessions": sessions, "missed": sorted(missed - walked)}))


def fill(traveller):
    Announcement.objects.create(text_en="Club night is on Friday", text_zh="周五晚上俱乐部活动")
    table = RoomSitting(traveller, decks=4, stake=100_000, coins=10**8, plan="rounds")
    user, rival = table.users[:2]
    won = table.play_round()
    chat.report(won, user.pk, rival.pk, "abuse", "W" * 100)
    escaped = table.deal().round_id
    table.escape(1)
    rival.sanctions.create(kind="mute", reason="W" * 100)
    do(f"accounts/user/{user.pk}/adjust-coins", change=5, reason="W" * 200)
    issue_token(user, "W" * 40)
    for each in (user, rival):
        store_marks(each.pk, {"a digest": "browser"})
    screen_all()
    friend, asking, asked, blocked = (new_player() for _ in range(4))
    for one, other in ((user, friend), (friend, user), (asking, user), (user, asked)):
        friends.ask(one, other)
    friends.block(user, blocked)

    def organise(format_, pairs, stages):
        traveller.shift(1)
        return Event(traveller, format_, pairs, stages, rounds=1, organiser=user)

    with short_hands():
        events = [organise(each, pairs=5, stages=2) for each in FormatName.values]
        for event in events:
            event.play_out()
        running = organise("swiss", pairs=4, stages=2)
        running.start()
        rulings.add_time(running.by, 5)
        stopped = running.live[0]
        do(f"tables/table/{stopped.table_id}/close")
        running.wait()
    coming = organise("swiss", pairs=2, stages=1).tournament
    invitation = Event(traveller, "swiss", pairs=1, prizes=[10**9] * 16)
    entering.name_players(invitation.id, invitation.organiser, [(user, rival)])
    playing, gathering = Sitting(traveller, people=2), Sitting(traveller, people=1)
    playing.deal()
    match = events[-1].tournament.matches.exclude(table=None).first()
    for each in (new_player(), new_player()):
        DailySitting(traveller, each).finish()
    Deal.objects.update(masters_points=65)
    staff = new_staff()
    club = Club.objects.create(
        pk=1, name_en="W" * 30, name_zh="王" * 30, contact="W" * 200, terms_en="W" * 500
    )
    close_season(1, "W" * 40, "W" * 40)
    make_links([new_player(note="W" * 200)], staff, "sheet")
    StaffAction.objects.create(staff=staff, action="audit", reason="W" * 100)

    Room.objects.filter(name_en="Champions").delete()

    def under(start, ends):
        return [f"{start}{each}" for each in ends.split(" ")]

    staff_actions = "sanction/ adjust-coins/ adjust-rating/ roles/ password/ erase/ unrank/ rank/"
    staff_actions += " admit/ remove-member/ rename/ note/ sign-in-link/"
    console = [
        *under("/admin/", " begin-maintenance/ end-maintenance/ first-run/x/"),
        *under("/admin/", "invitation/ replace-invitation/ roster/ renew-links/ sheets/sheet/"),
        *under("/admin/", "backups/ add-ladder/ close-season/ history/season/ history/season/1/"),
        *under("/admin/accounts/club/", " 1/change/ add/"),
        *under("/admin/accounts/user/", f" {rival.pk}/"),
        *under(f"/admin/accounts/user/{rival.pk}/", staff_actions),
        *under("/admin/tables/report/", " 1/ 1/close-report/"),
        *under(
            "/admin/console/case/", f" {rival.pk}/ {rival.pk}/dismiss/ {rival.pk}/reverse-rounds/"
        ),
        *under("/admin/accounts/sanction/", " 1/ 1/lift/"),
        *under("/admin/tables/table/", f" {playing.table.pk}/"),
        *under(f"/admin/tables/table/{playing.table.pk}/", "void/ close/"),
        *under("/admin/series/round/", f" {won.round_id}/"),
        *under(f"/admin/series/round/{won.round_id}/", "reverse/ reverse-penalty/"),
        *under("/admin/tournaments/tournament/", f" {invitation.id}/"),
        *under(f"/admin/tournaments/tournament/{invitation.id}/", "rate/ unrate/ prizes/"),
        *under("/admin/economy/transfer/", f" {Transfer.objects.last().pk}/"),
        *under("/admin/console/staffaction/", f" {StaffAction.objects.last().pk}/"),
        *under("/admin/economy/grants/", " 1/change/ add/"),
        *(
            path
            for model in ("tables/announcement", "tables/room", "accounts/title", "auth/group")
            for path in under(f"/admin/{model}/", " add/ 1/change/")
        ),
    ]
    pages = {
        "visitor": [
            *under("/", " lobby/ titles/ rules/ tables/new/ tables/find/ api/v1/"),
            *under("/help/", " hosting/ tournaments/"),
            *under("/daily/", f" {site_today()}/"),
            *under("/", f"terms/ privacy/ invite/{club.invitation_key}/ invite/old/ in/old/"),
            path_of(SignInLink.objects.get()),
            *under("/tournaments/", " join/"),
            *under("/accounts/", "signup/ login/ confirm-email/x/"),
            *under("/accounts/password/reset/", " done/ key/1-x/ key/done/"),
            gathering.table.get_absolute_url(),
            *under(f"/t/{playing.table.code}/", "watch/ name/"),
        ],
        "guest": [
            *under("/", " lobby/ accounts/login/ tables/new/?preset=family"),
            *under(gathering.table.get_absolute_url(), " terms/"),
        ],
        "player": [
            *under("/", "lobby/ titles/ wallet/ leaderboards/rating/ leaderboards/coins/"),
            *under(
                "/accounts/", " inbox/ settings/ tokens/ email/ password/change/ delete/ logout/"
            ),
            *under("/leaderboards/rating/?period=", "week season 1"),
            *under("/accounts/password/", "set/ choose/"),
            *under("/accounts/", "reauthenticate/ 2fa/ 2fa/totp/activate/ 2fa/reauthenticate/"),
            *under("/rounds/", f"{won.round_id}/ {won.round_id}/replay/ {escaped}/"),
            f"/series/{won.series_id}/",
            *under(user.get_absolute_url(), " rounds/ rounds/?decks=4"),
            *under("/tournaments/", " new/"),
            *under("/friends/", f" ?name=W rooms/{table.room.pk}/"),
            f"/tournaments/{events[-1].id}/screen/",
            *(event.tournament.get_absolute_url() for event in (*events, running, invitation)),
            *under(coming.get_absolute_url(), " edit/ paste/ copy/ screen/"),
            f"{coming.get_absolute_url()}remove/{coming.competitors.first().user_id}/",
            f"/tournaments/{running.id}/matches/{stopped.pk}/replay/",
            *(f"/tournaments/{running.id}/rulings/{kind}/" for kind in RULING_FORMS),
            f"/tournaments/{match.tournament_id}/matches/{match.pk}/correct/",
            table.table.get_absolute_url(),
        ],
        "staff": console,
    }
    return pages, {"guest": gathering.users[0], "player": user, "staff": staff}
