"""Numbers for figures, equations and cited works, and the links to them."""

import functools
import json
import re
from collections.abc import Callable
from typing import Any

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markupsafe import Markup

from essaylab.project.sources import choices, require
from essaylab.render.html import macro
from essaylab.render.page import MarkupError, Page
from essaylab.render.prose.bibliography import Work, read_works
from essaylab.render.prose.inline import BRACKETED, ITEM, NO_MATCH, mark

_NOUNS = {"fig": "Figure", "eq": "Equation"}


class ReferenceProcessor(InlineProcessor):
    """[@key], [@key, p. 3] and [@one; @other]. A cross-reference needs no brackets: @fig:name."""

    def __init__(self, md: Markdown, refers: Callable[[bool], bool]) -> None:
        super().__init__(BRACKETED + r"|(?<![^\s(])@(?:fig|eq):\w+(?:[.-]\w+)*", md)
        self.refers = refers

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        items = m["items"] or m[0]
        if self.md is not None and items.lower() in self.md.references:
            return NO_MATCH  # an ordinary link, as to someone's profile
        keys = re.findall(rf"{ITEM}(?=[;,]\s*@|$)", items)
        if not self.refers(_are_labels(keys)):
            return NO_MATCH  # nothing here could be meant, so this is text, like [@someone]
        return mark("reference", m[0], "", keys=json.dumps(keys)), *m.span()


def _are_labels(items: list[list[str]]) -> bool:
    return all(re.match("(?:fig|eq):", key) for key, _ in items)


class References:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.targets: dict[str, tuple[str, str]] = {}  # key: (anchor, text)
        self._counts = dict.fromkeys(_NOUNS, 0)
        self._cited: dict[str, tuple[int, Markup]] = {}

    def number(self, kind: str, anchor: str, *names: str) -> int:
        """Give the next number of its `kind` to the element `anchor`."""
        self._counts[kind] += 1
        text = f"{_NOUNS[kind]}\xa0{self._counts[kind]}"
        for name in filter(None, names):
            self.targets.setdefault(f"{kind}:{name}", (anchor, text))
        return self._counts[kind]

    def link(self, items: list[list[str]]) -> Markup:
        """`items` pairs keys with places in them."""
        keys = [key for key, _ in items]
        if _are_labels(items):
            for key in keys:
                require(MarkupError, key, self.targets, "Nothing is labelled")
            found = [(*self.targets[key], place) for key, place in items]
            targets = [(anchor, f"{text}, {at}" if at else text) for anchor, text, at in found]
            return macro("page", "cross_reference", targets=targets)
        works = [self._cite(key) for key in keys]
        return macro("page", "citation", works=works, places=[at for _, at in items])

    def bibliography(self) -> Markup:
        return macro("page", "bibliography", works=list(self._cited.values()))

    def _cite(self, key: str) -> tuple[int, Markup]:
        if key.lower() not in self._works:
            raise MarkupError(
                f"No .bib file beside this page has `{key}`. {choices(key, self._works)} "
                r"If this is no citation, write \[ for its bracket."
            )
        if key.lower() not in self._cited:
            self._cited[key.lower()] = len(self._cited) + 1, self._works[key.lower()].html
        return self._cited[key.lower()]

    @functools.cached_property
    def _works(self) -> dict[str, Work]:
        return read_works(self.page.path.parent, self.page.label.removesuffix(self.page.path.name))
