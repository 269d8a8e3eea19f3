"""The Gaussian single-spike model: x = (√γ y, z), with y and z standard normal and label y.

The nuisance z has D = d − 1 coordinates. Predictors in the data's span see it only through the
Gram matrix G = ZZᵀ, so nothing here holds a vector of length D, and no cost grows with d.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from essay_core.checks import Floats, finite, positive, whole
from essay_core.matched_filter import deal, matched_filters

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def gram_factor(rng: np.random.Generator, n: int, d: int, draws: int = 1) -> Floats:
    """Return lower-triangular L, of shape (draws, n, n), with LLᵀ distributed as G. Needs D ≥ n.

    This is Bartlett's decomposition: Lᵢᵢ² is χ² with D − i degrees of freedom, for i from 0, and
    the entries below the diagonal are standard normal.
    """
    n, draws = whole("n", n), whole("draws", draws)
    freedom = whole("d", d, low=n + 1) - 1.0 - np.arange(n)
    factor = np.tril(rng.standard_normal((draws, n, n)), -1)
    factor[:, np.arange(n), np.arange(n)] = np.sqrt(rng.chisquare(freedom, (draws, n)))
    return factor


class Piles(NamedTuple):
    """Draws of three matched filters, with all the randomness that doesn't depend on d.

    With their coefficients as the rows of A, their training errors are AG, and the covariance of
    their test errors is AGAᵀ. A's rows are orthogonal: A = RQ, with R diagonal and QQᵀ = I. So
    QGQᵀ = LLᵀ is a 3 × 3 Gram matrix, and QG = L(LᵀQ + N(I − QᵀQ)) in distribution, where N is
    standard normal.
    """

    norms: Floats
    """R's diagonal, of shape (draws, 3, 1)."""
    basis: Floats
    """Q, of shape (draws, 3, n)."""
    noise: Floats
    """N(I − QᵀQ), of shape (draws, 3, n)."""

    def errors(self, factor: Floats) -> tuple[Floats, Floats]:
        """Return AG (draws, 3, n) and AGAᵀ (draws, 3, 3), given L (draws, 3, 3)."""
        scaled = self.norms * factor
        return scaled @ (factor.mT @ self.basis + self.noise), scaled @ scaled.mT


def sample_piles(rng: np.random.Generator, m: int, gamma: float, draws: int) -> Piles:
    """Draw three matched filters on piles of m, in time linear in n = 3m."""
    pile = deal(3, m)
    filters = matched_filters(rng.standard_normal((whole("draws", draws), len(pile))), pile, gamma)
    norms = np.sqrt(np.sum(filters**2, axis=-1, keepdims=True))
    basis, noise = filters / norms, rng.standard_normal(filters.shape)
    return Piles(norms, basis, noise - noise @ basis.mT @ basis)


def sample_pile_errors(
    rng: np.random.Generator, m: int, d: int, gamma: float, draws: int
) -> tuple[Floats, Floats]:
    """Return the `errors` of new `Piles` with d features."""
    factor = gram_factor(rng, 3, d, draws)
    return sample_piles(rng, m, gamma, draws).errors(factor)


def median_test_mse(covariance: ArrayLike) -> Floats:
    """Return E[median(e)²] for three centred, jointly normal errors. Shapes: (…, 3, 3) to (…).

    Error i is the middle one when U = eᵢ − eⱼ and V = eₖ − eᵢ agree in sign. Scale U and V to unit
    variance, with correlation ρ and covariances a and b with eᵢ. By Stein's lemma, i contributes

        Var(eᵢ) (½ + arcsin(ρ)/π) + (2ab − ρ(a² + b²))/(π√(1 − ρ²)).
    """
    c = finite("covariance", covariance)
    if c.shape[-2:] != (3, 3):
        raise ValueError(f"covariance must have shape (…, 3, 3), got {c.shape}")
    if np.abs(c - c.mT).max() > 1e-9 * np.abs(c).max() or np.linalg.eigvalsh(c).min() <= 0:
        raise ValueError("covariance must be symmetric and positive definite")
    i, j, k = [0, 1, 2], [1, 2, 0], [2, 0, 1]
    ii, ij, ik = c[..., i, i], c[..., i, j], c[..., i, k]
    u, v = np.sqrt(ii - 2 * ij + c[..., j, j]), np.sqrt(ii - 2 * ik + c[..., k, k])
    a, b, rho = (ii - ij) / u, (ik - ii) / v, (ik + ij - ii - c[..., j, k]) / (u * v)
    edges = (2 * a * b - rho * (a**2 + b**2)) / np.sqrt(1 - rho**2)
    return np.asarray(np.sum(ii / 2 + (ii * np.arcsin(rho) + edges) / np.pi, axis=-1))


def expected_test_mse(m: int, d: int, gamma: float) -> float:
    """Return D/(γ²(m − 2)), the expected test MSE of the matched filter of m > 2 examples."""
    return (whole("d", d) - 1) / (positive("gamma", gamma) ** 2 * (whole("m", m, low=3) - 2))


def window(d: int, gamma: float) -> tuple[float, float]:
    """Return D/γ² and D/γ. For n well between them, span predictors must misfit to generalise."""
    upper = (whole("d", d) - 1) / positive("gamma", gamma)
    return upper / gamma, upper
