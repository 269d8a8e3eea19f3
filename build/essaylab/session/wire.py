"""Results in the form that BokehJS takes: JSON, with numeric arrays as bytes beside it."""

import datetime
import json
import math
from typing import Any

import numpy as np

from essaylab.declare.types import LabError
from essaylab.session.results import Array, finer_than_python, items

MOST_BYTES = 128 * 2**20
_IMAGE_TYPES = (np.uint8, np.int8, np.uint16, np.int16, np.uint32, np.float32)  # sent as they are


def encode(value: Any) -> Any:
    """A result with `bytes` in place of its numeric arrays. Equal results encode equally."""
    if isinstance(value, np.ndarray):
        return _encode_array(value)
    if isinstance(value, dict):
        return {name: encode(column) for name, column in value.items()}
    if isinstance(value, list | tuple):
        return [encode(row) for row in value]
    if isinstance(value, datetime.date):
        return float(numeric(np.array(_naive(value), dtype="M8[us]")))
    if isinstance(value, datetime.timedelta):
        return value / datetime.timedelta(milliseconds=1)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if isinstance(value, int | str | None) else str(value)


def _naive(moment: datetime.date) -> datetime.date:
    if isinstance(moment, datetime.datetime) and moment.tzinfo:
        return moment.astimezone(datetime.UTC).replace(tzinfo=None)
    return moment


def numeric(array: Array) -> Array:
    """Floats, with dates and durations in milliseconds as Bokeh counts them."""
    if array.dtype.kind in "Mm":
        unit, scale = ("ns", 1e6) if finer_than_python(array) else ("us", 1e3)
        ticks = array.astype(f"{array.dtype.kind}8[{unit}]")
        return np.where(np.isnat(ticks), np.nan, ticks.astype(np.int64) / scale)
    return array.astype(np.float64, copy=False)


def _encode_array(array: Array) -> Any:
    if array.dtype.kind in "OUT":
        values = array.tolist()
        if set(map(type, values)) == {str}:
            return values
        values = [encode(each) for each in items(array)]
        if any(isinstance(each, str | list | bool) for each in values):
            return values
        array = np.array(values, dtype=np.float64)  # a gap, None, becomes NaN
    if array.ndim < 2 or array.dtype not in _IMAGE_TYPES:
        array = numeric(array)
    return {"$array": array.dtype.name.capitalize(), "shape": array.shape, "bytes": array.tobytes()}


def dump(reply: Any) -> tuple[str, bytearray]:
    """JSON in which each `bytes` has become [start, end] in the blob that comes with it."""
    blob = bytearray()

    def place(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        blob.extend(bytes(-len(blob) % 8))  # typed arrays must be aligned
        if len(blob) + len(value) > MOST_BYTES:
            raise LabError(f"The figures' data pass {MOST_BYTES >> 20} MB. Return fewer values.")
        blob.extend(value)
        return [len(blob) - len(value), len(blob)]

    return json.dumps(reply, default=place, separators=(",", ":"), allow_nan=False), blob
