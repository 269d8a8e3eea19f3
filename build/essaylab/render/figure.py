"""Running a figure function, and reducing its Bokeh objects to JSON that the page can draw."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from bokeh import models
from bokeh.core.property.vectorization import Field
from bokeh.document import Document
from bokeh.embed.bundle import _use_gl, _use_mathjax, _use_tables, _use_widgets
from bokeh.models.renderers import GlyphRenderer

from essaylab.compute import text
from essaylab.compute.results import kind
from essaylab.declare.labs import Lab
from essaylab.declare.types import LabError
from essaylab.render import legend
from essaylab.render.defaults import remember_defaults
from essaylab.render.theme import THEME, recolor
from essaylab.render.view import Panel, View
from essaylab.run.sources import choices

_BUNDLES = {"gl": _use_gl, "widgets": _use_widgets, "tables": _use_tables, "mathjax": _use_mathjax}


def draw(lab: Lab, name: str, values: Mapping[str, Any]) -> dict[str, Any]:
    remember_defaults()
    drawing = lab.figures[name]
    view = View(lab, values)
    returned = drawing.function(view.panel(**drawing.options), view)
    own_layout = isinstance(returned, models.LayoutDOM) and all(
        returned is not p.root for p in view.panels
    )
    panels = [Panel(returned)] if own_layout else view.panels
    if own_layout and returned.sizing_mode is None:
        returned.sizing_mode = "stretch_width"
    if not own_layout and not any(panel.root.toolbar.tools for panel in panels):
        # Early where it can be, since looking through the discarded glyphs is slow.
        _share_looks(each for panel in panels for each in panel.root.renderers)
    contents = [panel.root.references() for panel in panels]
    everything: set[Any] = set().union(*contents)
    recolor(each.glyph for each in everything if isinstance(each, GlyphRenderer))
    shown = [_describe(panel, inside) for panel, inside in zip(panels, contents, strict=True)]
    description = drawing.description or f"A figure of the lab {lab.name}: {name}.".replace(
        "_", " "
    )
    texts = [description, *(panel["title"] for panel in shown if panel["title"])]
    known = [key for key, value in values.items() if kind(value) != "columns"]
    for field in (field for template in texts for field in text.fields(template)):
        if field not in known:
            raise LabError(f"The lab has no value for `{{{field}}}`. {choices(field, known)}")

    sources = {result: _needs(result, view, everything) for result in view.sources}
    for source in view.sources.values():
        source.data = {}  # the page fills it from Pyodide's results
    if own_layout and not any(panel["tools"] for panel in shown):
        _share_looks(everything)
    # Last, since a document recounts its models at every change to one of them.
    document = Document(theme=THEME)
    with document.models.freeze():
        for panel in panels:
            document.add_root(panel.root)
    if stray := [each for each in view.bindings if not document.get_model_by_id(each["model"])]:
        raise LabError(
            f"`{stray[0]['value']}` is bound to something that the figure doesn't draw. Add that to "
            'the figure; for a title, write title="{name}".'
        )
    live: dict[str, Any] = {
        "doc": document.to_json(deferred=False),
        "sources": {result: source.id for result, source in view.sources.items()},
        "bindings": view.bindings,
        "gestures": view.gestures,
        "dark": view.dark,
        "bundles": [f"bokeh-{bundle}" for bundle, used in _BUNDLES.items() if used(everything)],
    }
    return {
        "live": _renumbered(
            live,
            {each.id for each in document.models} | set(live["sources"].values()),
            f"{lab.name}-{name}",
        ),
        "description": description,
        "panels": shown,
        "wants": {"texts": texts, "values": view.followed, "sources": sources},
    }


def _share_looks(models: Iterable[Any]) -> None:
    """Without tools nothing is selected or muted, so browser/views/tuning need copy no glyph."""
    for each in models:
        if isinstance(each, GlyphRenderer):
            glyph = each.glyph
            each.update(nonselection_glyph=glyph, selection_glyph=glyph, muted_glyph=glyph)


def _describe(panel: Panel, inside: set[Any]) -> dict[str, Any]:
    plots = [each for each in inside if isinstance(each, models.Plot)]
    return {
        "title": legend.take_title(panel.root),
        "key": legend.take_key(panel.root),
        "height": panel.root.height or 0,
        "aspect": panel.aspect,
        "wide": panel.wide,
        "tools": any(plot.toolbar.tools for plot in plots) or bool(_use_widgets(inside)),
    }


def _holds(model: Any, name: str, source: Any) -> bool:
    """Not `getattr` with a default: Bokeh is slow to word the error for a missing attribute."""
    return name in model.properties() and getattr(model, name) is source


def _needs(result: str, view: View, everything: set[Any]) -> dict[str, Any]:
    """The columns that the figure draws from `result`, and how they may be thinned."""
    source = view.sources[result]
    users = [each for each in everything if _holds(each, "data_source", source)]
    columns = set()
    for glyph in (user.glyph for user in users if isinstance(user, GlyphRenderer)):
        for name in (
            glyph.properties_with_values(include_defaults=False).keys() & glyph.dataspecs().keys()
        ):
            if isinstance(value := glyph.lookup(name).get_value(glyph), Field):
                columns.add(value.field)
    for column in sorted(columns - source.data.keys()):
        raise LabError(f"`{result}` has no column `{column}`. {choices(column, source.data)}")
    for column in sorted(columns):
        if isinstance(next(iter(source.data[column]), None), complex):
            raise LabError(
                f"`{column}` of `{result}` is complex. Draw its real part, imaginary part or modulus."
            )
    picked = any(gesture.get("source") == result for gesture in view.gestures)
    annotated = any(_holds(each, "source", source) for each in everything)
    plan = None if picked or annotated else _thinning(users, view, everything)
    return {"columns": sorted(columns), "thin": plan}


def _thinning(users: list[Any], view: View, everything: set[Any]) -> dict[str, Any] | None:
    """A plan for compute.thin, if only plain lines on linear, unmoving x axes draw the source."""
    plots: list[Any] = [
        p for p in everything if isinstance(p, models.Plot) and set(users) & set(p.renderers)
    ]
    bound = {binding["model"] for binding in view.bindings}
    fields = [(getattr(user.glyph, "x", None), getattr(user.glyph, "y", None)) for user in users]
    if (
        not users
        or not all(isinstance(user.glyph, models.Line) for user in users)
        or not all(isinstance(field, str) for pair in fields for field in pair)
        or len({x for x, _ in fields}) > 1
        or any(type(user.view.filter) is not models.AllIndices for user in users)
        or any(
            plot.toolbar.tools or plot.extra_x_ranges or plot.x_range.id in bound for plot in plots
        )
        or any(type(plot.x_scale) is not models.LinearScale for plot in plots)
    ):
        return None
    ends = [(plot.x_range.start, plot.x_range.end) for plot in plots]
    if not all(isinstance(end, int | float) for pair in ends for end in pair):
        return None
    spans = [
        abs(end - start) for start, end in ends if abs(end - start) > 0
    ]  # not NaN, as when unset
    return {
        "x": fields[0][0],
        "y": sorted({str(y) for _, y in fields}),
        "span": min(spans, default=None),
    }


def _renumbered(live: Mapping[str, Any], ids: set[str], prefix: str) -> Any:
    """Bokeh's ids count all the models that a process has made; these depend on the figure alone."""
    numbers: dict[str, int] = {}

    def rename(match: re.Match[str]) -> str:
        if match[2] not in ids and match[1] != '"id": ':
            return match[0]
        return f'{match[1]}"{prefix}-{numbers.setdefault(match[2], len(numbers))}"'

    return json.loads(re.sub(r'((?:"id": )?)"(p\d+|[0-9a-f-]{36})"', rename, json.dumps(live)))
