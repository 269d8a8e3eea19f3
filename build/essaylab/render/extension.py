"""essaylab's Markdown extension. Call `expect` before converting; the page's `errors` tell how it went."""

from typing import Any
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from pymdownx.superfences import SuperFencesCodeExtension

from essaylab.render import blocks
from essaylab.render.assemble import Assembly
from essaylab.render.page import Page
from essaylab.render.prose import inline, math
from essaylab.render.prose.references import ReferenceProcessor
from essaylab.render.survey import Survey


class EssayExtension(Extension):
    _page: Page | None = None
    _math = True
    _site_has_math = False

    def join(self, extensions: list[Any]) -> None:
        """Add this to a site's extensions."""
        names = {name.rpartition(".")[2] for name in extensions if isinstance(name, str)}
        self._site_has_math = "arithmatex" in names
        extensions += [] if self in extensions else [self]

    def expect(self, page: Page | None, math: bool | None = None) -> None:
        """Take the next conversion for `page`. A site's own mathematics stays, except beside labs."""
        self._page = page
        if page is not None:
            if math is None:
                math = not self._site_has_math or page.beside_labs
            self._math = page.switch("math", math)

    def extendMarkdown(self, md: Markdown) -> None:
        page, self._page = self._page, None
        if page is None:
            return  # another plugin is converting something that is no page of ours
        survey = Survey(page, blocks.register(md, page.beside_labs), dollars=self._math)
        # After snippets (32) are included, before fenced code (25) is set aside.
        md.preprocessors.register(_Prepare(md, survey), "essaylab-prepare", 26)
        if self._math:
            math.register(md)
        md.inlinePatterns.register(ReferenceProcessor(md, survey.refers), "essaylab-reference", 176)
        # Last, so that the table of contents and the page's title see text, not our HTML.
        md.treeprocessors.register(_Assemble(md, survey), "essaylab", -10)


class _Prepare(Preprocessor):
    """Makes the changes that reach beyond our syntax, and only for a page that has some of it."""

    def __init__(self, md: Markdown, survey: Survey) -> None:
        super().__init__(md)
        self.survey = survey

    def run(self, lines: list[str]) -> list[str]:
        md, survey = self.md, self.survey
        survey.read("\n".join(lines))
        if survey.labs:  # before code spans (190)
            md.inlinePatterns.register(inline.ValueProcessor(survey.names), "essaylab-value", 191)
        if not survey.anything:
            return lines
        if survey.dollars:
            math.take_dollars(md)
        for extension, processor in (("footnotes", "footnote"), ("tables", "table")):
            if processor not in md.parser.blockprocessors:
                md.registerExtensions([extension], {})
        if any(isinstance(each, SuperFencesCodeExtension) for each in md.registeredExtensions):
            return lines
        md.registerExtensions(["pymdownx.superfences"], {})
        # Markdown is already going through its list of preprocessors, and would miss this one.
        return md.preprocessors["fenced_code_block"].run(lines)


class _Assemble(Treeprocessor):
    def __init__(self, md: Markdown, survey: Survey) -> None:
        super().__init__(md)
        self.survey = survey

    def run(self, root: Element) -> None:
        Assembly(self.md, self.survey, root).run()
