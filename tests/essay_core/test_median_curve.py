import numpy as np
import pytest
from numpy.testing import assert_allclose

from essay_core.median_curve import median_curve


def waves(k, nodes, seed=0):
    rng, t = np.random.default_rng(seed), np.arange(nodes) / nodes
    angles = 2 * np.pi * (np.arange(1, 9)[:, None] * t + rng.random((k, 8, 1)))
    return np.sum(rng.normal(size=(k, 8, 1)) * np.cos(angles), axis=1)


@pytest.mark.parametrize("k", range(1, 8))
def test_few_nodes_integrate_as_well_as_many(k):
    exact = np.mean((np.median(waves(k, 2**14), axis=0) - 0.3) ** 2)
    assert median_curve(waves(k, 512)).mse(0.3) == pytest.approx(exact, rel=2e-5)


def test_the_outline_keeps_a_peak_that_lies_between_nodes():
    wave = np.sin(2 * np.pi * (np.arange(64) + 0.5) / 64)
    curve = median_curve([wave, -wave, np.full(64, -5.0)])  # The median is −|wave|.
    t, height = curve.outline()
    assert curve.samples.max() < -0.04
    assert (np.diff(t) > 0).all()
    assert_allclose(t[np.abs(height) < 1e-12], [31.5 / 64, 63.5 / 64])
    assert curve.mse(1) == pytest.approx(1.5 + 4 / np.pi, rel=1e-6)


@pytest.mark.parametrize("seed", range(20))
def test_the_outline_is_in_order_when_curves_meet_exactly_at_nodes(seed):
    rng = np.random.default_rng(seed)
    curves = rng.integers(3, size=(rng.integers(2, 7), 40)).astype(float)
    curve = median_curve(curves)
    t, height = curve.outline()
    lines = [np.interp(t, np.arange(40) / 40, each, period=1) for each in curves]
    assert len(t) == 40 + len(curve.cell)
    assert (np.diff(t) >= 0).all()
    assert_allclose(height, np.median(lines, axis=0), atol=1e-12)


def test_curves_that_never_cross_have_no_corners():
    curve = median_curve(np.ones((3, 8)))
    assert curve.mse(3) == 4
    assert len(curve.outline()[0]) == 8


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="curves must have 2 axes"):
        median_curve([1, 2, 3])
    with pytest.raises(ValueError, match="target must be finite"):
        median_curve(np.ones((3, 8))).mse(np.nan)
