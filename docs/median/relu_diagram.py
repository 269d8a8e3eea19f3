"""The diagram of the network that takes a median: where its units sit, and what they show."""

from typing import Any

import numpy as np
from piles import COLORS, NAMES, two_places

from essay_core.checks import Floats
from essay_core.relu_median import WEIGHTS, relu_median
from essaylab import FAINT, GREY, INK, PAPER, RED, Figure

FRAME: dict[str, Any] = {"height": 400, "x_range": (-1.3, 1.3), "y_range": (-0.35, 3.35)}
UNITS = {
    "a": (-1, 3),
    "b": (0, 3),
    "c": (1, 3),
    "h₁": (-0.36, 2.05),
    "h₂": (0.5, 1.1),
    "h₃": (-0.55, 1.1),
    "out": (0, 0),
}
DETOURS = {("a", "out"): (-1.4, 0.1), ("c", "out"): (1.4, 0.1)}
"""The control points of the skip connections that curve round the hidden layers."""


def results(votes: Floats) -> dict[str, Any]:
    """Return the units' values, and the columns that `draw` needs.

    The network runs on whole hundredths, so that the values add up as they are shown.
    """
    values = relu_median([round(100 * round(float(vote), 2)) for vote in votes]) / 100
    x, y = zip(*UNITS.values(), strict=True)
    hidden = [GREY if value > 0 else FAINT for value in values[3:6]]
    return {
        **dict(zip(("h1", "h2", "h3", "output"), values[3:], strict=True)),
        "units": {
            "x": list(x),
            "y": list(y),
            "name": list(UNITS),
            "value": [two_places(value) for value in values],
            "color": [*(COLORS[name] for name in NAMES[:3]), *hidden, INK],
        },
    }


def draw(fig: Figure, units: Any) -> None:
    for sign, label, color, dash in ((1, "Adds", GREY, "solid"), (-1, "Subtracts", RED, "dashed")):
        edges = [
            _edge(start, end)
            for end, row in zip(list(UNITS)[3:], WEIGHTS, strict=True)
            for start, weight in zip(UNITS, row, strict=False)
            if weight == sign
        ]
        xs, ys = ([edge[:, axis].tolist() for edge in edges] for axis in (0, 1))
        fig.multi_line(xs, ys, color=color, line_dash=dash, line_width=1.5, legend_label=label)
    fig.scatter("x", "y", source=units, size=54, fill_color=PAPER, line_color="color", line_width=3)
    text: dict[str, Any] = {"source": units, "text_align": "center", "text_baseline": "middle"}
    fig.text("x", "y", "name", y_offset=-10, **text)
    bold: dict[str, Any] = {"text_font_size": "14px", "text_font_style": "bold"}
    fig.text("x", "y", "value", y_offset=7, **bold, **text)


def _edge(start: str, end: str) -> Floats:
    """Return points along a quadratic Bézier curve between two units, of shape (25, 2)."""
    first, last = np.array([UNITS[start], UNITS[end]])
    control = np.array(DETOURS.get((start, end), (first + last) / 2))
    s = np.linspace(0, 1, 25)[:, None]
    return np.asarray((1 - s) ** 2 * first + 2 * s * (1 - s) * control + s**2 * last)
