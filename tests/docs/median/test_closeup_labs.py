"""The labs `shield`, `collision`, `adversary` and `frontier`, at every corner of their controls."""

import itertools
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.explicit_fourier import explicit_votes, explicit_weights
from support.lab_results import assert_finite
from support.labs import load_lab


@pytest.mark.parametrize("pile", [1, 2, 3])
@pytest.mark.parametrize(("a", "median"), [(-4, 0.9), (1.05, 1.05), (6, 1.1)])
def test_the_shield_holds_wherever_the_vote_goes(pile, a, median):
    results = load_lab("median", "shield").run(pile=pile, a=a)
    assert results["votes"]["vote"][pile - 1] == a
    assert results["row"] == results["votes"]["row"][pile - 1]
    assert_allclose([results["median"], results["mean"]], [median, (a + 2) / 3])
    assert_allclose([results["limit"], results["squared_limit"]], [0.1, 0.01])


@pytest.mark.parametrize(("gap", "defeat"), [(0, True), (0.57, True), (0.61, False), (3, False)])
def test_a_collision_defeats_the_median_within_the_stated_reach(gap, defeat):
    results = load_lab("median", "collision").run(gap=gap)
    inputs = np.arange(36) / 36
    inputs[1] = gap / 1000
    medians = explicit_votes(inputs, np.arange(36) % 3, inputs)[-1]
    assert results["error"] == pytest.approx(np.abs(medians[:2] - 1).max())
    assert (results["verdict"] == "a defeat") == (gap / 1000 < results["reach"]) == defeat
    assert (np.abs(medians - 1).max() > 1) == defeat


def test_the_sliders_mark_is_the_last_defeat():
    lab = load_lab("median", "collision")
    mark = lab.run()["widest"]
    assert [lab.run(gap=gap)["verdict"] for gap in (mark, mark + 0.01)] == ["a defeat", "no defeat"]
    assert round(lab.run(gap=mark)["error"], 2) > 1


def test_piles_whose_lines_coincide_have_their_markers_apart():
    results = load_lab("median", "adversary").run()
    assert_allclose(results["lines"]["Pile 2"], results["lines"]["Pile 3"], atol=1e-9)
    places = np.sort(np.concatenate([results[f"marks_{k}"]["delta"] for k in (1, 2, 3)]))
    assert np.diff(places).min() > 0.05


@pytest.mark.parametrize("even", [False, True])
def test_the_adversarys_lines_stay_in_frame_at_every_training_point(even):
    for x in load_lab("median", "votes").run(even=even)["points"]["Input"]:
        lines = load_lab("median", "adversary").run(x=float(x), even=even)["lines"]
        assert max(lines[f"Pile {k}"].max() for k in (1, 2, 3)) < 17
        assert -1.6 < lines["gap"].min() <= lines["gap"].max() < 2.8


def test_the_adversarys_slopes_and_crossing_on_the_even_grid():
    results = load_lab("median", "adversary").run()
    slopes = [results[f"{name}_slope"] for name in ("pile", "median", "mean")]
    assert_allclose(slopes, [12.47, 8.82, 7.2], atol=0.005)
    # Pushing one clean vote beats the mean's 1.2 + 7.2δ once 12.47δ does.
    assert results["outcome"] == f"the median loses to the mean past δ ≈ {1.2 / (12.47 - 7.2):.2f}"


@pytest.mark.parametrize("delta", [0, 1])
@pytest.mark.parametrize("x", [None, 0, 0.3333, 1])
@pytest.mark.parametrize("even", [False, True])
def test_the_adversary_matches_explicit_features(delta, x, even):
    results = load_lab("median", "adversary").run(delta=delta, x=x, even=even)
    assert_finite(results)
    points = load_lab("median", "votes").run(even=even)["points"]
    data = points["Input"], points["Pile"]
    errors = explicit_votes(*data, [points["Input"][0] if x is None else x])[:, 0] - 1
    weights, share = explicit_weights(*data)[:, 1:], np.linspace(0, 1, 401)[:, None]
    mean = abs(errors[3]) + 36 * delta * np.linalg.norm(weights.mean(axis=0))
    median = max(
        np.min(
            sign * (share * errors[i] + (1 - share) * errors[j])[:, 0]
            + 36 * delta * np.linalg.norm(share * weights[i] + (1 - share) * weights[j], axis=1)
        )
        for i, j in itertools.combinations(range(3), 2)
        for sign in (1, -1)
    )
    assert_allclose([results["mean_error"], results["median_error"]], [mean, median], 1e-4, 1e-9)
    if "still ahead" not in results["outcome"]:
        assert results["lines"]["gap"][-1] > 0


@pytest.mark.parametrize("n", [9, 300])
@pytest.mark.parametrize("d", [301, 1_000_001])
@pytest.mark.parametrize("gamma", [10, 1000])
@pytest.mark.parametrize("seed", [0, 2**32 - 1])
def test_the_frontier_is_in_frame_and_bounds_every_linear_predictor(n, d, gamma, seed):
    results = load_lab("median", "frontier").run(n=n, d=d, gamma=gamma, seed=seed)
    assert_finite(results)
    edge = results["edge"]
    assert results["best_test"] <= results["median_test"]
    assert ("no advantage" in results["verdict"]) != results["escapes"]
    for name in ("piles", "mean", "median"):
        for test, training in zip(results[name]["test"], results[name]["training"], strict=True):
            assert results["left"] < test < results["right"]
            assert results["bottom"] < training < results["top"]
            beyond = edge["training"][edge["test"] >= test]
            assert name == "median" or (training >= beyond * (1 - 1e-9)).all()
    mean, median = results["mean"], results["median"]
    for dot in (mean, median):
        assert (
            np.log(dot["test"][0] / results["left"])
            > np.log(results["right"] / results["left"]) / 4
        )
    assert mean["down"] == -median["down"]
    assert (mean["down"] < 0) == (mean["training"][0] > median["training"][0])
    for name, errors in results["sizes"].items():
        assert (
            name == "n" or results["sizes_low"] < min(errors) < max(errors) < results["sizes_high"]
        )


@pytest.mark.parametrize(
    ("d", "gamma", "place"),
    [
        (100_001, 300, "is shaded"),
        (301, 100, "is shaded as far as the plot goes"),
        (1_000_001, 100, "is shaded as far as the plot goes"),
        (301, 1000, "lies off the plot, to the left"),
        (1_000_001, 10, "lies off the plot, to the right"),
    ],
)
def test_the_caption_says_where_the_window_is(d, gamma, place):
    results = load_lab("median", "frontier").run(n=9, d=d, gamma=gamma)
    assert results["window_place"] == place
    assert len(results["window"]["start"]) == ("shaded" in place)
    early = results["sizes"]["n"] < results["window_end"] / 2
    assert (results["sizes"]["mean training"][early] > 1).all()


def test_a_verdict_that_luck_decides_speaks_of_the_draw():
    unlucky, lucky = (load_lab("median", "frontier").run(n=30, d=301, seed=s) for s in (0, 1))
    assert (unlucky["escapes"], lucky["escapes"]) == (False, True)
    assert unlucky["verdict"] == "so on this draw the median has no advantage"


def test_deep_in_the_window_the_median_escapes_on_every_draw():
    lab = load_lab("median", "frontier")
    runs = [lab.run(seed=seed) for seed in range(100)]
    assert min(run["floor"] / run["median_training"] for run in runs) > 50
    for name in ("median_training", "median_test"):
        assert np.mean([run[name] for run in runs]) < runs[0]["bound"]
    assert np.mean([run["floor"] for run in runs]) == pytest.approx((1e5 / 300 / 99) ** 2, rel=0.5)


@pytest.mark.parametrize("change", [{"n": 300}, {"n": 36, "d": 1297, "gamma": 30}])
def test_the_gap_narrows_near_the_windows_end(change):
    lab = load_lab("median", "frontier")
    for seed in range(10):
        deep, shallow = lab.run(seed=seed), lab.run(seed=seed, **change)
        gaps = [run["floor"] / run["median_training"] for run in (deep, shallow)]
        assert gaps[1] < gaps[0]


def test_the_frontiers_memory_does_not_grow_with_d():
    def peak(d):
        tracemalloc.start()
        try:
            lab.run(d=d)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    lab = load_lab("median", "frontier")
    lab.run()
    assert peak(10**6) < 1.1 * peak(1000)
