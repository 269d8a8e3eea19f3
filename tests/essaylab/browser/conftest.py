"""The workshop: a small site that uses every kind of view, with tabs and instant navigation."""

import shutil
from pathlib import Path

import pytest

from support import projects
from support.host import Host

PROJECT = Path(__file__).parent / "project"
ESSAY = Path(__file__).parent / "essay"


@pytest.fixture(scope="session")
def workshop_project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workshop") / "a project é"
    return shutil.copytree(PROJECT, folder)


@pytest.fixture(scope="session")
def workshop(workshop_project):
    return projects.build(workshop_project)


@pytest.fixture
def host(workshop):
    with Host({"/": workshop}) as host:
        yield host


@pytest.fixture
def waves(reader, host):
    return reader.open(f"{host.url}/index.html")


@pytest.fixture(scope="session")
def tales(tmp_path_factory):
    """A site with one essay, which has every part of the essay layout."""
    return projects.build(shutil.copytree(ESSAY, tmp_path_factory.mktemp("tales") / "it"))


@pytest.fixture(scope="session")
def tale(tales):
    """That essay's address."""
    with Host({"/": tales}) as host:
        yield f"{host.url}/tale/"


@pytest.fixture
def phone(new_reader):
    return new_reader(viewport={"width": 360, "height": 700}, has_touch=True, is_mobile=True)


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    """A site in two chapters, written as a paper is."""
    source = Path(__file__).parent / "paper"
    return projects.build(shutil.copytree(source, tmp_path_factory.mktemp("book") / "it"))
