"""A staged defeat: on the even grid, slide an input of pile 2 towards one of pile 1."""

import math
from typing import Annotated

import numpy as np
from piles import COLORS, FEATURES, GAMMA, NAMES, PILE_SIZE, main_experiment

from essay_core.pile_experiment import DEFEAT, TARGET, collision_estimate, train
from essaylab import GREY, INK, PAPER, RED, Figure, Results, Slider, View, lab

OFFSETS = np.linspace(-1.5, 4, 276)
"""In thousandths, from the input that stays."""
REACH, PAIRS, CHANCE = collision_estimate(PILE_SIZE, FEATURES, GAMMA)
WIDEST = math.floor(100_000 * REACH) / 100
"""The slider's last step that is a defeat. At REACH itself, the side lobes decide."""


@lab
def collision(
    gap: Annotated[
        float,
        Slider(0, 3, step=0.01, marks={WIDEST: "last defeat"}, label="Gap, in thousandths"),
    ] = 0.3,
) -> Results:
    inputs, pile, *_ = main_experiment(0, even=True)
    inputs[1] = gap / 1000
    experiment = train(inputs, pile, FEATURES, GAMMA)
    offsets = np.sort(np.append(OFFSETS, [gap / 2, gap]))  # The median peaks midway.
    medians = experiment.votes(inputs[:2])[-1]
    error = np.abs(medians - TARGET).max()
    return {
        "lines": {"t": offsets, **dict(zip(NAMES, experiment.votes(offsets / 1000), strict=True))},
        "pair": {"t": [0, gap], "median": medians, "color": list(COLORS.values())[:2]},
        "error": error,
        "verdict": "a defeat" if error > DEFEAT else "no defeat",
        "reach": REACH,
        "widest": WIDEST,
        "pairs": PAIRS,
        "chance": CHANCE,
    }


@collision.figure(
    "Two piles spike at inputs {gap:.2f} thousandths apart. The median's error at those inputs "
    "is {error:.2f}: {verdict}.",
    title="Median’s error {error:.2f}: {verdict}",
    height=250,
    x_range=(OFFSETS[0], OFFSETS[-1]),
    y_range=(-0.2, 5),
    x_axis_label="input t, in thousandths",
    y_axis_label="prediction",
)
def spikes(fig: Figure, view: View) -> None:
    fig.hspan(y=[TARGET], color=GREY, line_dash="dashed")
    fig.hspan(y=[TARGET + DEFEAT], color=RED, line_dash="dashed")
    fig.text([OFFSETS[0]], [TARGET + DEFEAT], ["defeat"], color=RED, x_offset=5, y_offset=-3)
    # The median is always one of the votes, so it lies beneath them, as a band.
    lines = view["lines"]
    fig.line(
        "t", "Median", source=lines, color=INK, alpha=0.35, line_width=9, legend_label="Median"
    )
    for name, dash in zip(NAMES, ("solid", "dashed", "solid"), strict=False):
        fig.line("t", name, source=lines, color=COLORS[name], line_dash=dash, legend_label=name)
    fig.segment("t", TARGET, "t", "median", source=view["pair"], color=INK, line_dash="dotted")
    fig.scatter("t", TARGET, source=view["pair"], size=10, fill_color="color", line_color=PAPER)
    view.handle(fig, x="gap", y=TARGET, label="The input of pile 2")
