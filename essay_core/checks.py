"""Argument checks whose errors name the argument, what is allowed and what it got."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

Floats: TypeAlias = "np.ndarray[Any, np.dtype[np.float64]]"
Ints: TypeAlias = "np.ndarray[Any, np.dtype[np.integer[Any]]]"
Bools: TypeAlias = "np.ndarray[Any, np.dtype[np.bool_]]"


def finite(name: str, values: ArrayLike, ndim: int | None = None, *, empty: bool = False) -> Floats:
    """Return `values` as finite floats, with `ndim` axes if given, and not empty unless `empty`."""
    try:
        array = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a regular array of numbers: {error}") from None
    if ndim is not None and array.ndim != ndim:
        raise ValueError(f"{name} must have {ndim} axes, got shape {array.shape}")
    if array.size == 0 and not empty:
        raise ValueError(f"{name} must not be empty, got shape {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must be finite, got {array[~np.isfinite(array)][0]}")
    return array


def between(name: str, value: float, low: float = -math.inf, high: float = math.inf) -> float:
    """Return `value` as a finite float in [low, high]."""
    plain = type(value) in (int, float) and abs(value) < 1e300  # spared a trip through numpy
    number = float(value if plain else finite(name, value, 0))
    if not low <= number <= high:
        raise ValueError(f"{name} must lie in [{low:g}, {high:g}], got {value}")
    return number


def positive(name: str, value: float) -> float:
    """Return `value` as a finite float above zero."""
    number = between(name, value)
    if number <= 0:
        raise ValueError(f"{name} must be positive, got {value}")
    return number


def whole(name: str, value: int, low: int = 1, high: float = math.inf) -> int:
    """Return `value` as an int in [low, high]."""
    if not between(name, value, low, high).is_integer():
        raise ValueError(f"{name} must be a whole number, got {value}")
    return int(value)
