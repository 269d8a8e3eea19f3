"""Scores of piles, their mean and their median over many independent draws."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from essay_core import fourier_model, spike_model
from essay_core.checks import Bools, Floats, finite, whole
from essay_core.combine import with_mean_and_median
from essay_core.matched_filter import deal, matched_filters
from essay_core.pile_experiment import DEFEAT, TARGET, train
from essay_core.spike_model import Piles

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


class Scores(NamedTuple):
    """A column for each draw. The k + 2 rows are the piles, their mean and their median."""

    training: Floats
    """The MSE over all n training points, of shape (k + 2, draws)."""
    fresh: Floats
    """The MSE on fresh points, of shape (k + 2, scored), for the first `scored` draws."""
    defeated: Bools
    """Whether the median errs by more than 1 at some training point, of shape (draws,)."""


def fourier_scores(
    rng: np.random.Generator, piles: int, m: int, d: int, gamma: float, draws: int, scored: int = 0
) -> Scores:
    """Run the pile experiment `draws` times. Fresh errors are costly: only `scored` get them."""
    pile = deal(piles, m)  # Independent inputs are already in random order.
    inputs = rng.random((whole("draws", draws), len(pile)))
    filters = matched_filters(np.full(len(pile), TARGET), pile, gamma)
    errors = fourier_model.predict(filters, inputs, inputs, d, gamma) - TARGET
    fresh = np.empty((len(filters) + 2, whole("scored", scored, 0, draws)))
    for column, row in zip(fresh.T, inputs, strict=False):
        column[:] = train(row, pile, d, gamma).sweep().fresh_mse
    return _scores(errors, fresh)


def gaussian_scores(rng: np.random.Generator, m: int, d: int, gamma: float, draws: int) -> Scores:
    """Score three piles of m from the single-spike model, `draws` times."""
    return spike_scores(*spike_model.sample_pile_errors(rng, m, d, gamma, draws))


def spike_scores(errors: ArrayLike, covariance: ArrayLike) -> Scores:
    """Score three matched filters, the rows of A, in the single-spike model.

    Shapes: their training errors AG (draws, 3, n), the covariance AGAᵀ (draws, 3, 3) of their
    test errors. A pile's test MSE is on its diagonal, and the mean's is the average of its entries.
    """
    errors, fresh = finite("errors", errors, 3), _spike_fresh(covariance)
    if errors.shape[:2] != (draws := fresh.shape[1], 3):
        raise ValueError(f"errors must have shape ({draws}, 3, n), got {errors.shape}")
    return _scores(errors, fresh)


def scores_by_size(rng: np.random.Generator, samples: list[Piles], d: int) -> list[Scores]:
    """Score samples of different pile sizes with d features, sharing what work they can."""
    if not samples:
        raise ValueError("samples must not be empty")
    *cuts, draws = np.cumsum([len(sample.norms) for sample in samples])
    factors = np.split(spike_model.gram_factor(rng, 3, d, draws), cuts)
    errors, covariances = zip(*map(Piles.errors, samples, factors), strict=True)
    return list(map(_scores, errors, np.hsplit(_spike_fresh(np.concatenate(covariances)), cuts)))


def join(batches: list[Scores]) -> Scores:
    """Return the scores of all the batches' draws together."""
    if not batches:
        raise ValueError("batches must not be empty")
    training, fresh, defeated = zip(*batches, strict=True)
    return Scores(np.hstack(training), np.hstack(fresh), np.hstack(defeated))


def _spike_fresh(covariance: ArrayLike) -> Floats:
    c = finite("covariance", covariance, 3)
    middle = spike_model.median_test_mse(c)
    return np.vstack([c.diagonal(0, 1, 2).T, c.mean(axis=(1, 2)), middle])


def _scores(errors: Floats, fresh: Floats) -> Scores:
    squares = with_mean_and_median(errors.swapaxes(0, 1)) ** 2
    training = squares.sum(axis=-1) / squares.shape[-1]
    return Scores(training, fresh, squares[-1].max(axis=-1) > DEFEAT**2)
