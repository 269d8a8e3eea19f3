import datetime
import math
import random

import pytest

from essaylab.declare.types import LabError
from essaylab.session.text import fill, show, show_floats


@pytest.mark.parametrize(
    ("value", "spec", "shown"),
    [
        (12345.678, "", "12,346"),
        (1.23456e-7, "", "1.235\xa0×\xa010⁻⁷"),
        (3468.0, ".3g", "3,470"),
        (-2000.0, ".1g", "-2,000"),
        (1e12, "", "10¹²"),
        (3468.0, ".2e", "3.47e+03"),
        (-0.001, ".2f", "0.00"),
        (-0.001, ".0%", "0%"),
        (-0.0, ".1e", "0.0e+00"),
        (-0.01, ".2f", "-0.01"),
        (float("nan"), "d", "—"),
        (datetime.date(2020, 3, 1), "%B %Y", "March 2020"),
    ],
)
def test_formats(value, spec, shown):
    assert show(value, spec) == shown


@pytest.mark.parametrize(
    ("value", "spec"), [(1.5, "d"), ("a", ".2f"), (datetime.date(2020, 3, 1), ".2f")]
)
def test_a_format_that_does_not_suit_its_value_is_refused(value, spec):
    with pytest.raises(LabError, match=f"The format `{spec}` doesn't suit"):
        show(value, spec)


@pytest.mark.parametrize("spec", ["", ".2f", "+.1%", ".0e", ",.0f"])
def test_a_column_of_floats_shows_as_its_cells_would(spec):
    chance = random.Random(0)
    for odd in ([], [-0.0], [math.nan], [math.inf, -math.inf]):
        values = [chance.gauss(0, 10.0 ** chance.randint(-5, 5)) for _ in range(200)] + odd
        assert show_floats(values, spec) == [show(value, spec) for value in values]


def test_braces_in_a_value_stay_text():
    assert fill("{{{a}}} {b:.1f}", {"a": "{b}", "b": 2}) == "{{b}} 2.0"
