"""One part of a page, for another page to show as a preview."""

import html
import posixpath
import re

from markupsafe import Markup

_LIVE = re.compile(
    r' data-(?:lab|text|claim|control|figure|table|excerpt|search-exclude)(?:="[^"]*")?'
)
_UNSHOWN = re.compile(
    r'<div class="el-(?:controls|message|footer)"'
    '|<a class="headerlink"|<span class="el-note"'
)
_ADDRESS = re.compile(
    r'(<(?:a|img|source|video)\b[^<>]*? (?:href|src)=")(?![a-z][\w+.-]*:|/)([^"]*)'
)


def excerpt(content: str, anchor: str, address: str) -> Markup:
    """The element `anchor` of the page at `address`, with a heading's first paragraph."""
    start = content.rfind("<", 0, content.find(f' id="{html.escape(anchor)}"'))
    if content.startswith('<span class="el-row"', start):
        start = content.rfind('<span class="el-display"', 0, start)
    end = end_of(content, start)
    if content.startswith("<h", start) and (paragraph := re.compile(r"\s*<p>").match(content, end)):
        end = end_of(content, paragraph.end() - 3)
    part = content[start:end]
    while unshown := _UNSHOWN.search(part):
        part = part[: unshown.start()] + part[end_of(part, unshown.start()) :]

    def moved(match: re.Match[str]) -> str:
        base = address if match[2][:1] in ("", "#", "?") else posixpath.dirname(address) + "/"
        return match[1] + html.escape(base.lstrip("/")) + match[2]

    return Markup(_ADDRESS.sub(moved, _LIVE.sub("", part)))


def end_of(content: str, start: int) -> int:
    """Where the element that starts there ends."""
    name, depth = re.split(r"[\s>]", content[start + 1 : start + 20])[0], 0
    for tag in re.compile(rf"<(/?){re.escape(name)}(?=[\s>])[^<>]*>").finditer(content, start):
        depth += -1 if tag[1] else 1
        if not depth:
            return tag.end()
    return len(content)
