"""How long a step of gradient descent can be: on a hyperbola, and in an elongated bowl."""

from typing import Annotated

import numpy as np
from annotate import typeset

from essay_core.convexity import Smooth, taylor
from essay_core.descent import best_rate, contraction, descent_path, newton_step
from essaylab import BLUE, GREEN, GREY, INK, PURPLE, RED, Figure, Results, Slider, View, lab

HYPERBOLA = Smooth(
    lambda x: np.hypot(1, x), lambda x: x / np.hypot(1, x), lambda x: (1 + x**2) ** -1.5
)
STEPS = 60
TILT = np.radians(20)
AXES = np.array([[np.cos(TILT), -np.sin(TILT)], [np.sin(TILT), np.cos(TILT)]])
NEAREST, FARTHEST = 1e-6, 1e3
ESCAPED = 8  # Later bounces would only paint over the early ones.


def landmarks(kappa: float) -> dict[float, str]:
    return {1: "1/λmax", round(best_rate([1 / kappa, 1]), 2): "best"} if kappa >= 3 else {}


@lab
def descent(
    origin: Annotated[float, Slider(0, 2.1, 0.01, marks={1: "cycle"}, label="Start x")] = 2.0,
    kappa: Annotated[float, Slider(1, 100, log=True, label="Condition number κ")] = 12.0,
    rate: Annotated[float, Slider(0.05, 2.2, marks=landmarks, label="Step size η")] = 1.7,
    x: Annotated[float, Slider(-3.8, 3.8, 0.05, label="Start, across")] = -3.5,
    y: Annotated[float, Slider(-2, 2, 0.05, label="Start, up")] = -0.35,
) -> Results:
    return {**newton(origin), **valley(kappa, rate, x, y)}


def newton(origin: float) -> Results:
    grid = np.linspace(-10, 4, 281)
    landing = newton_step(HYPERBOLA, origin)
    ends = np.array([origin, landing])
    heights = HYPERBOLA.value(ends)
    model = taylor(HYPERBOLA, origin, grid, quadratic=True)
    promised = taylor(HYPERBOLA, origin, landing, quadratic=True).item()
    return {
        "hyperbola": {"x": grid, "y": HYPERBOLA.value(grid), "model": model},
        "jump": {
            "from": [origin],
            "height": heights[:1],
            "x": [landing],
            "promised": [promised],
            "actual": heights[1:],
            "color": [RED if origin > 1 else BLUE],
        },
        "height": heights[0],
        "landing": typeset(landing, "z.2f"),
        "landed": heights[1],
        "promised": typeset(promised, "z.2f"),
    }


def valley(kappa: float, rate: float, x: float, y: float) -> Results:
    curvatures = np.array([1 / kappa, 1])
    path = descent_path(AXES * curvatures @ AXES.T, [x, y], rate, STEPS)
    distance, step = np.hypot(*path.T), np.arange(STEPS + 1)
    factor, best = contraction(curvatures, rate), contraction(curvatures, best_rate(curvatures))
    angle, radii = np.linspace(0, 2 * np.pi, 161), np.arange(0.2, 4.6, 0.3)[:, None]
    ring_x, ring_y = AXES @ np.array([np.sqrt(kappa) * np.cos(angle), np.sin(angle)])
    if x == y == 0:
        verdict = "It starts at the minimum, and stays"
    elif rate > 2:
        verdict = "It diverges, bouncing ever higher"
    elif rate == 2:
        verdict = "It bounces to and fro for ever"
    elif factor < NEAREST:
        verdict = "It arrives in one step"
    elif rate > 1:
        verdict = "It converges, but overshoots"
    else:
        verdict = "It converges without overshooting"
    return {
        "rings": {"xs": radii * ring_x, "ys": radii * ring_y},
        "trail": {"x": path[distance < ESCAPED, 0], "y": path[distance < ESCAPED, 1]},
        "path": {
            "step": step,
            "distance": np.maximum(distance, NEAREST),
            "best": np.maximum(distance[0] * best**step, NEAREST),
        },
        "path_color": RED if rate >= 2 else BLUE,
        "factor": factor,
        "best_factor": best,
        "verdict": verdict,
    }


@descent.action("Best step size")
def tune(kappa: float) -> dict[str, float]:
    return {"rate": best_rate([1 / kappa, 1])}


descent.preset("diverge", "Too long a step", rate=2.05, kappa=12, x=-3.5, y=-0.35)


@descent.figure(
    "A hyperbola and the parabola that matches it at {origin:.2f}. The parabola’s lowest point is "
    "at {landing}, where it promises {promised} and the function is {landed:.2f}.",
    title="One step: from {origin:.2f} to {landing}",
    height=280,
    x_range=(-10, 4),
    y_range=(-3.5, 10.5),
    x_axis_label="x",
)
def parabola(fig: Figure, view: View) -> None:
    curve, jump = view["hyperbola"], view["jump"]
    fig.line("x", "y", source=curve, color=INK, line_width=2.5, legend_label="f(x) = √(1 + x²)")
    fig.line("x", "model", source=curve, color=PURPLE, line_width=2, legend_label="local parabola")
    fig.segment("x", "promised", "x", "actual", source=jump, color="color", line_dash="dashed")
    fig.scatter("x", "promised", source=jump, color=PURPLE, size=8)
    fig.scatter("x", "actual", source=jump, color="color", size=10)
    fig.scatter("from", "height", source=jump, color=BLUE, size=8)
    view.handle(fig, x="origin", y="height", label="Start x")


@descent.figure(
    "The contours of a bowl with condition number {kappa:.3g}, and gradient descent on it with "
    "step size {rate:.2f}. {verdict}.",
    title="{verdict}",
    axes=False,
    wide=True,
    aspect=16 / 9,
    height=390,
    x_range=(-4, 4),
    y_range=(-2.25, 2.25),
)
def bowl(fig: Figure, view: View) -> None:
    path = view["path"]
    fig.multi_line("xs", "ys", source=view["rings"], color=GREY, alpha=0.5, line_width=1)
    fig.scatter([0], [0], marker="cross", size=14, color=INK, line_width=2)
    trail = fig.line("x", "y", source=view["trail"], color=BLUE, line_width=1.5)
    dots = fig.scatter("x", "y", source=view["trail"], color=BLUE, size=4, line_color=None)
    view.bind(dots.glyph, fill_color="path_color")
    view.handle(fig, x="x", y="y", label="Starting point")

    pace = view.panel(
        title="Distance to the minimum",
        height=180,
        x_range=(0, STEPS),
        y_range=(NEAREST / 2, FARTHEST),
        y_axis_type="log",
        x_axis_label="Step",
    )
    pace.line(
        "step", "best", source=path, color=GREEN, line_dash="dashed", legend_label="best fixed step"
    )
    run = pace.line("step", "distance", source=path, color=BLUE, line_width=2.5)
    pace.yaxis.ticker = [NEAREST, 1e-3, 1]
    pace.yaxis.major_label_overrides = {NEAREST: "≤ 10⁻⁶", 1e-3: "10⁻³", 1: "1"}
    for line in trail, run:
        view.bind(line.glyph, line_color="path_color")
