"""Reducing dense curves to what a screen can show: their extremes in each pixel column."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from essaylab.session.results import Columns
from essaylab.session.wire import numeric

BINS = 720  # about as many as a figure has CSS pixels, unless its plan gives a greater `width`


def thin(columns: Columns, plan: Mapping[str, Any]) -> Columns:
    """Two rows for each bin of `plan["x"]`, holding each `plan["y"]` column's least and greatest.

    `plan["span"]` is the width of the visible x range, or None if it follows the data. Curves that
    are short or unsorted are returned whole. A bin is a gap only if it has no finite value or,
    with `plan["log"]`, no positive one.
    """
    arrays = [columns.get(name) for name in (plan["x"], *plan["y"])]
    usable = [a for a in arrays if isinstance(a, np.ndarray) and a.dtype.kind in "fiubMm"]
    if len(usable) < len(arrays) or len(usable[0]) <= 4 * BINS:
        return columns
    x, *curves = map(numeric, usable)
    extent = x[-1] - x[0]
    if not (0 < extent < np.inf and (x[1:] >= x[:-1]).all()):
        return columns
    bins = int(max(BINS, plan.get("width", 0)) * max(extent / (plan["span"] or extent), 1))
    if 4 * bins >= len(x):
        return columns
    edges = np.searchsorted(x, np.linspace(x[0], x[-1], bins, endpoint=False))
    # The end points get bins of their own, so that the curve starts and ends where it did.
    edges = np.sort(np.concatenate([edges, [1, len(x) - 1]]))
    first = edges[np.concatenate([[True], edges[1:] > edges[:-1]])]
    last = np.append(first[1:], len(x)) - 1
    thinned: Columns = {plan["x"]: np.stack([x[first], x[last]], axis=1).ravel()}
    for name, curve in zip(plan["y"], curves, strict=True):
        y = np.where(curve > 0, curve, np.nan) if plan["log"] else curve
        low, high = np.minimum.reduceat(y, first), np.maximum.reduceat(y, first)
        if not (whole := np.isfinite(low) & np.isfinite(high)).all():
            finite = np.where(np.isfinite(y), y, np.nan)
            low = np.where(whole, low, np.fmin.reduceat(finite, first))
            high = np.where(whole, high, np.fmax.reduceat(finite, first))
        rising = y[first] <= y[last]
        pairs = [np.where(rising, low, high), np.where(rising, high, low)]
        thinned[name] = np.stack(pairs, axis=1).ravel()
    return thinned
