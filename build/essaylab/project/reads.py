"""Which files some code reads, and whether they are still as it found them."""

import contextlib
import functools
import os
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from essaylab.pack import cache

Reads: TypeAlias = dict[str, str | None]  # from path to fingerprint

_EVENTS = {"open", "os.scandir", "os.listdir", "sqlite3.connect"}
_recording = threading.local()


class Stamp(NamedTuple):
    modified: int
    changed: int  # also moves when a file is replaced by an older one
    size: int

    def may_follow(self, moment: int) -> bool:
        """Whether the change may have come after `moment`, in ns. Some disks round times to 2 s."""
        latest = max(self.modified, self.changed)
        return latest > moment - (10**8 if latest % 10**9 else 2 * 10**9)


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_size)


def fingerprint(path: str) -> str | None:
    """A digest of a file's content or a folder's names."""
    try:
        if os.path.isdir(path):
            return cache.key(sorted(set(os.listdir(path)) - {"__pycache__"}))
        return cache.key(Path(path)) if os.path.isfile(path) else None
    except OSError:
        return None


def unchanged(reads: Reads) -> bool:
    return all(fingerprint(path) == found for path, found in reads.items())


def listen(note: Callable[[str], None]) -> None:
    """From now on, tell `note` of each file about to be read or folder listed, except by `import`."""

    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if event not in _EVENTS or isinstance(arguments[0], int):
            return
        writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL)
        if not writing and "frozen importlib" not in sys._getframe(1).f_code.co_filename:
            note(os.path.abspath(os.fsdecode(arguments[0] or ".")))

    sys.addaudithook(hear)


@contextlib.contextmanager
def recording(paths: set[Path]) -> Iterator[None]:
    """Add to `paths` each file that this thread opens, and each folder that it lists."""
    _listen()
    _recording.paths = paths
    try:
        yield
    finally:
        del _recording.paths


@functools.cache
def _listen() -> None:
    listen(lambda path: getattr(_recording, "paths", set[Path]()).add(Path(path)))
