"""What a figure function gets beside its Bokeh figure: data sources, bindings and gestures."""

import reprlib
from collections.abc import Mapping
from typing import Any, NamedTuple

from bokeh.models import ColumnDataSource
from bokeh.palettes import interp_palette

from essaylab.declare.colors import PALETTE
from essaylab.declare.controls import CONTROLS
from essaylab.declare.labs import Lab
from essaylab.declare.types import LabError
from essaylab.project.sources import require
from essaylab.render.views.figure.properties import accepts
from essaylab.render.views.figure.theme import themed_figure
from essaylab.session.results import kind


class Panel(NamedTuple):
    root: Any  # a Bokeh figure or layout
    aspect: float | None = None
    wide: bool = False


class View:
    def __init__(self, lab: Lab, values: Mapping[str, Any]) -> None:
        self._lab = lab
        self._values = values
        self.plain = [name for name, value in values.items() if kind(value) != "columns"]
        self.panels: list[Panel] = []
        self.sources: dict[str, Any] = {}
        self.bindings: list[dict[str, Any]] = []
        self.gestures: list[dict[str, Any]] = []
        self.dark: dict[str, str] = {}  # the dark form of each colour that `ramp` made
        self.followed: list[str] = []  # the values that bindings and gestures read

    def __getitem__(self, result: str) -> Any:
        """The data source that follows the columns `result`."""
        if result not in self.sources:
            known = self._values.keys() - self.plain
            require(LabError, result, known, "The lab returns no columns")
            self.sources[result] = ColumnDataSource(dict(self._values[result]), name=result)
        return self.sources[result]

    def panel(
        self, *, axes: bool = True, aspect: float | None = None, wide: bool = False, **options: Any
    ) -> Any:
        """Add a themed Bokeh figure, made with `options`."""
        fig = themed_figure(**({"sizing_mode": "stretch_both"} if aspect else {}) | options)
        fig.axis.visible = fig.grid.visible = axes
        self.panels.append(Panel(fig, aspect, wide))
        return fig

    def bind(self, model: Any, **properties: str) -> None:
        """Drive Bokeh properties of `model` (or of each in a list, such as `fig.xaxis`)."""
        for each in model if isinstance(model, list) else [model]:
            title = type(each).__name__
            for name, value in properties.items():
                require(LabError, name, each.properties(), f"A {title} has no property")
                if not accepts(each, name, result := self._values[self._follow(value)]):
                    raise LabError(
                        f"`{name}` of a {title} can't be `{value}`, which is "
                        f"{reprlib.repr(result)}. Return what Bokeh takes for that property."
                    )
                spec: dict[str, str] | None = {} if name in each.dataspecs() else None
                if spec is not None and f"{name}_units" in each.properties():
                    spec["units"] = getattr(each, f"{name}_units")
                self.bindings.append(
                    {"model": each.id, "property": name, "value": value, "spec": spec}
                )

    def ramp(self, *colors: str, steps: int = 64) -> list[str]:
        """A colour map's palette through `colors`, which follows the light and dark pages."""
        darks = [dict(PALETTE.values()).get(color, color) for color in colors]
        light, dark = (interp_palette(tuple(stops), steps) for stops in (colors, darks))
        self.dark |= zip(light, dark, strict=True)
        return list(light)

    def drag(self, fig: Any, parameter: str, *, at: str | None = None) -> None:
        """Let a sideways drag, a tap or the arrow keys set `parameter`."""
        label = self._parameter(parameter, "drag")
        self._gesture("drag", fig, label, parameter=parameter, at=at and self._follow(at))

    def pick(
        self, fig: Any, parameter: str, result: str, *, x: str = "x", y: str = "y", key: str = ""
    ) -> None:
        """Let a tap on a row of `result` set `parameter` to its `key`, and the arrow keys step it."""
        label = self._parameter(parameter, "pick")
        columns = {"x": x, "y": y, "key": key or parameter}
        for column in columns.values():
            require(LabError, column, self[result].data, f"`{result}` has no column")
        self._gesture("pick", fig, label, parameter=parameter, source=result, columns=columns)

    def handle(self, fig: Any, *, x: str | float, y: str | float, label: str = "") -> None:
        """Add a ring at (x, y) that sets whichever of the two are parameters."""
        place = [self._follow(each) if isinstance(each, str) else float(each) for each in (x, y)]
        sets = [each if each in self._lab.parameters.controls else None for each in place]
        labels = [self._parameter(str(name), "handle") for name in sets if name]
        if not labels:
            raise LabError(f"A handle at ({x}, {y}) can't move. Make x or y a parameter's name.")
        self._gesture("handle", fig, label or " and ".join(labels), place=place, sets=sets)

    def points(self, fig: Any, parameter: str) -> None:
        """Add a ring for each point of a Points parameter."""
        self._gesture("points", fig, self._parameter(parameter, "points"), parameter=parameter)

    def _gesture(self, name: str, fig: Any, label: str, **details: Any) -> None:
        self.gestures.append({"kind": name, "plot": fig.id, "label": label, **details})

    def _parameter(self, name: str, gesture: str) -> str:
        control = self._lab.parameters.require(name, "A gesture sets")
        if gesture not in control.gestures:
            able = " or ".join(each.__name__ for each in CONTROLS if gesture in each.gestures)
            raise LabError(f"`{name}` is a {type(control).__name__}; `view.{gesture}` sets {able}.")
        return control.label

    def _follow(self, name: str) -> str:
        require(LabError, name, self.plain, "The lab has no value")
        self.followed.append(name)
        return name
