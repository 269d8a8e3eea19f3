"""Sparing a preview the indexing of pages that haven't changed."""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page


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
