import csv
import io
import json
import random
from typing import Literal
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from essaylab import lab
from essaylab.declare.colors import BLUE
from essaylab.declare.types import LabError
from essaylab.session.results import normalise
from essaylab.session.tables import figure_csv, tabulate


def table(columns, **options):
    declared = lab(lambda: {})
    declared.table("t", **options)
    return tabulate(declared, "t", normalise({"t": columns})["t"])


def element(columns, **options):
    return fromstring(f"<table>{table(columns, **options)['html']}</table>")


def rows(text):
    return list(csv.reader(io.StringIO(text.removeprefix("\ufeff"), newline="")))


def test_csv_holds_every_float_and_integer_exactly():
    whole = np.random.default_rng(0).integers(-(2**63), 2**63, 2000, dtype=np.int64)
    floats = np.concatenate([whole.view(float)[:-3], [np.nan, np.inf, -np.inf]])
    _, *body = rows(table({"n": whole, "x": floats}, format=".1f")["csv"])
    assert [int(n) for n, _ in body] == whole.tolist()
    np.testing.assert_equal([float(x) for _, x in body], floats)


def test_any_text_survives_csv_and_none_becomes_a_formula():
    chance = random.Random(0)
    texts = [
        "".join(chance.choices('=+-@\t\r\n",; aπ1', k=chance.randint(0, 6))) for _ in range(2000)
    ]
    head, *body = rows(table({"=name": texts, "n": -1})["csv"])
    assert head == ["'=name", "n"]
    for text, (cell, number) in zip(texts, body, strict=True):
        assert not cell.lstrip().startswith(tuple("=+-@"))
        assert (cell.removeprefix("'"), number) == (text, "-1")


def test_csv_is_marked_as_utf8_only_where_that_matters():
    assert table({"a": ["π"]})["csv"] == "\ufeffa\r\nπ\r\n"
    assert table({"a": ["pi"]})["csv"] == "a\r\npi\r\n"


def test_rows_sort_by_value_with_gaps_last():
    columns = {"a": [10, "b", None, 9.5, "A"], "wait": np.array([10, 2, 9, 1, 30], "m8[D]")}
    headings = element(columns, sortable=True).findall("thead/tr/th")
    orders = [json.loads(each.get("data-order")) for each in headings]
    assert orders == [[3, 0, 4, 1, 2], [3, 1, 2, 0, 4]]


def test_a_shared_format_leaves_whole_numbers_and_a_mark_is_hidden():
    shown = element({"n": [1], "x": [0.25], "best": ["x"]}, format=".1%", mark="best")
    assert list(shown.itertext()) == ["n", "x", "1", "25.0%"]
    assert [mark.text for mark in shown.iter("mark")] == ["25.0%"]


def test_headings_cells_keys_formats_and_colours_stay_text():
    odd = '"><button>&amp;'

    @lab
    def pick(row: Literal['"><button>&amp;', "b"] = "b"):
        return {}

    pick.table("t", select="row", sortable=True, format="<>4.1f", colors={odd: odd, "b": BLUE})
    html = tabulate(pick, "t", normalise({"t": {odd: [odd, "b"], "x": [1.0, 2.0]}})["t"])["html"]
    shown = fromstring(f"<table>{html}</table>")
    assert list(shown.itertext()) == [odd, "x", odd, "<1.0", "b", "<2.0"]
    assert [row.get("data-key") for row in shown.findall("tbody/tr")] == [odd, "b"]
    styles = [cell.get("style") for cell in shown.findall(".//*[@data-swatch]")]
    assert styles == [f"--el-swatch: {color}" for color in (odd, odd, "var(--el-blue)")]


def test_a_figures_csv_has_a_line_for_each_value_of_ragged_rows():
    sources = normalise({"lines": {"xs": [[1, 2], [3]], "name": ["a", "=b"]}, "dot": {"y": 5}})
    assert rows(figure_csv(sources)) == [
        ["source", "xs", "name", "y"],
        ["lines", "1", "a", ""],
        ["lines", "2", "a", ""],
        ["lines", "3", "'=b", ""],
        ["dot", "", "", "5"],
    ]


def test_faults_name_the_table():
    with pytest.raises(LabError, match=r"`t` has 5,001 rows. Show at most 5,000"):
        table({"a": range(5001)})
    with pytest.raises(LabError, match=r"`t` has no `b`. It has: a"):
        table({"a": [1]}, format={"b": "d"})
