"""The user's cache, keyed by content. An entry appears whole or not at all."""

import contextlib
import hashlib
import json
import os
import shutil
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import platformdirs

from essaylab.errors import SetupError

PACKAGE = Path(__file__).parent.parent
KEEP_DAYS = 30


def root() -> Path:
    return Path(
        os.environ.get("ESSAYLAB_CACHE") or platformdirs.user_cache_dir("essaylab")
    ).absolute()


def key(*parts: Any) -> str:
    """A digest of bytes, of files' contents, and of anything that JSON can hold."""
    digest = hashlib.sha256()
    for part in parts:
        content = part.read_bytes() if isinstance(part, Path) else part
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        digest.update(len(data).to_bytes(8) + data)
    return digest.hexdigest()[:20]


def host() -> list[Any]:
    """What a native result depends on, for a cache that several Pythons or machines share."""
    return [*sys.version_info[:2], sysconfig.get_platform()]


def own_files(*patterns: str) -> list[Path]:
    """essaylab's own source files that match any of `patterns`."""
    return sorted(path for pattern in patterns for path in PACKAGE.glob(pattern) if path.is_file())


@contextlib.contextmanager
def _scratch(entry: Path) -> Iterator[Path]:
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        scratch = Path(tempfile.mkdtemp(prefix="partial-", dir=entry.parent))
    except OSError as error:
        raise SetupError(
            f"essaylab can't write to its cache ({error}). Set ESSAYLAB_CACHE to a writable folder."
        ) from None
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def folder(kind: str, name: str, fill: Callable[[Path], None]) -> Path:
    """A cached folder, made by `fill` the first time. These hold downloads and never expire."""
    entry = root() / kind / name
    if not entry.is_dir():
        with _scratch(entry) as scratch:
            fill(scratch)
            try:
                scratch.rename(entry)
            except OSError:
                if not entry.is_dir():  # otherwise another build finished first
                    raise
    return entry


def blob(
    name: str, make: Callable[[], bytes], valid: Callable[[bytes], bool] | None = None
) -> bytes:
    """Cached bytes, made anew if `valid` refuses the stored ones."""
    entry = root() / "results" / name
    with contextlib.suppress(OSError):
        os.utime(entry)  # its last use, for `prune`
    try:
        content = entry.read_bytes()
    except OSError:
        pass
    else:
        if valid is None or valid(content):
            return content
    content = make()
    with _scratch(entry) as scratch:
        (scratch / name).write_bytes(content)
        (scratch / name).replace(entry)
    return content


def value(name: str, make: Callable[[], Any], valid: Callable[[Any], bool] | None = None) -> Any:
    """The same for anything that JSON can hold."""

    def holds(content: bytes) -> bool:
        return valid is None or valid(json.loads(content))

    return json.loads(blob(name, lambda: json.dumps(make()).encode(), holds))


def prune() -> None:
    """Delete results that no build has used for a month, and what killed builds left that long ago."""
    for entry in {*root().glob("results/*"), *root().glob("*/partial-*")}:
        with contextlib.suppress(OSError):
            if entry.stat().st_mtime < time.time() - KEEP_DAYS * 24 * 3600:
                (shutil.rmtree if entry.is_dir() else os.unlink)(entry)
