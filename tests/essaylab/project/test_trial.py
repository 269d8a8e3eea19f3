"""What a build's checks refuse, and the honest labs that they let through."""

import re

import pytest

from essaylab.project import copies
from support.pages import convert
from support.recursion import FORMS, recursive_lab

VALUE = "`=one.a`"
TABLE = "/// table | one.a\n///"
FIGURE = "/// figure | one\n///"
PLOT = "@one.figure\ndef plot(fig, view):\n    fig.line('x', 'y', source=view['a'])\n"


def one(result, n="Annotated[int, Slider(1, 9)] = 3", before="", options="", after=""):
    body = f"    return {{'a': {result}, 'b': 1}}"
    return f"{before}\n@lab({options})\ndef one(n: {n}):\n{body}\n{after}"


def found(folder, code, page=VALUE, files=None):
    return convert(folder, page, code + (PLOT if page == FIGURE else ""), files).checked()


SUM = "np.arange(n + 1).sum()"
WIDE = "Annotated[int, Slider(1, 100_000)] = 10"


@pytest.mark.parametrize(
    ("code", "page", "words"),
    [
        (
            one("{'x': np.arange(40), 'y': 2**np.arange(40)}"),
            FIGURE,
            "`a.y` holds -2147483648 in the browser but 2147483648",
        ),
        (one("{'s': [np.arange(100_000).sum()]}"), TABLE, "`a.s` is 704982704 in the browser"),
        (one(SUM, WIDE), VALUE, "at n=100000: `a` is 705082704 in the browser but 5000050000"),
        (one(SUM, "int = 10"), VALUE, "at n=100000: `a` is 705082704"),
        (one("10**13 + int(np.arange(100_000).sum())"), VALUE, "`a` is 10000704982704"),
        (
            one("1", after="@one.action('Go')\ndef go(): return f'Sum {np.arange(100_000).sum()}'"),
            VALUE,
            "after `go`: `go` is Sum 704982704",
        ),
    ],
    ids=["figure", "table", "an extreme", "an open range", "within tolerance", "an action"],
)
def test_a_wrapped_integer_is_named_as_one(tmp_path, code, page, words):
    message = found(tmp_path, code, page)
    assert words in message
    assert "An integer has wrapped" in message
    assert "dtype=np.int64" in message
    assert "tolerance" not in message


@pytest.mark.parametrize(
    ("result", "words"),
    [
        ("1 / np.prod(np.arange(1, 21))", "is -4.757"),
        ("1e-30 / np.prod(np.arange(1, 21))", "is -4.757"),
        ("'up' if np.prod(np.arange(1, 21)) > 0 else 'down'", "is down in the browser but up"),
    ],
)
def test_a_wrap_on_the_way_is_told_from_rounding_however_small(tmp_path, result, words):
    message = found(tmp_path, one(result))
    assert words in message
    assert "an integer has probably wrapped" in message


CHAOS = """
def orbit(n):
    x = np.exp(np.linspace(-3, -1, 50))
    for _ in range(200 + n):
        x = np.exp(np.log(3.99 * x * (1 - x)))
    return x
"""


def test_drift_is_named_and_its_remedy_excuses_that_result_alone(tmp_path):
    code = one("{'x': np.arange(50), 'y': orbit(n)}", before=CHAOS)
    message = found(tmp_path, code, FIGURE)
    assert "This is drift" in message
    assert "int64" not in message
    code = code.replace("@lab()", re.search(r"`(@lab\(.*\))`", message)[1])
    assert found(tmp_path, code, FIGURE) == ""
    wrapped = code.replace("'b': 1", "'b': np.arange(100_000).sum()") + PLOT
    assert "`b` is 704982704" in found(tmp_path, wrapped, FIGURE + "\n\n`=one.b`")


@pytest.mark.parametrize(
    ("code", "page"),
    [
        (one("np.sin(2 * np.pi * n * np.linspace(0, 1, 500)).mean()"), VALUE),
        (
            one(
                "np.ptp(M @ np.linalg.solve(M, M[n]) - M[n])",
                before="M = np.random.default_rng(0).random((30, 30))",
            ),
            VALUE,
        ),
        (
            one(
                "{'x': X, 'y': np.fft.rfft(np.cos(n * X), 64).imag[:32]}",
                before="X = np.arange(32) * np.pi / 16",
            ),
            FIGURE,
        ),
        (
            one(
                "{'x': X, 'y': np.exp(np.log(X)) - X}",
                before="X = np.linspace(1, 9, 999, dtype='f8')",
            ),
            FIGURE,
        ),
        (one("np.ones((n, n)).sum() / n", "int = 3"), VALUE),
        (
            one(
                "n",
                after="@one.action('Go')\ndef go(): return {'n': int(np.random.rand() < 0.5) + 1}",
            ),
            VALUE,
        ),
        (
            one("1", before="WRAPPED = np.arange(100_000).sum()").replace("'b': 1", "'b': WRAPPED"),
            VALUE,
        ),
        (one("100 + np.dtype(int).itemsize", options="tolerance=0.05"), VALUE),
    ],
    ids=[
        "a mean of zero",
        "a residual",
        "a spectrum",
        "pure rounding",
        "an open range that fails far out",
        "an action that draws lots",
        "a result that isn't shown",
        "its own tolerance",
    ],
)
def test_an_honest_lab_passes(tmp_path, code, page):
    assert found(tmp_path, code, page) == ""


CACHED = "import functools\n@functools.cache\ndef base(): return np.ones(3)\n"


@pytest.mark.parametrize(
    ("before", "result"),
    [
        ("rng = np.random.default_rng(0)", "rng.random(10**5).mean()"),
        ("rng = np.random.default_rng(0)", "rng.random() if n == 1 else 0"),
        ("np.random.seed(0)", "np.random.rand()"),
        ("DATA = np.random.rand(10**5)", "DATA.mean()"),
        ("", "np.random.default_rng().random()"),
        (CACHED, "np.multiply(base(), n, out=base()).sum()"),
        (CACHED, "[base().sum(), base().put(0, 0 if n == 9 else base()[0])][0]"),
        ("memo = {}", "memo.setdefault('first', n)"),
        ("import time", "time.time()"),
        ("import datetime", "datetime.date.today().year"),
        ("import datetime\nYEAR = datetime.date.today().year", "YEAR"),
        ("import datetime", "datetime.datetime.fromtimestamp(0).hour"),
    ],
)
def test_an_impure_lab_is_refused_whatever_its_tolerance(tmp_path, before, result):
    message = found(tmp_path, one(result, before=before, options="tolerance=np.inf"))
    assert re.search("`a` is .* in one run but .* in another", message)
    assert "One link would show different numbers" in message


def test_a_lab_that_changes_what_its_neighbour_shows_is_refused(tmp_path):
    code = """
        DATA = np.array([3.0, 1.0, 2.0])

        @lab
        def first():
            return {"a": DATA[0]}

        @lab
        def least():
            DATA.sort()
            return {"a": DATA[0]}
    """
    page = "`=first.a` and `=least.a`"
    assert (
        "lab `first`, beside the other labs of its folder: `a` is 3.0 in one order but 1.0"
        in found(tmp_path, code, page)
    )
    assert found(tmp_path, code.replace("DATA.sort()", "np.sort(DATA)"), page) == ""


def test_a_wrap_between_the_ends_of_a_range_is_found(tmp_path):
    controls = "Annotated[int, Slider(1, 40)] = 4, k: Annotated[int, Slider(0, lambda n: n)] = 2"
    row = "functools.reduce(np.convolve, [np.array([1, 1])] * n)[k]"
    assert "at n=40, k=20: `a` is" in found(tmp_path, one(row, controls, "import functools"))


GLOBBED = "{'x': (y := [float(open(f).read()) for f in sorted(glob.glob('*.csv'))]), 'y': y}"


def test_files_that_a_lab_finds_only_natively_must_be_declared(tmp_path):
    code = one(GLOBBED, before="import glob")
    assert found(tmp_path, code, FIGURE) == ""
    message = found(tmp_path, code, FIGURE, {"docs/late.csv": "1"})
    assert "has 0 values in the browser but 1 natively" in message
    assert "reads `late.csv`, which the browser doesn't get" in message
    assert found(tmp_path, code.replace("@lab()", "@lab(data='*.csv')"), FIGURE) == ""


def test_an_error_at_an_extreme_is_reported_once_with_its_line(tmp_path):
    message = found(tmp_path, one("1 / (n - 9)"))
    assert message.startswith("docs/labs.py:6: lab `one`, at n=9: ZeroDivisionError")
    assert message.count("ZeroDivisionError") == 1


def test_a_step_that_a_browser_would_give_up_on_is_refused(tmp_path, monkeypatch):
    converted = convert(tmp_path, VALUE, one("time.sleep(3 * (n == 9))", before="import time"))
    monkeypatch.setattr(copies, "STEP_SECONDS", 2)
    assert "at n=9: Python gave no answer for 2 s" in converted.checked()


@pytest.mark.parametrize("form", FORMS)
def test_recursion_is_refused_before_it_is_too_deep_for_a_browser(tmp_path, form):
    message = found(tmp_path, recursive_lab(f"Slider(1, {FORMS[form]})", [form]))
    assert f"at depth={FORMS[form]}: RecursionError" in message
    assert "Use a loop" in message


def test_recursion_that_browsers_manage_with_room_to_spare_passes(tmp_path):
    assert found(tmp_path, recursive_lab("Slider(1, 180)", ["cached", "summed", "called"])) == ""
    nested = "np.vectorize(lambda x: np.vectorize(lambda y: np.vectorize(abs)(y))(x))(n)"
    assert found(tmp_path, one(nested)) == ""
