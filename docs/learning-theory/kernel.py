"""Ridge regression computed twice: from explicit features, and from a kernel alone."""

from typing import Annotated, Any

import numpy as np
from annotate import POWERS, counted, decimal, rough

from essay_core.checks import Floats
from essay_core.kernels import (
    gram_eigenvalues,
    kernel_features,
    kernel_ridge,
    ridge_weights,
    similarity,
)
from essaylab import (
    BLUE,
    FAINT,
    GREY,
    PAPER,
    PURPLE,
    RED,
    Figure,
    Menu,
    PointList,
    Points,
    Results,
    Slider,
    View,
    lab,
)

X = np.linspace(-1, 1, 401)
KINDS = {"gaussian": "Gaussian kernel", "cubic": "Cubic kernel", "box": "Box (not a kernel)"}
SITES = (
    (-0.9, -0.5),
    (-0.72, 0.2),
    (-0.5, 0.75),
    (-0.3, 0.45),
    (-0.1, -0.3),
    (0.12, -0.65),
    (0.3, -0.3),
    (0.5, 0.5),
    (0.7, 0.4),
    (0.9, 0.85),
)
FRAME = 1.6
LEAST_RIDGE, MOST_RIDGE = 1e-4, 10
FLOOR = 1e-6


def diagnose(x: Floats, eigenvalues: Floats, kind: str) -> str:
    """Say what the Gram matrix's least eigenvalues mean."""
    if eigenvalues[-1] < 0:
        return "A negative eigenvalue proves that no embedding has these inner products."
    if kind == "box":
        return "No eigenvalue is negative on these points, but a kernel must pass on every set."
    if len(set(x)) < len(x):
        return "Two points share an input, so K has equal rows and a zero eigenvalue."
    if eigenvalues[-1] == 0:
        cause = "there are only four features" if kind == "cubic" else "some are lost in rounding"
        return f"No eigenvalue is negative, but not all are positive: {cause}."
    return "Every eigenvalue is positive."


@lab
def kernel(
    sites: Annotated[
        PointList, Points(x=(-1, 1), y=(-1.2, 1.2), count=(1, 20), label="Points")
    ] = SITES,
    kind: Annotated[str, Menu(KINDS, label="Similarity")] = "gaussian",
    width: Annotated[float, Slider(0.15, 1, step=0.01, label="Width h")] = 0.25,
    ridge: Annotated[float, Slider(LEAST_RIDGE, MOST_RIDGE, log=True, label="Ridge λ")] = 0.01,
    features: Annotated[int, Slider(1, 128, log=True, play=True, label="Explicit features")] = 12,
) -> Results:
    x, y = np.array(sorted(sites), dtype=float).T
    gram = similarity(x, x, kind, width)
    coefficients, singular = kernel_ridge(gram, y, ridge)
    dual = similarity(X, x, kind, width) @ coefficients
    if kind == "box":
        explicit, verdict = X[:0], "The box has no features"
    else:
        weights = ridge_weights(kernel_features(x, kind, width, features), y, ridge)
        explicit = kernel_features(X, kind, width, features) @ weights
        gap = np.abs(explicit - dual).max()
        apart = f"{decimal(gap, 2)} apart" if gap > FLOOR else "the same"
        verdict = f"{counted(len(weights), 'feature')}: fits are {apart}"
    reach = np.abs(dual).max()
    if singular:
        outcome = "Singular: a pseudo-inverse’s fit"
    elif reach > FRAME:
        outcome = f"The fit swings out to {rough(reach)}"
    else:
        outcome = "The fit stays in the frame"
    eigenvalues = gram_eigenvalues(gram)
    rank, size = np.arange(1, len(x) + 1), np.maximum(np.abs(eigenvalues), FLOOR)
    negative = eigenvalues < 0
    return {
        "sample": {"x": x, "y": y},
        "dual": {"x": X, "y": dual},
        "explicit": {"x": X[: len(explicit)], "y": explicit},
        "verdict": verdict,
        "outcome": outcome,
        "gram": {"image": [gram[::-1] / np.abs(gram).max()]},
        "positive": {"rank": rank[~negative], "size": size[~negative]},
        "negative": {"rank": rank[negative], "size": size[negative]},
        "rule": {"ridge": [ridge]},
        "top": 1e7 if kind == "cubic" else 100,
        "last_rank": len(x) + 0.6,
        "least": eigenvalues[-1],
        "diagnosis": diagnose(x, eigenvalues, kind),
    }


# Each button sets the width and the ridge too, since the text beside it relies on them.
USUAL = {"width": 0.25, "ridge": 0.01}
kernel.preset("short", "A dozen features", kind="gaussian", features=12, **USUAL)
kernel.preset("enough", "All the features", kind="gaussian", features=128, **USUAL)
kernel.preset("cubic", "Cubic kernel", kind="cubic", features=4, **USUAL)
kernel.preset("box", "The box", kind="box", **USUAL)
kernel.preset("repeat", "Repeat an input", kind="gaussian", sites=(*SITES, (0.5, -0.5)), **USUAL)
# The least eigenvalue is −0.919 here. An exact match would give the pseudo-inverse's tame fit.
kernel.preset("cancel", "Cancel an eigenvalue", kind="box", sites=SITES, width=0.25, ridge=0.92)

CURVE: dict[str, Any] = {"x_range": (-1.04, 1.04), "y_range": (-FRAME, FRAME)}


def draw_fit(fig: Figure, view: View, **key: str) -> None:
    fig.line("x", "y", source=view["dual"], color=BLUE, line_width=5, line_alpha=0.45, **key)
    fig.scatter("x", "y", source=view["sample"], color=BLUE, line_color=PAPER, size=9)
    fig.yaxis.ticker = [-1, 0, 1]
    view.points(fig, "sites")


@kernel.figure(
    "Ridge regression on movable points, by a {kind} similarity and by explicit features. "
    "{verdict}.",
    title="{verdict}",
    height=300,
    x_axis_label="x",
    **CURVE,
)
def fits(fig: Figure, view: View) -> None:
    draw_fit(fig, view, legend_label="from the kernel")
    dashed = {"color": PURPLE, "line_width": 2, "line_dash": "dashed"}
    fig.line("x", "y", source=view["explicit"], legend_label="from features", **dashed)


@kernel.figure(
    "The Gram matrix of a {kind} similarity, and its eigenvalues, of which the least is "
    "{least:.2g}. {diagnosis} {outcome}.",
    title="The Gram matrix K",
    axes=False,
    aspect=1,
    height=280,
    x_range=(0, 1),
    y_range=(0, 1),
)
def spectrum(fig: Figure, view: View) -> None:
    from bokeh.models import LinearColorMapper

    shades = LinearColorMapper(palette=view.ramp(RED, PAPER, BLUE, steps=65), low=-1, high=1)
    fig.image("image", 0, 0, 1, 1, source=view["gram"], color_mapper=shades)
    fig.quad(0, 1, 1, 0, fill_alpha=0, line_color=FAINT, line_width=2)
    sizes = view.panel(
        title="Least eigenvalue: {least:.3g}",
        height=280,
        y_axis_type="log",
        x_range=(0.4, 10.6),
        y_range=(FLOOR / 2, 100),
        x_axis_label="eigenvalue, largest first",
        y_axis_label="absolute value",
    )
    sizes.yaxis.ticker = [10.0**power for power in range(-6, 7, 2)]
    sizes.yaxis.major_label_overrides = POWERS | {FLOOR: "≤ 10⁻⁶"}
    view.bind(sizes.y_range, end="top")
    view.bind(sizes.x_range, end="last_rank")
    sizes.hspan("ridge", source=view["rule"], line_color=GREY, line_dash="dashed")
    for name, color, marker in (
        ("positive", BLUE, "circle"),
        ("negative", RED, "inverted_triangle"),
    ):
        sizes.segment("rank", FLOOR / 2, "rank", "size", source=view[name], color=color)
        sizes.scatter("rank", "size", source=view[name], color=color, marker=marker, size=9)
    draw_fit(view.panel(title="{outcome}", height=280, x_axis_label="x", **CURVE), view)
