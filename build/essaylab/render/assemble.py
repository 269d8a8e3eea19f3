"""The last pass over a page's tree: plan its views, run their labs, and put the HTML in."""

import re
from collections import Counter
from contextlib import AbstractContextManager
from functools import partial
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markupsafe import Markup

from essaylab.declare.colors import PALETTE
from essaylab.project.sources import in_browser
from essaylab.render import front
from essaylab.render.html import macro
from essaylab.render.kinds import BLOCKS, LINKS, MARKS
from essaylab.render.page import MarkupError
from essaylab.render.prose import math
from essaylab.render.prose.notes import move_notes
from essaylab.render.slips import report_slips
from essaylab.render.survey import Survey
from essaylab.render.views.planning import CONTENT, Render, Views

_LABEL = re.compile(r"\\label\{(?:eq:)?([^{}\s]+)\}")


class Assembly:
    def __init__(self, md: Markdown, survey: Survey, root: Element) -> None:
        self.md = md
        self.survey = survey
        self.page = page = survey.page
        self.root = root
        self.views = Views(page)
        self.references = self.views.references

    def run(self) -> None:
        report_slips(self.survey, self.root)
        self._mark_links()
        marked = [each for each in self.root.iter() if each.attrib.keys() >= {"data-el", "written"}]
        uses: Counter[str] = Counter()
        for element in marked:
            element.set("earlier", str(uses[element.attrib["written"]]))
            uses[element.attrib["written"]] += 1
        self._render_math([each for each in marked if each.get("data-el") == "math"])
        planned = self._plan(marked)
        self.views.run_labs()
        self.page.essay = front.is_essay(self.page)
        if self.page.errors:
            return
        for element, render in planned:
            with self._at(element):
                self._fill(element, render)
        for element, render in self.views.later:
            self._fill(element, render)
        if self.page.essay:
            move_notes(self.root)
        self._add_front_and_back()

    def _at(self, element: Element) -> AbstractContextManager[None]:
        return self.page.at(element.attrib["written"], int(element.attrib["earlier"]))

    def _mark_links(self) -> None:
        for link in self.root.iter("a"):
            scheme, colon, target = link.get("href", "").partition(":")
            if colon and self.survey.is_link(scheme, target):
                written = f"]({scheme}:{target}"
                link.attrib = {"data-el": f"{scheme}:", "target": target, "written": written}

    def _plan(self, marked: list[Element]) -> list[tuple[Element, Render]]:
        renderers = {name: row.render for name, row in BLOCKS.items()} | MARKS
        renderers |= {f"{scheme}:": row.render for scheme, row in LINKS.items()}
        planned = []
        for element in marked:
            if renderer := renderers.get(element.get("data-el", "")):
                with self._at(element):
                    planned.append((element, renderer(self.views, element)))
        return planned

    def _render_math(self, elements: list[Element]) -> None:
        if not elements:
            return
        self.page.has_math = True
        formulas = [_tex(each.attrib["written"]) for each in elements]
        for element, answer in zip(elements, math.render(formulas), strict=True):
            with self._at(element):
                self._fill(element, partial(self._formula, element.attrib["written"], answer))

    def _formula(self, written: str, answer: dict[str, str]) -> Markup:
        if "error" in answer:
            fix = r"Mend it, or write \$ for a plain dollar sign."
            if reference := re.search(r"\\(?:eq)?ref\{(?:eq:)?(.*?)\}", written):
                fix = f"Write [@eq:{reference[1]}], outside the dollar signs."
            tex = " ".join(written.split())[:80]
            raise MarkupError(f"Bad TeX in {tex}: {answer['error']}. {fix}")
        html, anchor, number = Markup(answer["html"]), "", 0
        if not written.startswith("$$"):
            return macro("page", "inline_math", html=html)
        if labels := _LABEL.findall(written):
            if len(labels) > 1:
                raise MarkupError("A display has one number, so one \\label. Split it in two.")
            if f"eq:{labels[0]}" in self.references.targets:
                raise MarkupError(f"Two equations are labelled `{labels[0]}`. Rename one.")
            anchor = self.views.anchor(f"eq-{labels[0]}")
            number = self.references.number("eq", anchor, labels[0])
        return macro("page", "display_math", html=html, anchor=anchor, number=number)

    def _fill(self, element: Element, render: Render) -> None:
        """Replace `element` with HTML, keeping its content where the HTML has CONTENT."""
        before, kept, after = render().partition(CONTENT)
        if not kept:
            element.text, element[:] = "", []
        element.tag = None  # type: ignore[assignment]  # serialises as its content alone
        element.attrib = {}
        element.text = self._raw(before) + (element.text or "")
        element.tail = self._raw(after) + (element.tail or "")

    def _raw(self, html: str) -> str:
        return self.md.htmlStash.store(str(html)) if html else ""

    def _add_front_and_back(self) -> None:
        page = self.page
        heading = self.root.find("h1")
        if heading is not None and not page.title:
            page.title = front.first_heading(self.md)
        # Other sites' pages may carry authors and dates for other plugins, so essays alone get this.
        back = self.references.bibliography()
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
            }
            for name, lab in page.labs.items()
        }
        if labs:
            opening = in_browser([lab.source for lab in page.labs.values()])
            data = {"open": opening, "labs": labs, "dark": dict(PALETTE.values())}
            back += macro("page", "data", data=data)
        if back:
            SubElement(self.root, "div").text = self._raw(back)


def _tex(written: str) -> tuple[str, bool]:
    """What KaTeX gets of a formula, and whether it is displayed."""
    if not written.startswith("$$"):
        return written[1:-1], False
    # KaTeX would number LaTeX's environments by a count of its own, beside ours.
    starred = re.sub(r"(\\(?:begin|end)\{(?:equation|align|alignat|gather))\}", r"\1*}", written)
    return _LABEL.sub("", starred[2:-2]), True
