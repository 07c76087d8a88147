import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.series.models import Round, RoundPlayer
from games.tables.models import Room
from shengji.operations.demo import NoRoom, play_demo
from tests.cast import new_player


@pytest.fixture(autouse=True)
def _on_the_tests_database(db, settings, monkeypatch):
    settings.PACE = 0.001
    monkeypatch.setattr("shengji.management.commands.demo.prepare_database", lambda: None)


def test_it_refuses_a_site_with_a_member():
    new_player()
    with pytest.raises(CommandError, match="has members already"):
        call_command("demo", rounds=1)
    assert (User.objects.count(), Round.objects.count()) == (1, 0)


@pytest.mark.slow
def test_it_plays_as_nobody_who_is_there_already():
    staff = [
        new_player(f"demo演示{n}" if n % 2 else f"Demo 演示 {n}", is_staff=True) for n in range(13)
    ]
    call_command("demo", rounds=1)
    assert RoundPlayer.objects.exclude(user__in=staff).count() == 4


def test_one_that_could_not_begin_leaves_no_members_to_refuse_the_next():
    Room.objects.update(is_open=False)
    with pytest.raises(NoRoom):
        list(play_demo(1))
    assert not User.objects.exists()
