"""Bringing each column that a figure reads to the form that Bokeh needs, or saying why it can't be.

Given any other form, BokehJS draws nothing or nonsense. A figure's columns.py says which is needed.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np

from essaylab.declare.types import LabError
from essaylab.session import wire
from essaylab.session.results import Array, Columns, items

Column: TypeAlias = Array | list[Array]

ELSEWHERE = re.compile(r"\s*(\w+:)?//")  # an address on another host


def fit(name: str, columns: Columns, forms: Iterable[Sequence[Any]]) -> Columns:
    """Each of the `forms` is a column's name, the name of a form, and what else that form takes."""
    fitted = dict(columns)
    for key, form, *details in forms:
        if form == "beside":
            details = [details[0], columns[details[0]]]
        try:
            if len(fitted[key]):
                fitted[key] = _FORMS[form](fitted[key], *details)
        except LabError as error:
            raise LabError(f"Column `{key}` of `{name}` {error}") from None
    return fitted


def _flat(column: Column) -> Array:
    if isinstance(column, list):
        raise LabError("has an array in each row, but the figure needs one value. Flatten it.")
    return column


def _arrays(column: Column, fits: Callable[[Array], bool], needed: str) -> list[Array]:
    if not isinstance(column, list):
        raise LabError(f"has one value in each row. Return {needed}.")
    for row in column:
        if not fits(row):
            raise LabError(f"has a row of shape {row.shape} and type {row.dtype}. Return {needed}.")
    return column


def _real(array: Array) -> Array:
    if array.dtype.kind in "fiubMm":
        return array
    cells = items(array.ravel())
    for cell in cells:
        if isinstance(cell, complex):
            raise LabError("is complex. Draw its real part, imaginary part or modulus.")
        if isinstance(cell, str):
            raise LabError(
                f"holds the text {cell!r} where the figure needs a number or a date. "
                'Convert it or, for categories, list them on the axis: `x_range=["a", "b"]`.'
            )
    return np.array(wire.encode(cells), dtype=float).reshape(array.shape)


def _curves(column: Column) -> Column:
    return _arrays(column, lambda row: row.ndim == 1, "a list of 1-D arrays, one for each shape")


def _beside(column: Column, name: str, other: Column) -> Column:
    for index, (row, partner) in enumerate(zip(_curves(column), other, strict=True)):
        if len(row) != np.size(partner):
            raise LabError(
                f"has {len(row)} values in row {index}, where `{name}` has {np.size(partner)}. "
                "Make them equal."
            )
    return column


def _images(column: Column, dimensions: int) -> Column:
    needed = f"a list of {dimensions}-D arrays that aren't empty, as in `[z]`"
    rows = _arrays(column, lambda row: row.ndim == dimensions and row.size > 0, needed)
    return [_real(row) for row in rows]


def _rgba(column: Column) -> Column:
    def packed(row: Array) -> bool:
        return row.ndim == 2 and row.dtype.kind in "iu" and row.itemsize == 4

    def fits(row: Array) -> bool:
        return row.size > 0 and (packed(row) or (row.ndim == 3 and row.shape[2] in (3, 4)))

    needed = "a list of arrays of shape (height, width, 3 or 4), as in `[pixels]`"
    return [
        row.astype(np.uint32, copy=False) if packed(row) else _bytes(row).view(np.uint32)[..., 0]
        for row in _arrays(column, fits, needed)
    ]


def _bytes(channels: Array) -> Array:
    """RGB or RGBA, as integers to 255 or floats to 1, as RGBA bytes. A gap is transparent."""
    channels = _real(channels)
    full = 255 if channels.dtype.kind in "iu" else 1
    if (outside := channels[(channels < -1e-6) | (channels > full + 1e-6)]).size:
        raise LabError(
            f"has a colour channel of {outside[0]:g}. Give integers from 0 to 255, or floats from "
            "0 to 1."
        )
    rgba = np.full((*channels.shape[:-1], 4), 255, np.uint8)
    scaled = channels if full == 255 else np.rint(255.0 * np.nan_to_num(channels))
    rgba[..., : channels.shape[-1]] = scaled
    if full == 1:
        rgba[np.isnan(channels).any(axis=-1)] = 0
    return rgba


def _colors(column: Column) -> Column:
    if isinstance(column, list):
        rows = _arrays(column, lambda row: row.shape in ((2,), (3,), (4,)), "RGB or RGBA rows")
        if {row.shape for row in rows} not in ({(3,)}, {(4,)}):
            return rows
        table = _real(np.array(rows))
        if table.dtype != np.uint8 and (table.dtype.kind != "f" or (table > 1 + 1e-6).any()):
            return rows  # Bokeh's own tuples, such as (255, 0, 0, 0.5)
        return _bytes(table).view(">u4")[:, 0].astype(np.uint32)
    if column.dtype.kind in "OUT" or column.dtype == np.uint32 or (column != column).all():
        return column
    raise LabError("holds numbers where the figure needs colours. Map them, with `linear_cmap`.")


def _names(column: Column) -> Column:
    if not isinstance(column, list) and column.dtype.kind not in "OUT":
        raise LabError(
            f"has type {column.dtype}, but categories are text. Return it with `.astype(str)`."
        )
    return column


def _categories(column: Column, factors: list[list[str]] | None) -> Column:
    """Floats are places between categories. `factors` is None if they follow the lab."""
    if not isinstance(column, list) and column.dtype.kind == "f":
        return column
    rows = map(items, column) if isinstance(column, list) else zip(items(_names(column)))  # type: ignore[arg-type]
    if factors is not None:
        known = {tuple(factor[:depth]) for factor in factors for depth in range(4)}
        for row in rows:
            if (path := tuple(part for part in row if isinstance(part, str))) not in known:
                raise LabError(
                    f"holds {', '.join(map(repr, path))}, which isn't a category of its axis. Add "
                    'it, or let them follow a result: `view.bind(fig.x_range, factors="names")`.'
                )
    return column


def _addresses(column: Column) -> Column:
    for address in items(_flat(column)):
        if ELSEWHERE.match(str(address)):
            raise LabError(f"holds {address}, but a page asks no other host. Use a `data:` URL.")
    return column


def truths(value: Any) -> Any:
    """Booleans that will arrive as such, not as 0 and 1."""
    return value.astype(object) if isinstance(value, np.ndarray) and value.dtype == bool else value


_FORMS: dict[str, Callable[..., Column]] = {
    "numbers": lambda column: _real(_flat(column)),
    "curves": lambda column: [_real(row) for row in _curves(column)],
    "beside": _beside,
    "images": _images,
    "rgba": _rgba,
    "colors": _colors,
    "names": _names,
    "categories": _categories,
    "addresses": _addresses,
    "truths": truths,
}
