"""The main experiment: three learners, their mean and their median, on one draw."""

from functools import lru_cache
from typing import Annotated, Any

import numpy as np
import relu_diagram
from frames import draw_overflow, overflow
from piles import (
    COLORS,
    FEATURES,
    GAMMA,
    MARKERS,
    NAMES,
    OPENING_SEED,
    PILE_SIZE,
    PILES,
    POINTS,
    SEEDS,
    SIZES,
    WIDTHS,
    main_experiment,
    score_table,
    two_places,
)

from essay_core.checks import Floats
from essay_core.combine import mean
from essay_core.fourier_model import expected_fresh_mse, own_error
from essay_core.pile_experiment import DEFEAT, TARGET, Experiment
from essaylab import GREY, INK, PAPER, Figure, Menu, Number, Results, Toggle, View, lab

FRAME = (-1.0, 5.6)
RUG = -0.6
"""The height of the training dots. On the target line they would hide the median."""
OFFSETS = np.linspace(-3, 3, 193)
"""The magnified view, in thousandths to either side of the probe."""
POINT_FORMATS = dict.fromkeys([*NAMES[:PILES], "Median"], ".2f") | {"Input": ".3f"}
SEARCH = 40
"""How many draws `defeat` tries."""
SHOWS = {"all": "Everything", "one": "Pile 1 alone", "mean": "The mean", "median": "The median"}
DRAWN = {
    "all": NAMES,
    "one": NAMES[:1],
    "mean": [*NAMES[:PILES], "Mean"],
    "median": [*NAMES[:PILES], "Median"],
}
SWITCHES = dict(zip(NAMES, ("a_on", "b_on", "c_on", "mean_on", "median_on"), strict=True))
"""The result that says whether each predictor is drawn."""


def _frozen(columns: dict[str, Any]) -> dict[str, Any]:
    """Return read-only copies, which the page knows that it needn't be sent again."""
    copies = {name: np.array(column) for name, column in columns.items()}
    for copy in copies.values():
        copy.setflags(write=False)
    return copies


@lru_cache(maxsize=2)
def _draw(seed: int, even: bool) -> tuple[Experiment, dict[str, Any]]:
    """Return the experiment and every result that a move of the probe leaves alone."""
    experiment = main_experiment(seed, even)
    inputs, pile = experiment.inputs, experiment.pile
    sweep, at_inputs = experiment.sweep(), experiment.votes(inputs)
    training, fresh = experiment.training_mse(), sweep.fresh_mse
    worst_index, worst_error = experiment.worst_point()

    t = np.arange(sweep.curves.shape[1]) / sweep.curves.shape[1]
    linear = dict(zip(NAMES, [*sweep.curves, mean(sweep.curves)], strict=False))
    median_t, median = sweep.median.outline()
    traces = [(t, y, COLORS[name]) for name, y in linear.items()] + [(median_t, median, INK)]
    numbers, owners = np.arange(1, POINTS + 1), [NAMES[p] for p in pile]
    tables: dict[str, dict[str, Any]] = {
        "linear": {"t": t, **linear},
        "middle": {"t": median_t, "Median": median},
        "beyond": overflow(traces, FRAME),
        "dots": {
            "point": numbers,
            "x": inputs,
            "y": np.full(POINTS, RUG),
            "color": [COLORS[name] for name in owners],
            "marker": [MARKERS[p] for p in pile],
            "size": [SIZES[p] for p in pile],
        },
        "points": {
            "Point": numbers,
            "Pile": pile + 1,
            "Input": inputs,
            **dict(zip(NAMES[:PILES], at_inputs, strict=False)),
            "Median": at_inputs[-1],
            "own": owners,
        },
        "points_beyond": overflow(
            [(inputs, y, COLORS[name]) for name, y in zip(NAMES, at_inputs, strict=True)], FRAME
        ),
        "scores": score_table(training, fresh),
    }
    return experiment, {
        **{name: _frozen(columns) for name, columns in tables.items()},
        "mean_training": training[-2],
        "median_training": round(training[-1], 14),  # Rounding noise would show as 6e-30.
        "mean_fresh": fresh[-2],
        "median_fresh": fresh[-1],
        "worst_point": worst_index + 1,
        "worst_error": worst_error,
        "defeated": worst_error > DEFEAT,
        "calm": np.abs(median - TARGET).max() < DEFEAT,
        "mean_fails": training[-2] > TARGET**2,
        "layout": "evenly spaced" if even else "random",
    }


@lru_cache(maxsize=2)
def _shown(seed: int, even: bool, show: str) -> dict[str, Any]:
    """Return which curves are drawn and how boldly, and the marks for their peaks alone."""
    beyond, drawn = _draw(seed, even)[1]["beyond"], DRAWN[show]
    colors = [COLORS[name] for name in drawn]
    rows = [row for row, color in enumerate(beyond["color"]) if color in colors]
    return {
        **{switch: name in drawn for name, switch in SWITCHES.items()},
        "pile_alpha": 0.3 if show in ("mean", "median") else 1.0,
        "mean_width": 2.0 if show == "mean" else 1.0,
        "beyond": _frozen({name: column[rows] for name, column in beyond.items()}),
    }


def _readout(here: Floats, drawn: list[str]) -> dict[str, Any]:
    """Return the magnified view's dots, and their values in its two upper corners."""
    rows = [NAMES.index(name) for name in drawn]
    return {
        "vote": here[rows],
        "color": [COLORS[name] for name in drawn],
        "text": [f"{NAMES[row]}: {two_places(here[row])}" for row in rows],
        "x": [OFFSETS[0] if row < PILES else OFFSETS[-1] for row in rows],
        "align": ["left" if row < PILES else "right" for row in rows],
        "down": [2 + 15 * (row % PILES) for row in rows],
    }


@lab
def votes(
    seed: Annotated[int, Number(0, SEEDS - 1, label="Draw number", resets=["even"])] = OPENING_SEED,
    point: Annotated[
        int, Menu(range(1, POINTS + 1), label="Training point", resets=["x"], unless="x")
    ] = 21,
    x: Annotated[
        float | None, Number(0, 1, step=0.0001, blank="at the point", label="Probe t")
    ] = None,
    even: Annotated[bool, Toggle(label="Evenly spaced inputs")] = False,
    show: Annotated[str, Menu(SHOWS, label="Show")] = "all",
) -> Results:
    experiment, results = _draw(seed, even)
    probe = float(experiment.inputs[point - 1]) if x is None else x
    nearby = experiment.votes(probe + OFFSETS / 1000)
    here = nearby[:, len(OFFSETS) // 2]
    seen = np.flatnonzero(np.abs((experiment.inputs - probe + 0.5) % 1 - 0.5) < 1e-12)
    if len(seen):
        number, owner = seen[0] + 1, experiment.pile[seen[0]] + 1
        place = f"training point {number}, which only pile {owner} saw"
        heading = f"point {number}, seen by pile {owner}"
    else:
        place = f"t = {probe:.4f}, which no pile saw"
        heading = f"t = {probe:.4f}, seen by none"
    drawn = DRAWN[show]
    fresh_error = expected_fresh_mse(PILE_SIZE, FEATURES, GAMMA)
    return {
        **results,
        **_shown(seed, even, show),
        "at": probe,
        "probe": {"x": [probe]},
        "selected": {"x": experiment.inputs[seen], "y": RUG},
        "zoom": {"offset": OFFSETS, **dict(zip(NAMES, nearby, strict=True))},
        "zoom_beyond": overflow(
            [(OFFSETS, nearby[NAMES.index(name)], COLORS[name]) for name in drawn], FRAME
        ),
        "readout": _readout(here, drawn),
        "place": place,
        "heading": heading,
        "a_error": abs(here[0] - TARGET),
        **dict(zip(("a", "b", "c", "mean", "median"), here, strict=True)),
        **relu_diagram.results(here[:PILES]),
        "own_vote": TARGET + own_error(PILE_SIZE, FEATURES, GAMMA),
        "pile_fresh": fresh_error,
        "bound": 2 * fresh_error,
    }


votes.reseed("redraw", "Another draw", x=None, even=False)


@votes.action("Worst training point")
def worst(seed: int, even: bool) -> dict[str, Any]:
    return {"point": main_experiment(seed, even).worst_point()[0] + 1, "x": None, "show": "all"}


@votes.action("Next defeat")
def defeat(seed: int) -> dict[str, Any] | str:
    for _ in range(SEARCH):
        seed = (seed + 1) % SEEDS
        index, error = main_experiment(seed, even=False).worst_point()
        if error > DEFEAT:
            return {"seed": seed, "point": index + 1, "x": None, "even": False, "show": "all"}
    return f"None of the next {SEARCH} draws defeats the median. Try from another draw number."


votes.table("scores", format=".4f", colors=COLORS)
votes.table("points", format=POINT_FORMATS, sortable=True, select="point", mark="own")


@votes.figure(
    "Three learned curves stay near the target of 1, but each spikes to about {own_vote:.1f} at "
    "its own training points. At {place}, the votes are {a:.2f}, {b:.2f} and {c:.2f}: their mean "
    "is {mean:.2f} and their median {median:.2f}.",
    height=280,
    wide=True,
    x_range=(-0.01, 1.01),
    y_range=FRAME,
    x_axis_label="input t",
    y_axis_label="prediction",
)
def curves(fig: Figure, view: View) -> None:
    # On the overlay, a moving probe doesn't make the long curves be painted again.
    fig.vspan(x="x", source=view["probe"], color=GREY, alpha=0.25, line_width=7, level="overlay")
    for name, color in COLORS.items():
        source, width = (view["middle"], 2) if name == "Median" else (view["linear"], 1)
        line = fig.line("t", name, source=source, color=color, line_width=width)
        view.bind(line, visible=SWITCHES[name])
        if name in NAMES[:PILES]:
            view.bind(line.glyph, line_alpha="pile_alpha")
        elif name == "Mean":
            view.bind(line.glyph, line_width="mean_width")
    dot: dict[str, Any] = {"fill_color": "color", "line_color": PAPER}
    fig.scatter("x", "y", marker="marker", size="size", source=view["dots"], **dot)
    fig.hspan(y=[TARGET], color=GREY, line_dash="dashed", level="underlay")
    ring: dict[str, Any] = {"size": 17, "fill_color": None, "line_color": INK, "level": "overlay"}
    fig.scatter("x", "y", source=view["selected"], **ring)
    draw_overflow(fig, view["beyond"])
    view.pick(fig, "point", "dots")
    view.drag(fig, "x", at="at")

    zoom = view.panel(
        title="Magnified: {heading}",
        height=220,
        wide=True,
        x_range=(OFFSETS[0], OFFSETS[-1]),
        y_range=FRAME,
        x_axis_label="distance from the probe, in thousandths",
        y_axis_label="prediction",
    )
    zoom.yaxis.ticker = [1, 3, 5]
    zoom.vspan(x=[0], color=GREY, alpha=0.25, line_width=7)
    zoom.hspan(y=[TARGET], color=GREY, line_dash="dashed")
    for name, color in COLORS.items():
        style: dict[str, Any] = {"color": color, "line_width": WIDTHS[name] + 0.5}
        line = zoom.line("offset", name, source=view["zoom"], **style)
        view.bind(line, visible=SWITCHES[name])
    zoom.scatter(0, "vote", source=view["readout"], size=9, **dot)
    draw_overflow(zoom, view["zoom_beyond"])
    corner: dict[str, Any] = {"text_align": "align", "text_baseline": "top", "y_offset": "down"}
    backed: dict[str, Any] = {"background_fill_color": PAPER, "background_fill_alpha": 0.8}
    bold: dict[str, Any] = {"text_color": "color", "text_font_style": "bold", "padding": (5, 0)}
    zoom.text("x", FRAME[1], "text", source=view["readout"], **corner, **backed, **bold)


@votes.figure(
    "The three votes and their median at each of the {layout} training points. The median's "
    "training MSE is {median_training:.4f}.",
    height=240,
    x_range=(-0.02, 1.02),
    y_range=FRAME,
    x_axis_label="input t",
    y_axis_label="vote",
)
def ballots(fig: Figure, view: View) -> None:
    fig.hspan(y=[TARGET], color=GREY, line_dash="dashed")
    for name, marker, size in zip(NAMES, MARKERS, SIZES, strict=False):
        # Hollow, since two sound votes often coincide.
        style: dict[str, Any] = {"fill_color": None, "line_color": COLORS[name], "line_width": 1.5}
        source = view["points"]
        fig.scatter(
            "Input", name, source=source, marker=marker, size=size, legend_label=name, **style
        )
    dash: dict[str, Any] = {"marker": "dash", "size": 11, "color": INK, "line_width": 2}
    fig.scatter("Input", "Median", source=view["points"], legend_label="Median", **dash)
    draw_overflow(fig, view["points_beyond"])


@votes.figure(
    "A network with inputs a = {a:.2f}, b = {b:.2f} and c = {c:.2f}. Its hidden units are "
    "{h1:.2f}, {h2:.2f} and {h3:.2f}, and its output is {output:.2f}, the median.",
    title="At {heading}",
    axes=False,
    **relu_diagram.FRAME,
)
def network(fig: Figure, view: View) -> None:
    relu_diagram.draw(fig, view["units"])
