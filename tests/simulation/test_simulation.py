import pytest

from games.series.models import Round
from games.tables import services
from games.tables.clock import now_ms
from games.tables.engine.schedule import next_due
from games.tables.store import pulses
from games.tables.sweep import sweep
from shengji.operations.audit import audit
from tests.simulation.checks import Witness
from tests.simulation.world import World, chance

STEPS_WITHOUT_A_ROUND = 20_000


def simulate(seed, rounds, time):
    world = World(seed, time)
    witness, finished, idle = Witness(world), 0, 0
    with chance(world.random):
        while finished < rounds:
            world.step()
            witness.check()
            idle += 1
            assert idle < STEPS_WITHOUT_A_ROUND
            if finished < world.tally["rounds"]:
                finished, idle = world.tally["rounds"], 0
                assert audit() == []
                assert all(
                    services.load(pk).round == state.round for pk, state in world.tables.items()
                )
        wind_down(world, witness)
    return world.tally


def wind_down(world, witness):
    """Everyone walks away. The sweep alone must finish every round and close every table."""
    world.process = "the last"
    world.time.shift(10)
    pulses.beat(world.process)
    for _ in range(60):
        if world.tables:
            soonest = min(next_due(state).at_ms for state in world.tables.values())
            world.wait(max(0, soonest - now_ms()) / 1000 + 100)
            sweep()
            witness.check()
    assert (world.tables, Round.objects.filter(status="live").count(), audit()) == ({}, 0, [])


@pytest.mark.slow
def test_a_short_run(db, frozen_time):
    tally = simulate(1, 20, frozen_time)
    assert all(
        tally[fault] for fault in ("lost", "repeat", "dawdle", "restart", "ended: escape", "joined")
    )


@pytest.mark.full
@pytest.mark.parametrize("seed", range(2, 10))
def test_two_thousand_rounds_in_all(db, frozen_time, seed):
    tally = simulate(seed, 250, frozen_time)
    print(dict(tally))
    assert tally["ended: escape"]
