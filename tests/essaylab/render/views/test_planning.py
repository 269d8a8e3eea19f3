import html
import json
import re

import pytest

from support.pages import WAVE, convert, lab_file


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("`=wave.half` of `=wave.frequency:.2f`", "1 of 2.00"),
        ("``=wave.half`` and `=SUM(A1)`", "=wave.half and =SUM(A1)"),
        ("**`=wave.slow`**", "yes"),
        ("[*Slow*](claim:wave.slow)", "Slow (not at these settings)"),
        ("[go](action:wave.top) [red](color:red)", "go red"),
        ("| a |\n|---|\n| `=wave.half` |", "a 1"),
    ],
)
def test_sentences(tmp_path, text, shown):
    assert convert(tmp_path, text, WAVE).text.split() == shown.split()


@pytest.mark.parametrize(
    ("block", "names"),
    [
        ("/// figure | wave\n///", ["frequency", "top"]),
        ("///figure|wave.plot\n    controls: [top, frequency]\n///", ["top", "frequency"]),
        ("/// figure | wave\n    controls: []\n\nCaption\n///", []),
        ("/// table | wave.curve\n///", []),
        ("/// controls | wave\n    controls: frequency\n///", ["frequency"]),
        ("//// closeup | More\n/// controls | wave\n///\n////", ["frequency", "top"]),
        ("- item\n\n    /// controls | wave\n    ///", ["frequency", "top"]),
    ],
)
def test_blocks_show_the_controls_asked_for(tmp_path, block, names):
    converted = convert(tmp_path, block, WAVE)
    assert not converted.page.errors
    assert re.findall(r'<(?:input|button)[^>]* name="(\w+)"', converted.html) == names


def test_ids_stay_unique(tmp_path):
    twice = "/// figure | wave\n///\n\n/// closeup | Proof\nText\n///\n\n" * 2
    ids = re.findall(r' id="([^"]+)"', convert(tmp_path, twice, WAVE).html)
    assert len(ids) == len(set(ids)) > 4


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("`=wav.half`", 1, "There is no lab `wav`: no `@lab` function"),
        ("`=wave.half*100`", 1, "`=wave.half*100` isn't a live value. Write `=wave.NAME` or"),
        ("`=wave`", 1, "isn't a live value"),
        ("`= wave['half']`", 1, "isn't a live value"),
        ("`=wave.half:{width}`", 1, "isn't a live value"),
        ("`=round(2 * wave.half)`", 1, "isn't a live value"),
        ("`=wav.half + 1`", 1, "Write `=wave.NAME`"),
        ("[go](action:wav.top)", 1, "There is no lab `wav`"),
        ("/// figure wave.plot\n///", 1, "Can't read this block"),
        ("`=wave.halv`", 1, "has no value `halv`. Did you mean `half`?"),
        ("`=wave.curve`", 1, "has no value `curve`: that one is a dict of columns"),
        ("`=wave.half:d`", 1, "The format `d` doesn't suit the value 1.0"),
        ("[It is fast](claim:wave.fast)", 1, "This claim is false: `wave.fast` is False"),
        ("[Half](claim:wave.half)", 1, "a text or a date. Choose from: fast, slow."),
        ("[go](action:wave.tip)", 1, "no action `tip`. Did you mean `top`?"),
        ("[text](color:pink)", 1, "no colour `pink`"),
        ("/// figure | wave.plt\n///", 1, "Did you mean `plot`?"),
        ("/// figure\n///", 1, "This figure is empty"),
        ("/// table | wave\n///", 1, "Write `wave.NAME`"),
        ("/// table | wave.half\n///", 1, "no dict of columns `half`"),
        (
            "/// figure | wave\n///\n\n/// figure | wave\n    controls: [f]\n///",
            4,
            "no control `f`",
        ),
        ("/// figure | wave\n    control: [top]\n///", 1, "options (controls, width, id) as YAML"),
        ("/// figure | wave\ncontrols: [top]\n///", 2, "indented by four spaces"),
        (
            "/// figure | wave\nCaption\n\n## Next",
            1,
            "never ends. Close it with a line of just `///`",
        ),
        ("//// closeup | Proof\nText\n///", 1, "a line of just `////`"),
        ("/// figur | wave\n///", 1, "no block `figur`. Did you mean `figure`?"),
    ],
)
def test_a_fault_names_its_file_line_and_fix(tmp_path, text, line, message):
    preamble = f"---\ntitle: T\n---\n```\n{text}\n```\n\n"
    error = convert(tmp_path, preamble + text, WAVE).error
    assert error.startswith(f"docs/index.md:{preamble.count(chr(10)) + line}: ")
    assert message in error


def test_a_lab_file_that_cannot_be_read_is_not_taken_for_no_labs(tmp_path):
    assert "docs/labs.py:" in convert(tmp_path, "`=wave.half`", WAVE + "def (").error


@pytest.mark.parametrize("text", ["`=wave.half`", "[go](action:wave.top)"])
def test_a_page_that_was_moved_away_from_its_lab_is_refused(tmp_path, text):
    error = convert(tmp_path, text, files={"docs/old/labs.py": lab_file(WAVE)}).error
    assert error.startswith("docs/index.md:1: There is no lab `wave`")


def test_one_build_reports_every_fault_of_a_page(tmp_path):
    errors = convert(tmp_path, "`=wave.a`\n\n$\\oops$\n\n`=wave.b`", WAVE).page.errors
    assert sorted(error.split(":")[1] for error in errors) == ["1", "3", "5"]


def test_markup_in_results_and_labels_stays_text(tmp_path):
    hostile = "</script><b id=x>'\"&amp; *a* $5 <!--"
    labs = f"""
        TEXT = {hostile!r}
        @lab
        def echo(choice: Annotated[str, Menu([TEXT], label=TEXT, help=TEXT)] = TEXT):
            return {{"text": TEXT, "rows": {{TEXT: [TEXT], "x": [1]}}}}

        @echo.figure("{{text}}", title="{{text}}", x_axis_label=TEXT)
        def plot(fig, view):
            fig.scatter("x", "x", source=view["rows"], legend_label=TEXT)
    """
    page = "`=echo.text`\n\n/// table | echo.rows\n///\n\n/// figure | echo\n///"
    converted = convert(tmp_path, page, labs)
    assert not re.search("</script|<b |<!--|<em>", converted.html)
    assert converted.text.count(hostile) == 11
    data = json.loads(html.unescape(re.search("data-essaylab='(.*?)'", converted.html)[1]))
    assert data["labs"]["echo"]["frame"]["texts"]["{text}"] == hostile


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('fig.line("x", "y", source=view["curv"])', "no columns `curv`. Did you mean `curve`?"),
        ('fig.line("x", "z", source=view["curve"])', "`curve` has no column `z`"),
        ('view.bind(fig.y_range, top="half")', "has no property `top`"),
        ('view.bind(fig.y_range, end="hal")', "no value `hal`. Did you mean `half`?"),
        ('view.drag(fig, "half")', "`half`, which isn't a parameter"),
        ('view.points(fig, "frequency")', "`frequency` is a Slider; `view.points` sets Points."),
        ('view.pick(fig, "frequency", "curve")', "`curve` has no column `frequency`"),
        ('view.handle(fig, x="half", y=0)', "can't move"),
        ("fig.lime()", "AttributeError"),
    ],
)
def test_a_fault_in_a_figure_names_the_figure(tmp_path, line, message):
    labs = f"{WAVE}\n@wave.figure\ndef second(fig, view):\n    {line}\n"
    error = convert(tmp_path, "/// figure | wave.second\n///", labs).error
    assert re.match(r"docs/labs.py:1[68]: lab `wave`, figure `second`: ", error)
    assert message in error


def test_a_figure_of_copied_results_is_refused(tmp_path):
    labs = WAVE.replace('"x", "y", source=view["curve"]', '*view["curve"].data.values()')
    assert "`plot` would never change" in convert(tmp_path, "/// figure | wave\n///", labs).error


@pytest.mark.parametrize("ending", ["\r\n", "\r", "  \n"])
def test_files_saved_with_a_mark_and_other_line_ends_read_the_same(tmp_path, ending):
    page = "`=wave.half`\n$$\nx\n$$\n\n/// figure | wave\n    controls: [top]\n\nText\n///\n"
    plain = convert(tmp_path, page, WAVE).text.split()
    files = {"docs/index.md": page, "docs/labs.py": lab_file(WAVE)}
    saved = {name: text.replace("\n", ending).encode("utf-8-sig") for name, text in files.items()}
    assert convert(tmp_path, "", files=saved).text.split() == plain
