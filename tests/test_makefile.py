import re
import subprocess

import pytest

from support.projects import ROOT


@pytest.mark.parametrize(("system", "programs"), [("", "bin"), ("Windows_NT", "Scripts")])
def test_make_finds_the_virtual_environments_programs(system, programs):
    command = ["make", "--dry-run", "--always-make", "site", f"OS={system}"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert f".venv/{programs}/pip install" in said
    assert f".venv/{programs}/mkdocs build" in said


def test_no_target_needs_node():
    command = ["make", "--dry-run", "--always-make", "test", "test-full", "bench", "serve"]
    said = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert "deno install" in said
    assert not re.search(r"\b(node|npm|npx)\s", said)
