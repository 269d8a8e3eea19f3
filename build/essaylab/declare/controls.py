"""What every control does, and the two that choose among options.

A control turns values into text and back. That text is also the value's form in a shared link,
so whatever `text` has ever produced, `parse` must keep reading.
"""

import contextlib
import copy
import enum
import inspect
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self, TypedDict, Unpack

import numpy as np

from essaylab.declare.types import BadValueError, LabError

MOST_OPTIONS = 5000
TIMES = "\xa0×\xa0"
CONTROLS: list[type["Control"]] = []  # each class that has a `kind` of its own


class Common(TypedDict, total=False):
    """Options that every control takes."""

    label: str
    help: str
    resets: Sequence[str]


def number_text(value: "float | np.number[Any]") -> str:
    """The shortest text that reads back as exactly `value`."""
    if isinstance(value, int | np.integer):
        return str(int(value))
    return repr(float(value) + 0.0).removesuffix(".0")


def readable(text: str) -> str:
    """What the format `g` gives, without the computer's exponent: 3,470 and 2 × 10⁻⁵."""
    if not (match := re.fullmatch(r"(.*?)(\d[\d.]*)[eE]([+-]\d+)( *)", text)):
        return text
    before, digits, power, after = match.groups()
    if 0 <= int(power) < 9:
        return f"{before}{float(f'{digits}e{power}'):,.0f}{after}"
    raised = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{before}{'' if digits == '1' else digits + TIMES}10{raised}{after}"


def quoted(text: str) -> str:
    return f"“{text if len(text) <= 40 else text[:40] + '…'}”" if text else "an empty field"


def read_number(text: str) -> float:
    """Read a number as people type it, with a decimal comma or a true minus sign."""
    plain = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", plain):
        options = f"{plain.replace(',', '')} or {plain.replace(',', '.')}"
        raise BadValueError(f"can't tell whether {quoted(plain)} is {options}; type one of those")
    if re.fullmatch(r"[+-]?[0-9]{1,30}", plain):
        return int(plain)
    if re.fullmatch(r"[+-]?([0-9]+([.,][0-9]*)?|[.,][0-9]+)([eE][+-]?[0-9]+)?", plain):
        number = float(plain.replace(",", "."))
        if math.isfinite(number):
            return number
    raise BadValueError(f"needs a finite number, not {quoted(text.strip())}")


def call_with(function: Callable[..., Any], values: Mapping[str, Any]) -> Any:
    """Call `function` with those of `values` that it names as arguments."""
    names = inspect.signature(function).parameters
    if unknown := [name for name in names if name not in values]:
        raise LabError(
            f"{function.__name__} takes `{unknown[0]}`, which isn't a parameter that it can see. "
            f"Choose from: {', '.join(values) or 'none; a range sees only earlier parameters'}."
        )
    return function(**{name: values[name] for name in names})


class Control:
    kind: ClassVar[str]  # names its template, in render/templates/controls
    inline: ClassVar[str] = ""  # and the one that it has inside a sentence, if it fits there
    bare: ClassVar[tuple[type, ...]] = ()  # annotations that get this control unasked
    gestures: ClassVar[tuple[str, ...]] = ()  # the methods of a figure's View that can set it
    dependent: ClassVar[tuple[str, ...]] = ()  # attributes that may be functions of parameters
    unless = ""  # a parameter that overrides this one
    whole = False  # set for a parameter annotated `int`

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            CONTROLS.append(cls)

    def __init__(self, *, label: str = "", help: str = "", resets: Sequence[str] = ()) -> None:
        self.label = label
        self.help = help
        self.resets = [resets] if isinstance(resets, str) else list(resets)

    def at(self, values: Mapping[str, Any]) -> Self:
        """This control as it stands when the earlier parameters have `values`."""
        fixed = copy.copy(self)
        for name in self.dependent:
            if callable(setting := getattr(self, name)):
                setattr(fixed, name, call_with(setting, values))
        fixed.prepare()
        return fixed

    def prepare(self) -> None:
        """Check the settings, now that none is a function."""

    def text(self, value: Any) -> str:
        raise NotImplementedError

    def parse(self, text: str) -> Any:
        """The value that `text` stands for, or a BadValueError that says what is allowed."""
        raise NotImplementedError

    def nearest(self, text: str) -> Any:
        """The allowed value nearest to one that was allowed before a range moved."""
        return self.parse(text)

    def nudge(self, value: Any, steps: int) -> Any:
        raise NotImplementedError

    def snap(self, position: float) -> Any:
        """The value that a drag to `position` sets."""
        return self.nearest(number_text(position))

    def extremes(self) -> list[Any]:
        raise NotImplementedError

    def middle(self) -> list[Any]:
        """A value halfway between the extremes, if they have others between them."""
        return []

    def far_values(self) -> list[Any]:
        """Values that a reader may try where the control has no extreme."""
        return []

    def outline(self) -> dict[str, Any]:
        """What its template needs that no setting changes."""
        return {"kind": self.kind, "inline": self.inline, "label": self.label, "help": self.help}

    def describe(self, value: Any) -> dict[str, Any]:
        """What the page needs to show this control at `value`."""
        return {"text": self.text(value)}


class Menu(Control):
    """A choice among `options`: values, or a dict from value to label.

    It shows no choice while the parameter named by `unless` is off its default.
    """

    kind = inline = "menu"
    gestures: ClassVar[tuple[str, ...]] = ("drag", "pick", "handle")
    dependent = ("options",)

    def __init__(
        self,
        options: Iterable[Any] | Callable[..., Iterable[Any]],
        *,
        unless: str = "",
        **common: Unpack[Common],
    ) -> None:
        super().__init__(**common)
        self.unless = unless
        # An Enum class is callable, but it lists its options.
        self.options: Any = (
            list(options) if isinstance(options, enum.EnumType | Iterator) else options
        )

    def prepare(self) -> None:
        unordered = isinstance(self.options, str | set | frozenset)
        if unordered or not hasattr(self.options, "__iter__"):
            raise LabError(
                f"A Menu needs its options in order, not a {type(self.options).__name__}. "
                'Give a list, as in `Menu(["a", "b"])`.'
            )
        if isinstance(self.options, Iterator):
            self.options = list(self.options)
        if not 0 < len(self.options) <= MOST_OPTIONS:
            raise LabError(f"A Menu needs 1 to {MOST_OPTIONS} options, not {len(self.options)}.")
        self.values = {self.text(option): option for option in self.options}
        if len(self.values) < len(self.options):
            raise LabError(f"The options {list(self.options)} repeat. Make each one different.")

    def text(self, value: Any) -> str:
        if isinstance(value, bool | np.bool_):
            return str(value).lower()
        if isinstance(value, int | float | np.number):
            return number_text(value)
        if isinstance(value, enum.Enum) and not isinstance(value, str):
            return value.name
        text = str(getattr(value, "__name__", value))
        if not isinstance(value, str) and re.search("<lambda>| at 0x", text):
            raise LabError(
                f"The option {text} has no lasting name for a link. "
                "Use names as the options, and look the objects up inside the lab."
            )
        return text

    def parse(self, text: str) -> Any:
        if text in self.values:
            return self.values[text]
        numbers = self._numbers()
        if numbers and (exact := number_text(read_number(text))) in self.values:
            return self.values[exact]
        names = list(self.values)
        listed = ", ".join(names if len(names) <= 8 else [*names[:3], "…", names[-1]])
        raise BadValueError(f"must be one of {listed}, not {quoted(text)}")

    def _numbers(self) -> bool:
        return all(
            isinstance(each, int | float | np.number) and not isinstance(each, bool)
            for each in self.values.values()
        )

    def nearest(self, text: str) -> Any:
        if text not in self.values and self._numbers():
            with contextlib.suppress(BadValueError):  # the options may have been words before
                wanted = read_number(text)
                return min(self.values.values(), key=lambda option: abs(float(option) - wanted))
        return self.values.get(text, self.extremes()[0])

    def nudge(self, value: Any, steps: int) -> Any:
        index = list(self.values).index(self.text(value)) + steps
        return list(self.values.values())[min(max(index, 0), len(self.values) - 1)]

    def extremes(self) -> list[Any]:
        values = list(self.values.values())
        return [values[0], values[-1]] if self.middle() else values

    def middle(self) -> list[Any]:
        values = list(self.values.values())
        return [values[len(values) // 2]] if self._numbers() and len(values) > 4 else []

    def describe(self, value: Any) -> dict[str, Any]:
        labels = self.options.values() if isinstance(self.options, Mapping) else self.values
        options = [[text, str(label)] for text, label in zip(self.values, labels, strict=True)]
        return {"text": self.text(value), "options": options}


class Toggle(Menu):
    """On or off."""

    kind = inline = "toggle"
    bare = (bool,)
    gestures = ()

    def __init__(self, **common: Unpack[Common]) -> None:
        super().__init__([False, True], **common)

    def text(self, value: Any) -> str:
        if value not in (False, True):
            raise ValueError(value)
        return super().text(bool(value))

    def parse(self, text: str) -> bool:
        word = text.strip().lower()
        if word not in ("true", "false", "1", "0"):
            raise BadValueError(f"must be true or false, not {quoted(text)}")
        return word in ("true", "1")
