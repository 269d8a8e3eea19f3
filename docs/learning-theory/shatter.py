"""Which labellings of movable points an interval or a half-plane fits."""

from typing import Annotated, Any

import numpy as np

from essay_core.checks import Bools, Floats
from essay_core.shattering import TOUCHING, all_labellings, fit_half_planes, fit_intervals
from essaylab import (
    BLUE,
    FAINT,
    INK,
    PAPER,
    RED,
    Figure,
    Menu,
    PointList,
    Points,
    Results,
    View,
    lab,
)

FAMILIES = {"half-plane": "Half-planes", "interval": "Intervals"}
SQUARE = ((0.2, 0.3, 1), (0.75, 0.2, -1), (0.85, 0.7, 1), (0.35, 0.8, -1))
TRIANGLE = ((0.2, 0.3, 1), (0.8, 0.25, -1), (0.5, 0.8, 1))
IN_LINE = ((0.2, 0.3, 1), (0.5, 0.5, -1), (0.8, 0.7, 1))
DEFAULT = ((0.2, 0.3, 1), (0.75, 0.2, -1), (0.85, 0.7, -1), (0.35, 0.8, 1))
FAR = 4


@lab
def shatter(
    family: Annotated[str, Menu(FAMILIES, label="Family")] = "half-plane",
    points: Annotated[PointList, Points(labels=(-1, 1), count=(1, 6), label="Points")] = DEFAULT,
) -> Results:
    xy, labels = np.array(points)[:, :2], np.array(points)[:, 2]
    labellings = all_labellings(len(xy))
    current = int((labellings == labels).all(axis=1).argmax())
    fits, region = (intervals if family == "interval" else half_planes)(xy, labellings, current)
    seen = xy[:, :1] if family == "interval" else xy
    together = np.linalg.norm(seen[:, None] - seen, axis=2) <= TOUCHING
    if fits[current]:
        verdict = "This labelling fits"
    elif (together & (labels[:, None] != labels)).any():
        verdict = "Opposite labels share one position"
    else:
        verdict = f"No {family} fits this labelling"
    return {
        "dots": {"x": xy[:, 0], "y": xy[:, 1], "fill": np.where(labels > 0, BLUE, PAPER)},
        "region": {"x": region[:, 0], "y": region[:, 1]},
        **gallery(xy, labellings, fits, current),
        "verdict": verdict,
        "fitted": fits.sum(),
        "total": len(fits),
        "outcome": "shattered" if fits.all() else "not shattered",
    }


def intervals(xy: Floats, labellings: Floats, current: int) -> tuple[Bools, Floats]:
    """Which labellings fit, and the corners of the strip that fits the current one, if any."""
    x = xy[:, 0]
    fits, ends = fit_intervals(x, labellings)
    left, right = ends[current]
    if not fits[current] or left > right:
        return fits, np.empty((0, 2))
    left = (left + x[x < left].max(initial=left - 0.2)) / 2
    right = (right + x[x > right].min(initial=right + 0.2)) / 2
    return fits, np.array([[left, -FAR], [right, -FAR], [right, FAR], [left, FAR]])


def half_planes(xy: Floats, labellings: Floats, current: int) -> tuple[Bools, Floats]:
    """Which labellings fit, and the corners of the side that fits the current one, if any."""
    fits, normals, offsets = fit_half_planes(xy, labellings)
    if not fits[current]:
        return fits, np.empty((0, 2))
    (a, b), edge = normals[current], np.clip(offsets[current], -FAR / 2, FAR / 2)
    return fits, np.array([[edge, -FAR], [FAR, -FAR], [FAR, FAR], [edge, FAR]]) @ [[a, b], [-b, a]]


def gallery(xy: Floats, labellings: Floats, fits: Bools, current: int) -> Results:
    """A thumbnail of every labelling, in a grid that fills the unit square."""
    columns = 2 ** ((len(xy) + 1) // 2)
    row, column = np.divmod(np.arange(len(fits)), columns)
    side, rows = 1 / columns, len(fits) // columns
    x, y = (column + 0.5) * side, 0.5 + (rows / 2 - row - 0.5) * side
    return {
        "tiles": {"x": x, "y": y, "side": 0.92 * side},
        "misses": {"x": x[~fits], "y": y[~fits], "side": 0.92 * side},
        "current": {"x": [x[current]], "y": [y[current]], "side": 0.92 * side},
        "thumbnails": {
            "x": (x[:, None] + 0.72 * side * (xy[:, 0] - 0.5)).ravel(),
            "y": (y[:, None] + 0.72 * side * (xy[:, 1] - 0.5)).ravel(),
            "fill": np.where(labellings > 0, BLUE, PAPER).ravel(),
            "size": 3 + 18 * side,
        },
    }


shatter.preset("triangle", "Triangle", family="half-plane", points=TRIANGLE)
shatter.preset("line", "Three in line", family="half-plane", points=IN_LINE)
shatter.preset("crossed", "Crossed four", family="half-plane", points=SQUARE)
shatter.preset("outer", "Outer two", family="interval", points=IN_LINE)

BOARD: dict[str, Any] = {"axes": False, "aspect": 1, "height": 320}


@shatter.figure(
    "Labelled points, and a thumbnail of each way to label them. {verdict}. The family fits "
    "{fitted} of the {total} labellings, so the set is {outcome}.",
    title="{verdict}",
    x_range=(-0.05, 1.05),
    y_range=(-0.05, 1.05),
    **BOARD,
)
def board(fig: Figure, view: View) -> None:
    fig.quad(left=-0.05, right=1.05, bottom=-0.05, top=1.05, fill_alpha=0, line_color=FAINT)
    fig.patch("x", "y", source=view["region"], color=BLUE, fill_alpha=0.15)
    fig.scatter("x", "y", source=view["dots"], fill_color="fill", line_color=INK, size=14)
    view.points(fig, "points")

    grid = view.panel(
        title="{fitted} of {total} fit: {outcome}",
        x_range=(0, 1),
        y_range=(0, 1),
        **BOARD,
    )
    tile = "x", "y", "side", "side"
    grid.rect(*tile, source=view["tiles"], fill_alpha=0, line_color=FAINT)
    grid.rect(*tile, source=view["misses"], color=RED, fill_alpha=0.15, line_dash="dashed")
    grid.rect(*tile, source=view["current"], fill_alpha=0, line_color=INK, line_width=2)
    grid.scatter(
        "x", "y", size="size", source=view["thumbnails"], fill_color="fill", line_color=INK
    )
