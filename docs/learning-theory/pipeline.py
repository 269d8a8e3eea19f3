"""Where the errors of a trained threshold classifier come from."""

from typing import Annotated

import numpy as np
from annotate import typeset, write
from seeds import Seed

from essay_core.leaks import Gaussian, LogisticLoss, bayes_error, crossings, threshold_error
from essaylab import BLUE, GREY, INK, ORANGE, PURPLE, Figure, Results, Slider, View, lab

WORLD = Gaussian(-1, 0.7), Gaussian(1, 2.2)
START, RATE = -3.0, 1.0
LEAKS = ["family", "benchmark", "proxy", "sample", "optimiser"]
LEFT, RIGHT = -5, 6
SHORTEST, LONGEST = -6, 12


@lab
def pipeline(
    shift: Annotated[
        float, Slider(-1, 1, 0.05, marks={0: "none"}, label="Shift of the benchmark")
    ] = -0.3,
    n: Annotated[int, Slider(4, 4000, log=True, label="Samples n")] = 30,
    steps: Annotated[int, Slider(0, 100, play=True, label="Training steps")] = 16,
    seed: Seed = 4,
) -> Results:
    low, high = (Gaussian(mean + shift, sd) for mean, sd in WORLD)
    y = np.where(np.arange(n) % 2, 1, -1)
    z = np.random.default_rng(seed).standard_normal(n)
    x = np.where(y > 0, high.mean + high.sd * z, low.mean + low.sd * z)
    training = LogisticLoss(x, y)
    thresholds = [
        crossings(*WORLD)[1],
        crossings(low, high)[1],
        LogisticLoss.population(low, high).minimiser(),
        training.minimiser(),
        training.descend(START, RATE, steps),
    ]
    errors = [bayes_error(*WORLD), *(threshold_error(*WORLD, t) for t in thresholds)]
    leaks = 100 * np.diff(errors)
    grid = np.linspace(LEFT, RIGHT, 240)
    return {
        "world": {"x": grid, "low": WORLD[0].density(grid), "high": WORLD[1].density(grid)},
        "benchmark": {"x": grid, "low": low.density(grid), "high": high.density(grid)},
        "sample": {"x": x, "row": np.where(y > 0, -0.035, -0.085)},
        "cuts": {
            "x": [thresholds[0], thresholds[-1]],
            "from": [0, 0.62],
            "to": [0.7, -0.19],
            "label": [0.67, -0.16],
            "name": ["best threshold", "trained"],
            "color": [INK, BLUE],
        },
        "leaks": {
            "stage": LEAKS,
            "points": leaks,
            "text": [typeset(leak, "+z.1f") for leak in leaks],
            "at": np.clip(leaks, 0, LONGEST - 3),
            "length": np.clip(leaks, SHORTEST, LONGEST - 3),
        },
        "floor": errors[0],
        "error": errors[-1],
        "largest": LEAKS[int(leaks.argmax())],
    }


pipeline.reseed("another", "Another sample")
pipeline.preset("plug", "Plug three leaks", shift=0, n=4000, steps=100, seed=4)


@pipeline.figure(
    "Two overlapping classes and a trained threshold, with a bar for each leak. The threshold errs "
    "on {error:.1%} of the world, the best rule on {floor:.1%}. The largest leak is the {largest}.",
    title="Trained threshold: {error:.1%} wrong",
    height=300,
    x_range=(LEFT, RIGHT),
    y_range=(-0.2, 0.72),
    x_axis_label="Input x",
)
def leaks(fig: Figure, view: View) -> None:
    fig.yaxis.visible = fig.grid.visible = False
    benchmark = view["benchmark"]
    for side in "low", "high":
        fig.varea("x", 0, side, source=benchmark, color=ORANGE, alpha=0.3, legend_label="benchmark")
        fig.line("x", side, source=view["world"], color=INK, legend_label="world")
    fig.scatter("x", "row", source=view["sample"], color=BLUE, alpha=0.6, legend_label="sample")
    write(fig, -2.2, 0.4, "class −1", text_align="right")
    write(fig, 2.6, 0.2, "class +1")
    fig.segment("x", "from", "x", "to", source=view["cuts"], color="color", line_width=2)
    write(fig, "x", "label", "name", "color", source=view["cuts"], x_offset=5)

    bars = view.panel(
        title="Leaks, on top of {floor:.1%}",
        height=300,
        x_range=(SHORTEST, LONGEST),
        y_range=LEAKS[::-1],
        x_axis_label="Added error, in percentage points",
    )
    bars.ygrid.visible = False
    bars.vspan(x=[0], color=GREY)
    bars.hbar(y="stage", right="length", height=0.6, source=view["leaks"], color=PURPLE)
    write(bars, "at", "stage", "text", source=view["leaks"], x_offset=5)
