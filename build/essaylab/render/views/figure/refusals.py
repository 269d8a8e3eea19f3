"""What Bokeh allows, but would leave a page's figure blank or dead, or have it ask another host."""

from collections.abc import Collection, Mapping
from typing import Any

from bokeh import models
from bokeh.models.annotations.annotation import Annotation
from bokeh.models.ui.icons import TablerIcon

from essaylab.declare.types import LabError
from essaylab.render.views.figure.properties import fixed
from essaylab.session.forms import ELSEWHERE

_DRAW = 'Draw on `fig` with Bokeh, as in `fig.line("x", "y", source=view["curve"])`'


def check_returned(returned: Any, roots: Collection[Any]) -> None:
    """Besides a layout, a function may end by returning what its last call gave it."""
    if isinstance(returned, list | tuple):
        layouts = {each for each in returned if isinstance(each, models.LayoutDOM)}
        sound = layouts.issubset(roots) and any(isinstance(p, models.Model) for p in returned)
    else:
        sound = isinstance(returned, models.Model | None)
    if not sound:
        name = f"{type(returned).__module__}.{type(returned).__name__}".removeprefix("builtins.")
        raise LabError(
            f"The function returned a {name}, which a page can't show. {_DRAW}, and return "
            "nothing or one Bokeh layout."
        )


def check_drawn(plot: Any, gestures: list[dict[str, Any]]) -> None:
    around = (*plot.center, *plot.left, *plot.right, *plot.above, *plot.below)
    if not (
        plot.renderers
        or any(isinstance(each, Annotation) for each in around)
        or any(gesture["plot"] == plot.id for gesture in gestures)
    ):
        raise LabError(
            f"Nothing is drawn on one of its panels. {_DRAW}; matplotlib and other libraries "
            "don't reach the page."
        )


def check_model(model: Any, live: Collection[Any]) -> None:
    name = type(model).__name__
    if model._callbacks or model._event_callbacks:
        raise LabError(
            f"A {name} has a Python callback, which only a Bokeh server could run. Use a "
            "parameter of the lab, with `view.bind` or a gesture such as `view.pick`."
        )
    if any(hasattr(type(model), each) for each in ("__implementation__", "__javascript__")):
        raise LabError(f"{name} is an extension of Bokeh, which a page can't load. Do without it.")
    if isinstance(model, models.EditTool):
        edited = [each.data_source for each in getattr(model, "renderers", [])]
        if not edited or any(source in live for source in edited):
            raise LabError(
                f"The edits of a {name} would never reach the lab. Use `view.points` or "
                "`view.handle`."
            )
    if host := _other_host(model):
        raise LabError(
            f"A {name} would load from {host}, but a page asks no other host. Keep the file in "
            "your site, or return its data from the lab."
        )


def _other_host(model: Any) -> str:
    if isinstance(model, models.GMapPlot):
        return "Google Maps"
    if isinstance(model, TablerIcon):
        return "its font's host"
    address = fixed(model, "url") or fixed(model, "data_url")
    loads = isinstance(address, str) and not isinstance(model, models.OpenURL)
    return str(address) if loads and ELSEWHERE.match(address) else ""


def check_sources(sources: Mapping[str, Any], values: Mapping[str, Any]) -> None:
    """The page fills each source from the lab, which would undo a figure function's changes."""
    for result, source in sources.items():
        for key, column in source.data.items():
            if column is not values[result].get(key):
                raise LabError(
                    f"The figure sets the column `{key}` of `{result}`, but runs only at build "
                    "time. Compute that column in the lab."
                )
