"""The networks, their committed weights, and the command that trains them."""

import numpy as np
import pytest

from benchmarks.bots.training import __main__ as training
from benchmarks.bots.training import descent, placing, playing
from games.bots.kernel import board as b
from games.bots.kernel.loading import board_of, faces_of
from games.bots.kernel.playouts import lay_out
from games.bots.kernel.weights import weights_for
from games.bots.master import playouts
from games.bots.master.learned import networks
from games.bots.master.learned import scratch as at
from games.bots.master.learned.critic import expected_score
from games.bots.master.learned.policy import weigh_options
from games.bots.master.playouts import NO_CHOICE, play_outs
from games.rules.state import Phase
from games.rules.views import view_of
from tests.games.bots.test_master import in_play, layout_of
from tests.games.rules.test_whole_rounds import decide

every_size = pytest.mark.parametrize("decks", [2, 3, 4])


def boards(decks):
    """Yield boards with the true hands, each with its layout and a scratch full of NaN."""
    for state in [each for each in in_play(decks, 0) if each.phase is Phase.PLAYING][::3]:
        s = board_of(view_of(state, state.turn)) + [0] * (at.BOARD_SIZE - b.BOARD_SIZE)
        lay_out(s, layout_of(state))
        x = np.full(at.SIZE, np.nan, np.float32)
        x[at.ZEROS : at.SHARED] = 0
        yield s, np.array([layout_of(state)]), x


def test_the_weights_are_small_and_others_of_the_wrong_size_are_refused():
    assert networks.PATH.stat().st_size < 1_000_000
    with pytest.raises(ValueError, match="train them again"):
        networks.checked(networks.trained()[:-1])


@every_size
def test_the_policys_options_are_legal_as_they_come(decks):
    for state in [each for each in in_play(decks, 0) if each.phase is Phase.PLAYING]:
        s = board_of(view_of(state, state.turn)) + [0] * (at.BOARD_SIZE - b.BOARD_SIZE)
        weigh_options(s, weights_for(decks), networks.trained(), np.zeros(at.SIZE, np.float32))
        cards, count = list(faces_of(state.order)), s[at.OPTION_COUNT]
        assert count
        for size, *faces in np.reshape(s[at.OPTIONS :], (-1, at.OPTION_SIZE))[:count]:
            decide(state, tuple(cards[face] for face in faces[:size]))


@every_size
def test_the_policy_is_the_network_that_training_differentiates(decks):
    n = networks.trained()
    for s, _, x in boards(decks):
        weigh_options(s, weights_for(decks), n, x)
        if (count := s[at.OPTION_COUNT]) > 1:
            matrices = (networks.FOLLOWING if s[b.PLAYED] else networks.LEADING).matrices(n)
            context = x[at.CONTEXT :][: len(matrices[0]) - at.ROW_FEATURES]
            rows = x[at.ROWS : at.LOGITS].reshape(-1, at.ROW_FEATURES)
            inputs = np.hstack([np.tile(context, (count, 1)), rows[:count]])
            logits = descent.forward(matrices, inputs)[-1] @ matrices[-1]
            assert x[at.LOGITS :][:count] == pytest.approx(logits[:, 0], abs=1e-3)
            assert np.isnan(rows[count:]).all()


@pytest.mark.slow
@every_size
def test_the_compiled_critic_agrees_with_the_plain_one(decks):
    for s, layouts, x in boards(decks):
        if s[b.PLAYED] == 0:
            compiled = play_outs(s, decks, layouts, NO_CHOICE, tricks=0)[0, 0]
            assert compiled == pytest.approx(expected_score(s, networks.trained(), x), abs=1e-3)


@pytest.mark.slow
@every_size
def test_the_compiled_playouts_agree_with_the_plain_ones(decks, monkeypatch):
    def scores():
        return [play_outs(s, decks, each, NO_CHOICE, 2)[0, 0] for s, each, _ in boards(decks)]

    compiled = scores()
    monkeypatch.setattr(playouts, "_play_outs", playouts._play_outs.py_func)
    same = np.isclose(compiled, scores(), atol=1e-3)
    # Rounding may tip a choice the other way.
    assert sum(same) >= 0.9 * len(same)


def test_the_gradient_is_the_slope():
    random = np.random.default_rng(0)
    matrices = [random.normal(size=shape) for shape in ((3, 4), (4, 4), (4, 2))]
    inputs, slopes = random.normal(size=(5, 3)), random.normal(size=(5, 2))
    gradients = [np.zeros_like(each) for each in matrices]
    descent.backward(matrices, descent.forward(matrices, inputs), slopes, gradients)

    def height():
        return (descent.forward(matrices, inputs)[-1] @ matrices[-1] * slopes).sum()

    for matrix, gradient in zip(matrices, gradients, strict=True):
        for place in np.ndindex(matrix.shape):
            before = height()
            matrix[place] += 1e-7
            assert (height() - before) / 1e-7 == pytest.approx(gradient[place], abs=1e-4)


@pytest.mark.slow
@every_size
def test_the_policy_beats_club_with_no_search(decks):
    """A feature that was changed without training again would show here."""
    assert playing.margin_over_club(networks.trained(), decks, batches=60) > 0.15


@pytest.mark.slow
def test_the_beliefs_are_nearer_the_truth_than_chance_is():
    n, random = networks.trained(), np.random.default_rng(2026)
    examples = [each for _ in range(10) for each in placing.examples_of_a_round(n, random)]
    learned, even = (
        sum((placing.shortfall(weights, each, 50)[..., 0] ** 2).sum() for each in examples)
        for weights in (n, np.zeros_like(n))
    )
    assert learned < 0.9 * even


@pytest.mark.slow
def test_training_that_is_stopped_and_resumed_ends_with_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "STEPS_A_CHECKPOINT", 2)
    monkeypatch.setattr(placing, "ROUNDS_A_STEP", 3)
    unbroken = training.train(5, 3, 1, tmp_path / "unbroken")

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(placing, "learn", interrupt)
        with pytest.raises(KeyboardInterrupt):
            training.train(5, 3, 1, tmp_path)
    monkeypatch.setattr(training, "_begin", interrupt)
    assert (training.train(5, 3, 1, tmp_path) == unbroken).all()
    assert not list(tmp_path.rglob("*.npz"))
