"""Bias and variance of empirical risk minimisation, over nested families of step classifiers."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from annotate import plain_ticks
from seeds import Seed

from essay_core.checks import Bools, Floats
from essay_core.selection import Selection, select, tally
from essaylab import BLUE, GREEN, GREY, INK, ORANGE, PURPLE, Figure, Results, Slider, View, lab

HALVINGS, SAMPLES = 8, 100
CELLS = 2**HALVINGS
PIECES = 2 ** np.arange(HALVINGS + 1)
CENTRES = (np.arange(CELLS) + 0.5) / CELLS
CHANCE = 0.5 + 0.42 * np.tanh(3 * np.sin(2 * np.pi * (CENTRES + 0.9 * CENTRES**3 + 0.35)))


@lru_cache(maxsize=1)
def experiment(n: int, seed: int) -> tuple[Floats, Bools, list[Selection]]:
    """The first sample, and what ERM does on all the samples with each size of family."""
    x, coin = np.random.default_rng(seed).random((2, SAMPLES, n))
    cell = (x * CELLS).astype(int)
    label = coin < CHANCE[cell]
    shares = tally(cell, label, CELLS)
    return x[0], label[0], [select(CHANCE, shares, pieces) for pieces in PIECES.tolist()]


@lab
def selection(
    halvings: Annotated[int, Slider(0, HALVINGS, play=True, label="Halvings, which set K")] = 6,
    n: Annotated[int, Slider(10, 3000, log=True, label="Samples n")] = 100,
    seed: Seed = 0,
) -> Results:
    x, label, fits = experiment(n, seed)
    bias = np.array([fit.bias for fit in fits])
    noise, training, true = (
        np.array([(fit.noise, fit.empirical, fit.population) for fit in fits]).mean(axis=2).T
    )
    pieces = int(PIECES[halvings])
    ones = np.flatnonzero(fits[halvings].choice[0])
    return {
        "truth": {"x": CENTRES, "chance": CHANCE},
        "sample": {"x": x, "y": label.astype(float)},
        "chosen": {"left": ones / pieces, "right": (ones + 1) / pieces},
        "curves": {
            "pieces": PIECES,
            "bias": bias,
            "noise": noise,
            "training": training,
            "true": true,
            "bound": bias + 2 * noise,
        },
        "here": {"pieces": [pieces], "true": [true[halvings]]},
        "pieces": pieces,
        "size": f"{2**pieces:,}" if pieces <= 16 else f"2{superscript(pieces)}",
        "training": training[halvings],
        "true": true[halvings],
        "best_pieces": PIECES[true.argmin()],
        "best_true": true.min(),
    }


def superscript(number: int) -> str:
    return "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in str(number))


selection.reseed("another", "Other samples")


@selection.figure(
    "A classifier chosen from {size} on {n} samples, and its losses against the size of the "
    "family. Here the empirical loss averages {training:.2f} and the population loss {true:.2f}; "
    "the best number of pieces is {best_pieces}.",
    title="ERM’s choice among K = {size}",
    height=150,
    wide=True,
    x_range=(0, 1),
    y_range=(-0.1, 1.1),
    y_axis_label="Label",
)
def tradeoff(fig: Figure, view: View) -> None:
    fig.grid.visible = False
    fig.yaxis.ticker = [0, 1]
    shade = {"color": BLUE, "alpha": 0.18, "line_color": None, "legend_label": "ERM predicts 1"}
    fig.quad(left="left", right="right", bottom=0, top=1, source=view["chosen"], **shade)
    fig.line("x", "chance", source=view["truth"], color=INK, legend_label="chance of label 1")
    fig.scatter("x", "y", source=view["sample"], color=BLUE, size=5, alpha=0.6)

    losses = view.panel(
        title="Averages over 100 draws of the sample",
        height=320,
        x_range=(0.9, 1.1 * CELLS),
        y_range=(0, 0.9),
        x_axis_type="log",
        x_axis_label="Pieces m, giving K = 2ᵐ classifiers",
        y_axis_label="Loss",
    )
    plain_ticks(losses.xaxis, PIECES.tolist())
    losses.xgrid.visible = False
    losses.vspan(x="pieces", source=view["here"], color=GREY)
    for column, name, color, dash, width in [
        ("true", "ERM’s population loss", ORANGE, "solid", 3.5),
        ("training", "its empirical loss", BLUE, "solid", 2),
        ("bias", "bias, min L", INK, "dashed", 1.5),
        ("noise", "variance term, max |N|", PURPLE, "dotted", 2),
        ("bound", "guarantee", GREEN, "solid", 1.5),
    ]:
        style = {"color": color, "line_dash": dash, "line_width": width, "legend_label": name}
        losses.line("pieces", column, source=view["curves"], **style)
    losses.scatter("pieces", "true", source=view["here"], color=ORANGE, size=11)
