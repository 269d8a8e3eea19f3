import pytest

from essaylab.errors import BuildError
from essaylab.project import imports, sources
from essaylab.project.copies import Copy
from support.pages import convert, lab_file, project
from support.projects import write


def reading(expression, data="()", imports=""):
    return f"{imports}\n@lab(data={data})\ndef one():\n    return {{'a': {expression}}}\n"


def shipped(converted):
    assert not converted.page.errors
    return sorted(
        name.removeprefix("/project/") for name in converted.page.labs["one"].copy.browser_files()
    )


def test_a_lab_ships_what_it_imports_and_nothing_else(tmp_path):
    files = {
        "docs/near.py": "from model.parts import *\nimport loose.leaf\nA = deep.B + loose.leaf.C",
        "model/__init__.py": "",
        "model/parts/__init__.py": "__all__ = ['deep']",
        "model/parts/deep.py": "from ..base import B",
        "model/base.py": "B = 40",
        "model/private.py": "",
        "loose/leaf.py": "C = 2\nif __name__ == '__main__':\n    import model.private",
        "docs/drawing.py": "import bokeh",
    }
    figure = "@one.figure\ndef plot(fig, view):\n    import drawing\n    fig.line([0], [0])"
    page = "`=one.a`\n\n/// figure | one\n///"
    converted = convert(tmp_path, page, reading("near.A", imports="import near") + figure, files)
    assert converted.text.startswith("42")
    unused = ("model/private.py", "docs/drawing.py")
    assert shipped(converted) == sorted(
        f"{n}c" for n in [*files, "docs/labs.py"] if n not in unused
    )


def test_modules_come_from_further_paths_under_names_that_hide_the_machine(tmp_path):
    (tmp_path / "elsewhere").mkdir()
    (tmp_path / "elsewhere/far.py").write_text("A = 5")
    code = reading("far.A", imports="import far")
    converted = convert(tmp_path / "site", "`=one.a`", code, paths=[tmp_path / "elsewhere"])
    assert (converted.text, shipped(converted)) == ("5", ["docs/labs.pyc", "far.pyc"])


def test_an_installed_package_is_published_only_if_it_offers_itself(tmp_path, monkeypatch):
    installed = {
        "shapes-1.dist-info/METADATA": "Name: shapes\nVersion: 1",
        "shapes-1.dist-info/entry_points.txt": "[essaylab.libraries]\na = shapes\nb = lone",
        "shapes/__init__.py": "",
        "shapes/square.py": "from lone import SIDE\nAREA = SIDE**2",
        "shapes/unused.py": "",
        "lone.py": "SIDE = 3",
        "private.py": "AREA = 1",
    }
    monkeypatch.syspath_prepend(write(tmp_path / ".venv/lib", installed))
    imports._offered.cache_clear()
    converted = convert(tmp_path, "`=one.a`", reading("AREA", "()", "from shapes.square import *"))
    assert converted.text == "9"
    expected = ["docs/labs.pyc", "lone.pyc", "shapes/__init__.pyc", "shapes/square.pyc"]
    assert shipped(converted) == expected
    refused = convert(tmp_path, "`=one.a`", reading("AREA", "()", "from private import *"))
    assert "No module named 'private'" in refused.error


@pytest.mark.parametrize("name", ["wave.py", "my lab.py", "étude.py", "numpy.py"])
def test_a_lab_file_can_have_any_name(tmp_path, name):
    files = {f"docs/{name}": lab_file(reading("np.sqrt(9)"))}
    assert convert(tmp_path, "`=one.a`", files=files).text == "3"


def test_two_folders_keep_their_own_modules_of_one_name(tmp_path):
    code = lab_file(reading("tools.A", imports="import tools"))
    files = {f"docs/{n}/labs.py": code for n in "12"} | {
        f"docs/{n}/tools.py": f"A = {n}" for n in "12"
    }
    site = project(tmp_path, files)
    labs = [site.lab(tmp_path / "docs" / n, "one") for n in "121"]
    for run in (Copy.natively, Copy.in_pyodide):
        replies = [
            run(lab.copy, {"wants": {"values": ["a"], "turn": k}}) for k, lab in enumerate(labs)
        ]
        assert [reply["values"]["a"] for reply in replies] == [1, 2, 1]
    assert not list(tmp_path.rglob("__pycache__"))


def test_a_pattern_takes_no_hidden_file(tmp_path):
    files = dict.fromkeys(["docs/in/a.csv", "docs/in/b/c.csv", "data/d.csv"], "7")
    files |= dict.fromkeys(["docs/.env", "docs/in/.env", "docs/in/.git/config", "docs/e.csv"], "")
    code = reading("np.loadtxt('../data/d.csv')", "['in/**', '../data/*.csv']")
    converted = convert(tmp_path, "`=one.a`", code, files)
    assert converted.text == "7"
    assert shipped(converted) == ["data/d.csv", "docs/in/a.csv", "docs/in/b/c.csv", "docs/labs.pyc"]


PRIVATE = {
    "docs/a.csv": "7",
    "docs/notes.txt": "",
    "docs/scratch.py": "",
    "docs/works.BIB": "",
}


def with_private_files(folder, data):
    (folder / "secret.csv").write_text("")
    write(folder / "site", PRIVATE)
    (folder / "site/docs/linked.csv").symlink_to(folder / "secret.csv")
    (folder / "site/docs/far").symlink_to(folder, target_is_directory=True)
    (folder / "site/docs/twin.csv").symlink_to("a.csv")
    return convert(
        folder / "site", "`=one.a`", reading("1", data), excluded=lambda path: path.stem == "notes"
    )


def test_a_pattern_takes_no_source_no_excluded_file_and_no_link_out(tmp_path):
    taken = shipped(with_private_files(tmp_path, "'*'"))
    assert taken == ["docs/a.csv", "docs/index.md", "docs/labs.pyc", "docs/twin.csv"]


@pytest.mark.parametrize(
    ("pattern", "reason"),
    [
        ("n*", "`notes.txt` is excluded from the site"),
        ("s*", "`scratch.py` is a .py file"),
        ("lin*", "`linked.csv` is a link that leaves the project"),
        ("far/*.csv", "`far/secret.csv` is a link that leaves the project"),
    ],
)
def test_a_pattern_that_matches_only_private_files_says_why(tmp_path, pattern, reason):
    assert f"{reason}. To publish" in with_private_files(tmp_path, repr(pattern)).error


def test_a_private_file_is_taken_when_asked_for_in_so_many_words(tmp_path):
    taken = shipped(with_private_files(tmp_path, "['notes.txt', 'linked.csv', 's*.py']"))
    assert taken == ["docs/labs.pyc", "docs/linked.csv", "docs/notes.txt", "docs/scratch.py"]


def test_data_can_be_found_from_the_lab_file_as_it_loads(tmp_path):
    imports = (
        "from pathlib import Path\nTEXT = (Path(__file__).parent / 'a [1].txt').read_text('utf-8')"
    )
    code = reading("TEXT", "'a [1].txt'", imports)
    assert convert(tmp_path, "`=one.a`", code, {"docs/a [1].txt": "π"}).text == "π"


def test_data_arrives_byte_for_byte(tmp_path):
    content = b"\xef\xbb\xbfa;b\r\n" + bytes(range(256))
    code = reading("open('a.csv', 'rb').read().hex() + open('empty').read()", "['a.csv', 'empty']")
    files = {"docs/a.csv": content, "docs/empty": b""}
    assert convert(tmp_path, "`=one.a`", code, files).text == content.hex()


def test_a_change_to_code_a_module_or_data_is_never_served_from_the_cache(tmp_path):
    for own, module, data in ("111", "211", "221", "222"):
        code = reading(f"f'{own}{{tools.A}}' + open('a.txt').read()", "'a.txt'", "import tools")
        files = {"tools.py": f"A = {module}", "docs/a.txt": data}
        assert convert(tmp_path, "`=one.a`", code, files).text == own + module + data


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("missing.csv", "no file matches `data='missing.csv'`"),
        ("in", "a folder's files are `folder/\\*`"),
        ("/data/a.csv", "is absolute"),
        ("../../outside.csv", "is outside the project"),
        ("in/*", "Reduce them to"),
    ],
)
def test_data_that_cannot_be_shipped_is_refused(tmp_path, monkeypatch, data, message):
    monkeypatch.setattr(sources, "MOST_DATA_BYTES", 3)
    (tmp_path / "outside.csv").touch()
    files = {"docs/labs.py": lab_file(reading("1", repr(data))), "docs/in/a.csv": "1234"}
    with pytest.raises(BuildError, match=f"docs/labs.py:5: .*{message}"):
        project(tmp_path / "p", files).lab(tmp_path / "p/docs", "one")
