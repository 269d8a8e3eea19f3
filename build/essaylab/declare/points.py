"""A parameter that is a list of movable points. Its text is "x y label;x y label"."""

from collections.abc import Mapping, Sequence
from typing import Any, Unpack

from essaylab.declare.controls import Common, Control, Menu, number_text, quoted
from essaylab.declare.numeric import Number
from essaylab.declare.types import BadValueError, LabError, PointList


class Points(Control):
    """`count` points in the box `x` by `y` (or on a line), each with one of `labels` if given."""

    kind = "points"
    gestures = ("points",)

    def __init__(
        self,
        x: tuple[float, float] = (0, 1),
        y: tuple[float, float] | None = (0, 1),
        *,
        labels: Sequence[float] | None = None,
        count: tuple[int, int] = (1, 50),
        **common: Unpack[Common],
    ) -> None:
        super().__init__(**common)
        self.axes = [Number(*span).at({}) for span in (x, y) if span is not None]
        self.labels = list(labels or [])
        if not (isinstance(count, Sequence) and len(count) == 2 and 0 <= count[0] <= count[1]):
            raise LabError(f"Points needs `count=(fewest, most)`, not count={count!r}.")
        if not all(isinstance(label, int | float) for label in self.labels):
            raise LabError(f"Points needs numbers as labels, such as (-1, 1), not {labels!r}.")
        self.count = count
        self.fields: dict[str, Control] = dict(zip("xy", self.axes, strict=False))
        if labels:
            self.fields["label"] = Menu(self.labels).at({})
        form = " ".join(self.fields)
        self.help = self.help or f"Each point is “{form}”, with semicolons between points."

    def text(self, value: PointList) -> str:
        return ";".join(" ".join(map(number_text, point)) for point in value)

    def parse(self, text: str) -> PointList:
        rows = [row.split() for row in text.split(";") if row.strip()]
        if not self.count[0] <= len(rows) <= self.count[1]:
            few = len(rows) < self.count[0]
            limit = f"at least {self.count[0]}" if few else f"at most {self.count[1]}"
            raise BadValueError(f"must number {limit}, not {len(rows)}")
        return tuple(self._point(number, row) for number, row in enumerate(rows, 1))

    def _point(self, number: int, row: list[str]) -> tuple[float, ...]:
        if len(row) != len(self.fields):
            raise BadValueError(
                f"needs “{' '.join(self.fields)}” for each point, with semicolons between points, "
                f"not {quoted(' '.join(row))}"
            )
        point = []
        for (name, field), text in zip(self.fields.items(), row, strict=True):
            try:
                point.append(field.parse(text))
            except BadValueError as error:
                raise BadValueError(f"point {number}: {name} {error}") from None
        return tuple(point)

    def edit(self, value: PointList, gesture: Mapping[str, Any]) -> PointList:
        """`value` after a gesture: `add`, or `to`, `by`, `flip` or `remove` at an `index`."""
        points = [list(point) for point in value]
        index = gesture.get("index", 0)
        if "add" in gesture:
            place = gesture["add"] or [(axis.low + axis.high) / 2 for axis in self.axes]
            points.append(self._snapped(place) + self.labels[:1])
        elif index >= len(points):
            return value  # the point was removed while this gesture waited
        elif "remove" in gesture:
            del points[index]
        elif "to" in gesture:
            points[index][: len(self.axes)] = self._snapped(gesture["to"])
        elif "by" in gesture:
            for k, axis in enumerate(self.axes):
                points[index][k] += gesture["by"][k] * (axis.high - axis.low) / 100
            points[index][: len(self.axes)] = self._snapped(points[index])
        elif self.labels:
            following = self.labels.index(points[index][-1]) + 1
            points[index][-1] = self.labels[following % len(self.labels)]
        return tuple(map(tuple, points))

    def _snapped(self, place: Sequence[float]) -> list[float]:
        return [axis.snap(at) for axis, at in zip(self.axes, place, strict=False)]

    def extremes(self) -> list[Any]:
        """The fewest points, and the most, all on one spot."""
        ends = ([axis.low for axis in self.axes], [axis.high for axis in self.axes])
        labels = [[label] for label in self.labels] or [[]]
        return [
            tuple(tuple(place + labels[k % len(labels)]) for k in range(count))
            for place, count in zip(ends, self.count, strict=True)
        ]

    def describe(self, value: PointList) -> dict[str, Any]:
        return {"text": self.text(value), "points": [point[: len(self.axes)] for point in value]}
