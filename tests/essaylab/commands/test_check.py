import re

import pytest

from essaylab.project.sources import lab_files
from support import projects
from support.pages import WAVE, lab_file

FAULTY = """
@lab
def edge(n: Annotated[int, Slider(0, 5)] = 2):
    return {"a": 1 / n}

@lab
def wraps(n: Annotated[int, Slider(1, 100_000)] = 10):
    return {"sum": np.arange(n).sum()}

@lab
def button(n: Annotated[int, Slider(0, 5)] = 2):
    return {"a": 1 / (n - 3)}

button.preset("three", "Three", n=3)

@lab
def shifty(on: bool = True):
    return {"a": 1} if on else {}

@lab
def sluggish(long: bool = False):
    import time
    end = time.monotonic() + 0.3 * long
    while time.monotonic() < end:
        pass
    return {}
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {"docs/a/index.md": "", "docs/a/labs.py": lab_file(FAULTY + WAVE)}
    return projects.write(tmp_path_factory.mktemp("faulty"), files)


def test_faults_away_from_the_defaults_are_found_and_placed(folder):
    done = projects.essaylab(folder / "docs/a", "check")
    assert done.returncode == 1
    for finding in (
        "error: docs/a/labs.py:6: lab `edge`, at n=0: ZeroDivisionError",
        "disagreement: docs/a/labs.py:9: lab `wraps`, at n=100000: `sum` is 704982704 in the browser",
        "error: docs/a/labs.py:14: lab `button`, after `three`: ZeroDivisionError",
        "lab `shifty`, at on=false: The page shows `a`",
        "ms without a `yield`, at long=true",
        "Labs checked: 6. Errors and disagreements: 4.",
    ):
        assert finding in done.stdout


def test_named_labs_are_checked_alone(folder, tmp_path):
    done = projects.essaylab(tmp_path, "check", "wave", "-f", folder / "mkdocs.yml")
    assert (done.returncode, done.stdout.count("wave: 4 settings ran")) == (0, 1)
    assert "Did you mean `wave`?" in projects.essaylab(folder, "check", "wav").stderr


def test_a_command_outside_a_site_says_what_it_lacks(tmp_path):
    assert "There is no mkdocs.yml in or above" in projects.essaylab(tmp_path, "check").stderr
    projects.write(tmp_path, {"mkdocs.yml": "site_name: Plain", "docs/index.md": ""})
    assert "Add `- essaylab` under `plugins`" in projects.essaylab(tmp_path, "check").stderr


@pytest.mark.full  # a build checks all that its pages show; this adds what they don't
def test_this_site_passes():
    done = projects.essaylab(projects.ROOT, "check")
    assert done.returncode == 0, done.stdout + done.stderr
    files = [path for folder in (projects.ROOT / "docs").glob("**/") for path in lab_files(folder)]
    labs = sum(len(re.findall(r"^@lab\b", path.read_text(), re.MULTILINE)) for path in files)
    assert f"Labs checked: {labs}. Errors and disagreements: 0." in done.stdout
