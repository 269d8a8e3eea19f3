"""essaylab's Markdown extension, for a host's page or on its own."""

import contextlib
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from pymdownx.superfences import SuperFencesCodeExtension

from essaylab.errors import BuildError
from essaylab.project.copies import Runners
from essaylab.project.manuscript import Manuscript, style_named
from essaylab.project.project import Project
from essaylab.render import blocks
from essaylab.render.assemble import Assembly
from essaylab.render.page import Page
from essaylab.render.prose import crossref, inline, math
from essaylab.render.prose.mentions import Mentions
from essaylab.render.prose.references import refuse_wishes
from essaylab.render.prose.sections import HeadingLabels
from essaylab.render.prose.tex import paste
from essaylab.render.prose.tex.katex import preamble_of
from essaylab.render.survey import Survey


class PageExtension(Extension):
    """Converts one `page`, whose `errors` then tell how it went."""

    def __init__(self, page: Page, math: bool | None = None) -> None:
        self.page = page
        self.math = math

    def extendMarkdown(self, md: Markdown) -> None:
        page, wanted = self.page, self.math
        if wanted is None:  # a site's own mathematics stays, except beside labs
            wanted = page.beside_labs or "arithmatex-inline" not in md.inlinePatterns
        _extend(md, lambda _: page, dollars=page.switch("math", wanted))


class EssayExtension(Extension):
    """`extensions=["essaylab"]`. It converts any number of texts, and raises their faults."""

    def __init__(self, **options: Any) -> None:
        self.config = {
            "folder": [".", "Where the labs and bibliographies are"],
            "math": [True, "Whether dollar signs hold TeX"],
            "macros": ["", "A LaTeX preamble, from that folder"],
            "bibliography": [[], "Further bibliographies, from that folder"],
            "csl": ["", "A citation style's name or file"],
        }
        super().__init__(**options)

    def extendMarkdown(self, md: Markdown) -> None:
        folder = Path(os.path.abspath(self.getConfig("folder")))

        macros, files, csl = map(self.getConfig, ("macros", "bibliography", "csl"))
        manuscript = Manuscript(
            folder / macros if macros else None,
            [folder / name for name in ([files] if isinstance(files, str) else files)],
            csl and style_named(csl, folder),
        )

        def open_page(text: str) -> Page:
            project = Project(folder, folder, Runners(), manuscript=manuscript)
            return Page(folder / "text", text, {}, project)

        _extend(md, open_page, dollars=self.getConfig("math"), alone=True)


def _extend(
    md: Markdown, open_page: Callable[[str], Page], *, dollars: bool, alone: bool = False
) -> None:
    ours = blocks.register(md, open_page("").beside_labs)
    prepare = _Prepare(md, lambda text: Survey(open_page(text), ours, dollars=dollars))
    # After snippets (32) are included, before fenced code (25) is set aside.
    md.preprocessors.register(prepare, "essaylab-prepare", 26)
    if dollars:
        math.register(md, lambda: prepare.survey.loose)
    # Last, so that the table of contents and the page's title see text, not our HTML.
    md.treeprocessors.register(_Assemble(prepare, alone), "essaylab", -10)


class _Prepare(Preprocessor):
    """Makes the changes that reach beyond our syntax, and only for a page that has some of it."""

    def __init__(self, md: Markdown, begin: Callable[[str], Survey]) -> None:
        super().__init__(md)
        self.begin = begin

    def run(self, lines: list[str]) -> list[str]:
        md, text = self.md, "\n".join(lines)
        survey = self.survey = self.begin(text)
        lines = _rewritten(text, survey).split("\n")
        md.inlinePatterns.register(Mentions(md, survey), "essaylab-reference", 176)
        md.treeprocessors.deregister("essaylab-headings", strict=False)
        if survey.anything or (survey.sections and "attr_list" not in md.treeprocessors):
            md.treeprocessors.register(HeadingLabels(md), "essaylab-headings", 9)  # before that (8)
        if survey.labs:  # before code spans (190)
            md.inlinePatterns.register(inline.ValueProcessor(survey.names), "essaylab-value", 191)
        if not survey.anything:
            return lines
        if survey.dollars:
            math.take_dollars(md)
        for extension, processor in (("footnotes", "footnote"), ("tables", "table")):
            if processor not in md.parser.blockprocessors:
                md.registerExtensions([extension], {})
        if crossref.has_attributes(text):
            md.registerExtensions(["attr_list"], {})
        if any(isinstance(each, SuperFencesCodeExtension) for each in md.registeredExtensions):
            return lines
        md.registerExtensions(["pymdownx.superfences"], {})
        # Markdown is already going through its list of preprocessors, and would miss this one.
        return md.preprocessors["fenced_code_block"].run(lines)


def _rewritten(text: str, survey: Survey) -> str:
    """`text` with what other tools' authors type put in our own syntax. The survey has read that."""
    page = survey.page
    if survey.dollars and "math" in text:
        text = paste.fences_as_displays(text, page)
    if crossref.LABELLED.search(text):
        text = crossref.as_blocks(text, page)
    survey.read(text)
    if survey.pasted or survey.statements:
        with page.at(""):
            survey.environments |= preamble_of(page).environments
    if survey.pasted:
        survey.read(text := paste.as_markdown(text, page, survey.environments))
        survey.anything = survey.loose = True
    return text


class _Assemble(Treeprocessor):
    """With no host, which is to be `alone`, it also ends the labs' processes and raises the faults."""

    def __init__(self, prepare: _Prepare, alone: bool) -> None:
        super().__init__(prepare.md)
        self.prepare = prepare
        self.alone = alone

    def run(self, root: Element) -> None:
        page = self.prepare.survey.page
        with contextlib.closing(page.project.runners) if self.alone else contextlib.nullcontext():
            Assembly(self.md, self.prepare.survey, root).run()
        if self.alone:
            refuse_wishes(page)
        if self.alone and page.errors:
            raise BuildError("\n".join(page.errors))
