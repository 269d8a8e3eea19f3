"""Live values inside sentences, and the marks that they and the like leave to be filled later."""

import difflib
import re
from collections.abc import Collection
from typing import Any
from xml.etree.ElementTree import Element

from markdown.inlinepatterns import InlineProcessor
from markdown.util import STX, AtomicString

NO_MATCH = (None, None, None)
VALUE = re.compile(r"` *= *([^\W\d]\w*\.\w+)(:[^{}`]*)? *`")


def mark(kind: str, written: str, shown: str, **attributes: str) -> Element:
    """`written` finds the line for an error, and `shown` stands in for it in a table of contents."""
    written = written.partition(STX)[0]
    element = Element("span", {"data-el": kind, "written": written, **attributes})
    element.text = AtomicString(shown)
    return element


class ValueProcessor(InlineProcessor):
    """`=lab.name:format`. It looks at every code span, so that one inside another is left alone."""

    def __init__(self, labs: Collection[str]) -> None:
        super().__init__(r"(?<![\\`])(`+)(?!`)(.+?)(?<!`)\1(?!`)")
        self.labs = labs

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        if value := VALUE.fullmatch(m[0]):
            return mark("value", m[0], "…", target=value[1], format=value[2] or ""), *m.span()
        if not (re.match(r"` *=(?![=>~])", m[0]) and (lab := self._lab_in(m[2]))):
            return NO_MATCH
        message = (
            f"{' '.join(m[0].split())} isn't a live value. Write `={lab}.NAME` or "
            f"`={lab}.NAME:FORMAT`, and have the lab return anything that must be worked out. "
            "To show it as code, use double backticks."
        )
        return mark("slip", m[0], message), *m.span()

    def _lab_in(self, code: str) -> str | None:
        """The lab that `code` starts with, or that it takes a result from, even misspelt."""
        first = re.findall(r"^ *=\s*(\w+)", code)
        owners = re.findall(r"(?<![\w.])(\w+)\.[^\W\d]", code)
        close = (
            lab for name in owners for lab in difflib.get_close_matches(name, self.labs, 1, 0.8)
        )
        return next((name for name in first if name in self.labs), None) or next(close, None)
