"""Columns as a table's HTML, for the built page and the live one alike, and as CSV."""

import csv
import datetime
import io
import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from essaylab.declare.colors import css_color
from essaylab.declare.labs import Lab, Table
from essaylab.declare.types import LabError
from essaylab.session.results import Array, Columns, items
from essaylab.session.text import show, show_floats

MOST_ROWS = 5000
# Not the module `html`, whose table of entities every reader would have to download.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def tabulate(lab: Lab, name: str, columns: Columns) -> dict[str, str]:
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
    texts = {key: _texts(column, formats.get(key, ""), shared) for key, column in cells.items()}
    starts = ["<tr>"] * length
    if table.select and cells:
        keys = [lab.parameters.text(table.select, cell) for cell in next(iter(cells.values()))]
        starts = [f'<tr data-key="{key}">' for key in _escaped(keys)]
    marked_up = [
        _column(table, key, cells[key], texts[key], marks, first=not place)
        for place, key in enumerate(cells)
    ]
    lines = zip(["<tr>", *starts], *marked_up, strict=True)
    head, *rows = ["".join(line) + "</tr>" for line in lines]
    select = f' data-select="{table.select}"' if table.select else ""
    return {
        "html": f"<thead>{head}</thead><tbody{select}>{''.join(rows)}</tbody>",
        "csv": _csv(list(cells), list(cells.values())),
    }


def _column(
    table: Table, key: str, cells: list[Any], texts: list[str], marks: list[str], *, first: bool
) -> list[str]:
    """The HTML of one column's heading and cells."""
    swatches = {
        str(text): f' data-swatch="" style="--el-swatch: {css_color(color).translate(_ENTITIES)}"'
        for text, color in table.colors.items()
    }
    align = ' class="el-words"' if all(isinstance(cell, str) for cell in cells) else ""
    name, *shown = _escaped([key, *texts])
    order = ""
    if table.sortable:
        rows = json.dumps(_order(cells), separators=(",", ":"))
        name, order = f"<button>{name}</button>", f' data-order="{rows}"'
    if first and table.select:
        shown = [f"<button>{text}</button>" for text in shown]
    elif table.mark:
        pairs = zip(shown, marks, strict=True)
        shown = [f"<mark>{text}</mark>" if mark == key else text for text, mark in pairs]
    heading = f'<th scope="col"{align}{order}{swatches.get(key, "")}>{name}</th>'
    if not first:
        return [heading, *[f"<td{align}>{text}</td>" for text in shown]]
    tags = [f'<th scope="row"{align}{swatches.get(text, "")}>' for text in texts]
    return [heading, *[f"{tag}{text}</th>" for tag, text in zip(tags, shown, strict=True)]]


def _escaped(texts: list[str]) -> list[str]:
    """Most columns are numbers, and need no work for each cell."""
    joined = "".join(texts)
    plain = not any(chr(sign) in joined for sign in _ENTITIES)
    return texts if plain else [text.translate(_ENTITIES) for text in texts]


def _cells(column: Array | list[Array]) -> list[Any]:
    if isinstance(column, np.ndarray):
        return items(column)
    return [" ".join(map(str, items(row.ravel()))) for row in column]


def _texts(cells: list[Any], own: str, shared: str) -> list[str]:
    """`own` is the column's format, and `shared` that of all the table's floats."""
    if set(map(type, cells)) == {float}:
        return show_floats(cells, own or shared)
    return [
        cell
        if isinstance(cell, str)
        else show(cell, own or (shared if isinstance(cell, float) else ""))
        for cell in cells
    ]


def _order(cells: list[Any]) -> list[int]:
    """Row indices in ascending order, with text after numbers and gaps last."""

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
    signs = ("=", "+", "-", "@")
    return ["'" + c if isinstance(c, str) and c.lstrip().startswith(signs) else c for c in cells]
