"""The manual's tables against the code that they describe."""

import inspect
import math
import re

import pytest

import essaylab
from essaylab.commands import check
from essaylab.commands.main import main
from essaylab.declare import controls, numeric
from essaylab.pack import cache, library, toolchain
from essaylab.project import cases, copies, sources, trial
from essaylab.render.kinds import BLOCKS
from essaylab.render.views.figure.wiring import View
from essaylab.session import audit, results, tables, wire
from essaylab.site import offline
from essaylab.site.options import Options
from support.projects import ROOT


def page(name):
    return (ROOT / "docs/manual" / f"{name}.md").read_text("utf-8")


def table(name, heading):
    """The rows of the table whose first row starts with `heading`, without their backticks."""
    rows = re.search(rf"^\| {re.escape(heading)}.*\n\|-.*\n((?:\|.*\n)+)", page(name), re.MULTILINE)
    return [row.replace("`", "").strip("| ").split(" | ") for row in rows[1].splitlines()]


def first_words(rows):
    return {re.match(r"\w+", row[0])[0] for row in rows}


def test_the_documented_api_is_the_exported_one():
    documented = set(re.findall(r"`@?([A-Z]\w+|lab|contours)[`(]", page("labs")))
    assert documented - {"None", "Literal", "Enum", "BooleanFilter"} == set(essaylab.__all__)
    public = {name for name in vars(essaylab) if not inspect.ismodule(getattr(essaylab, name))}
    assert {name for name in public if name[0] != "_"} == set(essaylab.__all__)


def test_controls_have_the_documented_signatures():
    for written, *_ in table("labs", "control |"):
        name, _, arguments = written.partition("(")
        documented = inspect.signature(eval(f"lambda {arguments[:-1]}: 0", {"inf": math.inf}))
        real = inspect.signature(getattr(essaylab, name)).parameters.values()
        assert [(each.name, each.default) for each in documented.parameters.values()] == [
            (each.name, each.default) for each in real if each.name != "common"
        ]


def test_every_method_and_option_of_a_lab_is_documented():
    assert first_words(table("labs", "`view` method")) == {n for n in vars(View) if n[0] != "_"}
    options = inspect.signature(essaylab.lab).parameters.keys() - {"function"}
    assert first_words(table("labs", "`@lab(...)`")) == options
    options = inspect.signature(essaylab.Lab.table).parameters.keys() - {"self", "result"}
    assert first_words(table("labs", "option |")) == options
    for method in (name for name in vars(essaylab.Lab) if name[0] != "_"):
        assert f"wave.{method}(" in page("labs") + (ROOT / "docs/manual/sine.py").read_text()
    for option in controls.Common.__annotations__:
        assert f"`{option}=" in page("labs")


def test_every_block_plugin_option_command_and_folder_is_documented():
    syntax = page("pages") + page("papers")
    for name, block in BLOCKS.items():
        assert re.search(rf"/// {name}\b|`{name}`", syntax)
        assert all(f"`{option}" in syntax for option in block.options)
    words = {"[]": (), "true": True, "unset": None, "numbered": ""}
    assert {row[0]: words[row[1]] for row in table("options", "option |")} == Options()._asdict()
    assert set(re.findall(r"\| `essaylab (\w+)", page("options"))) == set(main.commands)
    folders = {path.name for path in cache.PACKAGE.glob("[a-z]*/")}
    assert first_words(table("architecture", "folder |")) == folders


def test_the_stated_limits_are_the_enforced_ones():
    def constant(file, name):
        code = (cache.PACKAGE / "browser/python" / file).read_text()
        return eval(re.search(rf"const {name} = ([\d *]+);", code)[1])

    assert constant("runtime.js", "ANSWER_SECONDS") == copies.STEP_SECONDS
    assert [limit for _, limit, _ in table("limits", "what |")] == [
        f"{constant('runtime.js', 'ANSWER_SECONDS')} s",
        f"{copies.NATIVE_SECONDS:g} s",
        f"{constant('../../tools/engine.js', 'STACK_BYTES') >> 10} kB",
        f"{copies.RUN_SECONDS:g} s",
        f"{constant('interpreter.js', 'MOST_MEMORY') >> 30} GB",
        f"{sources.MOST_DATA_BYTES >> 20} MB",
        f"{results.MOST_VALUES:,}",
        f"{wire.MOST_BYTES >> 20} MB",
        f"{tables.MOST_ROWS:,}",
        f"{controls.MOST_OPTIONS:,}",
        f"±{int(numeric.Number().at({}).high):,}",
        f"{offline.MOST_FILE_BYTES >> 20} MiB",
    ]


@pytest.mark.parametrize(
    ("name", "fact"),
    [
        ("checks", f"{cases.CORNERS} corners"),
        ("options", f"over {check.SLOW_MS} ms"),
        ("checks", f"over {trial.PATIENCE:g} s"),
        ("checks", f"over {audit.MOST_NUMBERS:,} values"),
        ("options", f"{cache.KEEP_DAYS} days"),
        ("options", toolchain.WASM_WHEELS[2]),
        ("limits", toolchain.NUMPY.replace("==", " ")),
        ("limits", library.STDLIB.strip("/").replace("lib/python", "Python ")),
    ],
)
def test_quoted_settings_are_current(name, fact):
    assert fact in page(name)


@pytest.mark.parametrize("name", ["tutorial", "pages", "papers"])
def test_each_markdown_example_is_also_live_on_its_page(name):
    examples = re.findall(r"(?s)(````?)markdown[^\n]*\n(?:# [^\n]*\n\n)?(.*?)\1", page(name))
    assert examples
    assert [example for _, example in examples if page(name).count(example) != 2] == []
