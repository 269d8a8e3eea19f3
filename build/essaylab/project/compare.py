"""Where two runs of a lab differ, and whether rounding can explain it."""

import base64
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np

from essaylab.declare.labs import TOLERANCE, Tolerance
from essaylab.session.results import Array

_NUMBER = re.compile(r"(-?(?:\d+(?:,\d{3}(?!\d))*\.?\d*(?:e[+-]?\d+)?|\binf\b)|\bnan\b)")
_WRAP = 2.0**32
_MARGIN = 100  # how much more than a change of rounding another machine's arithmetic may move
# Rounding that stays below this, or below this share of a column's typical size, is noise about zero.
_NOISE, _NOISE_SHARE = 1e-9, 1e-6


class Entry(NamedTuple):
    """One value or column, as session/audit.py gives it."""

    size: int
    numbers: Array | None = None
    texts: Sequence[str] = ()
    shown: Sequence[str] | None = None

    def text(self, row: int) -> str:
        if self.numbers is None:
            return self.texts[row][:80]
        return repr(float(self.numbers[row])).removesuffix(".0")


Digest: TypeAlias = Mapping[str, Entry]


def read(audit: Mapping[str, Any], blob: str) -> Digest:
    content = base64.b64decode(blob)

    def entry(numbers: Sequence[int] | None = None, **rest: Any) -> Entry:
        return Entry(numbers=numbers and np.frombuffer(content[slice(*numbers)]), **rest)  # type: ignore[arg-type]

    return {name: entry(**parts) for name, parts in audit.items()}


class Difference:
    """`ours` against `theirs`, with their numbers side by side unless more than those differs."""

    def __init__(self, name: str, ours: Entry, theirs: Entry, tolerance: float) -> None:
        self.name, self.ours, self.theirs = name, ours, theirs
        self.tolerance = tolerance
        self.rows, self.one, self.other = _aligned(ours, theirs)
        sizes = np.abs(self.other[np.isfinite(self.other)])
        self.typical = float(np.median(sizes)) if len(sizes) else 0.0
        with np.errstate(all="ignore"):
            self.gap = _gap(self.one, self.other)
            larger = np.maximum(np.abs(self.one), np.abs(self.other))
            self.wraps = (self.gap > 0) & (self.gap % _WRAP == 0) & (larger < 2**53)
            allowed = np.fmax(tolerance * larger, _MARGIN * np.finfo(float).eps * self.typical)
            self.off = self.wraps | (self.gap > allowed) | np.isinf(self.gap)

    def sentence(self, here: str, there: str) -> str:
        if self.ours.size != self.theirs.size:
            return (
                f"`{self.name}` has {self.ours.size} values {here} but {self.theirs.size} {there}."
            )
        row = self.rows[np.argmax(self.wraps if self.wraps.any() else self.off)]
        verb = "is" if self.ours.size == 1 else "holds"
        return f"`{self.name}` {verb} {self.ours.text(row)} {here} but {self.theirs.text(row)} {there}."

    def cause(self, probes: Sequence[Digest | None]) -> Literal["wrap", "noise", "drift", "other"]:
        """`probes` are native runs that round otherwise, or None for one that this made fail.

        They move what depends on rounding about as far as another machine does, and leave a wrapped
        integer exactly where it was.
        """
        if self.wraps.any():
            return "wrap"
        noise = max(_NOISE, _NOISE_SHARE * self.typical)
        gap, moved = self.gap[self.off].max(), 0.0
        for probe in probes:
            _, one, other = _aligned((probe or {}).get(self.name, Entry(-1)), self.theirs)
            shifts = _gap(one, other)
            if len(shifts) == len(self.off):
                shifts = shifts[self.off | (np.abs(other) <= noise)]
            moved = max(moved, shifts.max(initial=0))
        if gap > _MARGIN * moved:
            return "other"
        return "noise" if gap <= noise else "drift"


def differences(ours: Digest, theirs: Digest, tolerance: Tolerance) -> Iterator[Difference]:
    """The entries that differ, where the page would show it, by more than their `tolerance`."""
    for name, entry, other in _pairs(ours, theirs):
        allowed = _allowed(name, tolerance)
        if math.isinf(allowed) or (entry.shown and entry.shown == other.shown):
            continue
        if (difference := Difference(name, entry, other, allowed)).off.any():
            yield difference


def changes(first: Digest, later: Digest) -> Iterator[Difference]:
    """The entries that differ at all."""
    for name, entry, other in _pairs(first, later):
        difference = Difference(name, entry, other, 0)
        difference.off = difference.gap > 0
        if difference.off.any():
            yield difference


def _pairs(ours: Digest, theirs: Digest) -> Iterator[tuple[str, Entry, Entry]]:
    """Those that aren't plainly the same."""
    for name in {**ours, **theirs}:
        one, other = ours.get(name, Entry(0)), theirs.get(name, Entry(0))
        if one.numbers is None or other.numbers is None:
            same = one.texts == other.texts
        else:
            same = one.numbers.tobytes() == other.numbers.tobytes()
        if one.size != other.size or not same:
            yield name, one, other


def _allowed(name: str, tolerance: Tolerance) -> float:
    if not isinstance(tolerance, dict):
        return tolerance
    owners = [key for key in tolerance if f"{name}.".startswith(f"{key}.")]
    return tolerance[max(owners, key=len)] if owners else TOLERANCE


def _aligned(ours: Entry, theirs: Entry) -> tuple[Array, Array, Array]:
    """Each number's row, and its value in both. Other differences stand as 0 against infinity."""
    if ours.size != theirs.size:
        return np.zeros(1, int), np.zeros(1), np.full(1, np.inf)
    if ours.numbers is not None and theirs.numbers is not None:
        return np.arange(len(ours.numbers)), ours.numbers, theirs.numbers
    found: list[tuple[int, float, float]] = []
    for row in range(
        min(len(each.texts if each.numbers is None else each.numbers) for each in (ours, theirs))
    ):
        one, other = (
            _NUMBER.split(each.texts[row] if each.numbers is None else each.text(row))
            for each in (ours, theirs)
        )
        if one[::2] == other[::2]:
            found += [
                (row, _float(a), _float(b)) for a, b in zip(one[1::2], other[1::2], strict=True)
            ]
        else:
            found.append((row, 0, np.inf))
    rows, one_side, other_side = np.array(found).reshape(-1, 3).T
    return rows.astype(int), one_side, other_side


def _float(text: str) -> float:
    return float(text.replace(",", ""))


def _gap(one: Array, other: Array) -> Array:
    same = (one == other) | (np.isnan(one) & np.isnan(other))
    with np.errstate(all="ignore"):
        return np.where(same, 0, np.nan_to_num(np.abs(one - other), nan=np.inf, posinf=np.inf))
