"""Deciding whether a source may be thinned, which must not change what the reader sees."""

import math
from typing import Any

from bokeh import models

from essaylab.render.views.figure.properties import fixed


def plan(source: Any, everything: list[Any], bound: set[str]) -> dict[str, Any] | None:
    """A plan for session.thin, if only plain lines on linear, unmoving x axes draw the source."""
    users = [each for each in everything if fixed(each, "data_source") is source]
    plots: list[Any] = [
        p for p in everything if isinstance(p, models.Plot) and set(users) & set(p.renderers)
    ]
    if (
        not plots
        or not all(map(_plain_line, users))
        or len({user.glyph.x for user in users}) > 1
        or not all(_still(plot, bound) for plot in plots)
        or len({type(plot.y_scale) for plot in plots}) > 1
        or any(_looks_closer(each, source) for each in everything)
        or source.selected.indices
        or source.selected.id in bound
    ):
        return None
    spans = [abs(plot.x_range.end - plot.x_range.start) for plot in plots]
    return {
        "x": users[0].glyph.x,
        "y": sorted({user.glyph.y for user in users}),
        "span": min((span for span in spans if span > 0), default=None),  # not NaN, as when unset
        "log": isinstance(plots[0].y_scale, models.LogScale),
    }


def _plain_line(renderer: Any) -> bool:
    return (
        isinstance(renderer.glyph, models.Line)
        and isinstance(renderer.glyph.x, str)
        and isinstance(renderer.glyph.y, str)
        and isinstance(renderer.view.filter, models.AllIndices)
        and renderer.coordinates is None
    )


def _still(plot: Any, bound: set[str]) -> bool:
    """Whether the x axis is linear, and either fixed or as wide as the data."""
    span = plot.x_range
    if type(plot.x_scale) is not models.LinearScale or plot.extra_x_ranges or span.id in bound:
        return False
    if isinstance(span, models.DataRange1d) and (span.follow or span.renderers):
        return False
    numbers = all(isinstance(end, int | float) for end in (span.start, span.end))
    return numbers and math.isnan(span.start) == math.isnan(span.end)


def _looks_closer(model: Any, source: Any) -> bool:
    """A tool on any panel may zoom a shared range, and an author's JavaScript may read any row."""
    held = any(fixed(model, name) is source for name in ("source", "data"))
    return isinstance(model, models.Tool) or bool(fixed(model, "args")) or held
