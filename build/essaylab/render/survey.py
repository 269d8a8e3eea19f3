"""Which of essaylab's syntax a page uses. One that uses none is converted as if we weren't there."""

import re
from collections.abc import Collection

from essaylab.declare.colors import PALETTE
from essaylab.render.page import Page
from essaylab.render.prose.bibliography import bib_files
from essaylab.render.prose.code import prose
from essaylab.render.prose.dollars import formulas
from essaylab.render.prose.inline import BRACKETED, VALUE

_LINK = r"\](?:\(|: *)"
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
        self.citations = self.cross_references = self.anything = False

    def read(self, source: str) -> None:
        text = prose(source)
        self.labs = self.labs or self._names_a_distant_lab(text)
        opened = {name.lower() for name, bar in _BLOCK.findall(text) if bar or name == "figure"}
        opened &= set(self.blocks)
        views = self.labs and bool(
            opened - {"closeup"}
            or VALUE.search(text)
            or re.search(_LINK + "(?:action|claim):", text)
        )
        math = self.dollars and any(formulas(text))
        works = bool(re.search(BRACKETED, text) and bib_files(self.page.path.parent))
        self.citations = works or views
        self.cross_references = self.labs or works or math or bool(opened)
        self.anything = bool(
            views
            or math
            or works
            or opened
            or any(map(self.is_link, re.findall(_LINK + r"(color:\w+)", text)))
            or any(re.search(re.escape(note) + "(?!:)", text) for note in _FOOTNOTE.findall(text))
            or (self.dollars and self._escapes(text))
        )

    def is_link(self, address: str) -> bool:
        """Whether a link to `address` is ours. Without labs, only a colour that we have can be."""
        if self.labs:
            return address.startswith(("action:", "claim:", "color:"))
        return address.lower() in (f"color:{name}" for name in (*PALETTE, "gray"))

    def _names_a_distant_lab(self, text: str) -> bool:
        """A page that was moved away from its lab must fail, not show its values as code."""
        named = {target.partition(".")[0] for target, _ in VALUE.findall(text)}
        named.update(re.findall(_LINK + r"(?:action|claim):(\w+)", text))
        project = self.page.project
        folders = {path.parent for path in project.docs.rglob("*.py")} if named else set()
        return any(named.intersection(project.folder(each).names()) for each in folders)

    def _escapes(self, text: str) -> bool:
        """Whether a backslash is there to keep a dollar sign from us. Markdown would show it."""
        return r"\$" in text and bool(
            self.labs or _ESCAPED_PAIR.search(text) or any(formulas(text.replace(r"\$", "$")))
        )
