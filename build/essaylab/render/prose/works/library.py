"""The works that a page may cite, from BibTeX, BibLaTeX and CSL JSON files."""

import functools
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from essaylab.errors import BuildError, MarkupError
from essaylab.pack import cache, toolchain
from essaylab.render.page import Page, paths_in

BIB_FILES = "[!.]*.[bB][iI][bB]"
DOLLAR = "\ue006"  # hides them from the reader, which refuses a field with an odd number
_MONTHS = {"sept": "09"}  # which publishers write, and BibTeX doesn't define
_UNREAD = re.compile(r"\+duplicate|^(?:abstract|annote|annotation|file|keywords|timestamp)$")
_UNINHERITED = {"title", "subtitle", "shorttitle", "doi", "url", "eprint", "crossref", "xdata"}


class Entry(NamedTuple):
    """A work as its file has it. In CSL JSON it has no `kind`; if unreadable, it has a `fault`."""

    key: str
    place: str
    kind: str
    fields: Mapping[str, Any]
    fault: str = ""


class Shelf(NamedTuple):
    """One file."""

    entries: dict[str, list[Entry]]  # by key in lower case
    faults: list[str]
    strings: dict[str, str]
    undefined: set[str]  # the abbreviations that it uses, but another file must define
    preambles: list[str]


def ask(job: str, **asked: Any) -> Any:
    """The answer of tools/cite.js."""
    request = json.dumps(asked).encode()
    name = cache.key("cite", toolchain.script_key("cite"), job, request)
    return json.loads(cache.blob(name, lambda: toolchain.tool("cite", job, stdin=request)))


def files_of(page: Page) -> list[Path]:
    named = [*paths_in(page, "bibliography"), *page.project.manuscript.bibliography]
    beside = sorted(page.path.parent.glob(BIB_FILES))
    return list(dict.fromkeys(path.resolve() for path in [*beside, *named]))


class Library:
    def __init__(self, page: Page) -> None:
        self.page = page

    @functools.cached_property
    def shelves(self) -> list[Shelf]:
        page = self.page
        return [
            (_json if path.suffix.lower() == ".json" else _bibtex)(
                page.read(path), page.label_of(path)
            )
            for path in files_of(page)
        ]

    def __contains__(self, key: str) -> bool:
        return any(key.lower() in shelf.entries for shelf in self.shelves)

    def keys(self) -> Iterator[str]:
        return (same[0].key for shelf in self.shelves for same in shelf.entries.values())

    def entry(self, key: str) -> Entry:
        """With what it inherits. Only a cited entry must be sound, since libraries are large."""
        entry = self._own(key)
        if not entry.kind:
            return entry
        fields, seen = dict(entry.fields), {key.lower()}
        parents = _parents(fields)
        for name in parents:  # which grows
            if name not in self:
                raise BuildError(
                    f"{entry.place}: `{entry.key}` takes its fields from `{name}`, which no file "
                    "has. Add that entry."
                )
            if name.lower() not in seen:
                seen.add(name.lower())
                above = self._own(name).fields
                venue = {"booktitle": above["title"]} if "title" in above else {}
                inherited = {k: v for k, v in above.items() if k not in _UNINHERITED}
                fields = venue | inherited | fields
                parents += _parents(above)
        return entry._replace(fields={k: self._spelt_out(entry, v) for k, v in fields.items()})

    def _own(self, key: str) -> Entry:
        found = [each for shelf in self.shelves for each in shelf.entries.get(key.lower(), ())]
        first, *others = [each for each in found if each.key == key] or found
        for each in (first, *others):
            if each.fault:
                raise BuildError(each.fault)
            if _essence(each) != _essence(first):
                raise BuildError(
                    f"{each.place}: `{each.key}` is also the key of another entry, at "
                    f"{first.place}. Rename or remove one."
                )
        return first

    def _spelt_out(self, entry: Entry, value: str) -> str:
        """A file may use the abbreviations of another, as it does in BibTeX."""

        def spelt(match: re.Match[str]) -> str:
            if not any(match[1] in shelf.undefined for shelf in self.shelves):
                return match[0]
            for shelf in self.shelves:
                if match[1].upper() in shelf.strings:
                    return shelf.strings[match[1].upper()]
            raise BuildError(
                f"{entry.place}: `{entry.key}` uses the abbreviation {match[1]}, which no @string "
                f"defines. Define it, or put it in braces: {{{match[1]}}}."
            )

        return re.sub(r"\{\{([^{}\s]+)\}\}", spelt, value).replace(DOLLAR, "$")

    def require(self, key: str, close: Sequence[str], escape: str) -> None:
        if key in self:
            return
        if fault := next((text for shelf in self.shelves for text in shelf.faults), None):
            raise BuildError(fault)
        read = ", ".join(map(self.page.label_of, files_of(self.page)))
        raise MarkupError(
            f"No bibliography has `{key}`. "
            + (f"Did you mean `{close[0]}`? " if close else "")
            + (f"This page reads {read}. " if read else "")
            + f"Add it to a .bib file beside the page, or name its file in `bibliography`.{escape}"
        )


def _parents(fields: Mapping[str, str]) -> list[str]:
    return re.findall(r"[^\s,]+", f"{fields.get('crossref', '')},{fields.get('xdata', '')}")


def _essence(entry: Entry) -> Any:
    return entry.kind, {name: str(value).split() for name, value in entry.fields.items()}


@functools.lru_cache(maxsize=64)
def _bibtex(source: str, label: str) -> Shelf:
    """Kept, since many pages may share a file, and a preview reads it at every save."""
    text = source.replace("$", DOLLAR)
    found = ask("list", text=text, strings=_MONTHS)
    shelf = Shelf({}, [], found["strings"], set(), found["preambles"])
    broken = {}
    for error in found["errors"]:
        if name := re.fullmatch('Unresolved @string reference "(.*)"', error["error"]):
            shelf.undefined.add(name[1])
        elif fault := re.match(r"(?s)(.*) at line (\d+)", error["error"]):
            cause = fault[1].replace("Token mismatch, e", "E").replace(DOLLAR, "$")
            broken[error["input"]] = f"{label}:{fault[2]}: {cause}. Mend the entry."
    at, line = 0, 1
    for each in found["entries"]:
        if (start := text.find(each["input"] or each["key"] + ",", at)) >= 0:
            at, line = start + 1, line + text.count("\n", at, start + 1)
        fields = {k: v for k, v in each["fields"].items() if v.strip() and not _UNREAD.search(k)}
        entry = Entry(each["key"], f"{label}:{line}", each["type"], fields)
        if not each["input"]:
            own = next((piece for piece in broken if each["key"] in piece), "")
            entry = entry._replace(fault=broken.pop(own, f"{entry.place}: Mend this entry."))
        shelf.entries.setdefault(entry.key.lower(), []).append(entry)
    return shelf._replace(faults=list(broken.values()))


@functools.lru_cache(maxsize=64)
def _json(source: str, label: str) -> Shelf:
    try:
        items = json.loads(source)
    except json.JSONDecodeError as error:
        raise BuildError(f"{label}:{error.lineno}: {error.msg}. Mend this JSON.") from None
    items = items.get("items", [items]) if isinstance(items, dict) else items
    if not (isinstance(items, list) and all(isinstance(e, dict) and "id" in e for e in items)):
        raise BuildError(
            f"{label}:1: This isn't CSL JSON. Write a list of works, each with an `id`."
        )
    shelf = Shelf({}, [], {}, set(), [])
    for count, item in enumerate(items, 1):
        key = str(item.get("citation-key") or item["id"])
        entry = Entry(key, f"{label}, work {count}", "", item)
        shelf.entries.setdefault(key.lower(), []).append(entry)
    return shelf
