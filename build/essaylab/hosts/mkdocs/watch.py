"""Telling `mkdocs serve` of edits: sooner, and in the files that labs use outside the docs folder."""

import itertools
import threading
from collections.abc import Iterable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from essaylab.project.reads import Stamp, stamp

_POLL_SECONDS = 0.1
_FEW_FILES = 1000  # more would take too long to look through that often


class Watcher:
    """MkDocs can't watch a file that is missing or gets replaced."""

    def __init__(self, server: LiveReloadServer, docs: Path) -> None:
        self._server = server
        self._seen: dict[Path, Stamp | None] = {}
        self.stopped = threading.Event()
        threading.Thread(target=self._poll, daemon=True).start()
        server.build_delay = 0.02  # one look at the folder reports all of a save's changes at once
        if not any(itertools.islice(docs.rglob("*"), _FEW_FILES, None)):
            for emitter in server.observer.emitters:
                emitter._timeout = _POLL_SECONDS  # MkDocs has no option for its half second

    def add(self, paths: Iterable[Path]) -> None:
        self._seen.update({path: stamp(path) for path in paths if path not in self._seen})

    def _poll(self) -> None:
        while not self.stopped.wait(_POLL_SECONDS):
            for path, before in list(self._seen.items()):
                if (now := stamp(path)) != before:
                    self._seen[path] = now
                    self.rebuild()

    def rebuild(self) -> None:
        with self._server._rebuild_cond:  # as MkDocs does for a file of its own
            self._server._want_rebuild = True
            self._server._rebuild_cond.notify_all()
