"""The main experiment with every size free."""

from collections.abc import Generator
from typing import Annotated, Any

import numpy as np
from frames import draw_overflow, overflow
from piles import COLORS, FEATURES, GAMMA, PILE_SIZE, SEED, score_table

from essay_core.combine import mean
from essay_core.fourier_model import own_error
from essay_core.pile_experiment import DEFEAT, TARGET, random_experiment
from essay_core.scores import fourier_scores
from essaylab import GREY, Figure, Results, Slider, View, lab

TRIALS = 1000
PAIRS_A_STEP = 200_000
"""How many pairs of inputs `count` compares between yields."""


@lab
def sandbox(
    piles: Annotated[int, Slider(1, 9, label="Piles")] = 5,
    m: Annotated[int, Slider(1, 40, label="Points in a pile m")] = PILE_SIZE,
    gamma: Annotated[float, Slider(1, 300, log=True, label="Signal γ")] = GAMMA,
    d: Annotated[int, Slider(3, 2701, step=2, label="Features d")] = FEATURES,
    seed: Annotated[int, SEED] = 0,
) -> Results:
    experiment = random_experiment(seed, piles, m, d, gamma)
    sweep, training = experiment.sweep(), experiment.training_mse()
    t = np.arange(sweep.curves.shape[1]) / sweep.curves.shape[1]
    lines = {
        "highest": sweep.curves.max(axis=0),
        "lowest": sweep.curves.min(axis=0),
        "Mean": mean(sweep.curves),
    }
    median_t, median = sweep.median.outline()
    spike = own_error(m, d, gamma)
    height = 2.0 ** np.ceil(np.log2(1.1 * spike))  # Powers of two keep the frame mostly still.
    frame = TARGET - 0.4 * height, TARGET + 1.15 * height
    traces = [(t, y, COLORS.get(name, GREY)) for name, y in lines.items()]
    _, worst_error = experiment.worst_point()
    return {
        "linear": {"t": t, **lines},
        "middle": {"t": median_t, "Median": median},
        "beyond": overflow([*traces, (median_t, median, COLORS["Median"])], frame),
        "bottom": frame[0],
        "top": frame[1],
        "scores": score_table(training, sweep.fresh_mse),
        "own_vote": TARGET + spike,
        "median_training": training[-1],
        "mean_training": training[-2],
        "worst_error": worst_error,
        "verdict": "a defeat" if worst_error > DEFEAT else "no defeat",
    }


sandbox.reseed("redraw", "Another draw")


@sandbox.action("Count the defeats")
def count(piles: int, m: int, gamma: float, d: int, seed: int) -> Generator[float, None, str]:
    rng = np.random.default_rng(seed)
    batch, defeats = max(PAIRS_A_STEP // (piles * m) ** 2, 1), 0
    for done in range(0, TRIALS, batch):
        yield done / TRIALS
        scores = fourier_scores(rng, piles, m, d, gamma, min(batch, TRIALS - done))
        defeats += int(scores.defeated.sum())
    return (
        f"With {piles} × {m} points, γ = {gamma:.3g} and d = {d:,}, the median was defeated in "
        f"{defeats:,} of {TRIALS:,} draws ({defeats / TRIALS:.1%})."
    )


sandbox.table("scores", format=".4f", colors={name: COLORS[name] for name in ("Mean", "Median")})


@sandbox.figure(
    "The highest and lowest votes of {piles} piles of {m}, with their mean and median. The mean's "
    "training MSE is {mean_training:.3f} and the median's {median_training:.3f}.",
    height=280,
    x_range=(-0.01, 1.01),
    y_range=(0, 1),
    x_axis_label="input t",
    y_axis_label="prediction",
)
def curves(fig: Figure, view: View) -> None:
    view.bind(fig.y_range, start="bottom", end="top")
    for name in ("highest", "lowest"):
        style: dict[str, Any] = {"color": GREY, "alpha": 0.7, "line_width": 1}
        fig.line("t", name, source=view["linear"], legend_label="Highest and lowest vote", **style)
    for name, source in (("Mean", "linear"), ("Median", "middle")):
        style = {"color": COLORS[name], "line_width": 2 if name == "Median" else 1}
        fig.line("t", name, source=view[source], legend_label=name, **style)
    draw_overflow(fig, view["beyond"])
