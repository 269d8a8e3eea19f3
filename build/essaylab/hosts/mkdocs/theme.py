"""Sparing a preview the theme's work at every save: on its templates, and on its search index."""

import os
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jinja2
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.theme import Theme

_indexed: dict[str, tuple[Any, list[Any]]] = {}  # by address: what was indexed, and its entries
_compiled: dict[str, bytes] = {}  # Jinja checks each against its source
_CACHE = jinja2.MemcachedBytecodeCache(
    SimpleNamespace(get=_compiled.get, set=_compiled.__setitem__)
)


def keep_templates(theme: Theme) -> None:
    make = theme.get_env

    def get_env() -> jinja2.Environment:
        environment = make()
        environment.bytecode_cache, environment.loader = _CACHE, _Loader(theme.dirs)
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]


class _Loader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """Less the hidden folders, which MkDocs ignores. Material's holds 14,000 icons."""
        found = set()
        for root in self.searchpath:
            for folder, inside, names in os.walk(root):
                inside[:] = [name for name in inside if not name.startswith(".")]
                found |= {Path(folder, name).relative_to(root).as_posix() for name in names}
        return sorted(found)


def keep_search_entries(config: MkDocsConfig) -> None:
    """Have the index that Material has made for this build use earlier builds' entries."""
    index: Any = getattr(config.plugins.get("material/search"), "search_index", None)

    def add(page: Page) -> None:
        sources = page.content, page.title, repr(page.meta), repr(index.config)
        before, entries = _indexed.get(page.url, (None, []))
        if sources == before:
            index.entries += map(dict, entries)
        else:
            start = len(index.entries)
            parse(page)
            _indexed[page.url] = sources, list(map(dict, index.entries[start:]))

    if index is not None:
        parse, index.add_entry_from_context = index.add_entry_from_context, add
