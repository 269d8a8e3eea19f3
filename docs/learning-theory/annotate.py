"""Words written straight onto a figure, and numbers as they are written in words and on axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from essaylab import INK, Figure

POWERS = {
    1e-4: "10⁻⁴",
    0.01: "0.01",
    1: "1",
    100: "100",
    10_000: "10⁴",
    1_000_000: "10⁶",
}


def write(fig: Figure, x: Any, y: Any, text: str, color: str = INK, **style: Any) -> None:
    """Write `text` at (x, y). With a `source` in `style`, all three can name its columns."""
    style = {"text_font_size": "13px", "text_baseline": "middle", **style}
    if "source" in style:
        fig.text(x, y, text=text, text_color=color, **style)
    else:
        fig.text([x], [y], text=[text], text_color=color, **style)


def plain_ticks(axis: Any, ticks: Sequence[float]) -> None:
    """Label a logarithmic axis at `ticks`, as 1,000 rather than 10³."""
    axis.ticker = ticks
    axis.major_label_overrides = {tick: f"{tick:,g}" for tick in ticks}


def typeset(value: float, spec: str) -> str:
    """`value` in the format `spec`, with a true minus sign."""
    return format(value, spec).replace("-", "−")


def decimal(value: float, digits: int) -> str:
    """`value` to so many significant digits, and never with an exponent."""
    return np.format_float_positional(value, digits, fractional=False, trim="-")


def rough(size: float) -> str:
    """A size above 1, with a decimal place only while it is below 100."""
    return f"{size:,.1f}" if size < 100 else f"{size:,.0f}"


def counted(number: int, noun: str) -> str:
    """Such as "1 strip" and "1,000 strips"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
