import pytest
from django.db import DatabaseError, IntegrityError, connection, transaction

from economy import ledger
from economy.ledger import HOUSE, MINT, Posting, available, frozen
from economy.models import Account, Batch, Transfer
from economy.services import round_stakes
from tests.cast import new_player


@pytest.fixture
def user(db):
    return new_player(coins=100).pk


def test_the_same_batch_again_does_nothing_and_another_under_its_key_is_an_error(user):
    assert ledger.post("user:1:gift", [Posting("daily", MINT, available(user), 5)])
    assert not ledger.post("user:1:gift", [Posting("daily", MINT, available(user), 5)])
    with pytest.raises(ledger.KeyReused):
        ledger.post("user:1:gift", [Posting("daily", MINT, available(user), 6)])
    assert ledger.wallet_of(user) == (105, 0)


def test_a_batch_is_all_or_nothing(user):
    moves = [Posting("closing", available(each), HOUSE, 101) for each in (new_player().pk, user)]
    with pytest.raises(ledger.InsufficientCoins) as error:
        ledger.post("user:1:fee", moves)
    assert (error.value.user_id, ledger.wallet_of(moves[0].source.user_id)) == (user, (5000, 0))
    assert not Batch.objects.filter(key="user:1:fee")


def test_a_freeze_resolves_once(user):
    round_stakes.freeze(1, 10, [user])
    round_stakes.freeze(2, 10, [user])
    round_stakes.deduct_escape(1, 10, [user], user, 10)
    with pytest.raises(ledger.KeyReused):
        round_stakes.release(1, 10, [user])
    assert ledger.wallet_of(user) == (40, 50)


@pytest.mark.parametrize("coins", [0, -5])
def test_a_transfer_moves_a_positive_amount(user, coins):
    with pytest.raises(IntegrityError):
        ledger.post("user:1:gift", [Posting("daily", MINT, available(user), coins)])


def test_the_database_refuses_a_negative_balance(user):
    with pytest.raises(IntegrityError):
        Account.objects.filter(user=user).update(balance=-1)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE economy_transfer SET coins = 1",
        "DELETE FROM economy_transfer",
        "UPDATE economy_batch SET key = 'other'",
        "DELETE FROM economy_batch",
        "UPDATE economy_account SET kind = 'house' WHERE kind = 'mint'",
        {
            "sqlite": "REPLACE INTO economy_transfer SELECT * FROM economy_transfer",
            "postgresql": "SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE economy_transfer",
        },
    ],
    ids=str,
)
def test_the_database_refuses_an_edit_of_history(user, statement):
    with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
        connection.cursor().execute(
            statement if isinstance(statement, str) else statement[connection.vendor]
        )
    assert Transfer.objects.get().coins == 100


def test_a_pot_releases_what_is_left_after_all_of_a_players_payments(db):
    payer, one, other = (new_player(coins=1000).pk for _ in range(3))
    round_stakes.freeze(1, 100, [payer, one, other])
    payments = [
        Posting("payout", frozen(payer), available(winner), coins)
        for winner, coins in ((one, 100), (other, 200))
    ]
    round_stakes._resolve(1, 100, [payer, one, other], payments)
    wallets = [ledger.wallet_of(each) for each in (payer, one, other)]
    assert wallets == [(700, 0), (1100, 0), (1200, 0)]
