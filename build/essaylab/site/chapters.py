"""References from one page to another, which are settled once every page is converted."""

import os
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from essaylab.errors import MarkupError
from essaylab.render.html import macro
from essaylab.render.page import Page, Target
from essaylab.render.prose.references import Wish, missing, only
from essaylab.site.excerpts import excerpt
from essaylab.site.host import Place

_WISH = re.compile(r"<!--el-wish (\d+)-->")


class Chapter(NamedTuple):
    source: Page
    place: Place
    content: str


@dataclass
class Links:
    """Of one page. They are apart from its `Page`, which a preview keeps while others change."""

    html: list[str] = field(default_factory=list)  # for each of its wishes
    shown: dict[tuple[str, str], str] = field(default_factory=dict)  # previews' ids, by target
    previews: str = ""
    errors: list[str] = field(default_factory=list)

    def complete(self, content: str) -> str:
        if self.errors:
            return str(macro("page", "errors", messages=dict.fromkeys(self.errors)))
        return _WISH.sub(lambda mark: self.html[int(mark[1])], content) + self.previews


def settle(chapters: Mapping[str, Chapter]) -> dict[str, Links]:
    """The links of each page that refers to another."""
    holders: dict[str, dict[str, Chapter]] = {}
    for file, chapter in chapters.items():
        for key in chapter.source.targets:
            holders.setdefault(key.rpartition(":")[2], {})[file] = chapter
    pages = [each.source for each in chapters.values()]
    settled = {
        file: _links(chapter, holders, pages)
        for file, chapter in chapters.items()
        if chapter.source.wishes and not chapter.source.errors
    }
    contents = {file: links.complete(chapters[file].content) for file, links in settled.items()}
    for file, links in settled.items():
        parts = []
        for (name, anchor), preview in links.shown.items():
            there = chapters[name]
            address = _address(there.place, chapters[file].place)
            parts.append((preview, excerpt(contents.get(name, there.content), anchor, address)))
        links.previews = str(macro("page", "previews", parts=parts))
    return settled


def _links(own: Chapter, holders: Mapping[str, Mapping[str, Chapter]], pages: list[Page]) -> Links:
    links = Links()
    for wish, snippet, earlier in own.source.wishes:
        others = holders.get(wish.last_word, {})
        try:
            if not (found := _nearest(wish, own, others)):
                raise missing(wish, [own.source, *pages])
            only(wish, [(others[file].source.label, target) for file, target in found])
        except MarkupError as error:
            links.errors.append(own.source.placed(error, snippet, earlier))
            continue
        file, target = found[0]
        source, place, _ = others[file]
        preview = links.shown.setdefault((file, target.anchor), f"el-far-{len(links.shown)}")
        where = (source.title or place.title) if target.number and not source.chapter else ""
        links.html.append(wish.html(target, _address(place, own.place), where, preview))
    return links


def _nearest(wish: Wish, own: Chapter, others: Mapping[str, Chapter]) -> list[tuple[str, Target]]:
    """An essay's own chapters come before the rest of the site."""
    folder = own.source.path.parent
    for labelled in (True, False):
        found = [
            (len(os.path.commonpath([folder, each.source.path.parent])), file, target)
            for file, each in others.items()
            for target in wish.among(each.source.targets, labelled=labelled)
        ]
        if found:
            most = max(shared for shared, _, _ in found)
            return [(file, target) for shared, file, target in found if shared == most]
    return []


def _address(there: Place, here: Place) -> str:
    folder, name = posixpath.split("/" + there.url)
    return f"{posixpath.relpath(folder, posixpath.dirname('/' + here.url))}/{name}"
