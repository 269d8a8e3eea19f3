"""Telling a page's prose from its code and raw HTML, before Markdown has parsed it."""

import re
from collections.abc import Iterator

from markdown.util import BLOCK_LEVEL_ELEMENTS, STX

from essaylab.render.prose.inline import VALUE

_IN_PARAGRAPH = r"(?:(?!\n *\n).)"
# Inline HTML whose content is code, though Markdown goes on reading inside it.
HTML_CODE = rf"<(?P<tag>code|kbd|samp|tt|script)\b{_IN_PARAGRAPH}*?</(?P=tag)>|<!--.*?-->"
_FENCE = r"^[ >]*(?P<fence>`{3,}|~{3,})[^`\n]*\n.*?^[ >]*(?P=fence) *$"
_FENCES = re.compile(_FENCE, re.DOTALL | re.MULTILINE)
_CODE = re.compile(
    r"(?=[`<]|^)(?:"  # or each choice would be tried at every letter
    rf"{_FENCE}|^ ?<(?P<block>{'|'.join(BLOCK_LEVEL_ELEMENTS)})\b(?![^>]*\smarkdown).*?</(?P=block)>"
    rf"|(?<![\\`])(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`)|{HTML_CODE})",
    re.DOTALL | re.MULTILINE,
)
_INDENTED = re.compile(r"(?:\n*    .*)*")
# After a list, an admonition, a tab, a footnote or a display's start, indented lines aren't code.
_HOLDER = re.compile(
    r"^ *(?:[-*+:>] |\d+[.)] |[!?=:/]{3} ?\S|\[\^.*\]:|<|\\(?:begin|item)\b)|(?:\$\$|\\\[) *$",
    re.MULTILINE,
)


def prose(text: str) -> str:
    """`text`, as long as before, with the sign of Markdown's placeholders for all but its prose."""
    text = _CODE.sub(lambda code: code[0] if VALUE.fullmatch(code[0]) else blot(code[0]), text)
    blocks, held = [], False
    for block in text.split("\n\n"):
        indented = match[0] if (match := _INDENTED.match(block)) else ""
        rest = block[len(indented) :]
        blocks.append(block if held else blot(indented) + rest)
        if rest.strip():
            held = bool(_HOLDER.search(rest))
    return "\n\n".join(blocks)


def fences(text: str) -> Iterator[re.Match[str]]:
    return _FENCES.finditer(text)


def without_fences(text: str) -> str:
    return _FENCES.sub(lambda fence: blot(fence[0]), text)


def blot(code: str) -> str:
    return re.sub(r"\S", STX, code)
