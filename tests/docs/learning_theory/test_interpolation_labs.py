"""The labs on random labels and double descent, and what the prose says about them."""

import numpy as np
import pytest
from numpy.polynomial import chebyshev, legendre, polynomial

from support.labs import load_lab

random_labels = load_lab("learning-theory", "random_labels").run
double_descent = load_lab("learning-theory", "double_descent").run
SWEEPS = pytest.mark.parametrize("draws", [40, pytest.param(1000, marks=pytest.mark.full)])


def column(runs, name):
    return np.array([run[name] for run in runs])


@SWEEPS
def test_half_noise_gives_the_reference_scores(draws):
    runs = [random_labels(seed=seed) for seed in range(draws)]
    assert (column(runs, "memoriser_training") == 1).all()
    error = 0.12 / draws**0.5
    assert column(runs, "memoriser_clean").mean() == pytest.approx(0.55, abs=error)
    assert column(runs, "memoriser_noisy").mean() == pytest.approx(0.325, abs=error)
    assert column(runs, "wrong_share").mean() == pytest.approx(0.45, abs=error)
    assert runs[0]["bound"] == pytest.approx(np.sqrt(np.log(2e10 / 0.05) / 800))


@SWEEPS
def test_only_the_memoriser_has_a_large_gap(draws):
    runs = [random_labels(seed=seed) for seed in range(draws)]
    for run in runs:
        memoriser, voter = run["memoriser_curves"], run["majority_curves"]
        p = memoriser["p"]
        assert (memoriser["training"] == 1).all()
        assert memoriser["clean"][0] == 1
        assert memoriser["noisy"][-1] == pytest.approx(0.1)
        assert (memoriser["training"] - memoriser["noisy"] >= 0.9 * p - 1e-12).all()
        assert (np.abs(voter["training"] - voter["noisy"]) <= run["bound"]).all()
        assert (voter["noisy"] <= 1 - p + p / 10 + 1e-12).all()
    voter_at_70_percent = [run["majority_curves"]["clean"][14] for run in runs]
    assert np.mean(voter_at_70_percent) > 0.95


@pytest.mark.parametrize("p", [0, 0.5, 0.95])
@pytest.mark.parametrize("learner", ["memoriser", "majority"])
def test_the_shaded_length_is_the_error(p, learner):
    run = random_labels(p=p)
    shaded = run[f"{learner}_mistakes"]
    assert np.sum(shaded["right"] - shaded["left"]) / 10 == pytest.approx(
        1 - run[f"{learner}_clean"]
    )


VANDERMONDE = {
    "monomial": polynomial.polyvander,
    "legendre": legendre.legvander,
    "chebyshev": lambda x, degree: chebyshev.chebvander(x, degree) / np.arange(1, degree + 2),
}


@pytest.mark.parametrize("basis", VANDERMONDE)
@pytest.mark.parametrize("degree", [1, 3, 14, 20, 77, 300])
def test_errors_match_the_pseudoinverse_and_gaussian_quadrature(basis, degree):
    run = double_descent(basis=basis, degree=degree)
    x, y = run["sample"]["x"], run["sample"]["y"]
    features = VANDERMONDE[basis](x, degree)
    w = np.linalg.pinv(features) @ y
    nodes, weights = legendre.leggauss(degree + 4)
    residual = VANDERMONDE[basis](nodes, degree) @ w - (2.5 * nodes**3 - 1.5 * nodes)
    assert run["test"] == pytest.approx(weights @ residual**2 / 2, rel=1e-6)
    assert run["training"] == pytest.approx(np.mean((features @ w - y) ** 2), abs=1e-9)
    assert (run["training"] == 0) == (degree >= 14)


@SWEEPS
def test_the_shape_of_double_descent(draws):
    runs = [double_descent(seed=seed, degree=1) for seed in range(draws)]
    for claim in ("descends", "monomials_fail", "cubic_wins"):
        assert column(runs, claim).mean() >= 0.95, claim
    assert (column(runs, "test") > column(runs, "cubic_test")).all()
    bases = [run["bases"] for run in runs]
    worst = np.array([each["degree"][each["chebyshev"].argmax()] for each in bases])
    assert np.median(worst) == 14
    assert np.mean(np.abs(worst - 14) <= 1) > 0.9
    beyond = bases[0]["degree"] >= 14
    assert np.mean([each["monomial"][beyond].min() > 1 for each in bases]) > 0.95
    assert 300 < np.median(column(runs, "peak_test")) < 10_000
    assert np.median(column(runs, "monomial_test")) > 1e5
    assert np.median(column(runs, "legendre_test")) < 0.1
    assert np.median(column(runs, "chebyshev_test")) < 0.05


@pytest.mark.parametrize("seed", range(10))
def test_the_highest_degree_joins_the_dots_and_monomials_fail_at_the_ends(seed):
    run = double_descent(degree=300, seed=seed)
    between = (run["sample"]["x"][1:] + run["sample"]["x"][:-1]) / 2
    fitted = np.interp(between, run["fit"]["x"], run["fit"]["y"])
    assert np.abs(fitted - np.interp(between, run["sample"]["x"], run["sample"]["y"])).mean() < 0.05
    fit = double_descent(degree=300, seed=seed, basis="monomial")["fit"]
    assert abs(fit["x"][np.abs(fit["y"]).argmax()]) > 0.9


@pytest.mark.parametrize("basis", VANDERMONDE)
def test_the_largest_sample_is_still_interpolated(basis):
    for seed in range(10):
        for degree in (21, 22, 300):
            assert (
                double_descent(n=22, noise=0.5, degree=degree, basis=basis, seed=seed)["training"]
                == 0
            )


def test_a_fit_that_leaves_the_frame_says_so():
    assert double_descent(degree=14)["reach"] == ", swinging to 466"
    assert double_descent(degree=3)["reach"] == ""


def test_the_starting_sample_ranks_the_degrees_as_the_prose_does():
    run = double_descent()
    assert run["peak_test"] > 1000 * run["line_test"] > 1000 / 7
    assert run["chebyshev_test"] < 2 * run["cubic_test"]
    assert double_descent(noise=0, n=22)["line_test"] == pytest.approx(1 / 7, rel=0.05)


@pytest.mark.parametrize("basis", VANDERMONDE)
def test_each_basis_shows_its_highest_fit_whatever_else_is_chosen(basis):
    shown = double_descent(degree=3)["highest"][basis]
    assert shown == pytest.approx(double_descent(degree=300, basis=basis)["fit"]["y"])


@pytest.mark.parametrize("seed", range(10))
def test_the_legendre_fit_spikes_towards_the_samples(seed):
    run = double_descent(degree=300, basis="legendre", seed=seed)
    fit, sample = run["fit"], run["sample"]
    beside = [np.interp(sample["x"] + step, fit["x"], fit["y"]) for step in (-0.02, 0.02)]
    chebyshev_fit = double_descent(degree=300, seed=seed)["fit"]
    gentle = np.interp(sample["x"] + 0.02, chebyshev_fit["x"], chebyshev_fit["y"])
    assert np.abs(beside - sample["y"]).mean() > 2 * np.abs(gentle - sample["y"]).mean()


@SWEEPS
def test_without_noise_the_peak_vanishes_and_monomials_do_best(draws):
    for seed in range(draws):
        run = double_descent(noise=0, seed=seed)
        assert run["peak_test"] == 0
        assert run["monomial_test"] < min(run["legendre_test"], run["chebyshev_test"])
