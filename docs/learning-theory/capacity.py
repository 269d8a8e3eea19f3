"""How well lines fit random signs, and four bounds on one linear classifier."""

from typing import Annotated

import numpy as np
from annotate import write
from seeds import Seed

from essay_core import capacity as bounds
from essay_core.leaks import Gaussian
from essay_core.shattering import origin_normals
from essaylab import BLUE, GREEN, GREY, INK, PAPER, Figure, Results, Slider, View, lab

DELTA = 0.05
NAMES = ["VC", "Rademacher", "margin", "PAC-Bayes"]
# The posterior N(μw, I) errs on a point of margin ρ with probability at most Φ(−μρ).
CLEARANCES = np.linspace(0, 5, 101)
SLIPS = np.array([Gaussian(0, 1).cdf(-clearance) for clearance in CLEARANCES])
SHOWN = 300
RIM = np.linspace(0, 2 * np.pi, 121)


@lab
def capacity(
    few: Annotated[int, Slider(2, 200, log=True, label="Points n")] = 20,
    n: Annotated[int, Slider(10, 100_000, log=True, label="Samples n")] = 1000,
    margin: Annotated[float, Slider(0.02, 0.9, 0.01, label="Margin ρ")] = 0.25,
    dimension: Annotated[int, Slider(2, 10_000, log=True, label="Dimension d")] = 50,
    seed: Seed = 0,
) -> Results:
    return {**random_signs(few, seed), **guarantees(n, margin, dimension), **separated(n, margin)}


def random_signs(n: int, seed: int) -> Results:
    """The best line through the origin for one draw of signs on a sunflower of n points."""
    k = np.arange(n)
    angle, radius = k * np.pi * (3 - np.sqrt(5)), 0.97 * np.sqrt((k + 1) / n)
    points = (radius * [np.cos(angle), np.sin(angle)]).T
    signs = np.where(np.random.default_rng(seed).random(n) < 0.5, -1, 1)
    normals = origin_normals(points)
    correlations = np.sign(normals @ points.T) @ signs / n
    a, b = normals[correlations.argmax()]
    arc = np.arctan2(b, a) + (RIM - np.pi) / 2
    values, chances = bounds.planar_correlations(n)
    complexity = bounds.planar_rademacher(n)
    return {
        "signs": {"x": points[:, 0], "y": points[:, 1], "fill": np.where(signs > 0, BLUE, PAPER)},
        "side": {"x": 1.05 * np.cos(arc), "y": 1.05 * np.sin(arc)},
        "spread": {"value": values, "height": chances / chances.max(), "width": min(1.6 / n, 0.08)},
        "marks": {"mean": [complexity], "drawn": [correlations.max()]},
        "correlation": correlations.max(),
        "complexity": complexity,
    }


def guarantees(n: int, margin: float, dimension: int) -> Results:
    """Bounds on the population error of a unit w that clears every sample by the margin."""
    kl = bounds.gaussian_kl(CLEARANCES[:, None] / margin)
    values = np.array(
        [
            bounds.vc_bound(dimension, n, DELTA),
            bounds.rademacher_bound(bounds.planar_rademacher(n), n, DELTA),
            bounds.margin_bound(1, margin, n, DELTA),
            (SLIPS + bounds.pac_bayes_bound(kl, n, DELTA)).min(),
        ]
    )
    return {
        "bounds": {
            "name": NAMES,
            "value": values,
            "length": np.minimum(values, 1),
            "color": np.where(values < 1, GREEN, GREY),
            "text": [f"{v:.3f}" if v < 1 else f"{v:.2f}: says nothing" for v in values],
        },
        "tightest": NAMES[int(values.argmin())],
        "least": values.min(),
        "vc": values[0],
    }


def separated(n: int, margin: float) -> Results:
    """Some points of the unit disc, none within the margin of the vertical axis."""
    side, across, up = np.random.default_rng(0).uniform(-1, 1, (min(n, SHOWN), 3)).T
    x = np.sign(side) * (margin + (1 - margin) * across**2)
    return {
        "data": {"x": x, "y": up * np.sqrt(1 - x**2), "fill": np.where(x > 0, BLUE, PAPER)},
        "street": {"left": [-margin], "right": [margin]},
    }


capacity.reseed("another", "Other signs")

DISC = {"axes": False, "aspect": 1, "height": 280, "x_range": (-1.1, 1.1), "y_range": (-1.1, 1.1)}


@capacity.figure(
    "{few} points with random signs. The best line through the centre has correlation "
    "{correlation:.2f} with them, and the average over all signs is {complexity:.3f}.",
    title="Best correlation: {correlation:.2f}",
    **DISC,
)
def noise(fig: Figure, view: View) -> None:
    fig.line(1.05 * np.cos(RIM), 1.05 * np.sin(RIM), color=GREY, line_width=1)
    fig.patch("x", "y", source=view["side"], color=BLUE, fill_alpha=0.15)
    fig.scatter("x", "y", source=view["signs"], fill_color="fill", line_color=INK, size=9)

    spread = view.panel(
        title="On average, Rₙ = {complexity:.3f}",
        height=280,
        x_range=(0, 1.05),
        y_range=(0, 1.1),
        x_axis_label="Best correlation",
    )
    spread.yaxis.visible = spread.grid.visible = False
    spread.vbar(
        "value", "width", "height", source=view["spread"], color=GREY, alpha=0.4, line_width=0
    )
    spread.vspan(x="mean", source=view["marks"], color=GREEN, line_width=2.5)
    spread.scatter(
        "drawn",
        0.04,
        source=view["marks"],
        color=BLUE,
        marker="inverted_triangle",
        size=13,
    )


@capacity.figure(
    "Two classes a margin of {margin:.2f} from a line, and four bounds on its error after {n:,} "
    "samples in {dimension:,} dimensions. The tightest is {tightest}, at {least:.3f}.",
    title="The plane that holds the data",
    **DISC,
)
def four(fig: Figure, view: View) -> None:
    fig.line(np.cos(RIM), np.sin(RIM), color=GREY, line_width=1)
    fig.quad(
        left="left",
        right="right",
        bottom=-1.05,
        top=1.05,
        source=view["street"],
        color=GREY,
        alpha=0.15,
        line_width=0,
    )
    fig.line([0, 0], [-1.05, 1.05], color=INK, line_width=2)
    fig.scatter(
        "x", "y", source=view["data"], fill_color="fill", line_color=INK, size=5, line_width=0.6
    )

    bars = view.panel(
        title="Bounds, at 95% confidence",
        height=280,
        x_range=(0, 1),
        y_range=NAMES[::-1],
        x_axis_label="Population error",
    )
    bars.ygrid.visible = False
    bars.hbar(y="name", right="length", height=0.3, source=view["bounds"], color="color")
    write(bars, 0, "name", "text", source=view["bounds"], x_offset=4, y_offset=-17)
