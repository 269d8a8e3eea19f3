"""A preview reuses pages that a save has left alone, and none is ever stale."""

import itertools
import os
import re
import time

import pytest

from support import projects
from support.pages import lab_file
from support.preview import Preview

CONFIG = """
    site_name: Test
    theme: material
    plugins: [search, essaylab]
    hooks: [hook.py]
    validation: {anchors: warn}
    markdown_extensions:
      - toc
      - pymdownx.snippets: {check_paths: true}
"""
LAB = """
    import glob
    import model

    @lab(data=["../../data/**/*.txt"])
    def one(n: Annotated[int, Slider(1, 9)] = 1):
        names = sorted(glob.glob("../../data/**/*.txt", recursive=True))
        text = "-".join([model.A, *(open(name).read() for name in names)])
        return {"a": text, "line": {"x": [0, n], "y": [0, n]}}

    @one.figure("A line.")
    def plot(fig, view):
        fig.line("x", "y", source=view["line"])
"""
ESSAY = """
    # Essay

    ## Part

    Says `=one.a` and $x^2$ [@work], and [links home](../index.md#home).

    --8<-- "note.txt"

    /// figure | one.plot
    A line.
    ///
"""
HOOK = """
    import sys

    sys.addaudithook(lambda event, on: event == "open" and "note.txt" in str(on[0]) and print("READ"))
"""
WORK = "@book{work, author={Euclid}, title={Elements}, publisher={None}, year={1482}}"
FILES = {
    "mkdocs.yml": CONFIG,
    "hook.py": HOOK,
    "docs/index.md": "# Home",
    "docs/essay/index.md": ESSAY,
    "docs/essay/twin.md": "Also `=one.a`",
    "docs/essay/labs.py": lab_file(LAB),
    "docs/essay/works.bib": WORK,
    "data/deep/first.txt": "first",
    "model.py": "A = 'model'",
    "note.txt": "A note.",
}
NUMBERS = itertools.count()


def rebuild(preview, heading="Home"):
    """Edit another page, once every earlier save is old enough to be trusted."""
    time.sleep(0.3)
    mark = f"edit {next(NUMBERS)}."
    assert preview.shows(mark, {"docs/index.md": f"# {heading}\n\n{mark}"})


def reuses(preview):
    """Whether a rebuild leaves the essay's snippet unread."""
    rebuild(preview)
    before = preview.log.read_text().count("READ")
    rebuild(preview)
    return preview.log.read_text().count("READ") == before


@pytest.fixture(scope="module")
def preview(tmp_path_factory):
    with Preview(tmp_path_factory.mktemp("conversions") / "project", FILES) as running:
        assert running.shows("Says model-first", at="essay/")
        yield running


@pytest.mark.full
def test_a_reused_page_is_the_same_page_and_its_lab_works(preview, reader):
    def served():
        entries = re.findall(r'{"location":"essay/.*?}', preview.read("search/search_index.json"))
        return re.sub(r"livereload\(\d+, \d+\)", "", preview.read("essay/")), entries

    converted = served()
    assert reuses(preview)
    assert served() == converted
    assert len(converted[1]) >= 3
    assert reader.open(f"{preview.url}essay/").source("one", "plot", "line")["x"] == [0, 1]
    reader.set("one", "n", 4)
    assert reader.source("one", "plot", "line")["x"] == [0, 4]
    reader.page.goto("about:blank")


@pytest.mark.parametrize(
    ("saved", "shown", "at"),
    [
        ({"model.py": "A = 'remodel'"}, "remodel-", "essay/twin/"),
        ({"docs/essay/model.py": "A = 'nearer'"}, "nearer-", "essay/"),
        ({"data/deep/first.txt": "FIRST"}, "-FIRST", "essay/twin/"),
        ({"data/deep/second.txt": "SECOND"}, "-SECOND", "essay/twin/"),
        ({"note.txt": "Another."}, "Another.", "essay/"),
        ({"docs/essay/works.bib": WORK.replace("Elements", "Optics")}, "Optics", "essay/"),
        ({"mkdocs.yml": CONFIG.replace("- toc", "- toc: {permalink: LINK}")}, "LINK", "essay/"),
        ({"docs/essay/twin.md": "Aardvark `=one.a`"}, "Aardvark", "search/search_index.json"),
    ],
)
def test_a_change_to_anything_that_a_page_read_shows(preview, saved, shown, at):
    assert reuses(preview)
    assert shown not in preview.read(at)
    projects.write(preview.folder, saved)
    rebuild(preview)
    assert shown in preview.read(at)


def test_a_file_replaced_by_one_of_the_same_age_and_size_shows(preview):
    note = preview.folder / "note.txt"
    assert reuses(preview)
    before = note.stat()
    note.write_text("x" * before.st_size)
    os.utime(note, ns=(before.st_atime_ns, before.st_mtime_ns))
    rebuild(preview)
    assert "x" * before.st_size in preview.read("essay/")


def test_a_reused_page_still_has_its_links_checked(preview):
    assert reuses(preview)
    assert "does not contain an anchor" not in preview.log.read_text()
    rebuild(preview, heading="Elsewhere")
    assert "does not contain an anchor '#home'" in preview.log.read_text()


@pytest.mark.full
@pytest.mark.parametrize(
    "change",
    [
        {"mkdocs.yml": CONFIG.replace("true", "false")},
        {"mkdocs.yml": CONFIG.replace("- toc", "- material.extensions.preview")},
        {"docs/essay/index.md": ESSAY.replace("../index.md#home", "nowhere.md")},
    ],
    ids=["optional snippets", "an unknown extension", "a warning"],
)
def test_a_page_is_converted_each_time_if_that_could_matter(preview, change):
    assert reuses(preview)
    projects.write(preview.folder, change)
    assert not reuses(preview)
    data = f"data {next(NUMBERS)}."  # the twin's lab is now loaded by a page that isn't kept
    projects.write(preview.folder, {"data/deep/first.txt": data})
    rebuild(preview)
    assert data in preview.read("essay/twin/")
    projects.write(preview.folder, {name: FILES[name] for name in change})
