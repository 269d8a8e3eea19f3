"""The median of smooth periodic curves, from samples at t = j/N, with its corners resolved.

The median turns a corner wherever it passes from one curve to another. Samples miss the corners,
which cuts off peaks and spoils the trapezoid rule. Locating them costs less than sampling finer.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from essay_core.checks import Floats, Ints, between, finite
from essay_core.combine import median

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

STEP = 1e-6
"""How far to either side of a corner, in cells, its slopes are measured."""


class MedianCurve(NamedTuple):
    """The median at N nodes, and at the c crossings of two curves, where it may turn a corner."""

    samples: Floats
    """M(j/N), of shape (N,)."""
    cell: Ints
    """The node j before each corner, in increasing order, of shape (c,)."""
    fraction: Floats
    """θ in [0, 1]: the corner is at (j + θ)/N."""
    height: Floats
    """M at the corner."""
    slopes: Floats
    """M's slope per cell just before and just after the corner, of shape (2, c)."""

    def outline(self) -> tuple[Floats, Floats]:
        """Return t and M(t) at the nodes and corners together, sorted, each of shape (N + c,)."""
        nodes, corners = len(self.samples), self.cell + np.arange(1, len(self.cell) + 1)
        t, heights = np.empty((2, nodes + len(corners)))
        sampled = np.ones(len(t), dtype=bool)
        sampled[corners] = False
        t[sampled], t[corners] = np.arange(float(nodes)), self.cell + self.fraction
        heights[sampled], heights[corners] = self.samples, self.height
        return t / nodes, heights

    def mse(self, target: float) -> float:
        """Return ∫ (M(t) − target)² dt over one period.

        This is the trapezoid rule with Euler–Maclaurin terms for the corners. Jumps J₁ and J₂ in
        the integrand's first two derivatives add J₁B₂(θ)/2 − J₂B₃(θ)/6, for Bernoulli's B₂ and B₃.
        """
        errors = self.samples - between("target", target)
        theta, (before, after) = self.fraction, self.slopes
        first, second = 2 * (self.height - target) * (after - before), 2 * (after**2 - before**2)
        bulge = theta * (theta - 1)
        corners = first @ (bulge + 1 / 6) / 2 - second @ (bulge * (theta - 0.5)) / 6
        return max(float(errors @ errors + corners) / len(errors), 0.0)


def median_curve(curves: ArrayLike) -> MedianCurve:
    """Return the median of k periodic curves, given as samples of shape (k, N)."""
    curves = finite("curves", curves, 2)
    closed = np.concatenate([curves, curves[:, :1]], axis=1)
    cell, fraction = _crossings(closed)
    if not len(cell):
        return MedianCurve(median(curves), cell, fraction, fraction, np.empty((2, 0)))
    left, right = (np.ascontiguousarray(closed[:, node]) for node in (cell, cell + 1))
    rise = right - left
    there, nudge = left + fraction * rise, STEP * rise
    before, height, after = map(median, (there - nudge, there, there + nudge))
    slopes = np.array([height - before, after - height]) / STEP
    return MedianCurve(median(curves), cell, fraction, height, slopes)


def _crossings(curves: Floats) -> tuple[Ints, Floats]:
    """Return the cell and fraction of each crossing, in order. Shape: curves (k, N + 1)."""
    cells, fractions = [np.empty(0, dtype=np.intp)], [np.empty(0)]
    for i, one in enumerate(curves):
        for other in curves[:i]:
            gaps = one - other
            above = gaps > 0
            cell = np.flatnonzero(above[:-1] != above[1:])
            gap, next_gap = gaps[cell], gaps[1:][cell]
            cells.append(cell)
            fractions.append(gap / (gap - next_gap))
    cell, fraction = np.concatenate(cells), np.concatenate(fractions)
    # Doubling keeps a crossing at the end of one cell before one at the start of the next.
    order = np.argsort(2 * cell + fraction, kind="stable")
    return cell[order], fraction[order]
