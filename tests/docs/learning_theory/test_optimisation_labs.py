"""The labs from the pipeline to SGD: their references, and what the prose says about them."""

import numpy as np
import pytest
from scipy.stats import norm

from support.labs import load_lab

sketch, pipeline, convexity, descent, sgd = (
    load_lab("learning-theory", name)
    for name in ("sketch", "pipeline", "convexity", "descent", "sgd")
)


def press(lab, action, **values):
    return lab.actions[action].function(**values)


def test_the_sketch_shows_one_curve_levelling_off_and_being_overtaken():
    curves = sketch.run()["curves"]
    lead = curves["deep"] - curves["classical"]
    assert lead[10] < 0 < lead[-1]
    assert np.ptp(curves["classical"][-25:]) < 0.02 * np.ptp(curves["deep"][-25:])


@pytest.mark.parametrize("shift", [-1, 0, 0.6])
def test_leaks_add_up_to_the_error_that_the_normal_cdf_gives(shift):
    for seed in range(10):
        run = pipeline.run(shift=shift, seed=seed)
        trained = run["cuts"]["x"][1]
        error = (norm.sf(trained, -1, 0.7) + norm.cdf(trained, 1, 2.2)) / 2
        assert run["error"] == pytest.approx(error)
        assert run["floor"] + run["leaks"]["points"].sum() / 100 == pytest.approx(error)
        assert run["leaks"]["points"][1] >= 0


def test_plugging_three_leaks_leaves_the_family_and_the_proxy():
    for seed in range(40):
        leaks = pipeline.run(**press(pipeline, "plug") | {"seed": seed})["leaks"]["points"]
        assert leaks[[0, 2]].min() > 1
        assert np.abs(leaks[[1, 3, 4]]).max() < 0.6


def test_the_first_frame_shows_all_five_leaks_but_luck_can_undo_one():
    assert pipeline.run()["leaks"]["points"].min() > 0.5
    assert min(pipeline.run(seed=seed)["leaks"]["points"][3] for seed in range(20)) < 0


def test_the_chord_of_the_square_clears_it_by_the_closed_form():
    chord = convexity.run(curve="square", a=-1.2, b=0.5)["chord"]
    share = (chord["x"] - 0.5) / -1.7
    expected = share * (1 - share) * 1.7**2
    np.testing.assert_allclose(chord["y"] - chord["x"] ** 2, expected, atol=1e-14)


@pytest.mark.parametrize("curve", ["wells", "ripple", "square", "quartic", "exponential"])
def test_the_three_tests_fail_together_or_not_at_all(curve):
    exposed = 0
    for a, b, touch in np.random.default_rng(0).integers(-150, 151, (150, 3)) / 100:
        run = convexity.run(curve=curve, a=a, b=b, touch=touch)
        answer = press(convexity, "expose", curve=curve, a=a, b=b)
        assert isinstance(answer, str) == (run["chord_verdict"] == "holds")
        if run["chord_verdict"] == "fails":
            exposed += 1
            assert convexity.run(curve=curve, **answer)["tangent_verdict"] == "fails"
        if "fails" in (run["chord_verdict"], run["tangent_verdict"]):
            assert run["bend_verdict"] == "dips below zero"
    assert (exposed > 0) == (curve in ("wells", "ripple"))


@pytest.mark.parametrize("curve", ["wells", "ripple", "square", "quartic", "exponential"])
def test_the_drawn_derivatives_belong_to_the_drawn_function(curve):
    run = convexity.run(curve=curve, touch=0.5)
    x, y = run["graph"]["x"], run["graph"]["y"]
    np.testing.assert_allclose(np.diff(y, 2) / 0.01**2, run["graph"]["bend"][1:-1], atol=3e-3)
    np.testing.assert_allclose(
        np.gradient(run["tangent"]["y"], x), np.gradient(y, x)[200], atol=1e-3
    )


def test_newtons_step_overshoots_from_beyond_one():
    assert descent.run()["landing"] == "−8.00"
    for origin in 0.1, 0.5, 0.99, 1.01, 2.1:
        run = descent.run(origin=origin)
        assert run["jump"]["x"] == pytest.approx([-(origin**3)])
        assert (run["landed"] > run["height"]) == (origin > 1)


@pytest.mark.parametrize("kappa", [3, 12, 100])
def test_the_best_step_shrinks_distance_by_the_known_factor_from_any_start(kappa):
    for x, y in np.random.default_rng(0).uniform(-2, 2, (20, 2)):
        run = descent.run(kappa=kappa, x=x, y=y, **press(descent, "tune", kappa=kappa))
        distance = run["path"]["distance"][:10]
        np.testing.assert_allclose(distance[1:] / distance[:-1], (kappa - 1) / (kappa + 1))
        np.testing.assert_allclose(distance, run["path"]["best"][:10])
    assert -1 / np.log10(run["best_factor"]) == pytest.approx(1.15 * kappa, rel=0.05)


@pytest.mark.parametrize(
    ("values", "words", "last"),
    [
        ({"rate": 2.05}, "diverges", (10, 100)),
        ({"rate": 2}, "for ever", (0.5, 2)),
        ({"rate": 1, "kappa": 1}, "one step", (0, 1e-6)),
        ({"rate": 2.2, "x": 0, "y": 0}, "and stays", (0, 1e-6)),
        ({"rate": 0.5}, "without overshooting", (0.1, 0.5)),
        ({}, "but overshoots", (1e-5, 1e-3)),
    ],
)
def test_descent_explains_each_fate(values, words, last):
    run = descent.run(**values)
    assert words in run["verdict"]
    assert last[0] < run["path"]["distance"][-1] <= last[1]


@pytest.mark.parametrize("rate", [0.1, 0.3, 1.5])
@pytest.mark.parametrize("noise", [0.3, 3])
def test_a_constant_step_settles_at_the_floor_and_a_decaying_one_passes_it(rate, noise):
    floor = rate * noise**2 / (2 * (2 - rate))
    for seed in range(15):
        run = sgd.run(rate=rate, noise=noise, seed=seed)
        assert run["constant"]["simulated"][100:].mean() == pytest.approx(floor, rel=0.15)
        assert run["decaying"]["simulated"][-1] == pytest.approx(run["decaying_loss"], rel=0.7)
    assert run["floor"]["y"] == pytest.approx([floor])
    assert run["constant"]["expected"][-1] == pytest.approx(floor)
    assert run["decay_wins"]


def test_decay_approaches_the_averaging_rate_unless_it_starts_too_small():
    assert sgd.run(rate=1)["decaying_loss"] == pytest.approx(1 / (2 * 400))
    assert sgd.run()["decaying_loss"] == pytest.approx(1 / (2 * 400), rel=0.15)
    assert not sgd.run(rate=0.01)["decay_wins"]


@pytest.mark.parametrize("rate", [2, 2.2])
def test_sgd_explains_divergence(rate):
    run = sgd.run(rate=rate)
    assert "never settles" in run["fate"]
    assert run["constant"]["expected"][-1] > 100
    assert not run["floor"]["y"]
