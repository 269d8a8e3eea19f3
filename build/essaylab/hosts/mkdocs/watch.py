"""Telling `mkdocs serve` of edits: sooner, and in the files that labs use outside the docs folder."""

import itertools
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from essaylab.errors import writing
from essaylab.site.reads import Stamp, stamp

_POLL_SECONDS = 0.1
_FEW_FILES = 1000  # more would take too long to look through that often


class Watcher:
    """MkDocs can't watch a file that is missing or gets replaced, so it watches one that we touch."""

    def __init__(self, server: LiveReloadServer, docs: Path) -> None:
        with writing("the temporary folder"):
            self._folder = tempfile.TemporaryDirectory(prefix="essaylab-")
        self._seen: dict[Path, Stamp | None] = {}
        self._asked = itertools.count()  # so that the size changes, where times are coarse
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._poll, daemon=True)
        server.watch(self._folder.name)
        self._thread.start()
        server.build_delay = 0.02  # one look at the folder reports all of a save's changes at once
        if not any(itertools.islice(docs.rglob("*"), _FEW_FILES, None)):
            for emitter in server.observer.emitters:
                emitter._timeout = _POLL_SECONDS  # MkDocs has no option for its half second

    def add(self, paths: Iterable[Path]) -> None:
        for path in paths:
            if path not in self._seen:
                self._seen[path] = stamp(path)

    def _poll(self) -> None:
        while not self._stopped.wait(_POLL_SECONDS):
            for path, before in list(self._seen.items()):
                if (now := stamp(path)) != before:
                    self._seen[path] = now
                    self.rebuild()

    def rebuild(self) -> None:
        Path(self._folder.name, "changed").write_text("." * (next(self._asked) % 1000), "utf-8")

    def close(self) -> None:
        self._stopped.set()
        self._thread.join()
        self._folder.cleanup()
