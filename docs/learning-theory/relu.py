"""Four ReLUs make a bump, and bumps add up to any continuous function."""

from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from annotate import counted, decimal

from essay_core.checks import Floats
from essay_core.relu_approximation import (
    interpolant,
    interpolation_bound,
    trapezoid,
    trapezoid_error,
)
from essaylab import BLUE, GREEN, GREY, INK, ORANGE, RED, Figure, Menu, Results, Slider, View, lab

MOST = 40
COUNTS = list(range(1, MOST + 1))
X = np.linspace(0, 1, 201)


class Target(NamedTuple):
    name: str
    function: Callable[[Floats], Floats]
    curvature: float | None


TARGETS = {
    "wave": Target("A wave", lambda x: 0.55 + 0.4 * np.sin(10 * x), 40),
    "square": Target("x²", np.square, 2),
    "root": Target("√x", np.sqrt, None),
}


def largest_error(target: Target, pieces: int) -> float:
    """Probe each piece at 64 steps, which include where x² and √x stray furthest from a chord."""
    x = np.linspace(0, 1, 64 * pieces + 1)
    y = target.function(x)
    return float(np.abs(np.interp(x, x[::64], y[::64]) - y).max())


@lru_cache(maxsize=len(TARGETS))
def error_curve(target: Target) -> list[float]:
    return [largest_error(target, pieces) for pieces in COUNTS]


def one_bump(left: float, right: float, ramp: float) -> Results:
    left, right = sorted((left, right))
    network = trapezoid(left, right, ramp)
    corners = np.sort([-0.25, *network.kinks, 1.25])
    # Each side of the indicator is listed twice, at its foot and at its top.
    x = np.concatenate([corners, [left, left, right, right]])
    inside = np.concatenate([(corners > left) & (corners < right), [0, 1, 1, 0]])
    order = np.argsort(x, kind="stable")
    return {
        "units": {"x": [corners] * 4, "y": ramp * network.units(corners)},
        "kinks": {"x": network.kinks, "y": np.zeros(4)},
        "bump": {"x": x[order], "y": network(x[order]), "indicator": inside[order]},
        "area": trapezoid_error(right - left, ramp),
    }


@lab
def relu(
    left: Annotated[float, Slider(0, 1, step=0.01, label="Left end")] = 0.3,
    right: Annotated[float, Slider(0, 1, step=0.01, label="Right end")] = 0.7,
    ramp: Annotated[float, Slider(0.01, 0.4, step=0.01, label="Ramp width δ")] = 0.16,
    pieces: Annotated[int, Slider(1, MOST, play=True, label="Pieces N")] = 7,
    target: Annotated[
        str, Menu({key: target.name for key, target in TARGETS.items()}, label="Target")
    ] = "wave",
) -> Results:
    chosen = TARGETS[target]
    knots = np.linspace(0, 1, pieces + 1)
    heights = chosen.function(knots)
    errors = error_curve(chosen)
    curvature = chosen.curvature
    bounds = [] if curvature is None else [interpolation_bound(curvature, n) for n in COUNTS]
    return {
        **one_bump(left, right, ramp),
        "truth": {"x": X**2, "y": chosen.function(X**2)},
        "network": {"x": knots, "y": interpolant(knots, heights)(knots)},
        "hats": {
            "x": np.clip(knots[:, None] + np.array([-1, -1, 0, 1, 1]) / pieces, 0, 1),
            "y": np.outer(heights, [0, 0, 1, 0, 0]),
        },
        "errors": {"pieces": COUNTS, "error": errors},
        "bounds": {"pieces": COUNTS[: len(bounds)], "error": bounds},
        "now": {"pieces": [pieces], "error": [errors[pieces - 1]]},
        "error": errors[pieces - 1],
        "guarantee": f"bound {decimal(bounds[pieces - 1], 3)}" if bounds else "no bound",
        "parts": counted(pieces, "straight piece"),
    }


relu.preset("hat", "A hat", left=0.35, right=0.65, ramp=0.3)
relu.preset("square", "x²", target="square")
relu.preset("root", "√x", target="root")

LINE: dict[str, Any] = {"height": 250, "x_range": (-0.25, 1.25), "x_axis_label": "x"}


@relu.figure(
    "Four ReLUs, and their sum: a trapezoid from {left:.2f} to {right:.2f} with ramps {ramp:.2f} "
    "wide. The area between it and the interval's indicator is {area:.3f}.",
    title="Four ReLUs: add, subtract, subtract, add",
    y_range=(-0.8, 0.8),
    **LINE,
)
def four(fig: Figure, view: View) -> None:
    fig.multi_line("x", "y", source=view["units"], color=BLUE, line_width=1.5)
    fig.scatter("x", "y", source=view["kinks"], color=BLUE, size=6)
    total = view.panel(title="Sum ÷ δ: red area {area:.3f}", y_range=(-0.1, 1.15), **LINE)
    total.varea("x", "y", "indicator", source=view["bump"], color=RED, alpha=0.3)
    total.line("x", "indicator", source=view["bump"], color=INK, line_width=1)
    total.line("x", "y", source=view["bump"], color=BLUE, line_width=2.5)
    view.handle(total, x="left", y=0.5, label="Left end")
    view.handle(total, x="right", y=0.5, label="Right end")


@relu.figure(
    "A function on the unit interval, and a sum of hats that follows it in {parts}, "
    "with largest error {error:.3g} ({guarantee}).",
    title="Hats and their sum",
    height=280,
    x_range=(-0.02, 1.02),
    y_range=(0, 1.05),
    x_axis_label="x",
)
def hats(fig: Figure, view: View) -> None:
    fig.patches("x", "y", source=view["hats"], color=GREY, fill_alpha=0.12, line_alpha=0.5)
    dashed = {"color": INK, "line_dash": "dashed", "line_width": 1.5}
    fig.line("x", "y", source=view["truth"], legend_label="target", **dashed)
    fig.line("x", "y", source=view["network"], color=BLUE, line_width=2.5, legend_label="network")
    errors = view.panel(
        title="Error {error:.3g}, {guarantee}",
        height=280,
        x_axis_type="log",
        y_axis_type="log",
        x_range=(0.9, 45),
        y_range=(1e-4, 10),
        x_axis_label="pieces N",
    )
    errors.xaxis.ticker = [1, 2, 5, 10, 20, 40]
    bound = {"color": GREEN, "line_width": 2, "legend_label": "bound M/(8N²)"}
    errors.scatter(
        "pieces", "error", source=view["errors"], color=ORANGE, size=4, legend_label="largest error"
    )
    errors.line("pieces", "error", source=view["bounds"], **bound)
    errors.scatter("pieces", "error", source=view["now"], color=ORANGE, size=11)
