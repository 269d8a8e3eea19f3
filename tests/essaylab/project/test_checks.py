"""Checks as `mkdocs build` and `mkdocs serve` run them, and the processes that they use."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from essaylab.project import checks, crew
from essaylab.project.copies import Runners
from essaylab.site.shown import verdicts
from support import projects
from support.pages import convert, lab_file, runners
from support.preview import Preview

SUMS = """
    @lab
    def sums(n: Annotated[int, Slider(1, 100_000)] = 10):
        print("RAN", n)
        return {"total": np.arange(n + 1).sum()}
"""
MENDED = SUMS.replace("n + 1", "n + 1, dtype=np.int64")
FILES = {"docs/index.md": "Total `=sums.total`.", "docs/labs.py": lab_file(SUMS)}


def test_a_plain_build_refuses_a_number_that_only_readers_would_meet(tmp_path):
    done = projects.mkdocs(projects.write(tmp_path, FILES), "build")
    assert done.returncode == 1
    assert "docs/labs.py:5: lab `sums`, at n=100000: `total` is 705082704" in done.stderr
    assert "RAN 100000" not in done.stdout + done.stderr
    assert not list(tmp_path.glob("site/**/*.html"))


@pytest.mark.full
def test_a_preview_shows_each_fault_in_the_page_and_recovers(tmp_path):
    with Preview(tmp_path / "project", FILES) as preview:
        assert preview.shows("at n=100000: `total` is 705082704")
        assert preview.shows("Total 55.")  # the page is still there to work on
        assert preview.shows(
            "Mended 55.",
            {"docs/labs.py": lab_file(MENDED), "docs/index.md": "Mended `=sums.total`."},
        )
        assert "705082704" not in preview.read()

        for config, words in [
            ("site_name: [", "error parsing the configuration file"),
            (projects.CONFIG + "docs_dir: <b>nowhere</b>", "&lt;b&gt;nowhere"),
            (projects.CONFIG.replace("essaylab", "essaylab: {packages: [two names]}"), "two names"),
        ]:
            assert preview.shows(
                words.replace("&lt;", "<").replace("&gt;", ">"), {"mkdocs.yml": config}
            )
            assert words in preview.read()
            assert "livereload(" in preview.read()
        assert preview.shows("Mended 55.", {"mkdocs.yml": projects.CONFIG})


def test_long_checks_are_shared_reported_and_cached(tmp_path, monkeypatch, caplog):
    code = f"""
        import time

        @lab
        def slow(n: Annotated[str, Menu([f"n{{k}}" for k in range(99)])] = "n0"):
            return {{"a": n}}  # {tmp_path}
    """
    page = convert(tmp_path, "`=slow.a`", code).page
    used, run = set(), checks.Trial.run

    def shared(trial, cases):
        used.add(trial.runners)
        deadline = time.monotonic() + 100
        while len(used) < 2 and time.monotonic() < deadline:
            time.sleep(0.05)
        run(trial, cases)

    monkeypatch.setattr(checks.Trial, "run", shared)
    monkeypatch.setattr(crew, "_HEAD_START", 0)
    monkeypatch.setattr(crew, "_REPORT_SECONDS", 0.1)
    caplog.set_level("INFO")
    for first in (runners(), None):  # a second time, nothing may be asked of any process
        (verdict,) = verdicts([page])
        checks.check([verdict], crew.Crew(first or Runners(), 2))
        assert (len(used), len(verdict.timings), verdict.findings) == (2, 99, {})
    assert "checking slow (0% of all checks done)" in caplog.text


def children(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in tasks for child in path.read_text().split()]


def running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("ending", ["terminate", pytest.param("kill", marks=pytest.mark.full)])
def test_no_process_outlives_a_build_that_is_ended(tmp_path, ending):
    code = (
        f"@lab\ndef loop():\n    print('LOOPING', flush=True)\n    while True: pass  # {tmp_path}"
    )
    projects.write(tmp_path, {"docs/index.md": "`=loop.a`", "docs/labs.py": lab_file(code)})
    command = [sys.executable, "-m", "mkdocs", "build"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as build:
        assert any(b"LOOPING" in line for line in build.stderr)
        started = children(build.pid)
        getattr(build, ending)()
        deadline = time.monotonic() + 30
        while any(map(running, started)) and time.monotonic() < deadline:
            time.sleep(0.1)
    left = list(filter(running, started))
    for pid in left:
        os.kill(pid, 9)
    assert (len(started), left) == (2, [])
