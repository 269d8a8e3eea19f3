"""essay_core's own tests, run by pytest in the interpreter and the numpy that readers get."""

import json
import re

import pytest

from essaylab.pack import cache, packages
from essaylab.project.copies import Runners
from essaylab.project.project import Project
from support.projects import ROOT, write

RUNNER = """
    import contextlib
    import io
    import sys

    from essaylab import lab

    @lab(data=["../essay_core/*.py", "../tests/**/*.py"])
    def tests():
        import pytest

        sys.path += ["/project", "/project/tests"]
        options = "-q -s --import-mode=importlib -p no:cacheprovider -p no:faulthandler".split()
        options += ["-o", "markers=full", "-m", "not full", "--assert=plain"]
        with contextlib.redirect_stdout(io.StringIO()) as report:
            code = pytest.main([*options, "/project/tests/essay_core"])
        return {"code": int(code), "report": report.getvalue()}
"""


@pytest.mark.full
def test_the_cores_numpy_only_tests_pass_in_pyodide(tmp_path, monkeypatch):
    monkeypatch.setattr("essaylab.project.copies.STEP_SECONDS", 1200)
    tests = [
        path
        for path in ROOT.glob("tests/essay_core/*.py")
        if not re.search("scipy|sklearn", path.read_text())
    ]
    sources = [*tests, *ROOT.glob("essay_core/*.py"), *ROOT.glob("tests/support/*.py")]
    write(tmp_path, {path.relative_to(ROOT): path.read_bytes() for path in sources})
    write(tmp_path, {"docs/runner.py": RUNNER})
    wanted = [f"pytest=={pytest.__version__}"]
    pinned = cache.folder(
        "test-locks", cache.key(wanted), lambda into: packages.resolve(wanted, into)
    )
    runners = Runners(packages.resolve(wanted, pinned))
    try:
        built = Project(tmp_path, tmp_path / "docs", runners).lab(tmp_path / "docs", "tests")
        reply = built.copy.in_pyodide({"wants": {"values": ["code", "report"]}})
    finally:
        runners.close()
    assert "error" not in reply, json.dumps(reply["error"])
    report = reply["values"]["report"]
    assert reply["values"]["code"] == 0, report
    declared = sum(path.read_text().count("\ndef test_") for path in tests)
    assert int(re.search(r"(\d+) passed", report)[1]) >= declared > 100
