"""Interactive essays from Markdown and numpy. These names are all that a lab file needs."""

import typing

from essaylab.declare.colors import (
    BLUE,
    FAINT,
    GOLD,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PAPER,
    PURPLE,
    RED,
    SKY,
)
from essaylab.declare.contours import contours
from essaylab.declare.controls import Menu, Toggle
from essaylab.declare.labs import Lab, lab
from essaylab.declare.numeric import Number, Slider
from essaylab.declare.points import Points
from essaylab.declare.types import Figure, PointList, Results, Steps

if typing.TYPE_CHECKING:
    from essaylab.render.views.figure.wiring import View
else:
    View = typing.Any  # it needs Bokeh, which the browser can't import

__all__ = [
    "BLUE",
    "FAINT",
    "GOLD",
    "GREEN",
    "GREY",
    "INK",
    "ORANGE",
    "PAPER",
    "PURPLE",
    "RED",
    "SKY",
    "Figure",
    "Lab",
    "Menu",
    "Number",
    "PointList",
    "Points",
    "Results",
    "Slider",
    "Steps",
    "Toggle",
    "View",
    "contours",
    "lab",
]
