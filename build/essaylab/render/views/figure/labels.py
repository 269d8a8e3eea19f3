"""Labels with TeX, which a canvas can't set without a TeX engine in the browser."""

from collections.abc import Collection
from typing import Any

from bokeh import models

from essaylab.render.html import AS_TEXT, marked
from essaylab.render.prose.dollars import split_formulas
from essaylab.render.views.figure.properties import fixed

_TEXTS = {
    "Axis": "axis_label",
    "Title": "text",
    "Label": "text",
    "LegendItem": "label",
    "Legend": "title",
    "ColorBar": "title",
}


def take_formulas(root: Any, bound: Collection[tuple[str, str]]) -> dict[str, str]:
    """The axis labels that leave a plot for HTML, by side. Those that must stay are marked.

    Those keep `$$`, which asks for Bokeh's own MathJax.
    """
    taken = {}
    for side in ("below", "left", "above", "right") if isinstance(root, models.Plot) else ():
        # HTML lies at the panel's edge, so it suits only the outermost thing on its side.
        axis: Any = [None, *getattr(root, side)][-1]
        crowded = root.toolbar.tools and root.toolbar_location == side
        free = isinstance(axis, models.Axis) and axis.visible and not crowded
        if label := _with_tex(axis, "axis_label", bound) if free else "":
            taken[side], axis.axis_label = label, "\xa0"  # which keeps its room
    for model in root.references():
        for name in (
            name for kind, name in _TEXTS.items() if isinstance(model, getattr(models, kind))
        ):
            if (label := _with_tex(model, name, bound)) and "$$" not in label:
                text = marked(label, AS_TEXT)
                setattr(model, name, {"value": text} if name in model.dataspecs() else text)
    return taken


def _with_tex(model: Any, name: str, bound: Collection[tuple[str, str]]) -> str:
    label = fixed(model, name)
    usable = isinstance(label, str) and (model.id, name) not in bound
    return str(label) if usable and len(split_formulas(label)) > 1 else ""
