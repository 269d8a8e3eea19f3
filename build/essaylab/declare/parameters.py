"""A lab's parameters: read from its signature, then settled from text."""

import copy
import inspect
import typing
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from essaylab.declare.controls import CONTROLS, Control, Menu, quoted
from essaylab.declare.types import BadValueError, LabError


class Settled(NamedTuple):
    """Valid values for every parameter."""

    values: dict[str, Any]
    controls: dict[str, Control]  # with the ranges that these values give them
    state: dict[str, str]  # the text of each value that is off its default
    problems: dict[str, str]  # why a change was refused


class Parameters:
    def __init__(self, function: Callable[..., Any]) -> None:
        self.controls: dict[str, Control] = {}
        self.defaults: dict[str, str] = {}
        for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
            if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise LabError(
                    f"A lab gets its parameters by name. Remove `*`, `**` or `/` at `{name}`."
                )
            if parameter.default is parameter.empty:
                raise LabError(f"The parameter `{name}` has no default. Add one: `{name} = ...`.")
            self.controls[name] = _control(parameter)
            self.defaults[name] = self.text(name, parameter.default)
        for name, control in self.controls.items():
            for other in control.resets:
                self.require(other, f"`{name}` resets")
            if control.unless:
                self.require(control.unless, f"The `unless` of `{name}` names")
        self.fixed = {  # prepared once, since they depend on no other parameter
            name: control.at({})
            for name, control in self.controls.items()
            if not any(callable(getattr(control, setting)) for setting in control.dependent)
        }
        for problem in self.settle({}, self.defaults).problems.values():
            raise LabError(f"A default isn't allowed. {problem}")

    def require(self, name: str, context: str) -> Control:
        if name not in self.controls:
            known = ", ".join(self.controls) or "none"
            raise LabError(f"{context} `{name}`, which isn't a parameter. The lab has: {known}.")
        return self.controls[name]

    def text(self, name: str, value: Any) -> str:
        control = self.require(name, "A value was given for")
        try:
            return control.text(value)
        except (TypeError, ValueError):
            kind = type(control).__name__
            raise LabError(f"`{name}` is a {kind}, which can't hold {value!r}.") from None

    def texts(self, values: Mapping[str, Any]) -> dict[str, str]:
        return {name: self.text(name, value) for name, value in values.items()}

    def settle(self, state: Mapping[str, str], changes: Mapping[str, str]) -> Settled:
        """Apply `changes` to `state`. A bad change is refused alone, and the others stand."""
        settled = Settled({}, {}, {}, {})
        for name in changes:
            if name not in self.controls:
                known = ", ".join(self.controls)
                settled.problems[name] = f"There is no setting {quoted(name)}, only {known}."
        for name, declared in self.controls.items():
            control = settled.controls[name] = self.fixed.get(name) or declared.at(settled.values)
            if name in changes:
                try:
                    settled.values[name] = control.parse(changes[name])
                except BadValueError as error:
                    settled.problems[name] = f"{control.label} {error}."
            if name not in settled.values:
                settled.values[name] = control.nearest(state.get(name, self.defaults[name]))
            if (text := control.text(settled.values[name])) != self.defaults[name]:
                settled.state[name] = text
        accepted = [name for name in changes if name not in settled.problems]
        reset = {other for name in accepted for other in self.controls[name].resets}
        if reset & state.keys():
            return self.settle({k: text for k, text in state.items() if k not in reset}, changes)
        return settled


def _control(parameter: inspect.Parameter) -> Control:
    hint, extras = parameter.annotation, []
    if typing.get_origin(hint) is typing.Annotated:
        hint, *extras = typing.get_args(hint)
    misplaced = isinstance(hint, Control) or isinstance(parameter.default, Control)
    if misplaced or any(isinstance(each, type) and issubclass(each, Control) for each in extras):
        raise LabError(
            f"The control of `{parameter.name}` is misplaced or not called. Write it like "
            f"`{parameter.name}: Annotated[float, Slider(0, 1)] = 0.5`."
        )
    if hint is parameter.empty:
        hint = type(parameter.default)
    if declared := [extra for extra in extras if isinstance(extra, Control)]:
        control = copy.copy(declared[0])
    elif fitting := [each for each in CONTROLS if hint in each.bare]:
        control = fitting[0]()
    elif typing.get_origin(hint) is typing.Literal:
        control = Menu(typing.get_args(hint))
    else:
        raise LabError(
            f"The parameter `{parameter.name}` has no control. "
            f"Declare one, as in `{parameter.name}: Annotated[str, Menu([...])]`."
        )
    kinds = typing.get_args(hint) or (hint,)
    control.whole = int in kinds and float not in kinds
    words = parameter.name.replace("_", " ")
    control.label = control.label or (words.capitalize() if len(words) > 2 else words)
    return control
