"""The best of K classifiers that guess, against the counting bound."""

from typing import Annotated

import numpy as np
from annotate import counted, plain_ticks
from seeds import Seed

from essay_core.counting import counting_bound, expected_best_gap, guessing_errors
from essaylab import BLUE, GREEN, INK, ORANGE, RED, Figure, Results, Slider, View, lab

MOST, DELTA = 10_000, 0.05
LEFT = 0.8
SIZES = np.geomspace(1, MOST, 33)


@lab
def counting(
    size: Annotated[int, Slider(1, MOST, log=True, label="Classifiers K")] = 1000,
    n: Annotated[int, Slider(10, 1000, log=True, label="Samples n")] = 100,
    seed: Seed = 1,
) -> Results:
    errors = guessing_errors(size, n, np.random.default_rng(seed))
    index, winner = np.arange(1, size + 1), int(errors.argmin())
    bound, funnel = counting_bound(size, n, DELTA).item(), counting_bound(SIZES, n, DELTA)
    outside = np.abs(errors - 0.5) > bound
    if bound >= 0.5:
        verdict = "is too wide to rule anything out"
    elif not outside.any():
        verdict = "holds for every one of them"
    else:
        verdict = "fails on this draw, as it may on up to one in twenty"
    return {
        "guessers": {"k": index, "error": errors},
        "outside": {"k": index[outside], "error": errors[outside]},
        "winner": {"k": [winner + 1], "error": [errors[winner]]},
        "band": {"k": [LEFT, size], "low": 0.5 - bound, "high": 0.5 + bound},
        "funnel": {
            "k": SIZES,
            "low": 0.5 - funnel,
            "high": 0.5 + funnel,
            "expected": 0.5 - expected_best_gap(SIZES, n),
        },
        "best": errors[winner],
        "expected_gap": expected_best_gap(size, n).item(),
        "bound": bound,
        "tried": counted(size, "guessing classifier"),
        "verdict": verdict,
    }


counting.reseed("another", "Flip again")


@counting.figure(
    "The training errors of {tried}, against a bound that widens slowly as more are tried. "
    "The best scores {best:.1%}. The bound, {bound:.3f}, {verdict}.",
    title="Best of {size:,}: {best:.1%} wrong",
    height=340,
    x_range=(LEFT, 1.6 * MOST),
    y_range=(-0.04, 1.04),
    x_axis_type="log",
    x_axis_label="Classifiers tried",
    y_axis_label="Empirical error",
)
def funnel(fig: Figure, view: View) -> None:
    plain_ticks(fig.xaxis, [1, 10, 100, 1000, MOST])
    growth = view["funnel"]
    shade = {"color": GREEN, "alpha": 0.14, "legend_label": "bound for this K"}
    fig.varea("k", "low", "high", source=view["band"], **shade)
    for edge in "low", "high":
        fig.line("k", edge, source=growth, color=GREEN, line_width=1.5, legend_label="as K grows")
    fig.scatter("k", "error", source=view["guessers"], color=BLUE, size=4, alpha=0.5, line_width=0)
    fig.hspan(y=[0.5], color=ORANGE, line_width=2, legend_label="population error")
    fig.line(
        "k", "expected", source=growth, color=INK, line_dash="dashed", legend_label="expected best"
    )
    fig.scatter("k", "error", source=view["outside"], color=RED, marker="x", size=11, line_width=2)
    fig.scatter(
        "k", "error", source=view["winner"], color=BLUE, fill_alpha=0, size=14, line_width=2
    )
