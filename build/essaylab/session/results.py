"""Checking what a lab returned, and bringing it to three shapes: scalar, list and columns."""

import datetime
import numbers
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np

from essaylab.declare.types import LabError

Array: TypeAlias = np.ndarray[Any, Any]
Columns: TypeAlias = dict[str, Array | list[Array]]  # a list holds ragged rows or images

MOST_VALUES = 20_000_000
_SCALARS = (numbers.Number, str, bytes, datetime.date, datetime.timedelta, type(None), np.generic)
_FIX = "Return numbers, text or dates: alone, in lists or arrays, or in a dict of columns."


def normalise(results: Any) -> dict[str, Any]:
    named = _fields(results)
    if not isinstance(named, Mapping):
        raise LabError(
            f"The lab returned {type(results).__name__}. "
            'Return a dict of named results, as in `return {"total": total}`.'
        )
    return {str(name): _result(f"`{name}`", _fields(value)) for name, value in named.items()}


def kind(result: Any) -> str:
    if isinstance(result, dict):
        return "columns"
    if isinstance(result, np.ndarray | list):
        return "list"
    return "boolean" if isinstance(result, bool) else "value"


def _fields(value: Any) -> Any:
    """A named tuple or a structured array as a dict, and anything else as it is."""
    names = getattr(value, "_fields", None) if isinstance(value, tuple) else None
    if names:
        return dict(zip(names, value, strict=True))
    if isinstance(value, np.ndarray | np.void) and value.dtype.names:
        return {name: value[name] for name in value.dtype.names}
    return value


def _is_scalar(value: Any) -> bool:
    return value.ndim == 0 if isinstance(value, np.ndarray) else isinstance(value, _SCALARS)


def _result(name: str, value: Any) -> Any:
    if _is_scalar(value):
        plain = isinstance(value, np.generic | np.ndarray | bytes)
        return items(_array(name, value).reshape(1))[0] if plain else _plain(value)
    if not isinstance(value, Mapping):
        return _column(name, value)
    columns = {
        str(key): _column(f"Column `{key}` of {name}", column)
        for key, column in value.items()
        if not _is_scalar(column)
    }
    lengths = {key: len(column) for key, column in columns.items()}
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"`{key}` has {length}" for key, length in lengths.items())
        raise LabError(
            f"The columns of {name} have unequal lengths: {listed}. "
            "Make them equal, or return them as separate results."
        )
    rows = next(iter(lengths.values()), 1)
    return {
        str(key): columns[str(key)] if str(key) in columns else np.repeat(_array(name, each), rows)
        for key, each in value.items()
    }


def _column(name: str, value: Any) -> Array | list[Array]:
    plain = type(value) is np.ndarray and value.ndim == 1 and value.dtype.kind in "fiubU"
    if plain and value.size <= MOST_VALUES:
        return np.asarray(value)
    listed = isinstance(value, list | tuple) or getattr(value, "dtype", None) == np.dtype(object)
    if listed and len(value) and not _is_scalar(next(iter(value))):
        rows = [_array(name, row) for row in value]
        if any(row.ndim == 0 for row in rows):
            raise _mixed(name)
        return rows
    array = _array(name, value)
    return array if array.ndim == 1 else list(array)


def _mixed(name: str) -> LabError:
    return LabError(f"{name} mixes values and lists. Make every row the same kind.")


def _array(name: str, value: Any) -> Array:
    try:
        array = np.asarray(value)
    except ValueError:
        raise _mixed(name) from None
    if array.size > MOST_VALUES:
        raise LabError(f"{name} has {array.size:,} values. Return at most {MOST_VALUES:,}.")
    if array.dtype.kind == "V":
        raise LabError(f"{name} has dtype {array.dtype}. Return each field as a column.")
    if array.dtype.kind == "S":
        array = np.char.decode(array, "utf-8", "replace")
    elif array.dtype.kind == "U" and isinstance(value, list | tuple):
        array = np.asarray(value, dtype=object)  # numpy would turn numbers among text into text
    elif array.dtype.kind == "c":
        array = array.astype(complex).astype(object)  # which nothing can mistake for real
    if array.dtype == object:
        for each in {type(each): each for each in array.flat}.values():
            if not _is_scalar(each):
                raise LabError(f"{name} holds a {type(each).__name__}. {_FIX}")
    if hasattr(value, "filled") and np.any(hidden := value.mask):  # asarray shows what is masked
        if array.dtype.kind in "fiu":
            return np.where(hidden, np.nan, array)
        cells = np.array(items(array.ravel()), dtype=object).reshape(array.shape)
        cells[hidden] = None
        return cells
    return array


def _plain(value: Any) -> Any:
    if type(value) in (str, float, int):
        return value
    if isinstance(value, np.generic | np.ndarray):
        return items(np.reshape(value, 1))[0]
    exotic = isinstance(value, numbers.Number) and not isinstance(value, int | float | complex)
    return float(value) if exotic else value  # a Fraction or a Decimal


def finer_than_python(times: Array) -> bool:
    """Whether these dates or durations count in less than a microsecond."""
    return np.datetime_data(times.dtype)[0] in ("ns", "ps", "fs", "as")


def items(array: Array) -> list[Any]:
    """The array's values as plain Python ones."""
    if array.dtype.kind in "Mm" and finer_than_python(array):
        array = array.astype(f"{array.dtype.kind}8[us]")  # finer units would become bare integers
    elif array.dtype.kind == "f":
        array = array.astype(float, copy=False)
    elif array.dtype == object:
        return [_plain(each) for each in array.flat] if array.ndim == 1 else list(map(items, array))
    return list(array.tolist())
