"""Which of essaylab's syntax a page uses. One that uses none is converted as if we weren't there."""

import difflib
import re
from collections.abc import Collection, Iterable
from pathlib import Path

from markdown.extensions.toc import slugify

from essaylab.render.kinds import BLOCKS, LINKS
from essaylab.render.page import Page
from essaylab.render.prose import crossref, statements
from essaylab.render.prose.code import prose
from essaylab.render.prose.dollars import formulas
from essaylab.render.prose.inline import VALUE
from essaylab.render.prose.tex import paste
from essaylab.render.prose.tex.macros import Environment
from essaylab.render.prose.works import syntax
from essaylab.render.prose.works.library import BIB_FILES, Library, files_of

_LINK = re.compile(r"\](?:\(|: *)(\w+):(\w*)")
_BLOCK = re.compile(r"^[ >]*/{3,} *(\w+) *(\||$)", re.MULTILINE)
_FOOTNOTE = re.compile(r"^[ >]*(\[\^[^\]]*\]):", re.MULTILINE)
_ESCAPED_PAIR = re.compile(r"\\\$[^\s$]+\$(?!\d)|\$[^\s$]+\\\$(?!\d)")
_SECTION = re.compile(r"^#.*\{#sec[:-]", re.MULTILINE)
_LABEL = re.compile(rf"@{syntax.LABEL}([\w:.-]*\w)|{syntax.REF}")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


class Survey:
    """`blocks` names those that are ours on this page, and `dollars` says whether TeX is."""

    def __init__(self, page: Page, blocks: Collection[str], *, dollars: bool) -> None:
        self.page = page
        self.blocks = blocks
        self.dollars = dollars
        self.library = Library(page)
        self.environments: dict[str, Environment] = {}
        folder = page.project.folder(page.path.parent)
        self.names = folder.names()
        self.labs = bool(self.names or folder.broken)  # a file that can't be read may hold some
        self.cites = self.anything = self.pasted = self.statements = False
        self.loose = False  # whether TeX is expected
        self.sections = False  # whether a heading has a label
        self._labels = self._dashed = self._citing = False

    def read(self, source: str) -> None:
        text = prose(source)
        links = [(scheme, target) for scheme, target in _LINK.findall(text) if scheme in LINKS]
        named = {target for scheme, target in links if not LINKS[scheme].targets}
        named.update(target.partition(".")[0] for target, _ in VALUE.findall(text))
        self.labs = self.labs or self._has_distant_lab(named)
        found = {(name.lower(), bar) for name, bar in _BLOCK.findall(text)}
        rows = [(BLOCKS[name], bar) for name, bar in found if name in self.blocks]
        opened = {row.lab for row, bar in rows if bar or row.lab != "always"}
        self.statements = any(name in statements.NAMES for name, _ in found)
        views = self.labs and bool(named or opened - {"never"})
        latex = self.dollars and bool(paste.OPENING.search(text))
        essay = self.loose or self.labs or latex or self.page.meta.get("layout") == "essay"
        math = self.dollars and any(formulas(text, loose=essay))
        works = self._has_works(text)
        labelled = bool(opened or crossref.LABELLED.search(text))
        self.loose = essay or math or works or labelled
        self.cites = works or views or bool(self.loose and re.search(syntax.CITE, text))
        self.sections = bool(_SECTION.search(text))
        self._dashed = bool(re.search(rf"\{{#{syntax.LABEL}(?<=-)", self.page.source))
        distant = not (self.loose or self.sections) and self._has_distant_label(text)
        self._labels = self.loose or self.sections or distant
        self.pasted = self.dollars and self._labels and paste.is_pasted(source)
        self.anything = bool(
            views
            or math
            or works
            or labelled
            or distant
            or self.pasted
            or any(self.is_link(*link) for link in links)
            or any(re.search(re.escape(note) + "(?!:)", text) for note in _FOOTNOTE.findall(text))
            or (self.dollars and self._escapes(text))
        )

    def refers(self, key: str) -> bool:
        """Whether `key` could mean a figure or the like here. Quarto's `fig-a` could be a handle."""
        label = re.match(syntax.LABEL, key)
        return bool(label and self._labels and (label[0][-1] == ":" or self._dashed))

    def means(self, key: str) -> bool:
        """Whether `@key` alone is a citation, even a misspelt one, and not someone's handle."""
        with self.page.at(key):
            if not self.library.shelves or key in self.library:
                return bool(self.library.shelves)
            keys = list(self.library.keys())
            close = difflib.get_close_matches(key, keys, 1, 0.8)
            dated = self._citing and bool(_YEAR.search(key))
            return dated or any(not each.startswith(key) for each in close)
        return False

    def is_link(self, scheme: str, target: str) -> bool:
        """Without labs, a link is ours only if it has one of its scheme's own targets."""
        return scheme in LINKS and (self.labs or target.lower() in LINKS[scheme].targets)

    def _has_works(self, text: str) -> bool:
        if "@" not in text and "cite" not in text.lower():
            return False
        brackets = (syntax.bracketed(m["items"]) for m in re.finditer(syntax.BRACKETED, text))
        sure = [cites[0].key for cites in brackets if cites and not cites[0].prefix]
        sure += (syntax.latex(each)[1][0].key for each in re.finditer(syntax.CITE, text))
        bare = [each["bare"].strip("{}") for each in re.finditer(syntax.BARE, text)]
        sure, bare = ([k for k in keys if not re.match(syntax.LABEL, k)] for keys in (sure, bare))
        self._citing = bool(sure)
        if not files_of(self.page):
            return self._has_distant_work(sure)
        return bool(sure) or any(map(self.means, bare))

    def _has_distant_lab(self, named: set[str]) -> bool:
        """A page that was moved away from its lab must fail, not show its values as code."""
        project = self.page.project
        folders = {path.parent for path in project.docs.rglob("*.py")} if named else set()
        return any(named.intersection(project.folder(each).names()) for each in folders)

    def _has_distant_work(self, keys: Collection[str]) -> bool:
        """So must one whose bibliography is somewhere that it doesn't look."""
        project, files = self.page.project, BIB_FILES
        near = (project.docs.rglob(files), *map(project.root.glob, (files, f"[!.]*/{files}")))
        entry = rf"(?i)@\w+\s*[{{(]\s*(?:{'|'.join(map(re.escape, keys))})\s*,"
        return bool(keys) and _any_holds((path for paths in near for path in paths), entry)

    def _has_distant_label(self, text: str) -> bool:
        """A page with nothing else of ours may refer to another."""
        names = {each[1] or each["names"].rpartition(":")[2] for each in _LABEL.finditer(text)}
        if not names - {""}:
            return False
        listed = "|".join(map(re.escape, names - {""}))
        headings = "|".join(slugify(name, "-").replace("-", r"\W+") or "(?!)" for name in names)
        label = rf"(?:(?:\bid:|\|) *\W?|\\label\{{|\{{#)(?:\w+[:-])?(?:{listed})(?![\w-])"
        pages = self.page.project.docs.rglob("*.md")
        return _any_holds(pages, rf"(?m){label}|^#+ +(?i:{headings})\W*$")

    def _escapes(self, text: str) -> bool:
        """Whether a backslash is there to keep a dollar sign from us. Markdown would show it."""
        return r"\$" in text and bool(
            self.labs or _ESCAPED_PAIR.search(text) or any(formulas(text.replace(r"\$", "$")))
        )


def _any_holds(paths: Iterable[Path], pattern: str) -> bool:
    return any(
        path.is_file() and re.search(pattern, path.read_text("utf-8", "replace")) for path in paths
    )
