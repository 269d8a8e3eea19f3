"""One page's citations and its list of references, in the site's style."""

import difflib
import functools
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from essaylab.errors import BuildError, MarkupError
from essaylab.render.html import macro
from essaylab.render.prose.tex.katex import Typesetter, cleaned, preamble_of
from essaylab.render.prose.tex.reading import GROUP
from essaylab.render.prose.works.items import items
from essaylab.render.prose.works.library import Entry, Library, ask
from essaylab.render.prose.works.styles import Style, style_of
from essaylab.render.prose.works.syntax import Cite, Mode, locator
from essaylab.render.prose.works.tokens import OTHERS, Tokens

_PART = re.compile("\ue004(\\d+) ([^\ue004\ue005]*)\ue005")  # of a citation, with its work
_JOINT = re.compile("(\ue004(\\d+) [^\ue004\ue005]*)\ue005([, ]*)\ue004\\2 ")
_MARKS = re.compile("\ue004\\d+ |\ue005")
_SIMPLE = re.compile(rf"\\(?:def|(?:new|provide)command)\{{?(\\\w+)\}}?(?:\[0\])?{GROUP}")
_FIRST, _LATER = 0, 1  # citeproc-js's positions


class Citation(NamedTuple):
    mode: Mode
    cites: list[tuple[int, Cite]]  # each with its work's number, in the order of first use


class Citations:
    """All are added, then formatted at once, since a style may tell works apart by the others."""

    def __init__(self, library: Library, typesetter: Typesetter) -> None:
        self.library = library
        self.page = library.page
        self.typesetter = typesetter
        self._numbers: dict[str, int] = {}
        self._entries: list[Entry] = []
        self._added: list[Citation] = []
        self._tokens = Tokens()
        self._items: list[dict[str, Any]] = []
        self._texts: list[list[str]] = []  # the clusters of each citation
        self._listed: list[tuple[str, str]] = []
        self._places: dict[str, int] = {}  # of each work in that list

    @functools.cached_property
    def style(self) -> Style:
        return style_of(self.page)

    def add(self, mode: Mode, cites: Sequence[Cite], escape: str = "") -> int:
        """`escape` tells how to write the same as text."""
        if mode == "silent" and [each.key for each in cites] == ["*"]:
            cites = [Cite(key) for key in self.library.keys()]  # noqa: SIM118
        self._added.append(Citation(mode, [(self._number(c.key, escape), c) for c in cites]))
        return len(self._added) - 1

    def _number(self, key: str, escape: str) -> int:
        if key not in self._numbers:
            if key not in self.library:
                close = difflib.get_close_matches(key, list(self.library.keys()), 1)
                self.library.require(key, close, escape)
            entry = self.library.entry(key)
            if entry.key not in self._numbers:
                self._entries.append(entry)
            self._numbers[key] = self._numbers.setdefault(entry.key, len(self._entries))
        return self._numbers[key]

    def format(self) -> None:
        if not self._added:
            return
        style = self.style
        self._items = items(self._entries, self._preamble(), self._tokens)
        self._typeset()
        seen: set[int] = set()
        clusters = [[] if style.plain else self._clusters(each, seen) for each in self._added]
        answer = ask(
            "format",
            style=style.xml,
            locales=style.locales,
            language=style.language,
            items={item["id"]: item for item in self._items},
            clusters=[cluster for each in clusters for cluster in each],
        )
        if "error" in answer:
            raise MarkupError(
                f"The cited works can't be set in this style: {answer['error']}. Check the style's "
                "file, and any CSL JSON."
            )
        texts = iter(answer["cites"])
        self._texts = [[next(texts) for _ in each] for each in clusters]
        self._listed = list(zip(answer["ids"], answer["entries"], strict=False))
        self._places = {work: place for place, (work, _) in enumerate(self._listed, 1)}

    def _preamble(self) -> str:
        """The commands without arguments that a field may use."""
        shared = (tex for tex, _ in preamble_of(self.page).definitions)
        own = (text for shelf in self.library.shelves for text in shelf.preambles)
        used = " ".join(str(entry.fields) for entry in self._entries)
        found = (match for text in (*shared, *own) for match in _SIMPLE.finditer(text))
        return "".join(rf"\newcommand{{{m[1]}}}{{{m[2]}}}" for m in found if m[1] in used)

    def _typeset(self) -> None:
        shown, places = self._tokens.shown, self._tokens.formulas
        made = self.typesetter.render([(cleaned(shown[index]), False) for index in places])
        for (index, place), typeset in zip(places.items(), made, strict=True):
            try:
                html = typeset.checked(f"${shown[index]}$")
            except MarkupError as error:
                raise BuildError(f"{place}: {error}") from None
            shown[index] = macro("page", "inline_math", html=html)

    def _clusters(self, citation: Citation, seen: set[int]) -> list[list[dict[str, Any]]]:
        """What the processor is asked for. A noun is two clusters for each work."""
        mode, asked = citation.mode, []
        for number, cite in citation.cites:
            item = {"id": str(number), "position": _LATER if number in seen else _FIRST}
            item |= locator(cite.suffix) | {"prefix": cite.prefix and f"{cite.prefix} "}
            # Without an author, a number or a note would be all but empty.
            bare = (cite.bare or mode in ("bare", "noun")) and not self._names_apart
            asked.append({k: v for k, v in item.items() if v != ""} | {"suppress-author": bare})
            seen.add(number)
        if mode in ("usual", "bare"):
            return [asked]
        if mode in ("silent", "year"):
            return []
        names = [{"id": e["id"], "position": e["position"], "author-only": True} for e in asked]
        return [[each] for pair in zip(names, asked, strict=True) for each in pair]

    @property
    def _names_apart(self) -> bool:
        return self.style.numeric or self.style.in_notes

    def html(self, index: int) -> Markup:
        return Markup(re.sub(r"(?<=[a-z]\.) (?=\d)", "\xa0", self._html(index)))  # as in "p. 3"

    def _html(self, index: int) -> Markup:
        mode, cites = self._added[index]
        texts = self._texts[index]
        if mode == "silent":
            return Markup()
        if mode == "year":
            return Markup(", ").join(self._link(n, self._year(n)) for n, _ in cites)
        if mode in ("usual", "bare"):
            return self._cluster(cites, texts[0] if texts else "")
        parts = []
        for k, (number, cite) in enumerate(cites):
            own = "" if self._names_apart else _MARKS.sub("", texts[2 * k])
            names = (
                self._tokens.markup(own) if own and "NO_PRINTED" not in own else self._names(number)
            )
            if mode == "author":
                parts.append(self._link(number, names))
            else:
                rest = self._cluster([(number, cite)], texts[2 * k + 1] if texts else "")
                parts.append(names + ("" if "<sup>" in rest else "\xa0") + rest)
        return Markup(", ").join(parts)

    def _cluster(self, cites: Sequence[tuple[int, Cite]], formatted: str) -> Markup:
        if self.style.plain:
            return macro("page", "citation", cites=cites)
        html = str(self._tokens.markup(formatted.replace("[NO_PRINTED_FORM]", ""), links=False))
        while (joined := _JOINT.sub(r"\1\3", html)) != html:
            html = joined
        unlinked = {str(number) for number, _ in cites} & self._places.keys()
        for work in sorted(unlinked) if self.style.numeric else ():
            if f"\ue004{work} " not in html:  # the processor leaves some numbers unmarked
                number = rf"(?<![\w#\ue000\ue004-])(?<!\. ){self._places[work]}(?![\w\ue005])"
                html = re.sub(number, f"\ue004{work} \\g<0>\ue005", html, count=1)

        def link(part: re.Match[str]) -> str:
            if part[1] not in unlinked:
                return part[2]
            unlinked.remove(part[1])
            return self._link(int(part[1]), Markup(part[2]))

        return Markup(_MARKS.sub("", _PART.sub(link, html)))

    def _link(self, number: int, text: str) -> Markup:
        return macro("page", "link", href=f"#work-{number}", text=text)

    def _names(self, number: int) -> Markup:
        """For styles that name no author in the text."""
        item = self._items[number - 1]
        people = item.get("author") or item.get("editor") or [{"literal": item.get("title", "")}]
        parts = ("literal", "non-dropping-particle", "family")
        names = [" ".join(str(each[part]) for part in parts if part in each) for each in people]
        text = " and ".join(names if len(names) < 3 else [names[0], OTHERS])
        return self._tokens.markup(text)

    def _year(self, number: int) -> Markup:
        issued = self._items[number - 1].get("issued", {})
        return escape(issued.get("date-parts", [[issued.get("literal", "n.d.")]])[0][0])

    def bibliography(self) -> Markup:
        works = [(number, self._tokens.markup(text)) for number, text in self._listed]
        return macro("page", "bibliography", works=works, plain=bool(works) and self.style.plain)
