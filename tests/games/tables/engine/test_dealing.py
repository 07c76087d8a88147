import pytest

from games.rules.refusals import Reason
from games.rules.state import Phase
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.commands import Declare, DeclareForBots, Tick
from games.tables.engine.refusals import TableReason
from tests.games.rules.notation import refused
from tests.games.tables.sitting import stacked_deal

HANDS = ["H2 C3 H2", "D2 D2"]


@pytest.fixture
def table(sit):
    table = sit()
    table.deal(stacked_deal(2, HANDS, banker=None))
    return table


@pytest.mark.parametrize("decks", [2, 3, 4])
def test_a_deal_takes_twelve_seconds_and_the_window_five_more(sit, decks):
    table = sit(decks=decks)
    state, start = table.deal(), now_ms() + 800
    assert [state.dealt_by(start + ms) for ms in (0, 6_000, 12_000)] == [
        0, state.round.deal_size // 2, state.round.deal_size
    ]  # fmt: skip
    assert all(state.dealt_by(state.dealt_at_ms(n)) == n for n in range(state.round.deal_size))
    assert table.due.at_ms == start + 17_000


def test_a_card_can_be_declared_only_once_it_is_dealt(table):
    with refused(Reason.NOT_HELD):
        table.ask(0, Declare(("H2",)))
    table.wait(1)
    assert table.ask(0, Declare(("H2",))).round.banker == 0


def test_a_declaration_does_not_restart_the_window(table):
    closes = table.due.at_ms
    table.wait(17)
    table.ask(0, Declare(("H2",)))
    assert table.due.at_ms == closes
    with refused(TableReason.NOT_NOW):
        services.submit(table.state, None, Tick(table.state.seq))
    table.wait(1)
    with refused(Reason.WRONG_PHASE):
        table.ask(1, Declare(("D2", "D2")))


def test_self_protection_skips_the_window_but_not_the_deal(table):
    table.wait(3)
    state = table.ask(0, Declare(("H2", "H2")))
    assert table.due.at_ms == state.deal_until_ms
    assert table.tick().round.phase is Phase.BURYING


def test_racing_declarations_are_judged_against_the_one_that_came_first(table):
    table.wait(3)
    before = table.state
    table.ask(0, Declare(("H2",)))
    with refused(Reason.DECLARATION_TOO_WEAK):
        services.submit(before, table.users[1].pk, Declare(("D2",)))
    after = services.submit(before, table.users[1].pk, Declare(("D2", "D2")))
    assert (after.round.banker, after.round.trump, after.round.standing.locked) == (0, "D", False)


def test_the_bot_never_declares_for_a_person(table):
    table.wait(3)
    with refused(TableReason.NOT_NOW):
        services.submit(table.state, None, DeclareForBots({0: ("H2",)}))
