"""Long steps and failed downloads, as `mkdocs build` reports them."""

import itertools
import os
import shutil
import threading
import time
from types import SimpleNamespace

import pytest

from essaylab.errors import SetupError
from essaylab.pack import cache, library, toolchain
from support import projects
from support.full_disk import room_for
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


def test_a_failed_npm_download_leaves_nothing_in_the_cache(tmp_path):
    with Host({}) as empty:
        said = failure(tmp_path, npm_config_registry=empty.url)
    assert empty.requests
    assert "downloading Pyodide" in said
    assert "Deno couldn't download essaylab's tools. Check your network" in said
    assert entries(tmp_path, "npm") == []


@pytest.mark.full
def test_a_failed_pip_download_leaves_nothing_and_a_filled_cache_needs_no_network(tmp_path):
    library.base()
    own = projects.cache_without_results(tmp_path / "cache")
    for kind in ("wheels", "library"):
        (own / kind).unlink()
    offline = {
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": str(tmp_path),
        "NPM_CONFIG_REGISTRY": "file:none",
    }
    said = failure(tmp_path, **offline)
    assert "pip couldn't download numpy's WebAssembly wheel. Check your network" in said
    assert entries(tmp_path, "wheels") == entries(tmp_path, "library") == []

    for kind in ("wheels", "library"):
        shutil.copytree(
            cache.root() / kind, own / kind, dirs_exist_ok=True, copy_function=os.symlink
        )
    site = projects.build(tmp_path, env=os.environ | offline | {"ESSAYLAB_CACHE": str(own)})
    assert 'data-text="{half}">1<' in (site / "index.html").read_text()


def test_an_authors_own_javascript_settings_change_nothing(tmp_path, monkeypatch):
    expected = toolchain.tool("bundle")
    files = {
        "deno.json": "{broken",
        "package.json": '{"type": "commonjs", "sideEffects": false, "dependencies": {"own": "1"}}',
        "tsconfig.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"*": ["mkdocs.yml"]}}}',
    }
    copy = shutil.copytree(cache.PACKAGE, projects.write(tmp_path, files) / "a,b" / "essaylab")
    before = projects.contents(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(toolchain, "SCRIPTS", copy / "tools")
    monkeypatch.setenv("DENO_DIR", str(tmp_path / "store"))
    monkeypatch.setenv("DENO_V8_FLAGS", "--no-such-flag")
    monkeypatch.setenv("NODE_OPTIONS", "--require ./missing.js")
    assert toolchain.tool("bundle") == expected
    assert projects.contents(tmp_path) == before


def test_a_download_without_room_says_so(tmp_path, monkeypatch):
    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path))
    with room_for(2**20), pytest.raises(SetupError, match=r"^There is no room to write"):
        toolchain.node_modules()


def test_a_long_step_reports_until_it_ends(monkeypatch, caplog):
    monkeypatch.setattr(toolchain, "_REPORT_SECONDS", 0.01)
    monkeypatch.setattr(toolchain, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    caplog.set_level("INFO")
    before = set(threading.enumerate())
    with toolchain.step("waiting"):
        (reporter,) = set(threading.enumerate()) - before
        while len(caplog.messages) < 3:
            time.sleep(0.01)
    reporter.join()
    assert caplog.messages[:3] == [
        "essaylab: waiting, to keep for later builds",
        "essaylab: still waiting (1 s)",
        "essaylab: still waiting (2 s)",
    ]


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
