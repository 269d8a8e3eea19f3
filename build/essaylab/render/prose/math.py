"""Finding TeX in Markdown, and rendering it with KaTeX."""

import json
import re
from collections.abc import Sequence
from typing import Any

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor

from essaylab.pack import cache, toolchain
from essaylab.render.prose.code import prose
from essaylab.render.prose.dollars import formulas
from essaylab.render.prose.inline import NO_MATCH, mark

_SLIPS = {
    "unclosed": r"This `$$` is never closed. Close it, or write \$ for a dollar sign.",
    "mixed": "A live value or code can't go inside TeX. Close the `$` before it: $x =$ `=lab.x`.",
}

# Newlines and bars inside TeX hide behind noncharacters while blocks are parsed. Otherwise a line
# that starts with "- " would begin a list, and |x| would split a table's cell.
_PLAIN, _HIDDEN = "\n|", "\ufdd0\ufdd1"
_HIDE, _SHOW = str.maketrans(_PLAIN, _HIDDEN), str.maketrans(_HIDDEN, _PLAIN)


def register(md: Markdown) -> None:
    # After fenced code (25) is set aside, before raw HTML (20).
    md.preprocessors.register(_HideFromBlocks(md), "essaylab", 22)
    # After code spans (190), before arithmatex (189.9), and before escapes (180) eat backslashes.
    md.inlinePatterns.register(_Formulas(".+"), "essaylab-math", 189.95)


def take_dollars(md: Markdown) -> None:
    md.ESCAPED_CHARS.append("$")
    md.inlinePatterns.deregister("arithmatex-inline", strict=False)
    md.parser.blockprocessors.deregister("arithmatex-block", strict=False)


class _HideFromBlocks(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        source = "\n".join(lines)
        parts: list[str] = []
        end = 0
        for match in formulas(prose(source)):
            if match["display"] or (match["inline"] and "\n" not in match[0]):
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
        return text.replace("\ufdd0", "\n").replace("\ufdd1", "|")


class _Formulas(InlineProcessor):
    """Its pattern takes all that is left of the text, since a sign's surroundings count."""

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        found = next(formulas(data.translate(_SHOW), m.start()), None) if "$" in m[0] else None
        if found is None or found.lastgroup is None:
            return NO_MATCH
        if found.lastgroup in _SLIPS:
            start, code, _ = found[0].partition("\x02")
            return mark("slip", start + "`" * len(code), _SLIPS[found.lastgroup]), *found.span()
        return mark("math", found[0], found[found.lastgroup]), *found.span()


def render(sources: Sequence[tuple[str, bool]]) -> list[dict[str, str]]:
    """KaTeX's `html`, with MathML, or its `error`, for each (TeX, is it displayed?)."""
    request = json.dumps(sources).encode()
    name = cache.key("math", toolchain.script_key("math"), request)
    return list(json.loads(cache.blob(name, lambda: toolchain.tool("math", stdin=request))))
