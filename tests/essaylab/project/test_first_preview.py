"""A machine's first preview, which shows its pages before Pyodide is ready."""

import shutil
import threading

import pytest

from essaylab.pack import cache, toolchain
from essaylab.pack.assets import Assets
from essaylab.project.copies import Runners
from essaylab.project.project import Project
from support import projects
from support.host import Host
from support.pages import lab_file
from support.preview import Preview

LAB = """
    @lab
    def where(n: Annotated[int, Slider(1, 9)] = 2):
        import sys
        return {"place": "pyodide" if sys.platform == "emscripten" else "native", "twice": 2 * n}
"""
STARTER = cache.PACKAGE / "commands" / "starter"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """A stand-in for PyPI that has numpy's wheel, and a cache with only npm's packages."""
    wheel = toolchain.numpy_wheel()
    projects.write(tmp_path, {f"index/numpy/{wheel.name}": wheel.read_bytes()})
    toolchain.node_modules()
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/npm").symlink_to(cache.root() / "npm")
    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path / "cache"))
    with Host({"/": tmp_path / "index"}) as host:
        monkeypatch.setenv("PIP_NO_INDEX", "1")
        monkeypatch.setenv("PIP_FIND_LINKS", f"{host.url}/numpy/")
        yield host


def test_its_native_frame_needs_no_download_and_serves_no_later_build(index, tmp_path):
    projects.write(tmp_path, {"docs/labs.py": lab_file(LAB)})
    runners = Runners()
    try:
        project = Project(tmp_path, tmp_path / "docs", runners, preview=True)
        lab = project.lab(tmp_path / "docs", "where")
        assert lab.frame({"values": ["place"]}, {})["values"] == {"place": "native"}
        assert project.pack_runtime(Assets()) == {}
        assert (index.requests, (tmp_path / "cache/library").exists()) == ([], False)
        build = Project(tmp_path, tmp_path / "docs", runners)
        assert build.lab(tmp_path / "docs", "where").key != lab.key
    finally:
        runners.close()


@pytest.mark.full
@pytest.mark.parametrize("host", ["mkdocs", "zensical"])
def test_it_shows_figures_and_edits_and_then_comes_alive(index, tmp_path, reader, host):
    downloading = threading.Event()
    index.intercept = lambda _: not downloading.wait(300)
    with Preview(shutil.copytree(STARTER, tmp_path / "new"), {}, host) as preview:
        assert preview.shows("at a rate of 2.0 a second")
        text = (STARTER / "docs/labs.py").read_text()
        assert preview.shows("rate of 3.0", {"docs/labs.py": text.replace("22.0", "23.0")})
        figure = reader.open(preview.url, live=False).figure("beats", "plot")
        assert "Starting Python" in figure.inner_text()
        downloading.set()
        reader.page.wait_for_selector("[data-status=live]", timeout=300_000)
        reader.set("beats", "second", 25)
        assert reader.value("beats", "rate") == "5.0"
        assert "numpy 2" in preview.read("assets/essaylab/licences.txt")


@pytest.mark.full
def test_a_failed_download_takes_the_pages_place(index, tmp_path):
    index.folders.clear()
    with Preview(shutil.copytree(STARTER, tmp_path / "new"), {}) as preview:
        assert preview.shows("pip couldn't download numpy's WebAssembly wheel")
