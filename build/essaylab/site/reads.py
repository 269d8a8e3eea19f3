"""Which files some work reads, and whether they have changed since."""

import contextlib
import functools
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from essaylab.project.reads import listen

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


@contextlib.contextmanager
def recording(paths: set[Path]) -> Iterator[None]:
    """Add to `paths` each file that this thread opens, and each folder that it lists."""
    _listen()
    _recording.paths = paths
    try:
        yield
    finally:
        _recording.paths = None


@functools.cache
def _listen() -> None:
    def note(path: str) -> None:
        if (paths := getattr(_recording, "paths", None)) is not None:
            paths.add(Path(path))

    listen(note)
