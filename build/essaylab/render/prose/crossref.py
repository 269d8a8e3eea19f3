"""pandoc-crossref's figures and tables, rewritten as the blocks that say the same."""

import re

from essaylab.render.page import Page
from essaylab.render.prose.code import prose
from essaylab.render.prose.tex.edits import edited

FENCE = "/" * 13  # more than any that an author types
_CAPTION = r"(?:[Tt]able)?: +(?P<{0}>(?:.+\n)*?.+?) *\{{#tbl[:-](?P<{0}_id>[^\s{{}}]+)\}} *"
_TABLE = r"(?P<{0}>.*\|.*\n[ |:-]*-[ |:-]*(?:\n.*\|.*)*)"
_FORMS = re.compile(
    r"(?:(?<=\n\n)|\A\n*)(?:"
    r"(?P<image>!\[(?P<alt>(?:[^\[\]\n]|\n(?!\n)|\[[^\[\]]*\])*)\]\((?:[^()\n]|\([^()]*\))*\))"
    r"\{(?P<more>[^{}#]*)#fig[:-](?P<id>[^\s{}]+)(?P<rest>[^{}]*)\} *"
    rf"|{_CAPTION.format('above')}\n\n+{_TABLE.format('lower')}"
    rf"|{_TABLE.format('upper')}\n+{_CAPTION.format('below')})(?=\n\n|\n?\Z)"
)
LABELLED = re.compile(r"\{[^{}#\n]*#(?:fig|tbl)[:-]")


def as_blocks(text: str, page: Page) -> str:
    edits = []
    for match in _FORMS.finditer(prose(text)):
        got = {name: text[slice(*match.span(name))] for name in _FORMS.groupindex}
        if match["image"]:
            attributes = f"{got['more']} {got['rest']}".strip()
            name, label, caption = "figure", got["id"], got["alt"]
            content = got["image"] + (f"{{{attributes}}}" if attributes else "")
        else:
            name, label = "table", got["above_id"] or got["below_id"]
            content, caption = got["lower"] or got["upper"], got["above"] or got["below"]
        block = f"{FENCE} {name}\n    id: {label!r}\n\n{content}\n\n{caption}\n{FENCE}"
        page.rewritten(f"{FENCE} {name}", f"{label}}}" if not got["rest"] else label)
        edits.append((*match.span(), block))
    return edited(text, edits)


def has_attributes(text: str) -> bool:
    """Whether a figure has more than its label, such as a width."""
    return bool(re.search(r"\)\{(?:[^{}#\n]*=[^{}#\n]*#fig[:-]|#fig[:-][^{}\n]*=)", text))
