import enum
from typing import Annotated, Literal

import humanize
import numpy as np
from shapes import sine, square

from essaylab import (
    BLUE,
    GREEN,
    INK,
    PAPER,
    SKY,
    Figure,
    Menu,
    Number,
    PointList,
    Points,
    Results,
    Slider,
    Steps,
    Toggle,
    View,
    contours,
    lab,
)


class Side(enum.Enum):
    LEFT = 1
    RIGHT = 2


@lab
def kinds(
    n: Annotated[int, Slider(1, 9, 2, marks={5: "middle"}, play=True, resets=["index"])] = 3,
    index: Annotated[int, Slider(0, lambda n: n - 1, help="Below n.")] = 0,
    rate: Annotated[float, Slider(0.001, 10, log=True, label="Step size η")] = 1.0,
    cap: Annotated[float | None, Number(-5, 5, 0.5, blank="none")] = 1.0,
    word: Annotated[str, Menu({"plain": "Plain", "a&b = é": "Awkward"})] = "plain",
    size: Annotated[int, Menu(range(1, 4))] = 1,
    side: Annotated[Side, Menu(Side)] = Side.LEFT,
    shape: Annotated[object, Menu([sine, square])] = sine,
    grid: Annotated[bool, Toggle()] = True,
    plane: Annotated[PointList, Points(count=(1, 3))] = ((0.5, 0.5),),
    signs: Annotated[PointList, Points(labels=(-1, 1))] = ((0.5, 0.5, 1),),
    line: Annotated[PointList, Points(x=(-2, 2), y=None)] = ((0,),),
    flag: bool = False,
    count: int = 0,
    gain: float = 1.0,
    mode: Literal["fast", "exact"] = "fast",
) -> Results:
    numbers = [n, index, rate, cap, size, count, gain]
    choices = [word, side.name, shape.__name__, mode, grid, flag]
    return {"got": repr([*numbers, *choices, plane, signs, line])}


@lab(data="prices.csv", tolerance=0.01)
def wave(
    frequency: Annotated[float, Slider(0.5, 8, 0.5)] = 2.0,
    at: Annotated[float, Slider(0, 1, 0.05)] = 0.5,
    day: Annotated[int, Slider(1, 3)] = 2,
) -> Results:
    x = np.arange(200) / 200
    y = sine(frequency * x)
    days, prices = np.loadtxt("prices.csv", delimiter=",", skiprows=1).T
    return {
        "curve": {"x": x, "y": y},
        "prices": {"day": days.astype(int), "price": prices, "best": ["", "", "price"]},
        "rms": np.sqrt(np.mean(y**2)),
        "top": 1.5,
        "whole": frequency % 1 == 0,
        "nth": humanize.ordinal(day),
        "version": humanize.__version__,
    }


@wave.figure("{frequency} cycles, RMS {rms:.3f}.", title="A wave", height=200, y_range=(-2, 2))
def plot(fig: Figure, view: View) -> None:
    fig.line("x", "y", source=view["curve"], color=BLUE, legend_label="Wave")
    view.bind(fig.y_range, end="top")
    view.drag(fig, "at")
    panel = view.panel(x_axis_label="Day")
    panel.scatter("day", "price", source=view["prices"], color=GREEN)
    view.pick(panel, "day", "prices", x="day", y="price", key="day")


@wave.action("One octave up")
def octave(frequency: float) -> dict[str, float] | str:
    return {"frequency": 2 * frequency} if frequency <= 4 else "That is too high."


wave.preset("slow", "Slowest", frequency=0.5)
wave.table(
    "prices",
    format={"price": ".2f"},
    sortable=True,
    select="day",
    mark="best",
    colors={"price": GREEN},
)


@lab
def hills(
    peaks: Annotated[PointList, Points(count=(1, 3))] = ((0.25, 0.5), (0.75, 0.5)),
    level: Annotated[float, Slider(0.1, 0.9, 0.1)] = 0.5,
) -> Steps:
    x, y = np.meshgrid(np.linspace(0, 1, 9), np.linspace(0, 1, 9))
    z = np.zeros_like(x)
    for done, (a, b) in enumerate(peaks):
        yield done / len(peaks)
        z += np.exp(-25 * np.hypot(x - a, y - b) ** 2)
    return {"ground": {"z": [z]}, "lines": contours(x, y, z, [level]), "top": z.max()}


@hills.figure("Hills up to {top:.2f}.", x_range=(0, 1), y_range=(0, 1), aspect=1, axes=False)
def chart(fig: Figure, view: View) -> None:
    ground = fig.image("z", x=0, y=0, dw=1, dh=1, source=view["ground"])
    ground.glyph.color_mapper.palette = view.ramp(PAPER, SKY)
    fig.segment("x0", "y0", "x1", "y1", source=view["lines"], color=INK)
    view.points(fig, "peaks")
    view.handle(fig, x=0.05, y="level", label="Level")
