"""The worst that a small change to the nuisance features can do to each predictor."""

import math
from typing import Annotated, Any

import numpy as np
from piles import (
    COLORS,
    FEATURES,
    MARKERS,
    NAMES,
    OPENING_SEED,
    PILES,
    SIZES,
    WIDTHS,
    main_experiment,
)

from essay_core.adversary import worst_linear_error, worst_median_error
from essay_core.checks import Floats
from essay_core.combine import mean
from essay_core.pile_experiment import TARGET
from essaylab import GREY, INK, PAPER, Figure, Number, Results, Slider, Toggle, View, lab

DELTAS = np.linspace(0, 1, 201)
MARKED = [slice(10 + 12 * pile, None, 36) for pile in range(PILES)]
"""Where each pile's line has its markers. They take turns, since the lines often coincide."""


def _worst(errors: Floats, weights: Floats, deltas: Floats) -> Floats:
    """Return the worst errors of the piles, their mean and their median, of shape (5, r)."""
    radii = deltas * math.sqrt(FEATURES - 1)
    linear = worst_linear_error(errors[:4], np.vstack([weights, mean(weights)]), radii)
    return np.vstack([linear, worst_median_error(errors[:3], weights, radii)])


def _outcome(gap: Floats) -> str:
    """Say where the median loses, given its worst error less the mean's at each of DELTAS."""
    ahead = np.flatnonzero(gap < -1e-9)
    if not len(ahead):
        return "the median is never ahead of the mean"
    if ahead[-1] == len(gap) - 1:
        return f"the median is still ahead of the mean at δ = {DELTAS[-1]:g}"
    step = slice(ahead[-1], ahead[-1] + 2)
    return f"the median loses to the mean past δ ≈ {np.interp(0, gap[step], DELTAS[step]):.2f}"


@lab
def adversary(
    delta: Annotated[float, Slider(0, 1, step=0.01, label="Perturbation δ")] = 0.1,
    x: Annotated[
        float | None, Number(0, 1, step=0.0001, blank="at point 1", label="Probe t")
    ] = None,
    even: Annotated[bool, Toggle(label="Evenly spaced inputs")] = True,
) -> Results:
    experiment = main_experiment(OPENING_SEED, even)
    errors = experiment.votes([experiment.inputs[0] if x is None else x])[:, 0] - TARGET
    weights = experiment.weights()[:, 1:]
    worst = _worst(errors, weights, np.append(DELTAS, delta))
    lines, now, gap = worst[:, :-1], worst[:, -1], worst[-1] - worst[-2]
    slopes = _worst(np.zeros(4), weights, np.ones(1))[:, 0]
    return {
        "lines": {"delta": DELTAS, **dict(zip(NAMES, lines, strict=True)), "gap": gap[:-1]},
        **{
            f"marks_{pile + 1}": {"delta": DELTAS[marked], "error": lines[pile, marked]}
            for pile, marked in enumerate(MARKED)
        },
        "now": {"delta": delta, "error": now[-2:], "color": list(COLORS.values())[-2:]},
        "gap": {"delta": delta, "gap": gap[-1:]},
        "mean_error": now[-2],
        "median_error": now[-1],
        "pile_slope": slopes[0],
        "mean_slope": slopes[-2],
        "median_slope": slopes[-1],
        "outcome": _outcome(gap[:-1]),
    }


@adversary.figure(
    "Worst errors grow with the perturbation. At δ = {delta:.2f} the mean's is {mean_error:.2f} "
    "and the median's {median_error:.2f}; {outcome}.",
    title="Mean {mean_error:.2f}, median {median_error:.2f}",
    height=260,
    x_range=(0, 1.02),
    y_range=(0, 17),
    x_axis_label="perturbation δ",
    y_axis_label="worst error",
)
def attack(fig: Figure, view: View) -> None:
    for name, color in COLORS.items():
        dash = "dashed" if name == NAMES[2] else "solid"
        style: dict[str, Any] = {
            "color": color,
            "line_width": WIDTHS[name] + 0.5,
            "line_dash": dash,
        }
        fig.line("delta", name, source=view["lines"], legend_label=name, **style)
    for pile, name in enumerate(NAMES[:PILES]):
        look: dict[str, Any] = {"marker": MARKERS[pile], "size": SIZES[pile], "line_color": PAPER}
        marks = view[f"marks_{pile + 1}"]
        fig.scatter(
            "delta", "error", source=marks, fill_color=COLORS[name], legend_label=name, **look
        )
    fig.vspan(x="delta", source=view["gap"], color=GREY, level="underlay")
    fig.scatter("delta", "error", source=view["now"], size=11, fill_color="color", line_color=PAPER)
    view.drag(fig, "delta")

    gap = view.panel(
        title="The difference between them",
        height=260,
        x_range=(0, 1.02),
        y_range=(-1.6, 2.8),
        x_axis_label="perturbation δ",
        y_axis_label="median − mean",
    )
    gap.hspan(y=[0], color=GREY, line_dash="dashed")
    gap.line("delta", "gap", source=view["lines"], color=INK, line_width=2)
    gap.scatter("delta", "gap", source=view["gap"], size=9, fill_color=INK, line_color=PAPER)
    gap.text([0.03], [2.3], ["the mean is safer"], color=COLORS["Mean"])
    gap.text([0.5], [-1.4], ["the median is safer"], color=INK)
    view.drag(gap, "delta")
