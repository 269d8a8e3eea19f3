import numpy as np
import pytest
from numpy.polynomial import chebyshev, legendre, polynomial

from essay_core.polynomial_fit import (
    BASES,
    jittered_inputs,
    minimum_norm_fit,
    nested_fits,
    polynomial_features,
    uniform_quadrature,
)


def problem(seed, degree, basis):
    rng = np.random.default_rng(seed)
    return polynomial_features(jittered_inputs(15, rng), degree, basis), rng.standard_normal(15)


@pytest.mark.parametrize("degree", [0, 1, 2, 300])
def test_features_match_numpy_polynomial(degree):
    x = np.linspace(-1, 1, 31)
    expected = {
        "monomial": polynomial.polyvander(x, degree),
        "legendre": legendre.legvander(x, degree),
        "chebyshev": chebyshev.chebvander(x, degree) / np.arange(1, degree + 2),
    }
    for basis in BASES:
        assert np.allclose(polynomial_features(x, degree, basis), expected[basis], atol=1e-10)


@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize("degree", [0, 3, 13, 14, 15, 20, 300])
def test_fit_matches_the_pseudoinverse(basis, degree):
    for seed in range(5):
        features, y = problem(seed, degree, basis)
        expected = np.linalg.pinv(features) @ y
        error = np.linalg.norm(minimum_norm_fit(features, y) - expected)
        assert error <= 1e-7 * np.linalg.norm(expected)


@pytest.mark.parametrize("n", [1, 6, 15, 22])
def test_nested_fits_match_numpy_at_every_degree(n):
    for seed in range(20):
        rng = np.random.default_rng(seed)
        x, y = jittered_inputs(n, rng), rng.standard_normal(n)
        for degree, found in enumerate(nested_fits(legendre.legvander(x, n - 1), y)):
            expected = np.pad(legendre.legfit(x, y, degree), (0, n - 1 - degree))
            assert np.linalg.norm(found - expected) <= 1e-8 * np.linalg.norm(expected)


@pytest.mark.parametrize("features", [np.ones((3, 2)), np.eye(3, 4)], ids=["repeated", "wide"])
def test_nested_fits_refuse_dependent_columns(features):
    with pytest.raises(ValueError, match="independent columns"):
        nested_fits(features, np.arange(3))


def test_gradient_descent_from_zero_finds_the_minimum_norm_fit():
    features, y = problem(0, 60, "legendre")
    step, w = 1 / np.linalg.norm(features, 2) ** 2, np.zeros(61)
    for _ in range(2000):
        w -= step * features.T @ (features @ w - y)
    assert w == pytest.approx(minimum_norm_fit(features, y), abs=1e-9)


def test_a_repeated_input_gets_the_mean_of_its_labels():
    features = polynomial_features([0.3, 0.3, -0.5], 6, "legendre")
    assert features @ minimum_norm_fit(features, [1, 3, 5]) == pytest.approx([2, 2, 5])


@pytest.mark.parametrize("size", [1, 2, 7, 8, 640])
def test_quadrature_averages_polynomials_exactly(size):
    nodes, weights = uniform_quadrature(size)
    averages = weights @ legendre.legvander(nodes, size - 1)
    assert averages == pytest.approx(np.eye(size)[0], abs=1e-12)


def test_jittered_inputs_keep_their_distance():
    for seed in range(50):
        x = jittered_inputs(15, np.random.default_rng(seed))
        assert np.abs(x).max() < 1
        assert np.diff(x).min() >= 0.4 / 15


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: polynomial_features([0.0], 2, "hermite"), "basis must be one of.*hermite"),
        (lambda: polynomial_features([2.0], 2, "legendre"), "x must lie"),
        (lambda: polynomial_features([0.0], -1, "legendre"), "degree must"),
        (lambda: minimum_norm_fit(np.eye(2), [1.0]), "y must have one value"),
        (lambda: uniform_quadrature(0), "size must"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
