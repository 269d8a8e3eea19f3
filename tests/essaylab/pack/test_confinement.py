"""What a lab finds in the build's Pyodide: the reader's Python, with no network and no files."""

import json
import socket

import pytest

from essaylab.pack import toolchain
from essaylab.project.copies import Runners
from essaylab.project.project import Project
from support.projects import write

LAB = """
    from essaylab import lab

    @lab
    def attempt():
        names = {{"got": "nothing"}}
        try:
            exec({code!r}, names)
        except Exception as error:
            names["got"] = error
        return {{"got": str(names["got"])}}
"""


@pytest.fixture(scope="module")
def runners():
    runners = Runners()
    yield runners
    runners.close()


@pytest.fixture
def attempt(runners, tmp_path_factory):
    def run(code):
        root = write(tmp_path_factory.mktemp("lab"), {"docs/labs.py": LAB.format(code=code)})
        built = Project(root, root / "docs", runners).lab(root / "docs", "attempt")
        return built.copy.in_pyodide({"wants": {"values": ["got"]}})["values"]["got"]

    return run


def test_a_lab_reaches_no_server(attempt):
    with socket.create_server(("127.0.0.1", 0)) as server:
        host, port = server.getsockname()
        watched = f"fetch('http://{host}:{port}/').catch((error) => self.outcome = error.name); 0"
        attempt(f"import js; js.eval({watched!r})")
        attempt(f"import js; js.fetch('http://{host}:{port}/unwatched')")
        attempt(f"import socket; socket.create_connection({(host, port)}, 1).send(b'x')")
        assert attempt("import js; got = js.outcome") == "NotCapable"
        server.settimeout(0.3)
        with pytest.raises(TimeoutError):
            server.accept()


def test_a_lab_can_read_and_write_none_of_the_authors_files(attempt, tmp_path):
    (path := tmp_path / "notes").write_text("private")
    said = attempt(f"import js; got = js.Deno.readTextFileSync({str(path)!r})")
    assert "Requires read access" in said
    said = attempt(f"import js; js.Deno.writeTextFileSync({str(path)!r}, '')")
    assert "Requires write access" in said


def test_a_lab_starts_no_program(attempt, tmp_path):
    attempt(f"import os; os.system('touch {tmp_path}/ran')")
    assert list(tmp_path.iterdir()) == []


def test_a_lab_has_no_other_right(attempt):
    names = ["net", "run", "ffi", "sys", "import", "env"]
    ask = f"{names}.filter((name) => Deno.permissions.querySync({{name}}).state == 'granted')"
    assert attempt(f"import js; got = js.eval({ask!r}).to_py()") == "[]"


def test_the_markers_are_those_of_the_pinned_pyodide(attempt):
    code = """
import json, os, platform as p, sys
got = json.dumps([sys.implementation.name, "%d.%d.%d" % sys.implementation.version[:3], os.name,
    p.machine(), p.python_implementation(), p.release(), p.system(), p.version(),
    p.python_version(), "%d.%d" % sys.version_info[:2], sys.platform])
"""
    assert json.loads(attempt(code)) == list(toolchain.MARKERS.values())
