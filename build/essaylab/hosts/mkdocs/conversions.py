"""Sparing a preview the conversion of every page that a save has left as it was.

A page is converted again unless its text, the site's settings, the list of the site's files and each
file that it read are as they were. So is one whose conversion may do more than return a result.
"""

import copy
import functools
import json
import logging
import pkgutil
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import markdown.extensions
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as MkDocsPage

from essaylab.errors import log
from essaylab.hosts.mkdocs import overhearing
from essaylab.pack import cache
from essaylab.project.reads import Stamp, recording, stamp
from essaylab.render.page import Page

_BUILT_IN = {module.name for module in pkgutil.iter_modules(markdown.extensions.__path__)}
_RENDERED = ("content", "toc", "_title_from_render", "present_anchor_ids")


class Conversion(NamedTuple):
    key: str
    stamps: dict[Path, Stamp | None]
    rendered: list[Any]
    links: dict[str, dict[str, str]]
    source: Page


class Conversions:
    def __init__(self) -> None:
        self._kept: dict[str, Conversion] = {}

    def begin(self, config: MkDocsConfig, files: Files, options: Any) -> None:
        """Start a build. `options` are essaylab's own."""
        self._began = time.time_ns()
        # By folder, since its pages share labs and only the first to use one reads its files.
        self._read: dict[Path, set[Path]] = defaultdict(set)
        listed = [(file.src_uri, file.url, file.inclusion.name) for file in files]
        self._site = cache.key(listed, repr([config.validation, config.docs_dir, options]))

    def serve(self, page: MkDocsPage, source: Page) -> None:
        """Have the coming `page.render` use an earlier build's result, if that still holds."""
        convert = getattr(vars(page).get("render"), "__wrapped__", page.render)  # if asked twice

        @functools.wraps(convert)
        def render(config: MkDocsConfig, files: Files) -> None:
            del page.render
            if not all(map(_is_plain, config.markdown_extensions)):
                convert(config, files)
                return
            names = [name for name in config.markdown_extensions if isinstance(name, str)]
            settings = json.dumps([names, config.mdx_configs], default=str, skipkeys=True)
            early = source.project.engine.awaited
            key = cache.key(self._site, settings, page.markdown, repr(page.meta), early)
            kept = self._kept.pop(page.file.src_uri, None)
            if kept and kept.key == key and all(stamp(p) == was for p, was in kept.stamps.items()):
                _restore(kept, page, source, files)
            else:
                kept = self._convert(key, lambda: convert(config, files), page, source)
            if kept and not _untraceable(page, config):
                self._kept[page.file.src_uri] = kept

        page.render = render  # type: ignore[method-assign]

    def _convert(
        self, key: str, convert: Callable[[], None], page: MkDocsPage, source: Page
    ) -> Conversion | None:
        folder = source.path.parent
        with overhearing(logging.INFO) as said, recording(self._read[folder]):
            convert()
        read = {folder, *folder.glob("*.py"), *source.project.folder(folder).finder.tried}
        own = cache.root()
        read.update(path for path in self._read[folder] if not path.is_relative_to(own))
        stamps = {path: stamp(path) for path in read}
        # A file that is newer than the build may have changed after it was read.
        racing = any(each and each.may_follow(self._began) for each in stamps.values())
        # MkDocs must say again that a link is broken.
        if source.errors or racing or any(each.name != log.name for each in said):
            return None
        rendered = copy.deepcopy([getattr(page, name) for name in _RENDERED])
        links = {file.src_uri: each for file, each in (page.links_to_anchors or {}).items()}
        return Conversion(key, stamps, rendered, links, source)


def _restore(kept: Conversion, page: MkDocsPage, source: Page, files: Files) -> None:
    vars(page).update(zip(_RENDERED, copy.deepcopy(kept.rendered), strict=True))
    page.links_to_anchors = {files.src_uris[uri]: links for uri, links in kept.links.items()}
    vars(source).update(vars(kept.source), project=source.project, meta=source.meta)
    for lab in source.labs.values():
        source.project.files.update(lab.source.files().values())


def _is_plain(extension: Any) -> bool:
    """Others, such as mkdocstrings', tell their plugins what they find."""
    if not isinstance(extension, str):
        return type(extension).__module__.startswith("essaylab.")
    return extension in _BUILT_IN or extension.startswith(("markdown.extensions.", "pymdownx."))


def _untraceable(page: MkDocsPage, config: MkDocsConfig) -> bool:
    """Whether pymdownx.snippets may fetch an address, or look for a file in vain."""
    options = config.mdx_configs.get("pymdownx.snippets", {})
    used = "8<" in str(page.markdown) or options.get("auto_append")
    folders = options.get("base_path")
    several = isinstance(folders, list) and len(folders) > 1
    return bool(used and (several or options.get("url_download") or not options.get("check_paths")))
