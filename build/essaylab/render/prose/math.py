"""Finding the formulas in a page's Markdown, and marking each for views/formulas.py."""

import re
from collections.abc import Callable
from typing import Any

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from essaylab.render.prose.code import prose
from essaylab.render.prose.dollars import DISPLAYED, formulas
from essaylab.render.prose.inline import NO_MATCH, mark

_SLIPS = {
    "unclosed": r"This `$$` is never closed. Close it, or write \$ for a dollar sign.",
    "mixed": r"Code can't go inside TeX. For a live value there, write \live{lab.x}.",
}

# Newlines and bars inside TeX hide behind noncharacters while blocks are parsed. Otherwise a line
# that starts with "- " would begin a list, and |x| would split a table's cell.
_HIDE = str.maketrans("\n|", "\ufdd0\ufdd1")
_LABEL = re.compile(r" *\{#eq[:-]([^\s{}]+)\}")  # pandoc-crossref's


def register(md: Markdown, loose: Callable[[], bool]) -> None:
    """`loose` says whether TeX is expected in the text at hand."""
    # After fenced code (25) is set aside, before raw HTML (20).
    md.preprocessors.register(_HideFromBlocks(md, loose), "essaylab", 22)
    # After code spans (190), before arithmatex (189.9), and before escapes (180) eat backslashes.
    md.inlinePatterns.register(_Formulas(loose), "essaylab-math", 189.95)


def take_dollars(md: Markdown) -> None:
    md.ESCAPED_CHARS.append("$")
    md.inlinePatterns.deregister("arithmatex-inline", strict=False)
    md.parser.blockprocessors.deregister("arithmatex-block", strict=False)


class _HideFromBlocks(Preprocessor):
    def __init__(self, md: Markdown, loose: Callable[[], bool]) -> None:
        super().__init__(md)
        self.loose = loose

    def run(self, lines: list[str]) -> list[str]:
        source = "\n".join(lines)
        parts: list[str] = []
        end = 0
        for match in formulas(prose(source), loose=self.loose()):
            wrapped = "\n" in match[0] and match.lastgroup not in DISPLAYED
            if not wrapped and match.lastgroup not in _SLIPS:
                parts += source[end : match.start()], _hidden(match)
                end = match.end()
        if parts:
            self.md.postprocessors.register(_Unhide(self.md), "essaylab", 1)
        return "".join([*parts, source[end:]]).split("\n")


def _hidden(match: re.Match[str]) -> str:
    line = match.string[match.string.rfind("\n", 0, match.start()) + 1 : match.start()]
    quotes = line[: len(line) - len(line.lstrip(" >"))].count(">")
    return re.sub(rf"\n(?: *>){{0,{quotes}}}", "\n", match[0]).translate(_HIDE)


class _Unhide(Postprocessor):
    """For what turned out not to be mathematics, such as code indented inside a list."""

    def run(self, text: str) -> str:
        return _shown(text)


def _shown(text: str) -> str:
    return text.replace("\ufdd0", "\n").replace("\ufdd1", "|")


class _Formulas(InlineProcessor):
    """Its pattern takes all that is left of the text, since a sign's surroundings count."""

    def __init__(self, loose: Callable[[], bool]) -> None:
        super().__init__(".+")
        self.loose = loose

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        if "$" not in m[0] and "\\" not in m[0]:
            return NO_MATCH
        found = next(formulas(_shown(data), m.start(), loose=self.loose()), None)
        if found is None or (kind := found.lastgroup) is None:
            return NO_MATCH
        if kind in _SLIPS:
            start, code, _ = found[0].partition("\x02")
            return mark("slip", start + "`" * len(code), _SLIPS[kind]), *found.span()
        element, end = mark("math", found[0], found[kind], tex=found[kind]), found.end()
        if kind in DISPLAYED:
            label = _LABEL.match(data, end)
            element.set("display", label[1] if label else "")
            end = label.end() if label else end
        return element, found.start(), end
