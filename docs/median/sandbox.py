"""The main experiment with every size free."""

from collections.abc import Generator
from typing import Annotated, Any

import numpy as np
from piles import COLORS, FEATURES, GAMMA, PILE_SIZE, SEED, score_table

from essay_core.checks import Floats
from essay_core.combine import mean
from essay_core.fourier_model import expected_fresh_mse, own_error
from essay_core.pile_experiment import DEFEAT, TARGET, random_experiment
from essay_core.scores import fourier_scores
from essaylab import GREY, Figure, Results, Slider, View, lab

TRIALS = 1000
PAIRS_A_STEP = 200_000
"""How many pairs of inputs `count` compares between yields."""
USUAL = {"piles": 5, "m": PILE_SIZE, "gamma": GAMMA, "d": FEATURES, "seed": 0}


def _piles(count: int) -> str:
    return "1 pile" if count == 1 else f"{count} piles"


def _frame(curves: Floats, m: int, d: int, gamma: float) -> tuple[float, float]:
    """Return a range that holds every vote, and that most draws at these sizes share.

    Few features make no spikes, only waves, and then the fresh error sets the scale.
    """
    spike, waves = own_error(m, d, gamma), expected_fresh_mse(m, d, gamma) ** 0.5
    above = max(spike + 2.5 * waves, 1.03 * (curves.max() - TARGET))
    below = max(spike / 3, 2.5 * waves, 1.03 * (TARGET - curves.min()))
    down, up = 2 ** (np.ceil(2 * np.log2([below, above])) / 2)
    return TARGET - down, TARGET + up


@lab
def sandbox(
    piles: Annotated[int, Slider(1, 9, label="Piles")] = 5,
    m: Annotated[int, Slider(1, 40, label="Points in a pile m")] = PILE_SIZE,
    gamma: Annotated[float, Slider(1, 300, log=True, label="Signal γ")] = GAMMA,
    d: Annotated[int, Slider(3, 2701, step=2, label="Features d")] = FEATURES,
    seed: Annotated[int, SEED] = 0,
) -> Results:
    experiment = random_experiment(seed, piles, m, d, gamma)
    sweep, errors = experiment.sweep(), experiment.votes(experiment.inputs) - TARGET
    training, worst_error = mean(errors**2, axis=1), np.abs(errors[-1]).max()
    own = errors[experiment.pile, np.arange(piles * m)]
    t = np.arange(sweep.curves.shape[1]) / sweep.curves.shape[1]
    lines = {
        "highest": sweep.curves.max(axis=0),
        "lowest": sweep.curves.min(axis=0),
        "Mean": mean(sweep.curves),
    }
    median_t, median = sweep.median.outline()
    bottom, top = _frame(sweep.curves, m, d, gamma)
    return {
        "linear": {"t": t, **lines},
        "middle": {"t": median_t, "Median": median},
        "bottom": bottom,
        "top": top,
        "scores": score_table(training, sweep.fresh_mse),
        "committee": _piles(piles),
        "own_error": np.mean(own**2) ** 0.5,
        "fresh_error": sweep.fresh_mse[:piles].mean() ** 0.5,
        "median_training": training[-1],
        "mean_training": training[-2],
        "worst_error": worst_error,
        "verdict": "a defeat" if worst_error > DEFEAT else "no defeat",
    }


sandbox.reseed("redraw", "Another draw")
sandbox.preset("wide", "Few features", **USUAL | {"d": 101, "gamma": 3.0})
sandbox.preset("strong", "A strong signal", **USUAL | {"gamma": 300.0})
sandbox.preset("usual", "The usual sizes", **USUAL)


@sandbox.action("Count the defeats")
def count(piles: int, m: int, gamma: float, d: int, seed: int) -> Generator[float, None, str]:
    rng = np.random.default_rng(seed)
    batch, defeats = max(PAIRS_A_STEP // (piles * m) ** 2, 1), 0
    for done in range(0, TRIALS, batch):
        yield done / TRIALS
        scores = fourier_scores(rng, piles, m, d, gamma, min(batch, TRIALS - done))
        defeats += int(scores.defeated.sum())
    return (
        f"With {_piles(piles)} of {m}, γ = {gamma:.3g} and d = {d:,}, the median was defeated in "
        f"{defeats:,} of {TRIALS:,} draws ({defeats / TRIALS:.1%})."
    )


sandbox.table("scores", format=".3g", colors={name: COLORS[name] for name in ("Mean", "Median")})


@sandbox.figure(
    "The highest and lowest votes of {committee} of {m}, with the mean and median. The mean's "
    "training MSE is {mean_training:.3g} and the median's {median_training:.3g}.",
    title="{committee} of {m}: {verdict}",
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
