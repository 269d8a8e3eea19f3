"""The works in a folder's BibTeX files, and each one as HTML."""

import calendar
import functools
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pybtex.errors
from markupsafe import Markup
from pybtex.backends.html import Backend
from pybtex.database.input.bibtex import Parser, month_names
from pybtex.exceptions import PybtexError
from pybtex.style.formatting.unsrt import Style
from pybtex.style.template import FieldIsMissing

from essaylab.errors import BuildError

# Publishers' exports write `month = June` and `month = sept`, which BibTeX doesn't define.
_MONTHS = (
    month_names | {name.lower(): name for name in calendar.month_name[1:]} | {"sept": "September"}
)
_BIBLATEX = {"journaltitle": "journal", "location": "address", "date": "year"}
_VENUES = ("journal", "booktitle", "publisher", "school", "institution")


@dataclass
class Work:
    place: str
    entry: Any

    @functools.cached_property
    def html(self) -> Markup:
        try:
            html = _format(self.entry)
        except (PybtexError, AttributeError, ValueError) as error:
            raise BuildError(
                f"{self.place}: can't format `{self.entry.key}`: {error}. Mend the entry."
            ) from None
        html = re.sub(r",? and others\b(?=[.,])", " et al", html, count=1)
        # pybtex escapes text but not addresses, so only plain web links are kept.
        return Markup(
            re.sub(r'<a href="(?!https?://[^"<>\s]*">).*?">', "<a>", html, flags=re.DOTALL)
        )


def bib_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*.[bB][iI][bB]"))


def read_works(folder: Path, prefix: str) -> dict[str, Work]:
    """By key in lower case. `prefix` is the folder as errors name it."""
    pybtex.errors.set_strict_mode(True)
    works: dict[str, Work] = {}
    for path in bib_files(folder):
        try:
            works |= _parse(path.read_text("utf-8-sig"), prefix + path.name)
        except (PybtexError, UnicodeError) as error:
            line = getattr(error, "lineno", None) or 1
            raise BuildError(
                f"{prefix}{path.name}:{line}: {error}. Mend it, and save it as UTF-8."
            ) from None
    return works


@functools.lru_cache(maxsize=64)
def _parse(source: str, label: str) -> dict[str, Work]:
    """Kept, since many pages may share a file, and a preview reads it at every save."""
    works = {}
    for key, entry in Parser(macros=_MONTHS).parse_string(source).entries.items():
        line = source.count("\n", 0, max(source.find(key + ","), 0)) + 1
        works[key.lower()] = Work(f"{label}:{line}", entry)
    return works


@functools.cache
def _style() -> tuple[Any, Any]:
    """Made once, since pybtex searches every installed package for their parts."""
    return Style(), Backend()


def _render(entry: Any) -> str:
    style, backend = _style()
    return str(style.format_entry(entry.key, entry).text.render(backend))


def _format(entry: Any) -> str:
    fields = entry.fields
    for new, old in _BIBLATEX.items():
        if new in fields and old not in fields:
            fields[old] = fields[new][:4] if new == "date" else fields[new]
    for name in fields:
        if name.lower() not in ("url", "doi"):  # TeX would drop all that follows a bare %
            fields[name] = re.sub(r"(?<!\\)%", r"\\%", fields[name])
    if hasattr(Style, f"get_{entry.type}_template"):
        try:
            return _render(entry)
        except FieldIsMissing:
            pass
    # A preprint has no journal, and a web page no type that BibTeX knows: show what there is.
    entry.type = "misc"
    if venues := [fields[name] for name in _VENUES if name in fields]:
        fields.setdefault("howpublished", ", ".join(venues))
    return _render(entry)
