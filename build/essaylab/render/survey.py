"""Which of essaylab's syntax a page uses. One that uses none is converted as if we weren't there."""

import re
from collections.abc import Collection

from essaylab.render.kinds import BLOCKS, LINKS
from essaylab.render.page import Page
from essaylab.render.prose.bibliography import bib_files
from essaylab.render.prose.code import prose
from essaylab.render.prose.dollars import formulas
from essaylab.render.prose.inline import BRACKETED, VALUE

_LINK = re.compile(r"\](?:\(|: *)(\w+):(\w*)")
_BLOCK = re.compile(r"^[ >]*/{3,} *(\w+) *(\||$)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^[ >]*(\[\^[^\]]*\]):", re.MULTILINE)
_ESCAPED_PAIR = re.compile(r"\\\$[^\s$]+\$(?!\d)|\$[^\s$]+\\\$(?!\d)")


class Survey:
    """`blocks` names those that are ours on this page, and `dollars` says whether TeX is."""

    def __init__(self, page: Page, blocks: Collection[str], *, dollars: bool) -> None:
        self.page = page
        self.blocks = blocks
        self.dollars = dollars
        folder = page.project.folder(page.path.parent)
        self.names = folder.names()
        self.labs = bool(self.names or folder.broken)  # a file that can't be read may hold some
        self._citations = self._labels = self.anything = False

    def read(self, source: str) -> None:
        text = prose(source)
        links = [(scheme, target) for scheme, target in _LINK.findall(text) if scheme in LINKS]
        named = {target for scheme, target in links if not LINKS[scheme].targets}
        named.update(target.partition(".")[0] for target, _ in VALUE.findall(text))
        self.labs = self.labs or self._has_distant_lab(named)
        found = {(name.lower(), bar) for name, bar in _BLOCK.findall(text)}
        rows = [(BLOCKS[name], bar) for name, bar in found if name in self.blocks]
        opened = {row.lab for row, bar in rows if bar or row.lab != "always"}
        views = self.labs and bool(named or opened - {"never"})
        math = self.dollars and any(formulas(text))
        works = bool(re.search(BRACKETED, text) and bib_files(self.page.path.parent))
        self._citations = works or views
        self._labels = self.labs or works or math or bool(opened)
        self.anything = bool(
            views
            or math
            or works
            or opened
            or any(self.is_link(*link) for link in links)
            or any(re.search(re.escape(note) + "(?!:)", text) for note in _FOOTNOTE.findall(text))
            or (self.dollars and self._escapes(text))
        )

    def refers(self, to_labels: bool) -> bool:
        """Whether an `@` could mean a figure or an equation here, or else a cited work."""
        return self._labels if to_labels else self._citations

    def is_link(self, scheme: str, target: str) -> bool:
        """Without labs, a link is ours only if it has one of its scheme's own targets."""
        return scheme in LINKS and (self.labs or target.lower() in LINKS[scheme].targets)

    def _has_distant_lab(self, named: set[str]) -> bool:
        """A page that was moved away from its lab must fail, not show its values as code."""
        project = self.page.project
        folders = {path.parent for path in project.docs.rglob("*.py")} if named else set()
        return any(named.intersection(project.folder(each).names()) for each in folders)

    def _escapes(self, text: str) -> bool:
        """Whether a backslash is there to keep a dollar sign from us. Markdown would show it."""
        return r"\$" in text and bool(
            self.labs or _ESCAPED_PAIR.search(text) or any(formulas(text.replace(r"\$", "$")))
        )
