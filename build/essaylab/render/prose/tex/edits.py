"""Rewriting a page's words, and nothing in its code, formulas, citations or addresses."""

import functools
import re
from collections.abc import Callable, Iterable
from typing import TypeAlias

from essaylab.render.prose import code, dollars
from essaylab.render.prose.works.syntax import CITE, REF

Edit: TypeAlias = tuple[int, int, str]

_KEPT = re.compile(rf"(?=[\\<h\]])(?:{CITE}|{REF}|(?<!\{{)(?:{dollars.NOT_PROSE}))")


@functools.lru_cache(maxsize=2)  # most steps leave a page as it was
def words_of(text: str) -> str:
    """`text`, as long as before, with all else blotted."""
    prose = code.prose(text)
    spans = [each.span() for each in dollars.formulas(prose, loose=True)]
    prose = edited(prose, ((*span, code.blot(prose[slice(*span)])) for span in spans))
    return _KEPT.sub(lambda each: code.blot(each[0]), prose)


def edited(text: str, edits: Iterable[Edit]) -> str:
    parts: list[str] = []
    at = 0
    for start, end, new in sorted(edits):
        parts += text[at:start], new
        at = end
    return "".join([*parts, text[at:]])


def replaced(text: str, pattern: str, new: Callable[..., str]) -> str:
    """`new` gets each match's groups, or else all of it, as `text` has them."""

    def edit(match: re.Match[str]) -> Edit:
        groups = [text[slice(*match.span(k))] for k in range(1, match.re.groups + 1)]
        return *match.span(), new(*groups or [match[0]])

    return edited(text, map(edit, re.finditer(pattern, words_of(text))))
