"""A memoriser and a low-capacity learner, trained on labels with more and more noise."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from annotate import write
from seeds import Seed

from essay_core.checks import Bools, Floats, Ints
from essay_core.counting import counting_bound
from essay_core.random_labels import (
    CLASSES,
    SPACING,
    Cells,
    Sample,
    draw_sample,
    majority_accuracy,
    majority_labels,
    memoriser_accuracy,
    nearest_cells,
    noisy_accuracy,
)
from essaylab import BLUE, FAINT, GREEN, GREY, ORANGE, RED, Figure, Results, Slider, View, lab

N = 400
SHARES = np.linspace(0, 1, 21)


@lru_cache(maxsize=1)
def experiment(seed: int) -> tuple[Sample, Cells, Floats, Floats]:
    """Draw a sample, and score both learners at every share of noise."""
    sample = draw_sample(N, np.random.default_rng(seed))
    cells = nearest_cells(sample.x)
    memoriser = np.array([memoriser_accuracy(sample, cells, p) for p in SHARES])
    majority = np.array([majority_accuracy(sample, p) for p in SHARES])
    return sample, cells, memoriser, majority


def mistakes(cells: Cells, wrong: Bools) -> Results:
    rows: Ints = cells.classes[wrong]
    start = SPACING * rows
    return {"left": cells.left[wrong] - start, "right": cells.right[wrong] - start, "row": rows}


def curves(accuracy: Floats) -> Results:
    training, clean, noisy = accuracy.T
    return {"p": SHARES, "training": training, "clean": clean, "noisy": noisy}


@lab
def random_labels(
    p: Annotated[float, Slider(0, 1, step=0.05, label="Share of labels replaced, p")] = 0.5,
    seed: Seed = 0,
) -> Results:
    sample, cells, memoriser_curves, majority_curves = experiment(seed)
    labels = sample.labels(p)
    wrong = labels != sample.classes
    memoriser, majority = memoriser_accuracy(sample, cells, p), majority_accuracy(sample, p)
    position = sample.x - SPACING * sample.classes
    return {
        "n": N,
        "right_labels": {"x": position[~wrong], "row": sample.classes[~wrong]},
        "wrong_labels": {"x": position[wrong], "row": sample.classes[wrong]},
        "wrong_share": wrong.mean(),
        "memoriser_mistakes": mistakes(cells, labels[cells.nearest] != cells.classes),
        "majority_mistakes": mistakes(
            cells, majority_labels(sample, p)[cells.classes] != cells.classes
        ),
        "memoriser_curves": curves(memoriser_curves),
        "majority_curves": curves(majority_curves),
        "memoriser_now": {"p": [p], **{k: [v] for k, v in memoriser._asdict().items()}},
        "majority_now": {"p": [p], **{k: [v] for k, v in majority._asdict().items()}},
        "memoriser_training": memoriser.training,
        "memoriser_clean": memoriser.clean,
        "memoriser_noisy": memoriser.noisy,
        "memoriser_gap": memoriser.training - memoriser.noisy,
        "majority_training": majority.training,
        "majority_clean": majority.clean,
        "majority_noisy": majority.noisy,
        "majority_gap": majority.training - majority.noisy,
        "ceiling": noisy_accuracy(1, p),
        "bound": counting_bound(float(CLASSES) ** CLASSES, N, 0.05),
    }


random_labels.reseed("another", "Another sample")
random_labels.preset("clean", "True labels", p=0)
random_labels.preset("noise", "Pure noise", p=1)

ROWS: dict[str, Any] = {
    "height": 270,
    "x_range": (-0.02, 1.02),
    "y_range": (9.6, -0.6),
    "y_axis_label": "class",
}
ACCURACY: dict[str, Any] = {
    "height": 290,
    "x_range": (-0.02, 1.02),
    "y_range": (0, 1.12),
    "x_axis_label": "share of labels replaced, p",
    "y_axis_label": "accuracy",
}


@random_labels.figure(
    "Ten classes, each a row of training points, with {wrong_share:.0%} of their labels wrong. "
    "The memoriser gives the true class on {memoriser_clean:.0%} of the rows' length, and the "
    "voter on {majority_clean:.0%}.",
    title="Memoriser: right on {memoriser_clean:.0%} of inputs",
    **ROWS,
)
def regions(fig: Figure, view: View) -> None:
    second = view.panel(title="Voter: right on {majority_clean:.0%} of inputs", **ROWS)
    for panel, learner in ((fig, "memoriser"), (second, "majority")):
        panel.hbar(list(range(CLASSES)), 0.7, 1, 0, color=FAINT, alpha=0.6, line_color=None)
        source = view[f"{learner}_mistakes"]
        panel.hbar(
            "row", 0.7, "right", "left", source=source, color=RED, alpha=0.3, line_color=None
        )
        panel.scatter("x", "row", source=view["right_labels"], size=3, color=BLUE)
        panel.scatter("x", "row", source=view["wrong_labels"], size=5, marker="x", color=RED)
        panel.yaxis.ticker = list(range(CLASSES))
        panel.xaxis.visible = panel.grid.visible = False


@random_labels.figure(
    "Accuracy against label noise. At p = {p:.2f} the memoriser scores {memoriser_training:.0%} "
    "in training and {memoriser_noisy:.0%} on equally noisy test labels; the voter scores "
    "{majority_training:.0%} and {majority_noisy:.0%}.",
    title="Memoriser: training {memoriser_training:.0%}, test {memoriser_noisy:.0%}",
    **ACCURACY,
)
def accuracy(fig: Figure, view: View) -> None:
    title = "Voter: training {majority_training:.0%}, test {majority_noisy:.0%}"
    second = view.panel(title=title, **ACCURACY)
    for panel, learner in ((fig, "memoriser"), (second, "majority")):
        source, now = view[f"{learner}_curves"], view[f"{learner}_now"]
        panel.varea("p", "noisy", "training", source=source, color=GREY, alpha=0.15)
        panel.line(SHARES, [noisy_accuracy(1, p) for p in SHARES], color=GREEN, line_width=1)
        panel.vspan("p", source=now, line_color=GREY, line_width=1)
        panel.line("p", "clean", source=source, color=ORANGE, line_dash="dashed", line_width=1.5)
        for column, color in (("noisy", ORANGE), ("training", BLUE)):
            panel.line("p", column, source=source, color=color, line_width=2.5)
            panel.scatter("p", column, source=now, color=color, size=8)
    write(fig, 1, 1.06, "training", BLUE, text_align="right")
    write(fig, 0.42, 0.27, "test", ORANGE, text_align="right")
    write(fig, 0.53, 0.64, "test, true labels", ORANGE)
    write(second, 0.02, 1.06, "test, true labels", ORANGE)
    write(second, 0.53, 0.64, "training", BLUE)
    write(second, 0.47, 0.45, "test", ORANGE, text_align="right")
