"""A cached step is repeated when the code that makes it changes, and not when other code does."""

import os
import shutil
import subprocess
import sys

import pytest

from essaylab.pack import cache, library, toolchain

MATH = "from essaylab.render.prose.tex.katex import run_katex as r; print(r([('x', 'inline')]))"
LIBRARY = "from essaylab.pack import library; print(library.base())"


@pytest.fixture
def edited(tmp_path):
    """Runs code with a copy of essaylab, after adding some text to some of its files."""
    copy = shutil.copytree(cache.PACKAGE, tmp_path / "essaylab")

    def run(code, additions):
        for name, text in additions.items():
            (copy / name).write_text(text + (copy / name).read_text("utf-8"), "utf-8")
        variables = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run([sys.executable, "-c", code], env=variables, capture_output=True)
        return (done.stdout + done.stderr).decode()

    return run


@pytest.mark.parametrize(
    ("code", "script"), [(MATH, "math.js"), (LIBRARY, "compile.js")], ids=["math", "compile"]
)
def test_a_step_runs_again_once_its_script_has_changed(edited, code, script):
    assert "Error" not in edited(code, {})
    assert "Error: edited" in edited(code, {f"tools/{script}": "throw Error('edited');"})


@pytest.mark.parametrize("name", ["compile_inside.py", "startup.py", "archive.py", "library.py"])
def test_the_library_is_named_by_the_python_that_makes_it(edited, name):
    code = "from essaylab.pack import library; print(library.key())"
    assert edited(code, {f"pack/{name}": "# edited\n"}).strip() not in ("", library.key())


def test_the_engine_changes_only_its_own_key(edited):
    code = (
        "from essaylab.pack.library import key, toolchain as t; print(key(), t.script_key('math'))"
    )
    *now, engine = edited(
        code + "; print(t.script_key('engine'))", {"tools/engine.js": "// edited\n"}
    ).split()
    assert now == [library.key(), toolchain.script_key("math")]
    assert engine != toolchain.script_key("engine")


def test_another_deno_repeats_every_step_but_the_download(edited):
    code = """import importlib.metadata as m; m.version = lambda name: "2.99"
from essaylab.pack import toolchain as t; print(t.node_modules(), t.script_key("compress"), sep="\\n")"""
    tools, key = edited(code, {}).splitlines()
    assert tools == str(toolchain.node_modules())
    assert key != toolchain.script_key("compress")
