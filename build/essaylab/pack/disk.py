"""Putting a file or a folder in its place in one step."""

import os
import secrets
import shutil
import time
from collections.abc import Callable
from pathlib import Path

_PAUSES = [0.01 * 2**attempt for attempt in range(9)]  # five seconds in all


def patiently(move: Callable[[Path], object], target: Path) -> None:
    """Windows refuses a rename for as long as a virus scanner or an indexer holds a file open."""
    for pause in _PAUSES:
        try:
            move(target)
            return
        except PermissionError:
            time.sleep(pause)
    move(target)


def write_whole(path: Path, content: bytes) -> None:
    """Leave the old file or the new one, whatever happens. Links and permissions are kept."""
    target = Path(os.path.realpath(path))
    if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
        raise OSError("it isn't a writable file")
    partial = target.with_name(f".partial-{secrets.token_hex(8)}")
    try:
        with partial.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        patiently(partial.replace, target)
    finally:
        partial.unlink(missing_ok=True)
