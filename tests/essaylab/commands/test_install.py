"""Installing as a new user does, outside the checkout and with no Node, on the oldest and the newest Python."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from support.projects import ROOT
from support.starter import try_folder_and_download

pytestmark = pytest.mark.full


def run(*command, cwd=None, **settings):
    variables = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"} | settings
    done = subprocess.run(command, cwd=cwd, env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def pythons():
    """The working Pythons from 3.11 on, by minor version: on PATH, in pyenv or in ESSAYLAB_PYTHONS."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    candidates = [
        *pyenv.glob("versions/3.*/bin/python"),
        *(shutil.which(f"python3.{minor}") for minor in range(11, 20)),
        *os.environ.get("ESSAYLAB_PYTHONS", "").split(os.pathsep),
        sys.executable,
    ]
    found = {}
    for python in filter(None, candidates):
        asked = [python, "-c", "import sys, ensurepip; print(sys.version_info.minor)"]
        if (minor := int(subprocess.run(asked, capture_output=True).stdout or 0)) >= 11:
            found[minor] = python
    return found


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A wheel built through the sdist, and the git URL of the committed tree."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    return {"wheel": next(folder.glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}


@pytest.mark.parametrize("choose", [min, max], ids=["oldest", "newest"])
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_three_commands_give_a_working_essay(pythons, sources, choose, source, tmp_path, reader):
    run(pythons[choose(pythons)], "-m", "venv", tmp_path / "venv")
    programs = Path(sysconfig.get_path("scripts", "venv", {"base": tmp_path / "venv"}))
    essay = tmp_path / "essay"
    run(programs / "pip", "install", "--no-compile", sources[source], cwd=tmp_path)
    installed = set(programs.parent.rglob("*"))
    alone = {"PATH": str(programs), "PYTHONDONTWRITEBYTECODE": "1"}  # so there is no Node
    if choose is min:
        alone["ESSAYLAB_CACHE"] = str(tmp_path / "empty")
    run("essaylab", "new", essay, **alone)
    (essay / "deno.json").write_text("{broken")
    (essay / "package.json").write_text('{"type": "commonjs", "dependencies": {"own": "1"}}')
    written = {*essay.iterdir(), essay / "site"}
    run("mkdocs", "build", "--strict", cwd=essay, **alone)
    assert "Errors and disagreements: 0." in run("essaylab", "check", cwd=essay, **alone)
    assert (set(essay.iterdir()), set(programs.parent.rglob("*"))) == (written, installed)
    assert (essay / "site/essaylab-offline.js").is_file()
    try_folder_and_download(reader, essay / "site", tmp_path)
