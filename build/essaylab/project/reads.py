"""Which files some code reads, and whether they are still as it found them."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias

from essaylab.pack import cache

Reads: TypeAlias = dict[str, str | None]  # from path to fingerprint

_EVENTS = {"open", "os.scandir", "os.listdir", "sqlite3.connect"}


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
