"""The last pass over a page's tree: plan its views, run their labs, and put the HTML in."""

import re
from collections import Counter
from contextlib import AbstractContextManager
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markupsafe import Markup

from essaylab.declare.colors import PALETTE
from essaylab.project.sources import in_browser
from essaylab.render import front
from essaylab.render.html import AS_HTML, AS_TEXT, macro
from essaylab.render.kinds import BLOCKS, LINKS, MARKS
from essaylab.render.prose.mentions import PART
from essaylab.render.prose.notes import move_notes
from essaylab.render.prose.sections import number_sections
from essaylab.render.prose.tex.environments import counters
from essaylab.render.slips import report_slips
from essaylab.render.survey import Survey
from essaylab.render.views import formulas
from essaylab.render.views.labels import Labels
from essaylab.render.views.planning import CONTENT, Render, Views, place_of

_PARTS = re.compile(PART.format(r"(\d+)"))


class Assembly:
    def __init__(self, md: Markdown, survey: Survey, root: Element) -> None:
        self.md = md
        self.survey = survey
        self.page = survey.page
        self.root = root
        shared = counters(survey.environments)
        self.views = Views(root, survey.library, shared, dollars=survey.dollars)
        self.labels = Labels(self.views)
        self._stashed: list[tuple[int, tuple[str, int]]] = []  # HTML with labels, and its place

    def run(self) -> None:
        page, views = self.page, self.views
        report_slips(self.survey, self.root)
        self._mark_links()
        uses: Counter[str] = Counter()
        for element in self.root.iter():
            if element.attrib.keys() >= {"data-el", "written"}:
                element.set("earlier", str(uses[element.attrib["written"]]))
                uses[element.attrib["written"]] += 1
            if given := element.attrib.pop("el-id", ""):
                with page.at(f"id: {given}", -1):
                    views.claim(given)
        number_sections(self.md, self.root, views.references)
        marked = [each for each in views.notes.in_reading_order() if "earlier" in each.attrib]
        with page.at(""):
            formulas.prepare(views, [each for each in marked if each.get("data-el") == "math"])
        planned = self._plan(marked)
        views.run_labs()
        page.essay = front.is_essay(page)
        with page.at("csl:"):
            views.citations.format()
        if page.errors:
            return
        views.notes.renumber()
        for element, render in planned:
            with self._at(element):
                self._fill(element, render, place_of(element))
        for element, render in views.later:
            self._fill(element, render, ("", 0))
        self._set_labels()
        if page.essay:
            move_notes(self.root)
        if not page.errors:
            self._add_front_and_back()

    def _at(self, element: Element) -> AbstractContextManager[None]:
        return self.page.at(*place_of(element))

    def _mark_links(self) -> None:
        for link in self.root.iter("a"):
            scheme, colon, target = link.get("href", "").partition(":")
            if colon and self.survey.is_link(scheme, target):
                written = f"]({scheme}:{target}"
                link.attrib = {"data-el": f"{scheme}:", "target": target, "written": written}
            for inner in link.iterfind(".//span[@mode='noun']"):  # a handle in a link's text
                inner.tag, inner.text = None, inner.attrib["written"]  # type: ignore[assignment]
                inner.attrib = {}

    def _plan(self, marked: list[Element]) -> list[tuple[Element, Render]]:
        renderers = {name: row.render for name, row in BLOCKS.items()} | MARKS
        renderers |= {f"{scheme}:": row.render for scheme, row in LINKS.items()}
        planned = []
        for element in marked:
            if renderer := renderers.get(element.get("data-el", "")):
                with self._at(element):
                    planned.append((element, renderer(self.views, element)))
        return planned

    def _fill(self, element: Element, render: Render, place: tuple[str, int]) -> None:
        """Replace `element` with HTML, keeping its content where that has CONTENT, or each PART."""
        before, kept, after = str(render()).partition(CONTENT)
        if not kept:
            before, *rest = _PARTS.split(before)
            element.text, element[:] = "", [element[int(index)] for index in rest[::2]]
            for child, html in zip(element, rest[1::2], strict=True):
                child.tail = self._raw(html, place)
        element.tag = None  # type: ignore[assignment]  # serialises as its content alone
        element.attrib = {}
        element.text = self._raw(before, place) + (element.text or "")
        element.tail = self._raw(after, place) + (element.tail or "")

    def _raw(self, html: str, place: tuple[str, int] = ("", 0)) -> str:
        if AS_HTML in html or AS_TEXT in html:
            self._stashed.append((self.md.htmlStash.html_counter, place))
        return self.md.htmlStash.store(str(html)) if html else ""

    def _set_labels(self) -> None:
        stash = self.md.htmlStash.rawHtmlBlocks
        self.labels.prepare([str(stash[index]) for index, _ in self._stashed])
        for index, place in self._stashed:
            with self.page.at(*place):
                stash[index] = self.labels.typeset(str(stash[index]))
        for name in self.page.labs:
            with self.page.at(name):
                self.labels.for_script(name)

    def _add_front_and_back(self) -> None:
        page = self.page
        heading = self.root.find("h1")
        if heading is not None and not page.title:
            page.title = front.first_heading(self.md)
        # Other sites' pages may carry authors and dates for other plugins, so essays alone get this.
        back = self.views.citations.bibliography()
        ours = page.essay or page.beside_labs or page.has_math or back
        top = macro("page", "byline", **front.credits_of(page)._asdict()) if ours else Markup()
        top += front.contents(self.md, bool(back)) if page.essay else ""
        if top and not front.is_post(page):
            if heading is None:
                self.root.insert(0, heading := Element("h1"))
                heading.text = str(page.meta.get("title", ""))
            heading.tail = self._raw(top) + (heading.tail or "")
        labs = {
            name: {
                "wants": page.wants[name].groups,
                "frame": page.frames[name] | {"tables": {}},  # those are in the page already
                "figures": page.figures[name],
                "steps": {s.anchor: s.data() for s in self.views.steps if s.story.lab == name},
                "long": lab.long,
                "tex": self.labels.for_script(name),
            }
            for name, lab in page.labs.items()
        }
        if labs:
            opening = in_browser([lab.source for lab in page.labs.values()])
            data = {"open": opening, "labs": labs, "dark": dict(PALETTE.values())}
            back += macro("page", "data", data=data)
        if back:
            SubElement(self.root, "div").text = self._raw(back)
