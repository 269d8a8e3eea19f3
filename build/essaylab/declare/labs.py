"""The `@lab` decorator, and what a lab collects: figures, tables, actions and presets."""

import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar, overload

from essaylab.declare.parameters import Parameters
from essaylab.declare.types import BadValueError, LabError

Function = TypeVar("Function", bound=Callable[..., Any])
Tolerance: TypeAlias = float | dict[str, float]

TOLERANCE = 0.01


class Drawing(NamedTuple):
    function: Callable[..., Any]
    description: str
    options: dict[str, Any]


class Table(NamedTuple):
    format: str | Mapping[str, str] = ""
    sortable: bool = False
    select: str | None = None
    mark: str | None = None
    colors: Mapping[str, str] = {}


class Action(NamedTuple):
    label: str
    function: Callable[..., Any]


class Lab:
    """A pure function from parameters to named results, with its views and buttons."""

    def __init__(
        self, function: Callable[..., Any], data: Sequence[Any], tolerance: Tolerance
    ) -> None:
        if not callable(function):
            raise LabError(f"@lab takes its options by name, as in `@lab(data={function!r})`.")
        if inspect.iscoroutinefunction(function):
            raise LabError("A lab can't be `async`. Use a plain function, or a generator.")
        for each in tolerance.values() if isinstance(tolerance, dict) else [tolerance]:
            if not (isinstance(each, int | float) and each >= 0):
                raise LabError(
                    f"`tolerance` must be a number from 0 to math.inf, not {each!r}, or a dict "
                    "from results' names to such numbers."
                )
        self.function = function
        self.name = function.__name__
        self.__doc__ = function.__doc__
        self.data = [os.fspath(name) for name in data]
        self.tolerance = tolerance
        self.parameters = Parameters(function)
        self.figures: dict[str, Drawing] = {}
        self.tables: dict[str, Table] = {}
        self.actions: dict[str, Action] = {}

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self.function(*args, **kwargs)

    def run(self, **values: Any) -> Any:
        """Validate `values`, run to the end, and return the results."""
        settled = self.parameters.settle({}, self.parameters.texts(values))
        if settled.problems:
            raise BadValueError(" ".join(settled.problems.values()))
        outcome = self.function(**settled.values)
        try:
            while inspect.isgenerator(outcome):
                next(outcome)
        except StopIteration as end:
            return end.value
        return outcome

    @overload
    def figure(self, description: Function, /) -> Function: ...
    @overload
    def figure(
        self, description: str = "", /, **options: Any
    ) -> Callable[[Function], Function]: ...
    def figure(self, description: Any = "", /, **options: Any) -> Any:
        """Declare a figure. The function gets a Bokeh figure made with `options`, and a View."""
        if callable(description):
            return self.figure()(description)

        def declare(function: Function) -> Function:
            try:
                inspect.signature(function).bind("fig", "view")
            except TypeError:
                raise LabError(
                    f"A figure takes two arguments. Write `def {function.__name__}(fig, view):`, "
                    'and draw results with `source=view["NAME"]`.'
                ) from None
            if function.__name__ in self.figures:
                raise LabError(f"`{self.name}` has two figures `{function.__name__}`. Rename one.")
            text = description or inspect.getdoc(function) or ""
            self.figures[function.__name__] = Drawing(function, text, options)
            return function

        return declare

    def table(
        self,
        result: str,
        *,
        format: str | Mapping[str, str] = "",
        sortable: bool = False,
        select: str | None = None,
        mark: str | None = None,
        colors: Mapping[str, str] | None = None,
    ) -> None:
        """Say how the columns of `result` show as a table."""
        if select is not None:
            self.parameters.require(select, f"The table `{result}` selects")
        self.tables[result] = Table(format, sortable, select, mark, colors or {})

    def action(self, label: str) -> Callable[[Function], Function]:
        """Declare a button. The function returns new parameter values, or a message."""
        if not isinstance(label, str):
            raise LabError(f'An action needs a label: `@{self.name}.action("Label")`.')

        def declare(function: Function) -> Function:
            for name in inspect.signature(function).parameters:
                self.parameters.require(name, f"The action `{function.__name__}` takes")
            self._add(function.__name__, Action(label, function))
            return function

        return declare

    def preset(self, name: str, label: str, /, **values: Any) -> None:
        """Declare a button that sets `values`."""
        self.parameters.texts(values)
        self._add(name, Action(label, lambda: values))

    def reseed(self, name: str, label: str, /, **values: Any) -> None:
        """Declare a button that steps the parameter `seed`, round and round, and sets `values`."""
        seeds = self.parameters.fixed.get("seed")
        if seeds is None or not seeds.whole:
            raise LabError("`reseed` needs a parameter `seed`: an `int` with a fixed range.")
        self.parameters.texts(values)

        def step(seed: int) -> dict[str, Any]:
            following = seeds.nudge(seed, 1)
            return {"seed": seeds.nearest("0") if following == seed else following, **values}

        self._add(name, Action(label, step))

    def _add(self, name: str, action: Action) -> None:
        if not name.isidentifier():
            raise LabError(
                f"A preset's name is one word, such as `slow`, not {name!r}. Its label is next."
            )
        if name in self.actions or name in self.parameters.controls:
            raise LabError(
                f"`{self.name}` already has an action or parameter `{name}`. Rename one."
            )
        self.actions[name] = action


@overload
def lab(function: Callable[..., Any], /) -> Lab: ...
@overload
def lab(
    *, data: str | Sequence[str] = (), tolerance: Tolerance = TOLERANCE
) -> Callable[[Callable[..., Any]], Lab]: ...
def lab(
    function: Callable[..., Any] | None = None,
    /,
    *,
    data: str | Sequence[str] = (),
    tolerance: Tolerance = TOLERANCE,
) -> Any:
    """Declare a lab.

    `data` names the files that it reads, and `tolerance` is the relative difference allowed
    between its numbers in the browser and in a native run: for all its results, or by name.
    """

    def declare(function: Callable[..., Any]) -> Lab:
        return Lab(function, data if isinstance(data, list | tuple) else [data], tolerance)

    return declare if function is None else declare(function)
