"""Every staff action and ruling: refused to a party, logged, told, and done once."""

import time
from collections import Counter

import pytest
from django.conf import settings
from django.contrib.auth.models import Permission
from django.forms import ModelForm
from django.test import RequestFactory

from accounts.forms import OfficialForm
from accounts.models import InboxMessage
from accounts.services.officials import HAS_A_STAKE
from economy.models import Grants
from games.tournaments.forms.rulings import RulingForm
from shengji.console.actions.base import StaffActionForm
from shengji.console.models import StaffAction
from shengji.console.site import console
from shengji.console.views.settings_base import SettingsAdmin
from shengji.operations.audit import audit
from tests.cast import new_player
from tests.shengji.console.actions import clicker
from tests.shengji.console.actions.cases import CASES, fresh
from tests.shengji.console.staff import client_of, confirmed, new_staff

REASON = "Because of the tea"


def name_of(key):
    parts = key if isinstance(key, tuple) else [key]
    return " ".join(getattr(each, "__name__", each) for each in parts)


@pytest.fixture(params=CASES, ids=name_of)
def key(request):
    return request.param


def build(key, frozen_time):
    case = CASES[key](frozen_time)
    assert not case.is_done_once()
    InboxMessage.objects.all().delete()
    return case, confirmed(reason=REASON, **case.fields)


def is_for_superusers(key):
    return (
        isinstance(key, type)
        and issubclass(key, StaffActionForm)
        and key.is_permitted is StaffActionForm.is_permitted
        and key.permission is None
    )


def with_every_permission(user):
    user.is_staff = True
    user.save()
    user.user_permissions.set(Permission.objects.all())
    return user


def check_done_once(case, official, is_exempt=False):
    assert case.is_done_once()
    (line,) = StaffAction.objects.all()
    assert (line.staff, line.is_exempt) == (official, is_exempt)
    assert audit() == []
    return line


def check_told(case):
    assert Counter(each.user for each in InboxMessage.objects.all()) == Counter(case.told)
    for message in InboxMessage.objects.all():
        assert message.words_zh != message.words_en
        assert (
            message.url == "" or client_of(fresh(message.user)).get(message.url).status_code < 400
        )


def test_every_action_and_ruling_has_a_case(db):
    def descendants(form):
        return {each for child in form.__subclasses__() for each in (child, *descendants(child))}

    request = RequestFactory().get("/")
    request.user = new_staff()
    forms = {each for each in descendants(OfficialForm) if not issubclass(each, ModelForm)}
    found = {each for each in forms if not each.__subclasses__()}
    assert all(issubclass(each, StaffActionForm | RulingForm) for each in found)
    for model, page in console._registry.items():
        may = {"add": page.has_add_permission, "change": page.has_change_permission}
        found |= {(action, model) for action, check in may.items() if check(request)}
        assert isinstance(page, SettingsAdmin) or not page.has_delete_permission(request)
    assert found == set(CASES) - {"edit a tournament", "paste a list"}


@pytest.mark.slow
def test_it_is_refused_to_a_party_and_logged_and_told_when_another_does_it(db, frozen_time, key):
    case, form = build(key, frozen_time)
    if case.party:
        refused = client_of(with_every_permission(case.party)).post(case.path, form)
        assert refused.status_code == 403
        assert str(HAS_A_STAKE) in refused.text or is_for_superusers(key)
        assert not case.is_done_once()
        assert not InboxMessage.objects.exists()
    official = new_staff() if is_for_superusers(key) else with_every_permission(new_player())
    assert client_of(official).post(case.path, form).status_code == 302
    line = check_done_once(case, official)
    assert line.reason == REASON or key == "paste a list"
    check_told(case)


@pytest.mark.slow
def test_a_superuser_who_is_a_party_may_do_it_and_is_logged_as_such(db, frozen_time, key):
    case, form = build(key, frozen_time)
    official = case.party or new_player()
    official.is_staff = official.is_superuser = True
    official.save()
    client_of(official).post(case.path, form)
    line = check_done_once(case, official, is_exempt=bool(case.party) or key == ("change", Grants))
    page = client_of(official).get(f"/admin/console/staffaction/{line.pk}/").text
    assert ("exempt as a superuser" in page) == line.is_exempt


@pytest.mark.slow
def test_it_is_done_once_when_two_processes_get_it_ten_times(
    committing_db, frozen_time, two_processes, key
):
    case, form = build(key, frozen_time)
    official = new_staff()
    name = settings.SESSION_COOKIE_NAME
    cookies = {name: client_of(official).cookies[name].value}
    job = clicker.click, 5, time.time(), cookies, case.path, form
    sent = [two_processes.submit(*job) for _ in range(2)]
    assert [each.result() for each in sent] == [[302] * 5] * 2
    check_done_once(case, official, is_exempt=key == ("change", Grants))
    check_told(case)
