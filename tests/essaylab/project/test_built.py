import re

import pytest

from essaylab.project import copies
from support.pages import convert, lab_file, project, runners


def one(body, decorator="@lab"):
    """A lab whose body is line 6 of its file."""
    return f"{decorator}\ndef one(n: Annotated[int, Slider(0, 9)] = 3):\n    {body}\n"


@pytest.mark.parametrize(
    ("body", "line", "cause", "fix"),
    [
        ("return {'a': 1 / (n - 3)}", 6, "ZeroDivisionError", "Mend this line"),
        ("import scipy", 6, "No module named 'scipy'", "add it to `packages`"),
        ("import nowhere", 6, "No module named 'nowhere'", "to `paths`"),
        ("import bokeh.palettes", 6, "No module named 'bokeh'", "inside the figure function"),
        ("import tkinter", 6, "tkinter", "lacks this part of the standard library"),
        ("from . import tools", 6, "relative import", "with no dot"),
        ("from signal import smooth", 6, "cannot import name", "your own signal.py, rename it"),
        ("open('in/a.csv')", 6, "FileNotFoundError", '@lab(data="in/a.csv")'),
        ("np.loadtxt('a.csv')", 6, "FileNotFoundError", '@lab(data="a.csv")'),
        ("np.ones(2**27 + 2**26)", 6, "MemoryError", "1 GB"),
        ("raise SystemExit", 6, "SystemExit", "Mend this line"),
        ("return {'t': {'x': [1], 'y': []}}", 5, "`x` has 1, `y` has 0", "Make them equal"),
        ("return 1", 5, "returned int", "Return a dict"),
        ("yield {'a': 1}", 5, "yielded dict", "Yield the fraction done"),
        ("return {'a': (1}", 6, "does not match", "Mend the syntax"),
    ],
)
def test_a_broken_lab_is_reported_with_file_line_and_fix(tmp_path, body, line, cause, fix):
    error = convert(tmp_path, "`=one.a` and `=one.b`", one(body)).error
    assert error.startswith(f"docs/labs.py:{line}: ")
    assert cause in error
    assert fix in error
    assert str(tmp_path) not in error


def test_a_fault_in_a_module_shows_the_way_there(tmp_path):
    files = {"tools.py": "def fail():\n    raise ValueError('no')"}
    error = convert(tmp_path, "`=one.a`", one("import tools; tools.fail()"), files).error
    assert "Called through docs/labs.py:6 > tools.py:2" in error


@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("one.preset('big', 'Big', n=10)", "after `big`: n must be a whole number from 0 to 9"),
        ("one.table('rowz')", "`table` names `rowz`"),
        ("one.tolerance = {'nn': 1}", "`tolerance` names `nn`"),
        ("def one(): ...", "`one` isn't a lab once its file has run"),
        ("@lab\ndef one(): ...", "`one` is also a lab at docs/labs.py:5"),
    ],
)
def test_declarations_are_checked_even_if_the_page_does_not_use_them(tmp_path, addition, message):
    assert message in convert(tmp_path, "`=one.n`", one("return {}") + addition).error


def test_results_of_every_kind_come_out_of_pyodide(tmp_path):
    body = (
        "return {'t': {'big': np.array([2**62, -1], np.int64), 'on': np.array([True, False]), "
        "'day': np.array(['2020-02-29', 'NaT'], 'M8[D]'), 'x': np.array([np.inf, 0, np.nan])[::2], "
        "'z': np.array([1j, 2], np.complex64), 'raw': np.array([b'a', b'b'])}}"
    )
    html = convert(tmp_path, "/// table | one.t\n///", one(body)).html
    cells = re.findall("<t[hd][^>]*>([^<]*)</t[hd]>", html)[6:]
    assert cells[:6] == ["4611686018427387904", "yes", "2020-02-29", "∞", "0+1j", "a"]
    assert cells[6:] == ["-1", "no", "—", "—", "2+0j", "b"]


def test_an_endless_lab_is_stopped_and_the_next_one_runs(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(copies, "RUN_SECONDS", 0.2)
        error = convert(tmp_path, "`=one.a`", one("while True: yield 0")).error
        assert "still running after 0.2 s" in error
        patch.setattr(copies, "STEP_SECONDS", 2)
        error = convert(tmp_path, "`=one.a`", one("while True: pass")).error
        assert "docs/labs.py:5: lab `one`: Python gave no answer for 2 s" in error
    assert convert(tmp_path, "`=one.a`", one(f"return {{'a': 7}}  # {tmp_path}")).text == "7"


ENDLESS_NATIVELY = "while np.arange(70_000).sum() > 2**31: pass\n    return {}"
SHOWN = "/// figure | one\n///"


def drawing(line="pass", body="return {}"):
    """A lab with a figure on line 7, which runs `line` and may set its own title."""
    figure = f"@one.figure\ndef plot(fig, view):\n    {line}\n    fig.line([0, 1], [0, 1])\n"
    return one(body) + figure


@pytest.mark.parametrize(
    ("code", "place"),
    [
        (
            drawing(body=ENDLESS_NATIVELY),
            "5: lab `one`, run natively",
        ),
        (drawing() + "while True: pass", "5: lab `one`"),
        (drawing("sum(range(10**15))"), "7: lab `one`, figure `plot`"),
    ],
    ids=["only natively", "at the top level", "in C, in a figure"],
)
def test_native_code_that_never_ends_is_stopped(tmp_path, monkeypatch, code, place):
    monkeypatch.setattr(copies, "NATIVE_SECONDS", 1.5)
    error = convert(tmp_path, SHOWN, code).error
    assert f"docs/labs.py:{place}: Python gave no answer for 1.5 s" in error
    assert "endless loop" in error


def test_native_code_can_neither_end_the_build_nor_wait_for_its_keyboard(tmp_path):
    assert "crashed or exited" in convert(tmp_path, SHOWN, drawing("import os; os._exit(0)")).error
    assert "EOFError" in convert(tmp_path, SHOWN, drawing("input()")).error


def test_text_files_are_utf8_whatever_the_locale(tmp_path, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    runners().native.close()
    code = one("return {'a': open('a.txt').read()}", "@lab(data='a.txt')") + f"# {tmp_path}"
    converted = convert(tmp_path, "`=one.a`", code, {"docs/a.txt": "Fejér"})
    assert (converted.text, converted.checked()) == ("Fejér", "")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("fig.title = open('in/' + 'title').read()", "docs/in/title"),
        ("fig.title = Path(__file__).parents[1].joinpath('title').read_text()", "title"),
        ("fig.title = ''.join(p.read_text() for p in sorted(Path().glob('*.txt')))", "docs/{}.txt"),
        ("fig.title = 'bb' if Path('b' * 2).exists() else 'aa'", "docs/{}"),
        ("fig.title = READ", "docs/top"),
        ("fig.title = by_c('title.bin')", "docs/title.bin"),
        ("fig.title = __import__('elsewhere').__doc__[-2:]", "lib/elsewhere.py"),
    ],
)
def test_a_file_that_a_figure_reads_unannounced_is_never_stale(tmp_path, line, name):
    helpers = f"""
import ctypes, sys
from pathlib import Path
READ = Path('top').read_text() if Path('top').exists() else ''
sys.path += [{str(tmp_path / "lib")!r}]
def by_c(name):
    c, text = ctypes.CDLL(None), ctypes.create_string_buffer(3)
    c.read(c.open(name.encode(), 0), text, 2)
    return text.value.decode()
"""
    for word in ("aa", "bb"):
        files = {name.format(word): repr(word) if name.endswith(".py") else word}
        html = convert(tmp_path, SHOWN, drawing(line) + helpers, files).html
        assert re.search(r'class="el-title"[^>]*>(\w*)<', html)[1].endswith(word)
    runners().native.close()


def test_a_result_is_not_kept_if_the_lab_was_saved_while_it_was_made(tmp_path):
    code = lab_file(one(f"return {{}}  # {tmp_path}"))
    built = project(tmp_path, {"docs/labs.py": code}).lab(tmp_path / "docs", "one")
    built.cached("it", lambda: (tmp_path / "docs/labs.py").write_text("saved"))
    built = project(tmp_path, {"docs/labs.py": code}).lab(tmp_path / "docs", "one")
    assert built.cached("it", lambda: "anew") == "anew"
