"""Moving a plot's title and legend out of its canvas, to HTML that can wrap on a phone."""

from collections.abc import Collection
from typing import Any

from bokeh.core.property.vectorization import Field

from essaylab.declare.colors import GREY
from essaylab.declare.types import LabError
from essaylab.render.views.figure.properties import fixed


def take_title(plot: Any) -> str:
    title = getattr(getattr(plot, "title", None), "text", "")
    if not isinstance(title, str) or not title:
        return ""
    plot.title = None
    return title


def take_key(plot: Any, bound: Collection[tuple[str, str]], *, alone: bool) -> list[dict[str, Any]]:
    """A label, swatches and a click's effect for each legend item that leaves the canvas.

    Where a plot is not `alone` in its panel, its legend leaves only so as to take clicks.
    """
    key: list[dict[str, Any]] = []
    for legend in [each for each in plot.legend if each.visible]:
        policy = None if legend.click_policy == "none" else legend.click_policy
        _follow_groups(legend)
        if not all(map(_portable, legend.items)):
            if policy:
                raise LabError(
                    f'`click_policy="{policy}"` acts on whole glyphs. Draw each group with its own '
                    "call and `legend_label`, not `legend_field`, `legend_group` or `index`."
                )
        elif policy or (alone and not any(map(_hatched, legend.items))):
            if legend.title:
                key.append({"label": legend.title, "swatches": [], "policy": None, "renderers": []})
            key += [
                {
                    "label": label,
                    "swatches": [_swatch(each.glyph, bound) for each in item.renderers],
                    "policy": policy,
                    "renderers": [each.id for each in item.renderers],
                }
                for item in legend.items
                if item.visible and (label := fixed(item, "label", ""))
            ]
            for side in (plot.center, plot.left, plot.right, plot.above, plot.below):
                if legend in side:
                    side.remove(legend)
    return key


def _portable(item: Any) -> bool:
    """An item that stands for some rows of a glyph stays in the canvas, which follows the data."""
    return item.index is None and fixed(item, "label", item) is not item


def _hatched(item: Any) -> bool:
    return any(fixed(each.glyph, "hatch_pattern") for each in item.renderers)


def _follow_groups(legend: Any) -> None:
    """`legend_group` copies a column's values as they are now. Have them follow it instead."""
    groups: dict[Any, list[Any]] = {}
    for item in legend.items:
        if item.index is not None and len(item.renderers) == 1:
            groups.setdefault(item.renderers[0], []).append(item)
    for renderer, group in groups.items():
        copied = {fixed(item, "label", ""): item.index for item in group}
        for name, column in renderer.data_source.data.items():
            texts = [str(cell) for cell in column]
            if copied == {text: row for row, text in reversed(list(enumerate(texts)))}:
                group[0].update(label=Field(name), index=None)
                legend.items = [item for item in legend.items if item not in group[1:]]
                break


def _swatch(glyph: Any, bound: Collection[tuple[str, str]]) -> dict[str, Any]:
    filled = "fill_color" in glyph.properties()
    stroked = "line_color" in glyph.properties()
    marker = "circle" if type(glyph).__name__ == "Circle" else fixed(glyph, "marker", "box")
    return {
        "shape": str(marker) if filled else "line",
        "fill": _css(fixed(glyph, "fill_color", GREY)),
        "fill_alpha": fixed(glyph, "fill_alpha", 1),
        "stroke": _css(fixed(glyph, "line_color", GREY) if stroked else None),
        "alpha": fixed(glyph, "line_alpha", 1),
        "width": min(fixed(glyph, "line_width", 1), 6),
        "dash": _dashes(fixed(glyph, "line_dash", [])),
        "follows": {
            paint: glyph.id
            for paint, name in (("fill", "fill_color"), ("stroke", "line_color"))
            if (glyph.id, name) in bound
        },
    }


def _css(color: Any) -> str:
    if isinstance(color, tuple):
        return f"rgb{color}"
    return "none" if color is None else str(color)


def _dashes(dash: Any) -> str:
    named = {"dashed": "6", "dotted": "2 4", "dotdash": "2 4 6 4", "dashdot": "6 4 2 4"}
    return named.get(dash, "") if isinstance(dash, str) else " ".join(map(str, dash))
