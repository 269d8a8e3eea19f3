"""Which columns a figure's models read from each data source, and in which form of session.forms."""

import re
from collections.abc import Collection, Iterator
from typing import Any, TypeAlias

from bokeh import models
from bokeh.core.properties import ColorSpec, NumberSpec, StringSpec
from bokeh.core.property.vectorization import Expr, Field
from bokeh.models.annotations.annotation import DataAnnotation
from bokeh.models.annotations.arrows import ArrowHead
from bokeh.models.annotations.legends import LegendItem
from bokeh.models.renderers import GlyphRenderer, GraphRenderer
from bokeh.models.widgets.tables import DataTable

from essaylab.declare.types import LabError
from essaylab.project.sources import choices, require
from essaylab.render.views.figure import looks
from essaylab.render.views.figure.properties import accepts
from essaylab.session.forms import fit
from essaylab.session.results import items, normalise

Read: TypeAlias = tuple[Any, ...]  # a column's name and then, if it matters, its form

_ACROSS = re.compile(r"c?x[0-2s]?|x_start|x_end|left|right")
_UP = re.compile(r"c?y[0-2s]?|y_start|y_end|bottom|top")
_PLACEHOLDER = re.compile(r"(?<![\w.])@(?:(\w+)|\{([^{}]+)\})")
_NO_SOURCE = 'Say where it is, with `source=view["NAME"]`.'
_IMAGES = {"Image": ("images", 2), "ImageStack": ("images", 3), "ImageRGBA": ("rgba",)}


class Reads:
    """`bound` holds the (id, property) of all that follows the lab, and `live` its sources."""

    def __init__(
        self, everything: list[Any], bound: Collection[tuple[str, str]], live: Collection[Any]
    ) -> None:
        self._bound = bound
        self._live = live
        self._found: dict[Any, list[Read]] = {}
        for each in everything:
            for source, read in self._of_model(each):
                if read[0] not in source.data:
                    fix = choices(read[0], source.data) if source.data else _NO_SOURCE
                    raise LabError(f"{_title(source)} has no column `{read[0]}`. {fix}")
                if read not in (found := self._found.setdefault(source, [])):
                    found.append(read)

    def needs(self, source: Any) -> dict[str, Any]:
        found = self._found.get(source, [])
        return {
            "columns": sorted({read[0] for read in found}),
            "forms": sorted((list(read) for read in found if read[1:]), key=str),
        }

    def fit_fixed_data(self) -> None:
        """Images and text handed straight to a glyph get the care that results get."""
        for source in self._found.keys() - set(self._live):
            for form in self.needs(source)["forms"]:
                column = source.data[key := form[0]]
                pictures = form[1] in ("images", "rgba")
                if pictures or isinstance(next(iter(column), None), str):
                    fitted = fit("the glyph", normalise({"glyph": {key: column}})["glyph"], [form])
                    if pictures:
                        source.data[key] = fitted[key]

    def _of_model(self, model: Any) -> Iterator[tuple[Any, Read]]:
        if isinstance(model, models.Plot):
            for each in (*model.renderers, *model.center):
                yield from self._of_layer(each, model)
            for tool in model.toolbar.tools:
                if isinstance(tool, models.HoverTool):
                    yield from _of_tooltips(tool, model)
        elif isinstance(model, LegendItem):
            if isinstance(label := _spec(model, "label"), Field):
                yield from ((each.data_source, (label.field, "truths")) for each in model.renderers)
        elif isinstance(model, DataTable) and _local(model.source):
            yield from ((model.source, (column.field,)) for column in model.columns)

    def _of_layer(self, layer: Any, plot: Any) -> Iterator[tuple[Any, Read]]:
        if isinstance(layer, GraphRenderer):
            parts: Any = {layer.node_renderer: ["index"], layer.edge_renderer: ["start", "end"]}
            for part, keys in parts.items():
                yield from ((part.data_source, (key,)) for key in keys if part.data_source.data)
                yield from self._of_renderer(part, {})  # its layout gives the places
        elif isinstance(layer, GlyphRenderer):
            yield from self._of_renderer(layer, _ranges(layer, plot))
        elif isinstance(layer, DataAnnotation) and _local(layer.source):
            values = layer.properties_with_values(include_defaults=False).values()
            for each in (layer, *(head for head in values if isinstance(head, ArrowHead))):
                reads = self._of_specs(each, layer.source, _ranges(layer, plot))
                yield from ((layer.source, read) for read in reads)

    def _of_renderer(self, renderer: Any, ranges: dict[str, Any]) -> Iterator[tuple[Any, Read]]:
        if _local(source := renderer.data_source):
            for glyph in looks.glyphs(renderer):
                yield from ((source, read) for read in self._of_specs(glyph, source, ranges))
            if not isinstance(renderer.view.filter, models.AllIndices):
                for each in renderer.view.filter.references():
                    yield from ((source, read) for read in self._of_filter(each, source))

    def _of_filter(self, model: Any, source: Any) -> Iterator[Read]:
        if isinstance(model, models.GroupFilter):
            if (model.id, "group") in self._bound or isinstance(model.group, bool):
                yield model.column_name, "truths"
            else:
                yield model.column_name, *(["names"] if isinstance(model.group, str) else [])
        fixed = source in self._live and (model.id, "booleans") not in self._bound
        if fixed and isinstance(model, models.BooleanFilter):
            raise LabError(
                f"A BooleanFilter would keep the same rows of `{source.name}` as they change. "
                'Return the mask from the lab, and write `view.bind(filter, booleans="mask")`.'
            )

    def _of_specs(self, model: Any, source: Any, ranges: dict[str, Any]) -> Iterator[Read]:
        for name in model.dataspecs():
            spec, axis = _spec(model, name), _axis(model, name)
            if (model.id, name) in self._bound or (axis and not ranges):
                continue
            if isinstance(spec, Expr):
                yield from ((key, "numbers") for key in _summed(spec.expr))
            elif isinstance(spec, Field) and isinstance(spec.transform, models.Transform):
                yield spec.field, *self._transformed(spec.transform)
            elif isinstance(spec, Field):
                yield from self._of_field(model, name, source, ranges.get(axis))

    def _of_field(self, model: Any, name: str, source: Any, span: Any) -> Iterator[Read]:
        key, kind = _spec(model, name).field, model.lookup(name).property
        categories = isinstance(span, models.FactorRange)
        if isinstance(model, models.MultiPolygons) and span:
            if source in self._live:
                raise LabError(
                    f"`multi_polygons` can't follow `{source.name}`. Use `patches`, with NaN "
                    "between the parts of a shape."
                )
            yield (key,)
        elif name in ("xs", "ys"):
            yield (key,) if categories else (key, "curves")
            if name == "ys" and isinstance(xs := _spec(model, "xs"), Field):
                yield key, "beside", xs.field
        elif name == "image":
            yield key, *_IMAGES[type(model).__name__]
        elif name == "url":
            yield key, "addresses"
        elif isinstance(kind, NumberSpec):
            yield key, *self._along(span)
        elif isinstance(kind, StringSpec):
            yield key, "truths"
        else:
            yield (key, "colors") if isinstance(kind, ColorSpec) else (key,)
            column = source.data[key]
            cells = items(column) if hasattr(column, "tobytes") else column
            for word in sorted({cell for cell in cells if isinstance(cell, str)}):
                if not accepts(model, name, word):
                    raise LabError(
                        f"Column `{key}` of {_title(source)} holds {word!r}, which Bokeh doesn't "
                        f"know as a `{name}`. Use its names, or map the column, as `factor_cmap` does."
                    )

    def _transformed(self, transform: Any) -> Read:
        if isinstance(transform, models.CategoricalMapper):
            return ("names",)
        if isinstance(transform, models.Dodge | models.Jitter):
            return self._along(transform.range)
        return () if isinstance(transform, models.CustomJSTransform) else ("numbers",)

    def _along(self, span: Any) -> Read:
        if not isinstance(span, models.FactorRange):
            return ("numbers",)
        if (span.id, "factors") in self._bound:
            return "categories", None
        return "categories", [
            [each] if isinstance(each, str) else list(each) for each in span.factors
        ]


def _spec(model: Any, name: str) -> Any:
    return model.lookup(name).get_value(model)


def _local(source: Any) -> bool:
    """Whether its columns are known at build time."""
    return type(source) is models.ColumnDataSource


def _title(source: Any) -> str:
    return f"`{source.name}`" if source.name else "a glyph's own data"


def _axis(model: Any, name: str) -> str:
    """Which way the property `name` measures a place, if it does."""
    if name in ("base", "lower", "upper"):
        return "x" if (name == "base") == (model.dimension == "height") else "y"
    return "x" if _ACROSS.fullmatch(name) else "y" if _UP.fullmatch(name) else ""


def _ranges(layer: Any, plot: Any) -> dict[str, Any]:
    ranges = {}
    for axis in "xy":
        known = {"default": getattr(plot, f"{axis}_range"), **getattr(plot, f"extra_{axis}_ranges")}
        name = getattr(layer, f"{axis}_range_name")
        require(LabError, name, known, f"The figure has no {axis} range")
        own = layer.coordinates and getattr(layer.coordinates, f"{axis}_source")
        ranges[axis] = own or known[name]
    return ranges


def _summed(expression: Any) -> list[str]:
    if isinstance(expression, models.Stack):
        return list(expression.fields)
    return [expression.field] if isinstance(expression, models.CumSum) else []


def _of_tooltips(tool: Any, plot: Any) -> Iterator[tuple[Any, Read]]:
    """One tool serves many glyphs, so a column need only be in the data of one of them."""
    renderers = tool.renderers if isinstance(tool.renderers, list) else plot.renderers
    if not all(isinstance(r, GlyphRenderer) and _local(r.data_source) for r in renderers):
        return
    sources = [each.data_source for each in renderers]
    tips = tool.tooltips
    for tip in [row[1] for row in tips] if isinstance(tips, list) else [tips]:
        for plain, braced in _PLACEHOLDER.findall(tip) if isinstance(tip, str) else []:
            holders = [source for source in sources if (plain or braced) in source.data]
            yield from ((source, (plain or braced,)) for source in holders or sources)
