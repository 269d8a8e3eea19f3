"""References between pages, under each host and in a preview."""

import re

import pytest
import yaml

from essaylab.errors import BuildError
from essaylab.site.options import read_options
from support import projects
from support.pages import words
from support.preview import Preview


def theorem(label, text="So."):
    return f"/// theorem\n    id: {label}\n\n{text}\n///\n"


BOOK = {
    "docs/index.md": "# Home\n\nSee @thm:only and @sec:the-end.",
    "docs/a b/index.md": "---\nmath: true\n---\n# First\n\nBy @thm:main, $\\ref{only}$.",
    "docs/a b/two.md": "# Sec<ond\n\n" + theorem("main", "![A](dot.svg) [Home](../index.md)"),
    "docs/a b/dot.svg": "<svg/>",
    "docs/c/index.md": f"---\nchapter: 7\n---\n# C\n\n{theorem('main')}\n{theorem('only')}\n## The end",
}


@pytest.mark.parametrize(
    "command", [("build", "--strict"), pytest.param(("zensical", "build"), marks=pytest.mark.full)]
)
def test_a_reference_finds_the_nearest_page(tmp_path, command):
    run = projects.essaylab if "zensical" in command else projects.mkdocs
    done = run(projects.write(tmp_path, BOOK), *command)
    assert done.returncode == 0, done.stderr
    home, first = ((tmp_path / "site" / n / "index.html").read_text("utf-8") for n in ("", "a b"))
    assert "See Theorem 7.2 and “The end”." in words(home)
    assert "By Theorem 1 in “Sec<ond”," in words(first)
    assert re.findall('class="el-ref" href="(.*?)"', first) == ["two/#thm-main", "../c/#thm-only"]
    assert re.search('<template id="el-far-0">.*src="two/../dot.svg"', first)


def test_a_missing_or_ambiguous_target_fails_with_its_line(tmp_path):
    page = {"docs/index.md": "# Home\n\nSee @thm:main\nand @thm:onl."}
    said = projects.mkdocs(projects.write(tmp_path, BOOK | page), "build").stderr
    assert (
        "index.md:3: `thm:main` could mean Theorem 1 in docs/a b/two.md and Theorem 7.1 in" in said
    )
    assert "index.md:4: Nothing is labelled `thm:onl`. Did you mean `thm:only`?" in said


@pytest.mark.full
def test_a_preview_follows_other_pages_the_preamble_and_the_bibliography(tmp_path):
    files = {
        "mkdocs.yml": "site_name: T\nplugins: [essaylab: {macros: m.tex, bibliography: r.bib}]",
        "m.tex": r"\def\a{\text{alpha}}",
        "r.bib": "@misc{k, title={Old}}",
        "docs/index.md": "# Home\n\n$\\a$ [@k] by @thm:main.",
        "docs/other.md": theorem("main"),
    }
    with Preview(tmp_path / "it", files) as preview:
        assert preview.shows("by Theorem\xa01")
        assert preview.shows("by Theorem\xa02", {"docs/other.md": theorem("new") + theorem("main")})
        assert preview.shows("Nothing is labelled", {"docs/other.md": theorem("new")})
        assert preview.shows("by Theorem\xa01", {"docs/other.md": theorem("main")})
        assert preview.shows("omega", {"m.tex": r"\def\a{\text{omega}}"})
        assert preview.shows("Newer", {"r.bib": "@misc{k, title={Newer}}"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("macros: none.tex", "`macros` has"),
        ("bibliography: [docs]", "which is no file"),
        ("csl: none.csl", "`csl` has"),
        ("csl: [apa]", "Write one name"),
    ],
)
def test_an_option_that_names_no_file_is_refused(tmp_path, options, message):
    (tmp_path / "docs").mkdir()
    with pytest.raises(BuildError, match=message):
        read_options(yaml.safe_load(options), tmp_path / "mkdocs.yml")
