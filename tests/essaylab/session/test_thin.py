import numpy as np
import pytest

from essaylab.session.thin import BINS, thin

PLAN = {"x": "x", "y": ["y"], "span": None, "log": False}


@pytest.mark.parametrize("seed", range(12))
def test_every_pixel_column_keeps_its_extremes(seed):
    rng = np.random.default_rng(seed)
    x = np.cumsum(rng.exponential(size=rng.integers(20_000, 40_000)) ** 3)
    y = rng.standard_cauchy(x.size)
    y[rng.integers(0, x.size, 200)] = rng.choice([np.nan, np.inf, -np.inf], 200)
    zoom = 1 + seed % 3
    kept = thin({"x": x, "y": y}, PLAN | {"span": np.ptp(x) / zoom * (1 - 1e-9)})

    def extremes(xs, ys):
        column = np.digitize(xs, np.linspace(x[0], x[-1], zoom * BINS, endpoint=False))
        low, high = np.full((2, zoom * BINS + 1), np.nan)
        np.fmin.at(low, column[np.isfinite(ys)], ys[np.isfinite(ys)])
        np.fmax.at(high, column[np.isfinite(ys)], ys[np.isfinite(ys)])
        return low, high

    assert len(kept["x"]) <= 2 * zoom * BINS + 4
    assert (kept["x"][0], kept["x"][-1]) == (x[0], x[-1])
    np.testing.assert_equal(extremes(kept["x"], kept["y"]), extremes(x, y))


@pytest.mark.parametrize("x", [np.arange(100.0), np.cos(np.arange(9000.0)), np.zeros(9000)])
def test_short_or_unsorted_curves_stay_whole(x):
    columns = {"x": x, "y": x}
    assert thin(columns, PLAN) is columns


def test_zeros_hide_nothing_else_on_a_logarithmic_axis():
    x = np.arange(9000.0)
    kept = thin({"x": x, "y": x % 3}, PLAN | {"log": True})
    assert set(kept["y"][4:-2]) == {1, 2}
