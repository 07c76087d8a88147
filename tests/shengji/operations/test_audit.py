from unittest.mock import patch

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from accounts.models import Rating
from economy import ledger
from economy.models import Account, Transfer
from economy.services import round_stakes
from games.series.models import Round
from shengji.console.jobs import run_audit
from shengji.operations.audit import audit
from shengji.tasks import audit_books
from tests.cast import lift_guards, new_player
from tests.games.series.results import play_to
from tests.games.tables.sitting import RoomSitting


@pytest.fixture
def user(db, frozen_time):
    """Has won a round, and is in the middle of another."""
    table = RoomSitting(frozen_time)
    play_to(table, 40)
    table.deal()
    assert audit() == []
    lift_guards()
    return table.users[0]


def enrich(user, coins=7):
    Account.objects.filter(user=user, kind="available").update(balance=F("balance") + coins)


def forge_a_grant(user):
    Transfer.objects.filter(kind="welcome", target__user=user).update(coins=5007)
    enrich(user)


def erase_a_win(user):
    Transfer.objects.filter(kind="payout", target__user=user).delete()


def forget_the_round(_user):
    Round.objects.filter(status="live").update(status="complete")


def freeze_for_nothing(user):
    round_stakes.freeze(999, 1, [user.pk])


def flatter(user):
    Rating.objects.filter(user=user).update(points=100)


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (enrich, "holds 4607, but its transfers add up to 4600"),
        (enrich, "all accounts add up to 7, not 0"),
        (forge_a_grant, "welcome no longer has the transfers that were posted"),
        (erase_a_win, "settle no longer has the transfers"),
        (forget_the_round, "has 500 frozen, but live rounds froze 0"),
        (freeze_for_nothing, "has 505 frozen, but live rounds froze 500"),
        (flatter, "has a rating of 100, but its changes add up to 2"),
    ],
)
def test_tampering_is_found(user, tamper, finding, capsys, caplog):
    tamper(user)
    with pytest.raises(CommandError, match="The books are wrong"):
        call_command("audit")
    audit_books.apply().get()
    assert finding in capsys.readouterr().out
    assert finding in caplog.text


def test_the_command_exits_with_1_on_findings(new_site):
    new_site.run("migrate").check_returncode()
    new_site.python("from tests.cast import new_player; new_player()")
    sound = new_site.run("audit")
    assert (sound.returncode, sound.stdout) == (0, "The books are sound. Transfers: 1.\n")
    new_site.python("Account.objects.filter(kind='frozen').update(balance=1)")
    wrong = new_site.run("audit")
    assert (wrong.returncode, "frozen account holds 1" in wrong.stdout) == (1, True)


def test_the_hourly_audit_reads_only_what_is_new_and_keeps_a_finding(db, frozen_time):
    def rows_hashed():
        frozen_time.shift(3600)
        with patch("economy.audit.digest_of", wraps=ledger.digest_of) as digest:
            assert run_audit().findings == []
        return digest.call_count

    users = [new_player(rating=5) for _ in range(6)]
    with patch("shengji.operations.audit.BATCHES_RECHECKED", 2):
        assert rows_hashed() == 6
        users.append(new_player(rating=7))
        assert (rows_hashed(), rows_hashed()) == (3, 2)
        lift_guards()
        Transfer.objects.filter(target__user=users[2]).update(kind="prize")
        assert [len(run_audit().findings) for _ in range(6)][-2:] == [1, 1]
        Account.objects.filter(user=users[0], kind="available").update(balance=1)
        Rating.objects.filter(user=users[1]).update(points=6)
        assert run_audit().findings == audit()
        assert len(audit()) == 4
