"""The labs from selection to capacity: their references, and what the prose says about them."""

import itertools

import numpy as np
import pytest
from scipy.stats import norm

from support.labs import load_lab

selection, counting, shatter, capacity = (
    load_lab("learning-theory", name) for name in ("selection", "counting", "shatter", "capacity")
)


@pytest.mark.parametrize("seed", range(5))
def test_the_drawn_choice_and_the_bias_agree_with_enumeration(seed):
    run = selection.run(halvings=3, n=25, seed=seed)
    family = np.array(list(itertools.product([0, 1], repeat=8)))
    x, y, chance = run["sample"]["x"], run["sample"]["y"], run["truth"]["chance"]
    best = family[(family[:, (8 * x).astype(int)] != y).sum(axis=1).argmin()]
    np.testing.assert_array_equal(run["chosen"]["left"], np.flatnonzero(best) / 8)
    population = np.abs(np.repeat(family, 32, axis=1) - chance).mean(axis=1)
    assert run["curves"]["bias"][3] == pytest.approx(population.min())


@pytest.mark.parametrize("seed", range(20))
def test_bias_trades_against_variance(seed):
    runs = [selection.run(n=n, seed=seed) for n in (10, 100, 3000)]
    for run in runs:
        curves = run["curves"]
        assert np.diff([curves["bias"], curves["training"], -curves["noise"]]).max() < 1e-12
        assert (curves["bias"] - 1e-12 <= curves["true"]).all()
        assert (curves["true"] <= curves["bound"]).all()
        assert 1 < run["best_pieces"] < 256
    small, _, large = runs
    np.testing.assert_array_equal(small["curves"]["bias"], large["curves"]["bias"])
    assert np.diff([run["curves"]["noise"] for run in runs], axis=0).max() < 0
    assert small["best_pieces"] < large["best_pieces"]


def test_the_best_guesser_averages_the_reference_gap():
    runs = [counting.run(seed=seed) for seed in range(400)]
    assert runs[0]["expected_gap"] == pytest.approx(0.160718, abs=5e-7)
    assert np.mean([0.5 - run["best"] for run in runs]) == pytest.approx(0.160718, abs=0.003)


def test_the_counting_bound_fails_rarely_and_says_so():
    runs = [counting.run(size=2, n=30, seed=seed) for seed in range(600)]
    failed = [np.abs(run["guessers"]["error"] - 0.5).max() > run["bound"] for run in runs]
    assert failed == ["fails" in run["verdict"] for run in runs]
    assert 0 < np.mean(failed) < 0.05


def test_the_crosses_are_the_dots_outside_the_band_and_agree_with_the_verdict():
    crossed = 0
    for seed in range(200):
        run = counting.run(size=3, n=30, seed=seed)
        dots, band = run["guessers"], run["band"]
        outside = (dots["error"] < band["low"]) | (dots["error"] > band["high"])
        np.testing.assert_array_equal(run["outside"]["k"], dots["k"][outside])
        assert outside.any() == ("fails" in run["verdict"])
        crossed += outside.any()
    assert crossed


@pytest.mark.parametrize("n", [10, 100, 1000])
def test_each_tenfold_increase_buys_less(n):
    gains = np.diff([counting.run(size=10**k, n=n)["expected_gap"] for k in range(5)])
    assert (np.diff(gains) < 0).all()


def test_a_vacuous_counting_bound_is_called_so():
    assert "too wide" in counting.run(n=10)["verdict"]


def scattered(n, seed):
    rng = np.random.default_rng(seed)
    return tuple(zip(*rng.random((2, n)), rng.choice([-1, 1], n), strict=True))


@pytest.mark.parametrize("n", range(1, 7))
def test_labellings_of_scattered_points(n):
    for seed in range(20):
        points = scattered(n, seed)
        assert shatter.run(family="interval", points=points)["fitted"] == 1 + n * (n + 1) // 2
        run = shatter.run(points=points)
        assert (run["outcome"] == "shattered") == (n <= 3)
        assert len(run["misses"]["x"]) == 2**n - (n * n - n + 2)


@pytest.mark.parametrize("family", ["interval", "half-plane"])
def test_the_shaded_region_holds_just_the_filled_points(family):
    shaded = 0
    for seed in range(120):
        points = np.array(scattered(1 + seed % 6, seed))
        region = shatter.run(family=family, points=points.tolist())["region"]
        corners = region["x"] + 1j * region["y"]
        if corners.size:
            shaded += 1
            offsets = (points[:, 0] + 1j * points[:, 1])[:, None] - corners
            inside = ((offsets / (np.roll(corners, -1) - corners)).imag > 0).all(axis=1)
            np.testing.assert_array_equal(inside, points[:, 2] > 0)
    assert shaded > 50


@pytest.mark.parametrize(
    ("preset", "fitted", "fits"),
    [("triangle", 8, True), ("line", 6, False), ("crossed", 14, False), ("outer", 7, False)],
)
def test_presets_show_what_the_prose_says(preset, fitted, fits):
    run = shatter.run(**shatter.actions[preset].function())
    assert (run["fitted"], run["verdict"] == "This labelling fits") == (fitted, fits)


@pytest.mark.parametrize(("family", "y"), [("half-plane", 0.5), ("interval", 0.9)])
def test_coinciding_points_are_explained(family, y):
    run = shatter.run(family=family, points=((0.5, 0.5, 1), (0.5, y, -1)))
    assert "share one position" in run["verdict"]
    assert run["fitted"] == 2


def test_rademacher_complexity_of_the_drawn_points_agrees_with_enumeration():
    run = capacity.run(few=9)
    angles = np.linspace(0, 2 * np.pi, 2000)[:, None]
    lines = np.sign(np.cos(angles) * run["signs"]["x"] + np.sin(angles) * run["signs"]["y"])
    signs = np.array(list(itertools.product([-1, 1], repeat=9)))
    assert run["complexity"] == pytest.approx((signs @ lines.T).max(axis=1).mean() / 9)


def test_drawn_correlations_average_to_the_complexity_which_halves_with_four_times_the_points():
    runs = [capacity.run(seed=seed) for seed in range(200)]
    mean = np.mean([run["correlation"] for run in runs])
    assert mean == pytest.approx(runs[0]["complexity"], abs=0.025)
    for few in 5, 20, 50:
        ratio = capacity.run(few=4 * few)["complexity"] / capacity.run(few=few)["complexity"]
        assert 0.5 < ratio < 0.6


def four(**values):
    return capacity.run(**values)["bounds"]["value"]


def test_the_bars_are_the_stated_formulas():
    n, c, mu = 200, np.sqrt(np.log(20) / 400), np.linspace(0, 20, 2001)
    pac_bayes = norm.cdf(-0.5 * mu) + np.sqrt((mu**2 / 2 + np.log(40 * n**0.5)) / (2 * n))
    expected = [
        np.sqrt(2 * 5 * np.log(np.e * n / 5) / n) + c,
        capacity.run(few=n)["complexity"] + c,
        2 / (0.5 * n**0.5) + c,
        pac_bayes.min(),
    ]
    np.testing.assert_allclose(four(n=n, margin=0.5, dimension=5), expected, rtol=1e-3)


def test_each_bound_notices_what_the_prose_says():
    assert np.sign(four(dimension=500) - four()).tolist() == [1, 0, 0, 0]
    assert np.sign(four(margin=0.1) - four()).tolist() == [0, 0, 1, 1]
    for margin, dimension in itertools.product([0.02, 0.9], [2, 10_000]):
        rows = [four(n=10**k, margin=margin, dimension=dimension) for k in range(1, 6)]
        assert np.diff(rows, axis=0).max() < 0
    assert "says nothing" in capacity.run(n=10)["bounds"]["text"][0]


@pytest.mark.parametrize("margin", [0.02, 0.9])
def test_the_drawn_data_keep_the_margin_and_the_radius(margin):
    data = capacity.run(margin=margin)["data"]
    assert np.abs(data["x"]).min() >= margin
    assert np.hypot(data["x"], data["y"]).max() <= 1
