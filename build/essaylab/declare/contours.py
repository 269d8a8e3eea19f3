"""Contour lines for figures, since Bokeh's own need a library that the browser lacks."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def contours(x: ArrayLike, y: ArrayLike, z: ArrayLike, levels: ArrayLike) -> dict[str, Any]:
    """Columns `x0`, `y0`, `x1`, `y1` and `level` of the segments along which `z` meets each level.

    `z` has shape (len(y), len(x)), or all three have one shape, as from np.meshgrid. This is
    marching squares, with linear interpolation along the edges. Cells with a corner that isn't
    finite are left out.
    """
    xs, ys, zs, heights = (np.asarray(each, dtype=float) for each in (x, y, z, levels))
    if xs.ndim == ys.ndim == 1:
        xs, ys = np.meshgrid(xs, ys, copy=False)
    if zs.ndim != 2 or not xs.shape == ys.shape == zs.shape:
        raise ValueError(f"z must have shape (len(y), len(x)) = {xs.shape}, got {zs.shape}")
    heights = np.sort(heights.ravel())
    up, right = np.array([0, 0, 1, 1]), np.array([0, 1, 1, 0])  # a cell's corners, in a ring
    band = np.searchsorted(heights, zs)
    across, along = band[:, :-1] != band[:, 1:], band[:-1, :-1] != band[1:, :-1]
    j, i = np.nonzero(across[:-1] | across[1:] | along)  # the cells that some level passes through
    corners = zs[j + up[:, None], i + right[:, None]]

    # One row for each cell and each level that passes through it.
    first, last = (np.searchsorted(heights, end) for end in (corners.min(0), corners.max(0)))
    counts = np.where(np.isfinite(corners).all(0), last - first, 0)
    cell = np.repeat(np.arange(counts.size), counts)
    level = heights[np.arange(cell.size) + np.repeat(last - counts.cumsum(), counts)]

    # A ring is crossed an even number of times, so consecutive crossings pair into segments. A
    # saddle has two pairings: walking from a corner on its centre's side keeps that side joined.
    ring = corners[:, cell]
    above = (level < ring).T
    turned = above[:, 0] != (level < ring.mean(0))
    above[turned] = np.roll(above[turned], -1, axis=1)
    row, edge = np.nonzero(above != np.roll(above, -1, axis=1))
    cell, level, start = cell[row], level[row], (edge + turned[row]) % 4
    end = (start + 1) % 4
    share = (level - corners[start, cell]) / (corners[end, cell] - corners[start, cell])
    a, b = ((j[cell] + up[corner], i[cell] + right[corner]) for corner in (start, end))
    px, py = ((1 - share) * grid[a] + share * grid[b] for grid in (xs, ys))
    return {"x0": px[::2], "y0": py[::2], "x1": px[1::2], "y1": py[1::2], "level": level[::2]}
