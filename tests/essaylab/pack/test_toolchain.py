"""Missing tools and failed downloads, as `mkdocs build` reports them."""

import json
import os
import shutil

import pytest

from essaylab.pack import cache, library, toolchain
from support import projects
from support.host import Host
from support.pages import WAVE, lab_file

FILES = {"docs/index.md": "`=wave.half`", "docs/labs.py": lab_file(WAVE)}


def failure(folder, **variables):
    variables = {"ESSAYLAB_CACHE": str(folder / "cache"), **variables}
    done = projects.mkdocs(projects.write(folder, FILES), "build", env=os.environ | variables)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def entries(folder, kind):
    return list((folder / "cache" / kind).glob("*/*"))


def test_a_missing_node_says_what_to_install(tmp_path):
    said = failure(tmp_path, PATH=str(tmp_path))
    assert "needs `node`, which isn't on PATH. Install Node.js 20 or newer" in said
    assert entries(tmp_path, "node") == []


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("#!/bin/sh\necho v18.19.0", "Node v18.19.0 is too old"),
        ("#!/bin/sh\necho v22.0.0", "needs `npm`"),
        ("no program", "Node doesn't start"),
    ],
)
def test_an_unfit_node_says_what_to_install(tmp_path, script, message):
    (tmp_path / "node").write_text(script)
    (tmp_path / "node").chmod(0o755)
    said = failure(tmp_path, PATH=str(tmp_path))
    assert message in said
    assert "Install Node.js 20 or newer" in said


def test_a_failed_npm_download_leaves_nothing_in_the_cache(tmp_path):
    with Host({}) as empty:
        said = failure(
            tmp_path, npm_config_registry=empty.url, npm_config_cache=str(tmp_path / "n")
        )
    assert empty.requests
    assert "downloading Pyodide" in said
    assert "npm couldn't download essaylab's tools. Check your network" in said
    assert entries(tmp_path, "node") == []


def test_a_failed_pip_download_leaves_nothing_and_a_filled_cache_needs_no_network(tmp_path):
    library.base()
    own = projects.cache_without_results(tmp_path / "cache")
    for kind in ("wheels", "library"):
        (own / kind).unlink()
    offline = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(tmp_path), "npm_config_offline": "true"}
    said = failure(tmp_path, **offline)
    assert "pip couldn't download numpy's WebAssembly wheel. Check your network" in said
    assert entries(tmp_path, "wheels") == entries(tmp_path, "library") == []

    for kind in ("wheels", "library"):
        shutil.copytree(
            cache.root() / kind, own / kind, dirs_exist_ok=True, copy_function=os.symlink
        )
    site = projects.build(tmp_path, env=os.environ | offline | {"ESSAYLAB_CACHE": str(own)})
    assert 'data-text="{half}">1<' in (site / "index.html").read_text()


def test_the_markers_are_those_of_the_pinned_pyodide(tmp_path):
    script, no_archives = tmp_path / "ask.py", tmp_path / "none"
    script.write_text(
        "import json, packaging.markers as m; print(json.dumps(m.default_environment()))"
    )
    no_archives.mkdir()
    said = toolchain.tool("compile", script, "0", no_archives, *toolchain.wheels("packaging-*"))
    assert json.loads(said) == toolchain.MARKERS


@pytest.mark.full
def test_a_first_build_reports_each_stage_and_repeats_a_warm_one(tmp_path):
    warm = projects.contents(projects.build(projects.write(tmp_path, FILES)))
    done = projects.mkdocs(
        tmp_path, "build", env=os.environ | {"ESSAYLAB_CACHE": str(tmp_path / "c")}
    )
    for stage in (
        "downloading Pyodide",
        "downloading numpy",
        "compiling",
        "running",
        "compressing",
    ):
        assert f"essaylab: {stage}" in done.stderr
    cold = projects.contents(tmp_path / "site")
    assert [name for name in warm | cold if warm.get(name) != cold.get(name)] == []
