"""The obstruction: what span predictors can reach in the Gaussian model, beside the median."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from frames import decades
from piles import COLORS, FEATURES, GAMMA, PILES, POINTS, SEED

from essay_core.checks import Floats
from essay_core.frontier import span_frontier
from essay_core.matched_filter import deal, matched_filters
from essay_core.scores import scores_by_size, spike_scores
from essay_core.spike_model import Piles, expected_test_mse, gram_factor, sample_piles, window
from essaylab import GOLD, GREY, INK, PAPER, RED, Figure, Results, Slider, View, lab

DEEP = {"n": 99, "d": 100_001, "gamma": 300.0, "seed": 0}
PILE_SIZES = (1, 3, 8, 20, 60, 200, 640)
N_RANGE = (0.6, 2400)


@lru_cache(maxsize=1)
def _samples() -> list[Piles]:
    rng = np.random.default_rng(0)
    return [sample_piles(rng, m, gamma=1, draws=max(150 // m, 3)) for m in PILE_SIZES]


@lru_cache(maxsize=2)
def _typical_errors(d: int) -> Floats:
    """Take the middle of several draws at each size: small piles have no finite average."""
    runs = scores_by_size(np.random.default_rng(1), _samples(), d)
    errors = [np.sort([run.training, run.fresh]) for run in runs]
    return np.stack([each[..., each.shape[-1] // 2] for each in errors], axis=-1)


def _window_place(start: float, end: float) -> str:
    """Say how much of the window the plot against n can show."""
    if end <= N_RANGE[0]:
        return "lies off the plot, to the left"
    if start >= N_RANGE[1]:
        return "lies off the plot, to the right"
    if N_RANGE[0] <= start and end <= N_RANGE[1]:
        return "is shaded"
    return "is shaded as far as the plot goes"


def _verdict(ratio: float) -> str:
    """Compare the least training error of a span predictor with the median's, given their ratio."""
    if ratio <= 1:
        return "so on this draw the median has no advantage"
    if ratio < 1.1:
        return "which is barely more than the median’s"
    return f"which is {ratio:,.{1 if ratio < 10 else 0}f} times the median’s"


def _against_n(d: int, gamma: float) -> dict[str, Any]:
    training, test = _typical_errors(d) / gamma**2  # Every error is proportional to 1/γ.
    low, high = decades([*training[-2:].flat, *test[-2:].flat], 1e-4, 1e6)
    start, end = window(d, gamma)
    left, right = np.clip([start, end], *N_RANGE)
    return {
        "sizes": {
            "n": PILES * np.array(PILE_SIZES),
            "mean training": training[-2],
            "mean test": test[-2],
            "median training": training[-1],
            "median test": test[-1],
        },
        "window": {"start": [left], "end": [right]} if left < right else {"start": [], "end": []},
        "window_place": _window_place(start, end),
        "window_start": start,
        "window_end": end,
        "sizes_low": low,
        "sizes_high": high,
    }


@lab
def frontier(
    n: Annotated[int, Slider(9, 300, step=3, label="Examples n")] = 99,
    d: Annotated[int, Slider(301, 1_000_001, log=True, label="Features d")] = 100_001,
    gamma: Annotated[float, Slider(10, 1000, log=True, label="Signal γ")] = 300.0,
    seed: Annotated[int, SEED] = 0,
) -> Results:
    rng = np.random.default_rng(seed)
    labels, factor = rng.standard_normal(n), gram_factor(rng, n, d)[0]
    gram = np.einsum("ik,jk", factor, factor)  # Quicker than `@` in the browser, with no BLAS.
    filters = matched_filters(labels, deal(PILES, n // PILES), gamma)
    errors = filters @ gram
    scores = spike_scores(errors[None], (errors @ filters.T)[None])
    training, test = scores.training[:, 0], scores.fresh[:, 0]

    span = span_frontier(gram, labels, gamma)
    edge_training, edge_test = span.errors(span.penalties(200))
    floor = span.least_training_error(test[-1])
    left, right = decades([*test, edge_test[0], edge_test[-1]], 1e-3, 10)
    named = test[-2:].min()
    left = min(left, named * (named / right) ** 0.35)  # Room for the names, left of their dots.
    least, most = training.min(), max(training.max(), edge_training[0])
    room = (max(most, 1e3) / min(least, 1e-3)) ** 0.1  # For the names above and below the dots.
    bottom, top = decades([least / room, most * room], 1e-3, 1e3)
    edge_training = np.maximum(edge_training, bottom / 10)
    ratio = floor / training[-1]
    lift = 9 if training[-2] > training[-1] else -9  # The names part, however close their dots.
    return {
        **_against_n(d, gamma),
        "region": {
            "test": np.concatenate([edge_test[:1], edge_test, [edge_test[-1], right, right]]),
            "training": np.concatenate([[top], edge_training, [bottom / 10, bottom / 10, top]]),
        },
        "edge": {"test": edge_test, "training": edge_training},
        "piles": {"test": test[:3], "training": training[:3], "color": list(COLORS.values())[:3]},
        "mean": {"test": test[3:4], "training": training[3:4], "down": -lift},
        "median": {
            "test": test[4:],
            "training": training[4:],
            "floor": max(floor, training[-1]),
            "down": lift,
        },
        "corner": {"x": [right], "y": [top]},
        "size": {"n": [n]},
        "median_training": training[-1],
        "median_test": test[-1],
        "best_test": edge_test[0],
        "floor": floor,
        "verdict": _verdict(ratio),
        "escapes": ratio > 1,
        "bound": 2 * expected_test_mse(n // PILES, d, gamma),
        "left": left,
        "right": right,
        "bottom": bottom,
        "top": top,
    }


frontier.reseed("redraw", "Another draw")
frontier.preset("deep", "Deep in the window", **DEEP)
frontier.preset("late", "Near the window’s end", **DEEP | {"n": 300})
frontier.preset("opening", "The opening figure’s sizes", n=POINTS, d=FEATURES, gamma=GAMMA, seed=0)


@frontier.figure(
    "The training and test errors that span predictors can reach. The median has test error "
    "{median_test:.3g} and training error {median_training:.3g}. A span predictor that tests as "
    "well has training error at least {floor:.3g}, {verdict}.",
    height=340,
    x_axis_type="log",
    y_axis_type="log",
    x_range=(1e-3, 10),
    y_range=(1e-3, 1e3),
    x_axis_label="test MSE",
    y_axis_label="training MSE",
)
def reach(fig: Figure, view: View) -> None:
    view.bind(fig.x_range, start="left", end="right")
    view.bind(fig.y_range, start="bottom", end="top")
    at = "test", "training"
    fig.patch(*at, source=view["region"], color=RED, alpha=0.1, line_color=None)
    fig.line(*at, source=view["edge"], color=RED, line_width=2)
    corner: dict[str, Any] = {"text_align": "right", "text_baseline": "top", "color": RED}
    text = {"value": "Span predictors"}
    fig.text("x", "y", text, source=view["corner"], x_offset=-8, y_offset=8, **corner)
    fig.segment(*at, "test", "floor", source=view["median"], color=INK, line_dash="dotted")
    fig.scatter(*at, source=view["piles"], size=8, fill_color="color", line_color=PAPER)
    for name in ("Mean", "Median"):
        source, color = view[name.lower()], COLORS[name]
        fig.scatter(*at, source=source, size=12, fill_color=color, line_color=PAPER)
        label: dict[str, Any] = {"text_align": "right", "text_baseline": "middle", "x_offset": -8}
        label |= {"y_offset": "down", "text_font_size": "13px"}
        fig.text(*at, {"value": name}, source=source, color=color, **label)


@frontier.figure(
    "Typical training and test errors of the mean and the median, against the number of examples. "
    "The window, from {window_start:.3g} to {window_end:.3g}, {window_place}.",
    height=300,
    x_axis_type="log",
    y_axis_type="log",
    x_range=N_RANGE,
    y_range=(1e-4, 1e6),
    x_axis_label="examples n",
    y_axis_label="typical MSE",
)
def growth(fig: Figure, view: View) -> None:
    view.bind(fig.y_range, start="sizes_low", end="sizes_high")
    shade: dict[str, Any] = {"color": GOLD, "alpha": 0.15, "line_color": None}
    fig.vstrip(x0="start", x1="end", source=view["window"], legend_label="The window", **shade)
    fig.vspan(x="n", source=view["size"], color=GREY)
    fig.hspan(y=[1], color=INK, line_dash="dotted")
    for name in ("Mean", "Median"):
        for kind, dash in (("training", "solid"), ("test", "dashed")):
            style: dict[str, Any] = {"color": COLORS[name], "line_dash": dash, "line_width": 2}
            column, label = f"{name.lower()} {kind}", f"{name}, {kind}"
            fig.line("n", column, source=view["sizes"], legend_label=label, **style)
