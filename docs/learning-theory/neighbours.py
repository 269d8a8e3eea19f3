"""Three ways to label the plane from the same few points."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from annotate import counted

from essay_core.checks import Floats
from essay_core.neighbours import nearest_average, squared_distances, vote_margin, weighted_average
from essaylab import (
    BLUE,
    FAINT,
    INK,
    PAPER,
    Figure,
    PointList,
    Points,
    Results,
    Slider,
    View,
    contours,
    lab,
)

SIDE = 80
PIXELS = (np.arange(SIDE) + 0.5) / SIDE
PLANE = np.stack(np.meshgrid(PIXELS, PIXELS), axis=-1).reshape(-1, 2)
SITES = (
    *((x, y, -1) for x, y in [(0.1, 0.5), (0.14, 0.16), (0.36, 0.1), (0.2, 0.78), (0.38, 0.56)]),
    *((x, y, 1) for x, y in [(0.56, 0.86), (0.7, 0.6), (0.88, 0.8), (0.9, 0.44), (0.76, 0.3)]),
    (0.58, 0.14, -1),
    (0.22, 0.33, 1),
)


@lru_cache(maxsize=1)
def distances(sites: PointList) -> Floats:
    """Return squared distances to the sites, from every pixel and then from each site."""
    places = np.array(sites)[:, :2]
    # Sums over a dozen sites are far quicker when each site's distances are contiguous.
    return squared_distances(places, np.vstack([PLANE, places])).T


@lab
def neighbours(
    sites: Annotated[PointList, Points(labels=(-1, 1), count=(1, 24), label="Points")] = SITES,
    k: Annotated[int, Slider(1, 11, step=2, label="Neighbours k")] = 3,
    width: Annotated[float, Slider(0.02, 1, log=True, label="Kernel width h")] = 0.15,
) -> Results:
    x, y, labels = np.array(sites, dtype=float).T
    squared, voters = distances(sites), min(k, len(sites))
    averages = {
        "nearest": nearest_average(squared, labels),
        "vote": nearest_average(squared, labels, voters),
        "weighted": weighted_average(squared, labels, width),
    }
    # A vote jumps at its border, which would be drawn as a staircase; its margin is continuous.
    # An even number of voters is all the points there are, and then there is no border.
    scores = {
        "nearest": vote_margin(squared, labels, 1),
        "vote": vote_margin(squared, labels, voters) if voters % 2 else averages["vote"],
        "weighted": averages["weighted"],
    }
    results: dict[str, object] = {}
    for rule, average in averages.items():
        plane, score = (each[: SIDE**2].reshape(SIDE, SIDE) for each in (average, scores[rule]))
        results[f"{rule}_plane"] = {"image": [np.round(100 * plane).astype(np.int8)]}
        results[f"{rule}_border"] = contours(PIXELS, PIXELS, score, [1e-9])
        results[f"{rule}_misses"] = int(np.sum(average[SIDE**2 :] * labels < 1e-9))
    notes = []
    if np.any((squared[SIDE**2 :] == 0) & (labels != labels[:, None])):
        notes.append("Two points now share a place and disagree, so no rule can fit both.")
    if voters < k:
        notes.append(f"There are fewer than {k} points, so all of them vote.")
    return {
        **results,
        "dots": {"x": x, "y": y, "fill": np.where(labels > 0, BLUE, PAPER)},
        "count": counted(len(sites), "point"),
        "voters": voters,
        "note": " ".join(notes),
    }


neighbours.preset("stray", "One stray point", sites=SITES, k=3, width=0.15)
neighbours.preset("narrow", "Narrowest", k=1, width=0.02)
neighbours.preset("clash", "Two labels at one place", sites=(*SITES, (0.7, 0.6, -1)))

SQUARE: dict[str, Any] = {
    "axes": False,
    "aspect": 1,
    "height": 280,
    "x_range": (0, 1),
    "y_range": (0, 1),
}


@neighbours.figure(
    "The plane labelled from {count} by three rules. In training, the nearest "
    "neighbour misses {nearest_misses}, a vote of {voters} misses {vote_misses} and kernel "
    "weights miss {weighted_misses}. {note}",
    title="Nearest: misses {nearest_misses}",
    **SQUARE,
)
def rules(fig: Figure, view: View) -> None:
    from bokeh.models import LinearColorMapper

    panels = {
        "nearest": fig,
        "vote": view.panel(title="{voters} nearest: misses {vote_misses}", **SQUARE),
        "weighted": view.panel(title="Kernel weights: misses {weighted_misses}", **SQUARE),
    }
    shades = LinearColorMapper(palette=view.ramp(PAPER, BLUE), low=-100, high=100)
    for rule, panel in panels.items():
        source = view[f"{rule}_plane"]
        panel.image("image", 0, 0, 1, 1, source=source, color_mapper=shades, global_alpha=0.3)
        panel.segment(
            "x0", "y0", "x1", "y1", source=view[f"{rule}_border"], color=INK, line_width=1.5
        )
        panel.quad(0, 1, 1, 0, fill_alpha=0, line_color=FAINT, line_width=2)
        panel.scatter("x", "y", source=view["dots"], fill_color="fill", line_color=INK, size=11)
        view.points(panel, "sites")
