from typing import Annotated

import numpy as np

from essaylab import BLUE, ORANGE, PAPER, Menu, Number, Points, Slider, lab


@lab
def wave(
    frequency: Annotated[float, Slider(1, 10, 0.5)] = 2.0,
    shape: Annotated[str, Menu(["sine", "square"])] = "sine",
    echo: bool = False,
):
    x = np.linspace(0, 1, 200)
    y = np.sin(2 * np.pi * frequency * x)
    y = np.sign(y) if shape == "square" else y
    return {
        "curve": {"x": x, "y": y, "echo": y / 2 if echo else np.full_like(y, np.nan)},
        "period": 1 / frequency,
        "quick": frequency > 4,
        "mood": "a very much quicker wave" if frequency > 4 else "a slow wave",
    }


wave.preset("fastest", "Fastest", frequency=10)


@wave.figure(
    "A wave of frequency {frequency}.", title="This is, as all can see, {mood}", height=240
)
def plot(fig, view):
    fig.line("x", "y", source=view["curve"], color=BLUE, legend_label="Wave")
    fig.line("x", "echo", source=view["curve"], color=ORANGE, legend_label="Echo")
    below = view.panel(height=200, wide=True, x_axis_label="time", y_axis_label="height")
    below.scatter("x", "y", source=view["curve"], size=4)


@lab
def dots(
    points: Annotated[tuple, Points(count=(1, 6))] = ((0.2, 0.2), (0.8, 0.6)),
    size: Annotated[int, Slider(5, 25)] = 10,
    chosen: Annotated[int, Menu([1, 2], resets=["probe"], unless="probe")] = 1,
    probe: Annotated[float | None, Number(0, 1, blank="none")] = None,
):
    x, y = np.transpose(points)
    return {"dots": {"x": x, "y": y, "size": size}, "rows": {"row": [1, 2]}, "count": len(x)}


dots.preset("corner", "One corner", points=((0.1, 0.9),))
dots.preset("large", "Large", size=25)
dots.table("rows", select="chosen")


@dots.action("Ponder")
def ponder(size):
    for _ in range(10**9 if size == 5 else 1):
        yield 0.5
    return "They are dots."


@dots.figure("{count} dots.", aspect=1, height=300, x_range=(0, 1), y_range=(0, 1))
def board(fig, view):
    fig.scatter("x", "y", size="size", source=view["dots"])
    view.points(fig, "points")


@lab
def cloud(count: Annotated[int, Slider(10, 20_000)] = 20_000):
    x, y = np.random.default_rng(0).standard_normal((2, count))
    wide = np.linspace(-1, 1, 400)
    return {"dots": {"x": x, "y": y}, "heat": {"image": [np.outer(wide, np.sin(9 * wide))]}}


@cloud.figure("A cloud of {count} dots, and a heat map.", height=240)
def heavy(fig, view):
    fig.scatter("x", "y", source=view["dots"], size=3, alpha=0.3, line_color=None)
    palette = view.ramp(ORANGE, PAPER, BLUE)
    view.panel(height=240).image("image", 0, 0, 1, 1, source=view["heat"], palette=palette)


@cloud.figure("Bokeh's own layout.")
def grid(fig, view):
    from bokeh.layouts import column, row

    plots = [view.panel(height=150) for _ in range(3)]
    for plot in plots:
        plot.vbar(x=[1, 2], top=[1, 2], width=0.8, hatch_pattern="/")
    return column(row(plots[:2], sizing_mode="stretch_width"), plots[2])
