import subprocess

import pytest

from support.projects import ROOT


@pytest.mark.parametrize(("system", "programs"), [("", "bin"), ("Windows_NT", "Scripts")])
def test_make_finds_the_virtual_environments_programs(system, programs):
    command = ["make", "--dry-run", "--always-make", "site", f"OS={system}"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert f".venv/{programs}/pip install" in said
    assert f".venv/{programs}/mkdocs build" in said
