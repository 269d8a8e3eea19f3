"""Minimum-norm least squares with polynomials, on either side of the interpolation threshold."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from essay_core.checks import Floats, finite, whole

BASES = ("monomial", "legendre", "chebyshev")


class Quadrature(NamedTuple):
    """Increasing nodes in (−1, 1), and weights that average a function over that interval."""

    nodes: Floats
    weights: Floats


def jittered_inputs(n: int, rng: np.random.Generator) -> Floats:
    """Draw one input from the middle 80% of each of n equal cells of [−1, 1]: (n,), increasing."""
    n = whole("n", n)
    return (np.arange(n) + rng.uniform(0.1, 0.9, n)) * 2 / n - 1


def polynomial_features(x: Floats, degree: int, basis: str) -> Floats:
    """Evaluate terms k = 0, …, degree at x of shape (n,), in [−1, 1]: (n, degree + 1).

    Term k is xᵏ for "monomial", Pₖ(x) with Pₖ(1) = 1 for "legendre", and Tₖ(x)/(1 + k) for
    "chebyshev". All three span the same polynomials, but give them different norms.
    """
    x, degree = finite("x", x, 1), whole("degree", degree, 0)
    if basis not in BASES:
        raise ValueError(f"basis must be one of {', '.join(BASES)}, got {basis!r}")
    if np.abs(x).max() > 1:
        raise ValueError(f"x must lie in [-1, 1], got {x[np.abs(x).argmax()]}")
    if basis == "chebyshev":
        k = np.arange(degree + 1.0)[:, None]
        scaled: Floats = np.cos(k * np.arccos(x)) / (1 + k)
        return scaled.T
    terms = np.ones((degree + 1, len(x)))
    terms[1:] = x
    if basis == "monomial":
        np.cumprod(terms, axis=0, out=terms)
        return terms.T
    # Bonnet's recursion: Pⱼ = (2 − 1/j) x Pⱼ₋₁ − (1 − 1/j) Pⱼ₋₂.
    terms[2:] *= 2 - 1 / np.arange(2, degree + 1)[:, None]
    rows = list(terms)
    for j in range(2, degree + 1):
        rows[j] *= rows[j - 1]
        rows[j] -= (1 - 1 / j) * rows[j - 2]
    return terms.T


def minimum_norm_fit(features: Floats, y: Floats) -> Floats:
    """Return the shortest w that minimises ‖Φw − y‖, for Φ of shape (n, d) and y of shape (n,).

    With Φ = U S Vᵀ, w = V S⁺ Uᵀ y. Singular values lost in rounding count as zero, so repeated
    inputs are fitted by the mean of their labels.
    """
    return np.asarray(np.linalg.lstsq(*_checked(features, y))[0], dtype=np.float64)


def nested_fits(features: Floats, y: Floats) -> Floats:
    """Return the least-squares w for Φ's first j + 1 columns in row j, padded with zeros: (d, d).

    The columns must be independent. With Φ = QR, each adds its column of R⁻¹ times its part of Qᵀy.
    """
    features, y = _checked(features, y)
    q, r = np.linalg.qr(features)
    pivots = np.abs(r.diagonal())
    if len(pivots) < features.shape[1] or pivots.min() <= 1e-13 * pivots.max():
        raise ValueError("features must have independent columns")
    return np.cumsum(np.linalg.inv(r) * (y @ q), axis=1, dtype=np.float64).T


def _checked(features: Floats, y: Floats) -> tuple[Floats, Floats]:
    features, y = finite("features", features, 2), finite("y", y, 1)
    if len(y) != len(features):
        raise ValueError(f"y must have one value for each of {len(features)} rows, got {len(y)}")
    return features, y


def uniform_quadrature(size: int) -> Quadrature:
    """Return Fejér's first rule, exact for polynomials of degree below `size`.

    The nodes are −cos θⱼ with θⱼ = (j + ½)π/size. They crowd toward the ends, where polynomials
    of high degree oscillate fastest and an even grid would miss most of the error. The weights
    are (1 − 2 Σₖ cos(2kθⱼ)/(4k² − 1))/size, summed by one FFT.
    """
    size = whole("size", size)
    k = np.arange((size + 1) // 2)
    series = np.exp(1j * np.pi * k / size) / (1 - 4.0 * k**2)
    nodes = -np.cos((np.arange(size) + 0.5) * np.pi / size)
    return Quadrature(nodes, np.fft.irfft(series, size))
