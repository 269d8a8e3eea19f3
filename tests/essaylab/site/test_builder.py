"""What a built site holds, and that it depends on its sources alone."""

import gzip
import os
import re
import shutil
from pathlib import Path

import pytest

from support import projects
from support.pages import WAVE, lab_file

SECRET = "hunter2-not-for-readers"
PRICES = """
    import tools

    @lab(data="in/*")
    def prices(scale: Annotated[float, Slider(1, 2)] = 1.0):
        table = np.loadtxt("in/prices.csv") * scale
        return {"rows": {"price": table, "day": np.array(["2020-01-01"] * 2, "M8[D]")},
                "first": tools.Price(table[0]), "kinds": sum(k in {"a", "b", "c"} for k in "abz")}

    @prices.figure("Prices", title="From {first}")
    def bars(fig, view):
        dots = fig.scatter("price", "price", source=view["rows"], legend_label="Price")
        view.panel().line("price", "price", source=view["rows"], color=RED)
        view.bind(dots.glyph, size="scale")
        view.drag(fig, "scale")
"""
TOOLS = """
    class Price(float):
        def __format__(self, spec):
            import colorsys  # only a page that shows a price needs this
            return f"{colorsys.rgb_to_hsv(float(self), 0, 0)[2]:{spec}} a kilo"
"""
FILES = {
    ".env": SECRET,
    "private.py": f"KEY = '{SECRET}'",
    "tools.py": TOOLS,
    "docs/index.md": "Get [the lab](essay/waves.py).",
    "docs/essay/index.md": "`=wave.half`, $x^2$ [@k]\n\n/// figure | wave\n///",
    "docs/essay/more.md": "`=prices.first`\n\n/// figure | prices\n///\n\n/// table | prices.rows\n///",
    "docs/essay/waves.py": lab_file(WAVE),
    "docs/essay/prices.py": lab_file(PRICES),
    "docs/essay/works.bib": "@misc{k, title={T}}",
    "docs/essay/in/prices.csv": "1.5\n2.5",
    "docs/essay/in/.env": SECRET,
    "docs/essay/.env": SECRET,
    "docs/essay/scratch.py": f"KEY = '{SECRET}'",
    "docs/essay/old/scratch.py": f"KEY = '{SECRET}'",
    "docs/essay/__pycache__/prices.cpython-311.pyc": SECRET,
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return projects.build(projects.write(tmp_path_factory.mktemp("first"), FILES))


def differing(one, other):
    ours, theirs = projects.contents(one), projects.contents(other)
    names = (name for name in ours | theirs if not name.startswith("sitemap"))  # which is dated
    return [name for name in names if ours.get(name) != theirs.get(name)]


def test_only_needed_or_linked_code_and_data_are_published(built):
    assert [name for name in projects.contents(built) if ".py" in name] == ["essay/waves.py"]
    assert sorted(name for name in projects.shipped(built) if name.startswith("/project/")) == [
        "/project/docs/essay/in/prices.csv",
        "/project/docs/essay/prices.pyc",
        "/project/docs/essay/waves.pyc",
        "/project/tools.pyc",
    ]


def test_a_bibliography_is_published_only_if_linked_and_the_build_says_what_is(tmp_path):
    files = {
        "mkdocs.yml": projects.CONFIG
        + "exclude_docs: raw-*\ndraft_docs: draft-*\nnav: [index.md, menu.bib]",
        "docs/index.md": "`=one.a` [@k] [All of them](linked%20works.bib)",
        "docs/labs.py": lab_file("@lab(data=['*.csv', '../*.*'])\ndef one(): return {'a': 1}"),
        "docs/zotero.bib": f"@misc{{k, title={{T}}, file={{/home/{SECRET}.pdf}}, annote={{{SECRET}}}}}",
        "docs/elsewhere/OLD.BIB": SECRET,
        "docs/linked works.bib": "",
        "docs/menu.bib": "",
        "docs/cups.csv": "1",
        "docs/raw-names.csv": SECRET,
        "docs/draft-names.csv": SECRET,
        "private.py": SECRET,
        "notes.txt": "",
    }
    done = projects.mkdocs(projects.write(tmp_path, files), "build", "--strict")
    published = projects.contents(tmp_path / "site") | projects.shipped(tmp_path / "site")
    assert [name for name in published if SECRET.encode() in published[name]] == []
    assert [name for name in published if ".bib" in name] == ["linked works.bib", "menu.bib"]
    assert re.findall("made public as (.*)", done.stderr) == [
        "code: docs/labs.py",
        "data: docs/cups.csv, notes.txt",
        "linked sources: docs/linked works.bib, docs/menu.bib",
    ]


def test_the_long_scripts_ask_to_be_compiled_as_they_arrive(built):
    for pattern in ("essaylab/bokeh-*.js", "javascripts/bundle.*.js"):
        [script] = (built / "assets").glob(pattern)
        assert script.read_text().split("\n")[:2].count("//# allFunctionsCalledOnLoad") == 1


def test_no_secret_and_no_path_of_this_machine_is_published(built):
    files = projects.contents(built) | projects.shipped(built)
    for path in built.glob("assets/essaylab/listings-*"):
        files[path.name] = gzip.decompress(projects.carried(path))
    private = [SECRET, built.parent, projects.ROOT / "build", Path.home() / ".cache"]
    assert [name for name in files for text in private if str(text).encode() in files[name]] == []


def test_the_site_and_each_single_file_carry_the_licences(built, reader, tmp_path):
    single = reader.save_essay((built / "essay/index.html").as_uri(), tmp_path)
    for file in (built / "assets/essaylab/licences.txt", single):
        text = file.read_text()
        for work in (
            "numpy",
            "bokeh",
            "katex",
            "mkdocs-material",
            "brotli-dec-wasm",
            "iframe-worker",
        ):
            assert re.search(rf"=\n{work} [\d.]+\n=+\n\n[^=]{{300}}", text), work
        assert "Mozilla Public License" in text
        assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert 'href="../assets/essaylab/licences.txt"' in (built / "essay/index.html").read_text()


def test_a_second_build_runs_no_lab_and_needs_no_tool(built, tmp_path):
    again = projects.build(built.parent, tmp_path / "site", env=os.environ | {"PATH": ""})
    assert differing(built, again) == []


@pytest.mark.full
def test_builds_are_identical_whatever_the_folder_and_whatever_is_cached(built, tmp_path):
    folder = projects.write(tmp_path / "другая папка", FILES)
    own = projects.cache_without_results(tmp_path / "cache")

    def rebuilt(seed):
        variables = {"ESSAYLAB_CACHE": str(own), "PYTHONHASHSEED": str(seed)}
        return projects.build(folder, env=os.environ | variables)

    assert differing(built, rebuilt(1)) == []
    # With the labs' results cached but not the list of files that they opened, they must run again.
    for entry in own.glob("results/*/*"):
        if not entry.is_symlink() and b'{"stdlib": [' in entry.read_bytes()[:20]:
            entry.unlink()
    shutil.rmtree(folder / "site")
    assert differing(built, rebuilt(2)) == []
