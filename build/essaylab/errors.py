"""The error that ends a build, and the log that reports its progress."""

import contextlib
import errno
import logging
from collections.abc import Iterator
from pathlib import Path

from click import ClickException

log = logging.getLogger("essaylab")
NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)  # a full disk, a quota, a limit on file size


class BuildError(ClickException):
    """Something that the author can mend. The message names the place, the cause and the fix."""


class SetupError(BuildError):
    """A missing tool or a failed download. It would fail every lab alike, so it ends the build."""


class MarkupError(Exception):
    """A fault in a page's Markdown. `Page.at` adds its place."""


def raise_if_full(error: BaseException, place: Path | str, instead: str = "") -> None:
    """Explain `error` if a write to `place` ran out of room. `instead` says how to go elsewhere."""
    if isinstance(error, OSError) and error.errno in NO_SPACE:
        raise SetupError(
            f"There is no room to write to {place} ({error.strerror}). "
            f"Free some space there, or raise its quota, and try again. {instead}".rstrip()
        ) from None


@contextlib.contextmanager
def writing(place: Path | str, instead: str = "") -> Iterator[None]:
    """Explain any failure to write to `place`."""
    try:
        yield
    except OSError as error:
        raise_if_full(error, place, instead)
        raise SetupError(f"essaylab can't write to {place} ({error}). {instead}".rstrip()) from None
