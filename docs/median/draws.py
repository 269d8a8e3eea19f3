"""The scores of thousands of draws at the main experiment's sizes, under both kinds of nuisance."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from piles import COLORS, FEATURES, GAMMA, PILE_SIZE, PILES, SEED, score_table

from essay_core.checks import Floats
from essay_core.fourier_model import expected_fresh_mse
from essay_core.scores import Scores, fourier_scores, gaussian_scores, join
from essay_core.spike_model import expected_test_mse
from essaylab import GREY, INK, PAPER, RED, Figure, Menu, Slider, Steps, View, lab

BATCH, SCORED = 50, 5
"""Draws between yields, and how many of the Fourier ones get a fresh error."""
MOST = 5000
EDGES = np.geomspace(2e-4, 40, 91)
ROWS = {"Pile 1": 0, "Mean": -2, "Median": -1}
"""The predictors shown, from the top, and their rows in `Scores`."""
BASES = np.array([2.0, 1.0, 0.0])
MODELS = {"fourier": "Fourier", "gaussian": "Gaussian"}
BOUNDS = {
    "fourier": 2 * expected_fresh_mse(PILE_SIZE, FEATURES, GAMMA),
    "gaussian": 2 * expected_test_mse(PILE_SIZE, FEATURES, GAMMA),
}


@lru_cache(maxsize=MOST // BATCH)
def _batch(seed: int, index: int) -> tuple[Scores, Scores]:
    rng = np.random.default_rng([seed, index])
    return (
        fourier_scores(rng, PILES, PILE_SIZE, FEATURES, GAMMA, BATCH, SCORED),
        gaussian_scores(rng, PILE_SIZE, FEATURES, GAMMA, BATCH),
    )


def _histograms(errors: Floats) -> dict[str, Any]:
    """Return a row of bars for each predictor, scaled to its tallest. The end bins are open."""
    bins = len(EDGES) - 1
    which = np.searchsorted(EDGES[1:-1], errors[list(ROWS.values())])
    counts = np.array([np.bincount(row, minlength=bins) for row in which])
    row, column = np.nonzero(counts)
    return {
        "left": EDGES[column],
        "right": EDGES[column + 1],
        "bottom": BASES[row],
        "top": BASES[row] + 0.75 * counts[row, column] / counts.max(axis=1)[row],
        "color": [COLORS[list(ROWS)[r]] for r in row],
    }


def _summary(batches: list[tuple[Scores, Scores]], model: str) -> dict[str, Any]:
    fourier, gaussian = (join(list(scores)) for scores in zip(*batches, strict=True))
    shown = fourier if model == "fourier" else gaussian
    training, fresh = shown.training.mean(axis=1), shown.fresh.mean(axis=1)
    rows, medians = list(ROWS.values()), shown.training[-1]
    done = len(medians)
    return {
        "training_bars": _histograms(shown.training),
        "fresh_bars": _histograms(shown.fresh),
        "averages": {"base": BASES - 0.07, "training": training[rows], "fresh": fresh[rows]},
        "scores": score_table(training, fresh),
        "limit": {"x": [BOUNDS[model]]},
        "bound": BOUNDS[model],
        "nuisance": MODELS[model],
        "done": done,
        "scored": shown.fresh.shape[1],
        "defeated": shown.defeated.mean(),
        "median_training": training[-1],
        "median_fresh": fresh[-1],
        "mean_training": training[-2],
        "typical": np.sort(medians)[done // 2],
        "above": np.mean(medians > BOUNDS[model]),
        "losses": np.mean(shown.fresh[-1] > shown.fresh[-2]),
        "two_in_five": abs(fourier.defeated.mean() - 0.4) < 2 / done**0.5,  # Four standard errors.
        "mean_wins": np.mean(gaussian.fresh[-1] > gaussian.fresh[-2]) > 0.97 - 1 / done**0.5,
        "shield_remains": gaussian.training[-1].mean() < gaussian.training[-2].mean() / 5,
    }


@lab
def draws(
    model: Annotated[str, Menu(MODELS, label="Nuisance")] = "fourier",
    count: Annotated[int, Slider(1000, MOST, step=1000, label="Draws")] = 1000,
    seed: Annotated[int, SEED] = 0,
) -> Steps:
    batches = []
    for index in range(count // BATCH):
        known = _batch.cache_info().hits
        batches.append(_batch(seed, index))
        if _batch.cache_info().hits == known:  # Batches from the cache need no progress report.
            yield len(batches) * BATCH / count, _summary(batches, model)
    return _summary(batches, model)


draws.reseed("rerun", "Run again")
draws.preset("fourier", "Fourier nuisance", model="fourier")
draws.preset("gaussian", "Gaussian nuisance", model="gaussian")
draws.table("scores", format=".4f", colors=COLORS)

PANEL: dict[str, Any] = {
    "height": 220,
    "x_axis_type": "log",
    "x_range": (EDGES[0], EDGES[-1]),
    "y_range": (-0.2, 2.9),
}


@draws.figure(
    "Histograms of errors over {done:,} draws with {nuisance} nuisance. The median averages "
    "{median_training:.3f} on training points and {median_fresh:.4f} on fresh ones, against a "
    "bound of {bound:.3f}. It is defeated in {defeated:.1%} of the draws.",
    title="Training MSE, {nuisance} nuisance",
    **PANEL,
)
def spread(fig: Figure, view: View) -> None:
    below = view.panel(title="Fresh MSE, {nuisance} nuisance", **PANEL)
    for panel, kind in ((fig, "training"), (below, "fresh")):
        bars = view[f"{kind}_bars"]
        sides = {side: side for side in ("left", "right", "bottom", "top")}
        panel.quad(**sides, source=bars, fill_color="color", fill_alpha=0.8, line_color=None)
        panel.vspan(x="x", source=view["limit"], color=RED, line_dash="dashed", line_width=1.5)
        panel.text("x", 2.5, {"value": "bound"}, source=view["limit"], color=RED, x_offset=5)
        average: dict[str, Any] = {"size": 10, "fill_color": INK, "line_color": PAPER}
        panel.scatter(kind, "base", source=view["averages"], marker="triangle", **average)
        panel.hspan(y=BASES, color=GREY, alpha=0.4)
        panel.ygrid.visible = False
        panel.yaxis.ticker = (BASES + 0.25).tolist()
        panel.yaxis.major_label_overrides = dict(zip((BASES + 0.25).tolist(), ROWS, strict=True))
