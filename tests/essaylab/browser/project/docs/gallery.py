from typing import Annotated

import numpy as np

from essaylab import BLUE, ORANGE, PAPER, Number, lab


@lab
def cloud(seed: int = 0, count: Annotated[int, Number(0, 5000)] = 40, scale: float = 1.0):
    x, y = scale * np.random.default_rng(seed).standard_normal((2, count))
    names = [f"{'long ' * seed}{letter}" for letter in "abc"]
    return {
        "dots": {"x": x, "y": y, "size": np.exp(y / scale), "label": np.round(x, 1).astype(str)},
        "bars": {"name": names, "top": np.arange(1, 4) + seed},
        "names": names,
        "top": 3 * scale,
        "ticks": [1, 2 + seed],
        "quantity": "height\n" * seed + "y",
    }


@cloud.figure("Ranges that follow the data.", height=200)
def automatic(fig, view):
    from bokeh.transform import linear_cmap

    colors = linear_cmap("y", view.ramp(ORANGE, BLUE), -2, 2)
    dots = fig.scatter("x", "y", source=view["dots"], color=colors)
    fig.add_layout(dots.construct_color_bar(), "right")
    logarithmic = view.panel(height=200, y_axis_type="log")
    logarithmic.line("x", "size", source=view["dots"])


@cloud.figure("Bound ranges and labels.", height=200, x_range=(-1, 1), y_range=(-1, 1))
def bound(fig, view):
    from bokeh.models import CDSView, IndexFilter

    fig.circle("x", "y", radius=0.1, radius_dimension="min", source=view["dots"], line_color=PAPER)
    first = CDSView(filter=~IndexFilter([0]))
    fig.scatter("x", "y", source=view["dots"], view=first, color=ORANGE, size=3)
    view.bind(fig.y_range, end="top")
    view.bind(fig.yaxis, axis_label="quantity")
    bars = view.panel(height=200, y_range=["a"], x_range=(0, 9))
    bars.hbar(y="name", right="top", height=0.8, source=view["bars"])
    view.bind(bars.y_range, factors="names")
    steady = view.panel(height=200, x_range=(0, 9), y_range=(-3, 3))
    steady.scatter("x", "y", source=view["dots"])
    steady.xaxis.ticker = [1, 2]
    view.bind(steady.xaxis.ticker, ticks="ticks")  # which Bokeh shows only by repainting the data


@cloud.figure("A selection that a second panel shares.", height=200, tools="box_select,hover")
def linked(fig, view):
    for panel in (fig, view.panel(height=200)):
        panel.scatter("x", "y", source=view["dots"], selection_color=ORANGE, nonselection_alpha=0.2)
