"""Columns as table cells and as CSV."""

import csv
import datetime
import io
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from essaylab.declare.labs import Lab, Table
from essaylab.declare.types import LabError
from essaylab.session.results import Array, Columns, items
from essaylab.session.text import show, show_floats

MOST_ROWS = 5000


def tabulate(lab: Lab, name: str, columns: Columns) -> dict[str, Any]:
    """All that the page shows of the table `name`."""
    table = lab.tables.get(name, Table())
    formats = {} if isinstance(table.format, str) else table.format
    for wanted in [*formats, *([table.mark] if table.mark else [])]:
        if wanted not in columns:
            raise LabError(f"The table `{name}` has no `{wanted}`. It has: {', '.join(columns)}.")
    if (length := len(next(iter(columns.values()), []))) > MOST_ROWS:
        raise LabError(f"The table `{name}` has {length:,} rows. Show at most {MOST_ROWS:,}.")
    cells = {key: _cells(column) for key, column in columns.items()}
    marks = [str(mark or "") for mark in cells.pop(table.mark)] if table.mark else [""] * length

    shared = table.format if isinstance(table.format, str) else ""
    shown = {
        "head": list(cells),
        "numeric": [not all(isinstance(cell, str) for cell in column) for column in cells.values()],
        "columns": [_texts(column, formats.get(key, ""), shared) for key, column in cells.items()],
        "marks": marks,
        "orders": [_order(column) for column in cells.values()] if table.sortable else [],
        "csv": _csv(list(cells), list(cells.values())),
    }
    if table.select and cells:
        shown["keys"] = [lab.parameters.text(table.select, k) for k in next(iter(cells.values()))]
    return shown


def _cells(column: Array | list[Array]) -> list[Any]:
    if isinstance(column, np.ndarray):
        return items(column)
    return [" ".join(map(str, items(row.ravel()))) for row in column]


def _texts(cells: list[Any], own: str, shared: str) -> list[str]:
    """`own` is the column's format, and `shared` that of all the table's floats."""
    types = set(map(type, cells))
    if types == {float}:
        return show_floats(cells, own or shared)
    if types == {int} and not own:
        return list(map(str, cells))
    return [
        cell
        if isinstance(cell, str)
        else show(cell, own or (shared if isinstance(cell, float) else ""))
        for cell in cells
    ]


def _order(cells: list[Any]) -> list[int]:
    """Row indices in ascending order, with text after numbers and gaps last."""
    if set(map(type, cells)) <= {float, int} and not math.isnan(sum(cells)):
        return sorted(range(len(cells)), key=cells.__getitem__)

    def key(row: int) -> tuple[int, Any]:
        cell = cells[row]
        if cell is None or cell != cell:
            return 2, 0
        if isinstance(cell, datetime.timedelta):
            return 0, cell.total_seconds()
        return (0, cell) if isinstance(cell, int | float) else (1, str(cell).casefold())

    return sorted(range(len(cells)), key=key)


def figure_csv(sources: Mapping[str, Columns]) -> str:
    """A figure's sources, whole, one under another. Ragged rows and images get a line a value."""
    names = list(dict.fromkeys(key for columns in sources.values() for key in columns))
    stacked: list[list[Any]] = [[] for _ in range(1 + len(names))]
    for source, columns in sources.items():
        flat = _flattened(columns)
        gap = [None] * len(next(iter(flat.values()), []))
        parts = [[source] * len(gap), *(flat.get(name, gap) for name in names)]
        for column, part in zip(stacked, parts, strict=True):
            column += part
    return _csv(["source", *names], stacked)


def _flattened(columns: Columns) -> dict[str, list[Any]]:
    nested = [[row.size for row in each] for each in columns.values() if isinstance(each, list)]
    if not nested or any(sizes != nested[0] for sizes in nested):
        return {key: _cells(column) for key, column in columns.items()}
    return {
        key: [cell for row in column for cell in items(row.ravel())]
        if isinstance(column, list)
        else items(np.repeat(column, nested[0]))
        for key, column in columns.items()
    }


def _csv(head: list[str], columns: list[list[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows([_inert(head), *zip(*map(_inert, columns), strict=True)])
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text  # spreadsheets need the mark to read UTF-8


def _inert(cells: list[Any]) -> list[Any]:
    """Keep a spreadsheet from running text as a formula."""
    if set(map(type, cells)) <= {float, int}:
        return cells
    signs = ("=", "+", "-", "@")
    return ["'" + c if isinstance(c, str) and c.lstrip().startswith(signs) else c for c in cells]
