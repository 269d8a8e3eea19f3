"""Fixtures that many tests share: the built site, a host for it, and readers in Chromium."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from support import chromium, projects
from support.host import Host
from support.reader import Reader

expect.set_options(timeout=30_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """This repository's site: the folder in ESSAYLAB_TEST_SITE, or else a new build."""
    if built := os.environ.get("ESSAYLAB_TEST_SITE"):
        return Path(built).absolute()
    return projects.build(projects.ROOT, tmp_path_factory.mktemp("site"))


@pytest.fixture(scope="session")
def hosted(site):
    """The address of the site, without a closing slash."""
    with Host({"/": site}) as host:
        yield host.url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**chromium.options())


@pytest.fixture
def new_reader(browser):
    """Makes readers from Playwright's context options, and checks each one's console at the end."""
    readers = []

    def make(**options):
        readers.append(Reader(browser, **options))
        return readers[-1]

    yield make
    for reader in readers:
        reader.close()


@pytest.fixture
def reader(new_reader):
    return new_reader()
