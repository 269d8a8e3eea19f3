"""Building and serving the pages under test, each only when a measurement first needs it."""

import functools
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.harness.browser import fresh_page
from benchmarks.harness.server import Server
from benchmarks.harness.shell import BENCHMARKS, ROOT, note, run
from benchmarks.peers.sites import peer_site

MKDOCS = (sys.executable, "-B", "-m", "mkdocs")
PROJECTS = {"small": BENCHMARKS / "small", "essays": ROOT}

# Each page's path, and the sites that are served together for it.
PAGES = {
    "small": ("/", "small"),
    "pyscript": ("/pyscript/", "peers"),
    "panel": ("/panel/", "peers"),
    "stock": ("/stock.html", "small", "peers"),
    "median": ("/median/", "essays"),
    "learning-theory": ("/learning-theory/", "essays"),
    "million": ("/million.html", "small"),
    "pyscript-pyc": ("/pyscript/", "compiled peers"),
    "panel-pyc": ("/panel/", "compiled peers"),
}


class Sites(ExitStack):
    """`essays` is a folder that holds the essays already built, if there is one."""

    def __init__(self, essays=None):
        super().__init__()
        self._folders = {"essays": essays} if essays else {}
        self._servers = {}

    @functools.cached_property
    def _playwright(self):
        return self.enter_context(sync_playwright())

    def _folder(self, site):
        if site not in PROJECTS:
            return peer_site(compiled=site == "compiled peers")
        if site not in self._folders:
            note(f"Building {PROJECTS[site]}")
            folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
            run(*MKDOCS, "build", "--site-dir", folder, cwd=PROJECTS[site])
            self._folders[site] = folder
        return self._folders[site]

    def server(self, name):
        sites = PAGES[name][1:]
        if sites not in self._servers:
            self._servers[sites] = self.enter_context(Server(*map(self._folder, sites)))
        return self._servers[sites]

    def visit(self, name, slowdown=1):
        """A context that gives the page in a new browser, just as it starts to load."""
        return fresh_page(self._playwright, self.server(name).origin, PAGES[name][0], slowdown)
