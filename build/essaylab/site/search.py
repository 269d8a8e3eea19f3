"""What search reads of a page."""

import re

from essaylab.site.mathml import as_text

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


def searchable(content: str) -> str:
    """`content` with its formulas as text, each close-up as a section, and none of its data."""

    def formula(match: re.Match[str]) -> str:
        # A display's outer span is still to be closed, after its number.
        return f"<span> {as_text(match[2])} " if match[1] else as_text(match[2])

    content = _FORMULA.sub(formula, _DATA.sub("", content))
    return _CLOSEUP.sub(r'\1<h6 id="\2">\3</h6><summary>', content)
