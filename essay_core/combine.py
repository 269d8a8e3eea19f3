"""Ways of combining votes. The voters lie along `axis`, which the result loses."""

from __future__ import annotations

from functools import reduce
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from essay_core.checks import Floats, finite

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def mean(votes: ArrayLike, axis: int = 0) -> Floats:
    """Return Σ vₚ / k. Shapes: votes (k, …), result (…)."""
    return _mean(_voters_first(votes, axis))


def median(votes: ArrayLike, axis: int = 0) -> Floats:
    """Return the middle vote, or the mean of the middle two. Shapes: votes (k, …), result (…).

    Of three votes a, b, c, it lies between any two: |M − y| ≤ max(|b − y|, |c − y|) for every y.
    """
    return _median(_voters_first(votes, axis))


def with_mean_and_median(votes: ArrayLike) -> Floats:
    """Return the votes, then their mean, then their median. Shapes: (k, …) to (k + 2, …)."""
    ballots = _voters_first(votes, 0)
    return np.concatenate([ballots, _mean(ballots)[None], _median(ballots)[None]])


def _mean(ballots: Floats) -> Floats:
    return np.asarray(ballots.sum(axis=0) / len(ballots))


def _median(ballots: Floats) -> Floats:
    k = len(ballots)
    if k > 9:
        rows = list(np.sort(ballots, axis=0)[(k - 1) // 2 : k // 2 + 1])
    else:  # Whole rows at a time, since np.sort makes a call for each column.
        rows = list(ballots)
        while len(rows) > k // 2 + 1:
            rows = _without_greatest(rows)
    upper = reduce(np.maximum, rows)
    return np.array(upper if k % 2 else (reduce(np.maximum, _without_greatest(rows)) + upper) / 2)


def _without_greatest(rows: list[Floats]) -> list[Floats]:
    """Make one pass of a bubble sort in every column, and drop what rises to the top."""
    return list(map(np.minimum, accumulate(rows[:-1], np.maximum), rows[1:]))


def _voters_first(votes: ArrayLike, axis: int) -> Floats:
    ballots = finite("votes", votes)
    if not -ballots.ndim <= axis < ballots.ndim:
        raise ValueError(f"votes must have an axis {axis} of voters, got shape {ballots.shape}")
    return ballots if axis == 0 else np.moveaxis(ballots, axis, 0)
