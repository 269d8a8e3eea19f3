"""Controls for numbers in a range."""

import bisect
import functools
import math
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, TypeAlias, Unpack

from essaylab.declare.controls import Common, Control, number_text, quoted, read_number, readable
from essaylab.declare.types import BadValueError, LabError

Bound: TypeAlias = float | Callable[..., float]
Marks: TypeAlias = Mapping[Any, str] | Callable[..., Mapping[Any, str]]

_LARGEST = 2**53  # where an unbounded number ends: floats count exactly up to here
_DECADE = (10, 11, 12, 13, 15, 17, 20, 22, 25, 27, 30, 35, 40, 45, 50, 55, 60, 70, 80, 90)


def round_step(span: float) -> float:
    """A power of ten that cuts `span` into 100 to 1,000 steps."""
    return float(10.0 ** math.floor(math.log10(span / 100))) if 0 < span < _LARGEST else 0.1


def on_grid(position: float, start: float, step: float) -> float:
    """The nearest `start + k * step`, without the binary dust of the product."""
    return round(start + round((position - start) / step) * step, 6 - math.floor(math.log10(step)))


class Numeric(Control):
    inline = "number"
    gestures = ("drag", "pick", "handle")
    dependent: ClassVar[tuple[str, ...]] = ("low", "high")

    def __init__(self, low: Bound, high: Bound, step: float | None, common: Common) -> None:
        super().__init__(**common)
        self.low: Any = low
        self.high: Any = high
        self.step: Any = step

    def prepare(self) -> None:
        if not self.low <= self.high or (self.step is not None and not self.step > 0):
            raise LabError(
                f"A {type(self).__name__} needs low <= high and a positive step, "
                f"not low={self.low}, high={self.high}, step={self.step}."
            )
        open_below = self.low <= -_LARGEST
        self.low, self.high = max(self.low, -_LARGEST), min(self.high, _LARGEST)
        if self.whole:
            if (self.step or 1) % 1 or math.ceil(self.low) > self.high:
                raise LabError(
                    f"An `int` parameter can't run from {self.low} to {self.high} in steps of "
                    f"{self.step or 1}. Annotate it as `float`, or use whole numbers."
                )
            self.step, self.low = int(self.step or 1), math.ceil(self.low)
            self.low -= self.low % self.step if open_below else 0  # then steps count from zero
            self.high = self.low + (math.floor(self.high) - self.low) // self.step * self.step
        else:
            self.low, self.high = float(self.low), float(self.high)
            self.step = float(self.step or round_step(self.high - self.low))

    def text(self, value: Any) -> str:
        return number_text(value)

    def parse(self, text: str) -> Any:
        number = read_number(text)
        if number != (value := self._fit(number)):
            kind = "a whole number" if self.whole else "a number"
            steps = f" in steps of {self.step}" if self.whole and self.step > 1 else ""
            span = f"from {number_text(self.low)} to {number_text(self.high)}{steps}"
            raise BadValueError(f"must be {kind} {span}, not {quoted(text.strip())}")
        return value

    def _fit(self, number: float) -> float:
        inside = min(max(number, self.low), self.high)
        if self.whole:
            return int(
                self.low + (2 * (round(inside) - self.low) // self.step + 1) // 2 * self.step
            )
        return float(inside)

    def nearest(self, text: str) -> Any:
        return self._fit(read_number(text))

    def snap(self, position: float) -> Any:
        start = self.low if self.low > -_LARGEST else 0
        return self._fit(on_grid(position, start, self.step))

    def nudge(self, value: Any, steps: int) -> Any:
        return self.snap(value + steps * self.step)

    def extremes(self) -> list[Any]:
        return [end for end in (self.low, self.high) if abs(end) < _LARGEST]

    def middle(self) -> list[Any]:
        return [self.snap((self.low + self.high) / 2)] if len(self.extremes()) == 2 else []


class Number(Numeric):
    """A typed number. With `blank`, a placeholder, an empty field is allowed and gives None."""

    kind = "number"
    bare = (int, float)

    def __init__(
        self,
        low: Bound = -math.inf,
        high: Bound = math.inf,
        step: float | None = None,
        *,
        blank: str | None = None,
        **common: Unpack[Common],
    ) -> None:
        super().__init__(low, high, step, common)
        self.blank = blank

    def text(self, value: Any) -> str:
        return "" if value is None else number_text(value)

    def parse(self, text: str) -> Any:
        return None if self.blank is not None and not text.strip() else super().parse(text)

    def nearest(self, text: str) -> Any:
        return super().nearest(text) if text else self.parse(text)

    def nudge(self, value: Any, steps: int) -> Any:
        return super().nudge(self._fit(0) if value is None else value, steps)

    def far_values(self) -> list[Any]:
        """Past where a product, and then a sum or a square, outgrows 32 bits."""
        signs = [sign for sign, end in ((1, self.high), (-1, self.low)) if abs(end) >= _LARGEST]
        return [self._fit(sign * size) for sign in signs for size in (40, 100_000)]

    def outline(self) -> dict[str, Any]:
        return super().outline() | {"blank": self.blank}

    def describe(self, value: Any) -> dict[str, Any]:
        return {"text": self.text(value), "min": self.low}


class Slider(Numeric):
    """A number on a track. `marks` labels values; `play` adds a button that steps through."""

    kind = "slider"
    dependent = ("low", "high", "marks")

    def __init__(
        self,
        low: Bound,
        high: Bound,
        step: float | None = None,
        *,
        log: bool = False,
        marks: Marks | None = None,
        play: bool = False,
        **common: Unpack[Common],
    ) -> None:
        super().__init__(low, high, step, common)
        self.log = log
        self.marks: Any = marks or {}
        self.play = play

    def prepare(self) -> None:
        super().prepare()
        if self.log and self.low <= 0:
            raise LabError(f"A Slider with log=True needs low > 0, not low={self.low}.")
        if max(-self.low, self.high) >= _LARGEST:
            raise LabError("A Slider needs a finite range. Use Number for an open one.")
        inside = {at: label for at, label in self.marks.items() if self.low <= at <= self.high}
        self.marks = {self._fit(at): label for at, label in inside.items()}

    @functools.cached_property
    def _stops(self) -> list[float]:
        """The round values that a logarithmic track stops at."""
        powers = range(math.floor(math.log10(self.low)) - 1, math.ceil(math.log10(self.high)))
        rounds = (float(f"{digits}e{power}") for power in powers for digits in _DECADE)
        return sorted({*map(self._fit, rounds), self.low, self.high, *self.marks})

    @functools.cached_property
    def _stop_texts(self) -> list[str]:
        return [self.text(stop) for stop in self._stops] if self.log else []

    def _closest(self, position: float) -> int:
        stops = self._stops
        above = bisect.bisect(stops, position, hi=len(stops) - 1)
        return min(max(above - 1, 0), above, key=lambda index: abs(stops[index] - position))

    def snap(self, position: float) -> Any:
        if self.log:
            return self._stops[self._closest(position)]
        return super().snap(position)

    def nudge(self, value: Any, steps: int) -> Any:
        if not self.log:
            return super().nudge(value, steps)
        stops = sorted({*self._stops, value})
        return stops[min(max(stops.index(value) + steps, 0), len(stops) - 1)]

    def outline(self) -> dict[str, Any]:
        return super().outline() | {"play": self.play, "marks": bool(self.marks)}

    def describe(self, value: Any) -> dict[str, Any]:
        """A logarithmic track runs over the indices of `stops`, so the page does no arithmetic."""
        stops = self._stops if self.log else []
        low, high, step = (0, len(stops) - 1, 1) if stops else (self.low, self.high, self.step)

        def position(at: float) -> float:
            return self._closest(at) if stops else at

        marks = [
            [self.text(at), str(label), (position(at) - low) / (high - low or 1)]
            for at, label in sorted(self.marks.items())
        ]
        return {
            "text": self.text(value),
            "shown": f"{value:,}" if self.whole else readable(f"{value:.4g}"),
            "position": position(value),
            "min": low,
            "max": high,
            "step": step,
            "stops": self._stop_texts,
            "marks": marks,
            "last": self.nudge(value, 1) == value,
        }
