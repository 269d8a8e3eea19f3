"""What search reads of a page."""

import re

from essaylab.render.prose.tex.mathml import as_text
from essaylab.site.excerpts import end_of

_FORMULA = re.compile(
    r'<span class="el-(?:math|(display))"[^>]*>(?:<[^>]*>)*?<semantics>(.*?)<annotation .*?<!--tex--></span>',
    re.DOTALL,
)
_CLOSEUP = re.compile(
    r'(<details class="el-closeup[^>]*? id="([^"]*)"[^>]*>)\s*<summary>'
    r'<span class="el-closeup-title">(.*?)</span>(?= <span class="el-closeup-about"|</summary>)',
    re.DOTALL,
)
_DATA = re.compile(r"""(?<=<div hidden) data-essaylab='[^']*'|<span class="el-still".*?</span>""")
_EXCLUDED = re.compile(r'<div class="el-[^<>]* data-search-exclude>')


def searchable(content: str) -> str:
    """`content` with its formulas as text, each close-up as a section, and none of its data."""

    def formula(match: re.Match[str]) -> str:
        # A display's outer span is still to be closed, after its number.
        return f"<span> {as_text(match[2])} " if match[1] else as_text(match[2])

    content = _FORMULA.sub(formula, _without_excluded(_DATA.sub("", content)))
    return _CLOSEUP.sub(r'\1<h6 id="\2">\3</h6><summary>', content)


def _without_excluded(content: str) -> str:
    """Search would stop excluding a `div` at the end of the first `div` inside it."""
    kept, at = [], 0
    while opening := _EXCLUDED.search(content, at):
        kept.append(content[at : opening.end()] + "</div>")
        at = end_of(content, opening.start())
    return "".join([*kept, content[at:]])
