"""What search reads of a page, and sparing a preview the indexing of pages that haven't changed."""

import re
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page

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
_DATA = re.compile(r"(?<=<div hidden) data-essaylab='[^']*'")


def searchable(content: str) -> str:
    """`content` with its formulas as text, each close-up as a section, and none of its data."""

    def formula(match: re.Match[str]) -> str:
        # A display's outer span is still to be closed, after its number.
        return f"<span> {as_text(match[2])} " if match[1] else as_text(match[2])

    content = _FORMULA.sub(formula, _DATA.sub("", content))
    return _CLOSEUP.sub(r'\1<h6 id="\2">\3</h6><summary>', content)


class SearchEntries:
    def __init__(self) -> None:
        self._known: dict[str, tuple[Any, list[Any]]] = {}

    def serve(self, config: MkDocsConfig) -> None:
        """Have the index that Material has made for this build use earlier builds' entries."""
        index: Any = getattr(config.plugins.get("material/search"), "search_index", None)
        if index is None:
            return
        parse = index.add_entry_from_context

        def add(page: Page) -> None:
            sources = page.content, page.title, repr(page.meta), repr(index.config)
            before, entries = self._known.get(page.url, (None, []))
            if sources == before:
                index.entries += map(dict, entries)
            else:
                start = len(index.entries)
                parse(page)
                self._known[page.url] = sources, list(map(dict, index.entries[start:]))

        index.add_entry_from_context = add
