import base64
import json
import math

import numpy as np
import pytest

from essaylab.project import compare
from essaylab.session import audit, wire


def digest(value, template=None):
    wants = {"texts": [template]} if template else {"values": ["a"]}
    text, blob = wire.dump(
        audit.digest({"a": np.array(value) if isinstance(value, list) else value}, wants)
    )
    return compare.read(json.loads(text), base64.b64encode(blob))


def differences(browser, native, tolerance=0.01, template=None):
    return list(compare.differences(digest(browser, template), digest(native, template), tolerance))


@pytest.mark.parametrize(
    ("browser", "native", "differ"),
    [
        (1.0000001, 1.0, False),
        ([1.0, 2e-16, -1.0], [1.0, -6e-17, -1.0], False),
        ([math.nan, math.inf], [math.nan, math.inf], False),
        ("about 1,000.1 m", "about 1,000.2 m", False),
        ([1, 2], [1.0, 2.0], False),
        (1.02, 1.0, True),
        (-4.757e-10, 4.11e-19, True),
        ([5, 1e12, 7], [9, 1e12, 7], True),
        (10**13, 10**13 + 2**32, True),
        ("100,200,3", "100,200,9", True),
        (math.nan, 1.0, True),
        (math.inf, 1e308, True),
        (True, False, True),
        ("a gain", "a loss", True),
        (None, 0, True),
        (["a", "b"], [1, 2], True),
        ("total -12", "total 4294967284", True),
        ([1], [1, 1], True),
    ],
)
def test_only_gross_differences_count(browser, native, differ):
    found = differences(browser, native)
    assert bool(found) == differ
    assert all("`a`" in each.sentence("here", "there") for each in found)
    assert not differences(browser, native, math.inf)


def test_a_difference_that_no_sentence_shows_does_not_count():
    assert not differences(1e-7, -3e-7, template="{a:.3f}")
    assert differences(1e-7, -3e-7, template="{a}")


def test_a_tolerance_by_name_leaves_the_others_as_they_were():
    assert not differences(1, 2, {"a": math.inf})
    assert not differences(1, 1.1, {"a": 0.2})
    assert differences(1, 1.1, {"ab": math.inf, "a.x": math.inf})


@pytest.mark.parametrize("seed", range(20))
def test_one_wrapped_value_is_found_in_a_column_of_any_length(seed):
    rng = np.random.default_rng(seed)
    native = rng.integers(0, 10**6, int(10 ** rng.uniform(0, 6)))
    native[rng.integers(len(native))] += 2**32 * rng.integers(1, 99)
    (found,) = differences(native.astype(np.int32), native)
    assert found.cause([]) in ("wrap", "other")
    assert not differences(native * (1 + 1e-12 * rng.standard_normal(len(native))), native)


@pytest.mark.parametrize(
    ("browser", "native", "rounded", "cause"),
    [
        (704982704, 4999950000, 4999950000, "wrap"),
        (1e-16, -3e-17, 2e-16, "noise"),
        ([1, 2e-8, -1], [1, -6e-8, -1], [1, 1e-7, -1], "noise"),
        (-4.757e-10, 4.11e-19, 4.1100000001e-19, "other"),
        (0.83, 0.21, 0.55, "drift"),
        ([1, 2], [1], [1, 2, 3], "drift"),
        ([], [1], [1], "other"),
    ],
)
def test_a_run_that_rounds_otherwise_tells_the_cause(browser, native, rounded, cause):
    (found,) = differences(browser, native)
    assert found.cause([digest(rounded)]) == cause
