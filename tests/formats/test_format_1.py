"""What authors and readers keep from the first release: a project, its lock file, and links.

Nothing in the folder `1`, and no link here, may be edited to suit the code. A new format gets its own.
"""

import shutil
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from support import projects
from support.labs import load_lab

PROJECT = Path(__file__).parent / "1" / "project"
EVERY_CONTROL = (
    "kinds.n=7&kinds.index=6&kinds.rate=0.01&kinds.cap=&kinds.word=a%26b+%3D+%C3%A9&kinds.size=3"
    "&kinds.side=RIGHT&kinds.shape=square&kinds.grid=false&kinds.plane=0.25+1%3B0+0.75"
    "&kinds.signs=0.1+0.2+-1%3B0.3+0.4+1&kinds.line=-1.5%3B2&kinds.flag=true&kinds.count=-12"
    "&kinds.gain=1e-07&kinds.mode=exact&wave.frequency=2.5&wave.day=3"
)
ESSAY_LINKS = [
    (
        "median",
        "votes.seed=4294967295&votes.point=3&votes.x=0.4321&votes.even=true",
        {"seed": 4294967295, "point": 3, "x": 0.4321, "even": True, "show": "all"},
    ),
    (
        "median",
        "sandbox.piles=3&sandbox.m=20&sandbox.gamma=120&sandbox.d=2001",
        {"piles": 3, "m": 20, "gamma": 120, "d": 2001, "seed": 0},
    ),
    ("median", "shield.pile=2&shield.a=-3.25", {"pile": 2, "a": -3.25}),
    ("median", "draws.model=gaussian", {"model": "gaussian", "count": 1000, "seed": 0}),
    (
        "learning-theory",
        "double_descent.n=20&double_descent.degree=19&double_descent.basis=legendre",
        {"n": 20, "degree": 19, "noise": 0.2, "basis": "legendre", "seed": 0},
    ),
    (
        "learning-theory",
        "shatter.family=interval&shatter.points=0.2+0.3+1%3B0.5+0.6+-1%3B0.9+0.1+1",
        {"family": "interval", "points": ((0.2, 0.3, 1), (0.5, 0.6, -1), (0.9, 0.1, 1))},
    ),
    (
        "learning-theory",
        "bump.width=0.3&bump.cut=true",
        {"rotations": 6, "width": 0.3, "cut": True},
    ),
]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format") / "project"
    return projects.build(shutil.copytree(PROJECT, folder))


def test_the_project_builds_unchanged_and_shows_its_values(built, reader):
    assert (built.parent / "essaylab.lock").read_bytes() == (PROJECT / "essaylab.lock").read_bytes()
    plain = (built / "plain/index.html").read_text("utf-8")
    assert "Here $x$ is text" in plain
    assert "Download this essay" not in plain

    page = reader.open((built / "index.html").as_uri()).page
    text = " ".join(page.locator("article").inner_text().split())
    for expected in (
        "All that a page of format 1 can say",
        "The wave has RMS 0.707",
        "It is the 2nd day, says humanize 4.9.0. A ticket costs $5 and $10, or $20.",
        "Hills up to 1.00.",
        "Download this essay",
        "Equation 1 explains Figure 1 and not Figure 3",
        "Théorie analytique de la chaleur",
    ):
        assert expected in text
    assert page.locator("#why[open] .katex-display").count() == 1
    assert [row[1] for row in reader.table("wave", "prices")[1:]] == ["2.50", "3.50", "6.00"]
    reader.press("wave", "octave")
    assert reader.source("wave", "plot", "curve")["y"][25] == pytest.approx(0, abs=1e-6)
    assert reader.control("wave", "frequency").input_value() == "4"
    assert len(reader.source("hills", "chart", "lines")["x0"]) > 0


def test_a_link_sets_every_kind_of_control(built, reader):
    reader.open(f"{(built / 'index.html').as_uri()}?{EVERY_CONTROL}#why")
    assert reader.value("kinds", "got") == (
        "[7, 6, 0.01, None, 3, -12, 1e-07, 'a&b = é', 'RIGHT', 'square', 'exact', False, True, "
        "((0.25, 1.0), (0.0, 0.75)), ((0.1, 0.2, -1), (0.3, 0.4, 1)), ((-1.5,), (2.0,))]"
    )
    assert reader.value("wave", "nth") == "3rd"
    assert reader.control("wave", "frequency").input_value() == "2.5"


@pytest.mark.parametrize(("essay", "query", "values"), ESSAY_LINKS)
def test_a_link_into_an_essay_opens_whole(essay, query, values):
    name = query.partition(".")[0]
    changes = {key.removeprefix(f"{name}."): text for key, text in parse_qsl(query)}
    settled = load_lab(essay, name).parameters.settle({}, changes)
    assert (settled.problems, settled.values) == ({}, values)
