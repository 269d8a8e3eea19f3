from pathlib import Path

import click
import pytest

from essaylab.commands.export import export_page
from support import projects
from support.full_disk import room_for


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["docs/index.md", "-o", "docs/index.md"], "End it with .html"),
        (["notes.md"], "isn't a page of this site"),
        (["docs/none.md"], "does not exist"),
    ],
)
def test_a_bad_export_says_why_and_writes_nothing(tmp_path, arguments, message):
    before = projects.contents(projects.write(tmp_path, {"docs/index.md": "Text", "notes.md": ""}))
    done = projects.essaylab(tmp_path, "export", *arguments)
    assert done.returncode != 0
    assert message in done.stderr
    assert projects.contents(tmp_path) == before


SOURCES = {
    "mkdocs.yml": """
        site_name: Test
        theme: {name: material, custom_dir: overrides}
        plugins: [essaylab]
        markdown_extensions: [pymdownx.snippets]
        exclude_docs: draft.html
    """,
    "docs/index.md": '--8<-- "parts/box.html"',
    "docs/essay.html": "<p>Mine</p>",
    "docs/draft.html": "<p>Mine</p>",
    "overrides/partials/unused.html": "<p>Mine</p>",
    "parts/box.html": "<p>Mine</p>",
    "parts/linked.html": "<p>Mine</p>",
}


def export(page, output=None, config=Path("mkdocs.yml")):
    """The error's message, if there is one."""
    try:
        export_page(Path(page), output and Path(output), config)
    except click.ClickException as error:
        return error.message
    return None


@pytest.fixture
def sources(tmp_path, monkeypatch):
    monkeypatch.chdir(projects.write(tmp_path, SOURCES))
    (tmp_path / "docs/linked.html").symlink_to("../parts/linked.html")
    (tmp_path / "link.html").symlink_to("docs/essay.html")
    return tmp_path


@pytest.mark.parametrize(
    "output",
    [
        "docs/draft.html",
        "overrides/partials/unused.html",
        "parts/box.html",
        "parts/linked.html",
        "link.html",
    ],
)
def test_no_source_of_the_site_is_overwritten(sources, output):
    before = projects.contents(sources)
    assert f"{output} is one of the site's sources" in export("docs/index.md", output)
    assert projects.contents(sources) == before


def test_the_default_name_doesnt_overwrite_a_source(tmp_path, monkeypatch):
    projects.write(tmp_path, {"docs/index.md": "Text", "docs/essay.html": "Mine"})
    monkeypatch.chdir(tmp_path / "docs")
    assert "essay.html is one of the site's sources" in export(
        "index.md", config=tmp_path / "mkdocs.yml"
    )
    assert (tmp_path / "docs/essay.html").read_text() == "Mine"


def test_an_earlier_export_is_replaced_even_among_the_sources(sources):
    for text in ("First words", "Second words"):
        (sources / "docs/index.md").write_text(text)
        assert export("docs/index.md", "docs/download.html") is None
        assert text in (sources / "docs/download.html").read_text()


def test_an_export_that_runs_out_of_room_leaves_the_last_one(sources):
    (sources / "docs/index.md").write_text("![A](a.png) " * 4)
    (sources / "docs/a.png").write_bytes(bytes(10**6))
    (sources / "out.html").write_text("The last one")
    before = projects.contents(sources)
    with room_for(5 * 10**6):
        said = export("docs/index.md", "out.html")
    assert "There is no room to write to out.html" in said
    assert projects.contents(sources) == before


def test_a_full_scratch_folder_is_named(sources):
    with room_for(10**5):
        assert "There is no room to write to" in export("docs/index.md")
