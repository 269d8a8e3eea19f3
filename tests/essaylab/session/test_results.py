import datetime
import decimal
import fractions
import json
from typing import NamedTuple
from xml.etree.ElementTree import fromstring

import numpy as np
import pytest

from essaylab import lab
from essaylab.declare.types import LabError
from essaylab.session import audit, text, wire
from essaylab.session.results import normalise
from essaylab.session.tables import tabulate

REAL_TYPES = np.typecodes["AllInteger"] + np.typecodes["Float"] + "?"


class Pair(NamedTuple):
    low: int
    high: int


def received(value):
    """A result as the page reads it."""
    header, blob = wire.dump(wire.encode(normalise({"it": value})["it"]))

    def array(part):
        if "$array" not in part:
            return part
        return np.frombuffer(blob[slice(*part["bytes"])], part["$array"].lower()).reshape(
            part["shape"]
        )

    return json.loads(header, object_hook=array)


def cells(column):
    columns = normalise({"it": {"c": column}})["it"]
    assert audit.digest({"it": columns}, {"tables": ["it"]}).keys() == {"it.c"}
    shown = tabulate(lab(lambda: {}), "it", columns)["html"]
    return [cell.text or "" for cell in fromstring(f"<t>{shown}</t>").findall("tbody/tr/th")]


@pytest.mark.parametrize("code", REAL_TYPES)
def test_every_real_dtype_arrives_in_every_layout(code):
    rng = np.random.default_rng(ord(code))
    grid = rng.integers(0, 100, (6, 8)).astype(code)
    swapped = grid.astype(grid.dtype.newbyteorder())
    for column in (grid[0], grid[:, 3], grid[1, ::-2], swapped[2], grid[0, :0]):
        assert received({"c": column})["c"].tolist() == column.tolist()
    for image in (grid, grid.T, grid[::2, ::-3], swapped):
        assert received({"image": [image]})["image"][0].tolist() == image.tolist()
    assert received(grid[2, 3]) == grid[2, 3]


def test_gaps_and_infinities_arrive_as_they_are():
    got = received({"a": [np.nan, np.inf, -np.inf], "b": [None, 1, 2.5]})
    np.testing.assert_equal(got, {"a": [np.nan, np.inf, -np.inf], "b": [np.nan, 1, 2.5]})


def test_dates_arrive_as_milliseconds():
    days = np.array(["1970-01-02", "NaT"], dtype="M8[D]")
    for column in (days, days.astype("M8[ns]"), [datetime.date(1970, 1, 2), None]):
        np.testing.assert_equal(received({"c": column})["c"], [86_400_000, np.nan])


def test_durations_arrive_as_milliseconds():
    spans = np.array([90, "NaT"], dtype="m8[s]")
    masked = np.ma.array(spans[[0, 0]], mask=[0, 1])
    for column in (spans, masked, [spans[0], None], [datetime.timedelta(seconds=90), None]):
        np.testing.assert_equal(received({"c": column})["c"], [90_000, np.nan])
    assert received(spans[0]) == 90_000
    assert received({"c": np.array([250], "m8[ns]")})["c"] == [0.00025]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (np.int64(2**62 + 1), "4611686018427387905"),
        (np.uint64(2**64 - 1), "18446744073709551615"),
        (np.float16(0.5), "0.5"),
        (np.longdouble(0.25), "0.25"),
        (np.array(1234.56), "1235"),
        (np.complex64(1 + 2j), "1+2j"),
        (np.clongdouble(1 - 0.5j), "1-0.5j"),
        (np.True_, "yes"),
        (np.nan, "—"),
        (None, "—"),
        (np.ma.masked, "—"),
        (-np.inf, "-∞"),
        (np.datetime64("2020-02-29"), "2020-02-29"),
        (np.datetime64("2020-02-29T12:00", "ns"), "2020-02-29 12:00:00"),
        (np.datetime64("NaT", "s"), "—"),
        (np.timedelta64(90, "s"), "0:01:30"),
        (datetime.timedelta(days=2), "2 days, 0:00:00"),
        (np.str_("π"), "π"),
        ("π".encode(), "π"),
        (fractions.Fraction(1, 4), "0.25"),
        (decimal.Decimal("1.5"), "1.5"),
    ],
)
def test_a_value_shows_alike_in_a_sentence_and_a_cell(value, shown):
    assert text.show(normalise({"it": value})["it"]) == shown
    assert cells(value) == [shown]


@pytest.mark.parametrize(
    ("column", "shown"),
    [
        ([1, "two", None], ["1", "two", "—"]),
        (range(2), ["0", "1"]),
        (np.array(["a", "é"], dtype="T"), ["a", "é"]),
        (np.array([1j, 2]), ["0+1j", "2+0j"]),
        (np.ma.array([1, 2], mask=[0, 1]), ["1", "—"]),
        (np.ma.array(["a", "b"], mask=[1, 0]), ["—", "b"]),
        ([np.arange(2), np.array(["x"]), []], ["0 1", "x", ""]),
        ([], []),
    ],
)
def test_columns_of_every_kind_show(column, shown):
    assert cells(column) == shown


def test_records_with_named_fields_are_columns():
    rows = np.array([(1, 2.5), (2, 3.5)], dtype=[("year", int), ("price", float)])
    assert received(rows)["price"].tolist() == [2.5, 3.5]
    assert normalise(Pair(1, 2)) == {"low": 1, "high": 2}


def test_a_single_value_fills_its_column():
    assert received({"x": [1, 2], "name": "a"})["name"] == ["a", "a"]


@pytest.mark.parametrize(
    ("results", "message"),
    [
        (None, "returned NoneType. Return a dict"),
        ({"t": {"a": [1], "b": [1, 2]}}, "`a` has 1, `b` has 2"),
        ({"t": {"a": [1, [2]]}}, "`a` of `t` mixes values and lists"),
        ({"t": {"a": [[1], 2]}}, "`a` of `t` mixes values and lists"),
        ({"t": [{"a": 1}]}, "`t` holds a dict"),
        ({"t": {"a": {"b": 1}}}, "`a` of `t` holds a dict"),
        ({"t": {1, 2}}, "`t` holds a set"),
        ({"t": [1, len]}, "holds a builtin_function"),
        ({"t": np.zeros(20_000_001, bool)}, "at most 20,000,000"),
    ],
)
def test_what_no_page_can_show_is_refused_with_its_name(results, message):
    with pytest.raises(LabError, match=message):
        normalise(results)
