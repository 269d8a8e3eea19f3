"""Numbers for figures, equations and cited works, and the links to them."""

import functools

from markupsafe import Markup

from essaylab.render.bibliography import Work, read_works
from essaylab.render.html import macro
from essaylab.render.page import MarkupError, Page
from essaylab.run.sources import choices

_NOUNS = {"fig": "Figure", "eq": "Equation"}


class References:
    def __init__(self, page: Page) -> None:
        self.page = page
        self._targets: dict[str, tuple[str, str]] = {}  # key: (anchor, text)
        self._counts = dict.fromkeys(_NOUNS, 0)
        self._cited: dict[str, tuple[int, Markup]] = {}

    def number(self, kind: str, anchor: str, *names: str) -> int:
        """Give the next number of its `kind` to the element `anchor`."""
        self._counts[kind] += 1
        for name in filter(None, names):
            self._targets.setdefault(
                f"{kind}:{name}", (anchor, f"{_NOUNS[kind]}\xa0{self._counts[kind]}")
            )
        return self._counts[kind]

    def has(self, key: str) -> bool:
        return key in self._targets

    def link(self, items: list[list[str]]) -> Markup | None:
        """`items` pairs keys with places in them. None if this is no reference, but [@someone]."""
        keys = [key for key, _ in items]
        if all(key.partition(":")[0] in _NOUNS for key in keys):
            for key in keys:
                if key not in self._targets:
                    raise MarkupError(f"Nothing is labelled `{key}`. {choices(key, self._targets)}")
            found = [(*self._targets[key], place) for key, place in items]
            targets = [(anchor, f"{text}, {at}" if at else text) for anchor, text, at in found]
            return macro("page", "cross_reference", targets=targets)
        if not self._works and not self.page.labs:
            return None
        works = [self._cite(key) for key in keys]
        return macro("page", "citation", works=works, places=[at for _, at in items])

    def bibliography(self) -> Markup:
        return macro("page", "bibliography", works=list(self._cited.values()))

    def _cite(self, key: str) -> tuple[int, Markup]:
        if key.lower() not in self._works:
            raise MarkupError(
                f"No .bib file beside this page has `{key}`. {choices(key, self._works)}"
            )
        if key.lower() not in self._cited:
            self._cited[key.lower()] = len(self._cited) + 1, self._works[key.lower()].html
        return self._cited[key.lower()]

    @functools.cached_property
    def _works(self) -> dict[str, Work]:
        return read_works(self.page.path.parent, self.page.label.removesuffix(self.page.path.name))
