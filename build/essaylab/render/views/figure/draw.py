"""Running a figure function, and reducing its Bokeh objects to JSON that the page can draw."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any

from bokeh import models
from bokeh.document import Document
from bokeh.embed.bundle import _use_gl, _use_mathjax, _use_tables, _use_widgets
from bokeh.models.renderers import GlyphRenderer
from bokeh.models.widgets.widget import Widget

from essaylab.declare.labs import Lab
from essaylab.declare.types import LabError
from essaylab.project.sources import require
from essaylab.render.prose.dollars import split_formulas
from essaylab.render.views.figure import labels, legend, looks, refusals, thinning
from essaylab.render.views.figure.arrangement import arrange
from essaylab.render.views.figure.columns import Reads
from essaylab.render.views.figure.theme import THEME, recolor
from essaylab.render.views.figure.wiring import Panel, View
from essaylab.session import forms, text

_BUNDLES = {"gl": _use_gl, "widgets": _use_widgets, "tables": _use_tables, "mathjax": _use_mathjax}


def draw(lab: Lab, name: str, values: Mapping[str, Any], tex: bool = True) -> dict[str, Any]:
    """`tex` says whether labels may hold it."""
    drawing = lab.figures[name]
    view = View(lab, values)
    panels = _panels(drawing.function(view.panel(**drawing.options), view), view)
    refusals.check_sources(view.sources, values)
    bound = {(each["model"], each["property"]) for each in view.bindings}
    shown = [_describe(panel, bound) for panel in panels]
    for panel, described in zip(panels, shown, strict=True):
        described["words"] = (
            split_formulas(described["title"])[::2] if tex else [described["title"]]
        )
        described["tex"] = len(described["words"]) > 1
        described["axes"] = labels.take_formulas(panel.root, bound) if tex else {}
    if not any(panel["tools"] for panel in shown):
        # Early, since looking through the discarded glyphs is slow.
        keyed = [item for panel in shown for item in panel["key"] if item["policy"]]
        driven = {model for model, _ in bound}.union(*(item["renderers"] for item in keyed))
        for plot in (plot for panel in panels for plot in _plots(panel.root)):
            looks.share(plot.renderers, driven)
            _lift_axes(plot, driven)
    everything = _in_order(set().union(*(panel.root.references() for panel in panels)))
    for each in everything:
        _prepare(each, view)
    plain = f"A figure of the lab {lab.name}: {name}.".replace("_", " ")
    description = drawing.description or plain
    texts = [description, *(words for panel in shown for words in panel.pop("words") if words)]
    for field in (field for template in texts for field in text.fields(template)):
        require(LabError, field, view.plain, "The lab has no value")

    sources = _needs(view, values, everything, bound)
    for result, source in view.sources.items():
        # The page fills these from Pyodide's results.
        source.data = {key: [] for key in sources[result]["columns"]}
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
    if stray := [each for each in view.gestures if not document.get_model_by_id(each["plot"])]:
        raise LabError(f"`view.{stray[0]['kind']}` is on a plot that the figure doesn't show.")
    live: dict[str, Any] = {
        "doc": document.to_json(deferred=False),
        "sources": {result: source.id for result, source in view.sources.items()},
        "bindings": view.bindings,
        "gestures": view.gestures,
        "dark": view.dark,
        "keyed": [each for panel in shown for item in panel["key"] for each in item["renderers"]],
        "bundles": [f"bokeh-{part}" for part, used in _BUNDLES.items() if used(set(everything))],
    }
    ids = {each.id for each in document.models} | set(live["sources"].values())
    return {
        **_renumbered({"live": live, "panels": shown}, ids, f"{lab.name}-{name}"),
        "description": description,
        "wants": {"texts": texts, "values": view.followed, "sources": sources},
    }


def _panels(returned: Any, view: View) -> list[Panel]:
    roots = [panel.root for panel in view.panels]
    refusals.check_returned(returned, roots)
    if not isinstance(returned, models.LayoutDOM) or returned in roots:
        return view.panels
    if returned.sizing_mode is None:
        returned.sizing_mode = "stretch_width"
    return [Panel(returned)]


def _in_order(found: Collection[Any]) -> list[Any]:
    """Models in the order of their making, so that every build says and writes the same."""
    return sorted(found, key=lambda model: (len(model.id), model.id))


def _plots(root: Any) -> list[Any]:
    if isinstance(root, models.Plot):
        return [root]
    return _in_order([each for each in root.references() if isinstance(each, models.Plot)])


def _describe(panel: Panel, bound: set[tuple[str, str]]) -> dict[str, Any]:
    root, plots = panel.root, _plots(panel.root)
    places, height = arrange(root)
    inside = set() if plots == [root] else root.references()
    return {
        "title": legend.take_title(root),
        "key": [item for p in plots for item in legend.take_key(p, bound, alone=p is root)],
        "height": height,
        "places": places,
        "aspect": panel.aspect,
        "wide": panel.wide,
        "tools": any(plot.toolbar.tools or plot.js_event_callbacks for plot in plots)
        or any(isinstance(each, Widget | models.Tabs | models.ScrollBox) for each in inside),
    }


def _lift_axes(plot: Any, driven: set[str]) -> None:
    """On the upper canvas, unless glyphs are there, an axis isn't painted again with new data."""
    if all(each.level != "overlay" for each in plot.renderers):
        for axis in plot.axis:
            if axis.level == "guide" and driven.isdisjoint(each.id for each in axis.references()):
                axis.level = "overlay"


def _prepare(model: Any, view: View) -> None:
    refusals.check_model(model, view.sources.values())
    if isinstance(model, models.Plot):
        refusals.check_drawn(model, view.gestures)
        if view.bindings and model.toolbar.tools:
            model.lod_threshold = None  # its stand-ins during a pan are copies that nothing updates
    elif isinstance(model, GlyphRenderer):
        recolor(looks.glyphs(model))
        view.bindings += list(looks.follow(model, view.bindings))


def _needs(
    view: View, values: Mapping[str, Any], everything: list[Any], bound: set[tuple[str, str]]
) -> dict[str, Any]:
    """The columns that the figure reads from each result, and how they may be thinned."""
    reads = Reads(everything, bound, view.sources.values())
    reads.fit_fixed_data()
    needs = {}
    for result, source in view.sources.items():
        need = reads.needs(source)
        forms.fit(result, values[result], need["forms"])
        picked = any(gesture.get("source") == result for gesture in view.gestures)
        plan = None if picked else thinning.plan(source, everything, {each for each, _ in bound})
        whole = plan is None or not {plan["x"], *plan["y"]}.issuperset(need["columns"])
        needs[result] = need | {"thin": None if whole else plan}
    return needs


def _renumbered(figure: Mapping[str, Any], ids: set[str], prefix: str) -> Any:
    """Bokeh's ids count all the models that a process has made; these depend on the figure alone."""
    numbers: dict[str, int] = {}

    def rename(match: re.Match[str]) -> str:
        if match[2] not in ids and match[1] != '"id": ':
            return match[0]
        return f'{match[1]}"{prefix}-{numbers.setdefault(match[2], len(numbers))}"'

    return json.loads(re.sub(r'((?:"id": )?)"(p\d+|[0-9a-f-]{36})"', rename, json.dumps(figure)))
