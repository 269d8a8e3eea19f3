"""The files that a site's pages share with a paper: a preamble, bibliographies and a style."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from essaylab.errors import BuildError


class Manuscript(NamedTuple):
    macros: Path | None = None
    bibliography: Sequence[Path] = ()
    csl: Path | str = ""  # a file, or a style's name

    def files(self) -> set[Path]:
        named = (self.macros, self.csl, *self.bibliography)
        return {each for each in named if isinstance(each, Path)}


def style_named(name: str, folder: Path) -> Path | str:
    path = folder / name
    return path if path.suffix.lower() == ".csl" or path.is_file() else name


def read_text(path: Path, label: str) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise BuildError(f"{label}:{line}: This file isn't UTF-8. Save it as UTF-8.") from None
    except OSError as error:
        raise BuildError(f"{label} can't be read ({error.strerror}). Correct its name.") from None
