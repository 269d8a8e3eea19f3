import numpy as np
import pytest
from numpy.testing import assert_allclose

from essay_core.pile_experiment import train
from essay_core.scores import fourier_scores, gaussian_scores, join, scores_by_size, spike_scores
from essay_core.spike_model import sample_piles

BATCHES = [8, pytest.param(400, marks=pytest.mark.full)]


def assert_averages(sample, expected, error=0.0):
    """The sample's average is within four standard errors of a value known to ± `error`."""
    assert abs(sample.mean() - expected) < 4 * np.sqrt(sample.var() / len(sample) + error**2)


def test_a_batch_scores_each_draw_as_the_experiment_does():
    scores = fourier_scores(np.random.default_rng(3), 4, 5, 61, 6, draws=12, scored=3)
    inputs = np.random.default_rng(3).random((12, 20))
    runs = [train(row, np.arange(20) % 4, 61, 6) for row in inputs]
    assert_allclose(scores.training.T, [run.training_mse() for run in runs])
    assert_allclose(scores.fresh.T, [run.sweep().fresh_mse for run in runs[:3]])
    assert scores.defeated.tolist() == [run.worst_point()[1] > 1 for run in runs]


@pytest.mark.parametrize("batches", BATCHES)
def test_fourier_reference_values(batches):
    rng = np.random.default_rng(0)
    training, fresh, defeated = join(
        [fourier_scores(rng, 3, 12, 1297, 30, 500, scored=40) for _ in range(batches)]
    )
    assert_averages(training[0], 4.43667)
    assert_averages(training[3], 1.47889)
    assert_averages(training[4], 0.2142, 0.0006)
    assert_averages(fresh[0], 0.12)
    assert_averages(fresh[3], 0.04)
    assert_averages(fresh[4], 0.00586, 0.00006)
    assert_averages(defeated, 0.401, 0.001)
    assert_averages(training[4] > 0.24, 0.31, 0.003)
    assert np.median(training[4]) == pytest.approx(0.014, abs=0.003)


@pytest.mark.parametrize("batches", BATCHES)
@pytest.mark.parametrize(("m", "share", "error"), [(12, 0.03, 0.002), (7, 0.009, 0.0003)])
def test_five_piles_make_defeats_rare(batches, m, share, error):
    rng = np.random.default_rng(1)
    scores = join([fourier_scores(rng, 5, m, 1297, 30, 300) for _ in range(batches)])
    assert_averages(scores.defeated, share, error)


@pytest.mark.parametrize("batches", BATCHES)
def test_gaussian_reference_values(batches):
    rng = np.random.default_rng(2)
    training, fresh, _ = join([gaussian_scores(rng, 12, 1297, 30, 2000) for _ in range(batches)])
    assert_averages(training[3], 1.77733)
    assert_averages(training[4], 0.1324, 0.0001)
    assert_averages(fresh[0], 0.144)
    assert_averages(fresh[3], 0.048)
    assert_averages(fresh[4], 0.05963, 0.00003)
    assert_averages(fresh[4] > fresh[3], 0.98, 0.002)


def test_sizes_scored_together_each_have_their_own_expected_errors():
    rng, sizes = np.random.default_rng(3), {12: 3000, 30: 1000, 7: 5000}
    samples = [sample_piles(rng, m, 30, draws) for m, draws in sizes.items()]
    for d in (1297, 50):
        for (m, draws), scores in zip(sizes.items(), scores_by_size(rng, samples, d), strict=True):
            assert scores.training.shape == scores.fresh.shape == (5, draws)
            assert_averages(scores.fresh[0], (d - 1) / (30**2 * (m - 2)))
    training, fresh, _ = scores_by_size(rng, samples[::-1], 1297)[-1]
    assert_averages(training[3], 1.77733)
    assert_averages(fresh[4], 0.05963, 0.00003)
    assert np.corrcoef(training[4], fresh[4])[0, 1] > 0.5  # a column is one draw throughout


def test_bad_arguments_are_named():
    rng = np.random.default_rng(0)
    for function, arguments, message in [
        (fourier_scores, (rng, 3, 2, 5, 1, 0), "draws must lie in"),
        (fourier_scores, (rng, 3, 2, 5, 1, 2, 3), "scored must lie in"),
        (spike_scores, (np.ones((2, 3, 6)), np.eye(3)[None]), "errors must have shape"),
        (scores_by_size, (rng, [], 5), "samples must not be empty"),
        (join, ([],), "batches must not be empty"),
    ]:
        with pytest.raises(ValueError, match=message):
            function(*arguments)
