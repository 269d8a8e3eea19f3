"""The user's cache, keyed by content. An entry appears whole, and is made anew if damaged."""

import contextlib
import hashlib
import json
import os
import shutil
import sys
import sysconfig
import tempfile
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import platformdirs

from essaylab.errors import log, raise_if_full, writing
from essaylab.pack.disk import patiently

PACKAGE = Path(__file__).parent.parent
KEEP_DAYS = 30
ELSEWHERE = "Set ESSAYLAB_CACHE to a writable folder to keep the cache elsewhere."
_FORMAT = "v2"  # of the entries, since several versions of essaylab may share one cache
_CHECKSUMS = ".checksums.json"
_checked: set[Path] = set()  # the folders that this process has found whole


def root() -> Path:
    return Path(
        os.environ.get("ESSAYLAB_CACHE") or platformdirs.user_cache_dir("essaylab")
    ).resolve()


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


def entries(kind: str) -> Path:
    return root() / kind / _FORMAT


@contextlib.contextmanager
def scratch(kind: str) -> Iterator[Path]:
    """An empty folder that is deleted after use, on the same disk as the entries of `kind`."""
    with writing(root(), ELSEWHERE):
        entries(kind).mkdir(parents=True, exist_ok=True)
        # The Microsoft Store's Python has its new folders redirected, and other programs don't.
        path = Path(tempfile.mkdtemp(prefix="partial-", dir=entries(kind))).resolve()
    try:
        yield path
    except OSError as error:
        raise_if_full(error, root(), ELSEWHERE)
        raise
    finally:
        shutil.rmtree(path, ignore_errors=True)


def _checksum(name: str, content: bytes) -> int:
    """Starting from the name, so that an emptied file doesn't pass."""
    return zlib.crc32(content, zlib.crc32(name.encode()))


def _checksums(folder: Path, names: Iterable[str]) -> dict[str, int]:
    return {name: _checksum(name, (folder / name).read_bytes()) for name in names}


def _seal(folder: Path) -> None:
    files = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    names = (path.as_posix() for path in files if "__pycache__" not in path.parts)  # Python's own
    (folder / _CHECKSUMS).write_text(json.dumps(_checksums(folder, names)), "utf-8")


def _whole(folder: Path) -> bool:
    try:
        sealed = json.loads((folder / _CHECKSUMS).read_bytes())
        if folder not in _checked and sealed != _checksums(folder, sealed):
            return False
    except (OSError, ValueError):
        return False
    _checked.add(folder)
    return True


def folder(kind: str, name: str, fill: Callable[[Path], None]) -> Path:
    """A cached folder, made by `fill` the first time. These hold downloads and never expire."""
    entry = entries(kind) / name
    if not _whole(entry):
        if entry.exists():
            log.info("essaylab: %s is damaged, so it is being made again", entry)
        with scratch(kind) as work, writing(root(), ELSEWHERE):
            new = work / "new"
            new.mkdir()
            fill(new)
            _seal(new)
            try:
                if entry.exists() and not _whole(entry):
                    with contextlib.suppress(FileNotFoundError):
                        patiently(entry.rename, work / "damaged")
                patiently(new.rename, entry)
            except OSError:
                if not _whole(entry):  # otherwise another build finished first
                    raise
    return entry.resolve()


def stored(name: str) -> bytes | None:
    """What `blob` has kept under `name`, if that is whole."""
    entry = entries("results") / name
    kept = b""
    with contextlib.suppress(OSError):
        os.utime(entry)  # its last use, for `prune`
    with contextlib.suppress(OSError):
        kept = entry.read_bytes()
    checksum, content = kept[:4], kept[4:]
    return content if checksum == _checksum(name, content).to_bytes(4) else None


def blob(
    name: str, make: Callable[[], bytes], valid: Callable[[bytes], bool] | None = None
) -> bytes:
    """Cached bytes, made anew if `valid` refuses the stored ones."""
    if (content := stored(name)) is not None and (valid is None or valid(content)):
        return content
    entry, content = entries("results") / name, make()
    with scratch("results") as work, writing(root(), ELSEWHERE):
        (work / name).write_bytes(_checksum(name, content).to_bytes(4) + content)
        patiently((work / name).replace, entry)
    return content


def value(name: str, make: Callable[[], Any], valid: Callable[[Any], bool] | None = None) -> Any:
    """The same for anything that JSON can hold."""
    holds = (lambda content: valid(json.loads(content))) if valid else None
    return json.loads(blob(name, lambda: json.dumps(make()).encode(), holds))


def prune() -> None:
    """Delete results that no build has used for a month, and what killed builds left that long ago."""
    results = (path for path in root().glob("results/**/*") if path.is_file())  # of any format
    for entry in {*results, *root().glob(f"*/{_FORMAT}/partial-*")}:
        with contextlib.suppress(OSError):
            if entry.stat().st_mtime < time.time() - KEEP_DAYS * 24 * 3600:
                (shutil.rmtree if entry.is_dir() else os.unlink)(entry)
