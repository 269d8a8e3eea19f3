"""The last pass over a page's tree: plan its views, run their labs, and put the HTML in."""

import json
import re
from collections import Counter
from collections.abc import Callable
from contextlib import AbstractContextManager
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markupsafe import Markup

from essaylab.declare.colors import PALETTE
from essaylab.project.sources import in_browser
from essaylab.render.html import macro
from essaylab.render.page import MarkupError, Page
from essaylab.render.prose import math
from essaylab.render.prose.references import References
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
        self.references = References(page)
        self.views = Views(page, self.references)

    def run(self) -> None:
        report_slips(self.survey, self.root)
        self._mark_links()
        marked = [each for each in self.root.iter() if each.attrib.keys() >= {"data-el", "written"}]
        uses: Counter[str] = Counter()
        for element in marked:
            element.set("earlier", str(uses[element.attrib["written"]]))
            uses[element.attrib["written"]] += 1

        def of(*kinds: str) -> list[Element]:
            return [element for element in marked if element.get("data-el") in kinds]

        views = of("value", "figure", "table", "controls", "claim", "action", "color")
        citations = of("reference")
        for element in of("slip"):
            with self._at(element):
                raise MarkupError(element.text)
        self._render_math(of("math", "display"))
        planned = self._plan(views)
        for name, lab in self.page.labs.items():
            with self.page.at(name):
                self.page.frames[name] = lab.frame(self.page.wants[name].groups)
        if self.page.errors:
            return
        for element, render in planned:
            self._fill(element, render)
        for element in citations:
            self._fill(element, self._reference(element))
        self._add_front_and_back()

    def _at(self, element: Element) -> AbstractContextManager[None]:
        return self.page.at(element.attrib["written"], int(element.attrib["earlier"]))

    def _mark_links(self) -> None:
        for link in self.root.iter("a"):
            if self.survey.is_link(address := link.get("href", "")):
                kind, _, target = address.partition(":")
                link.attrib = {"data-el": kind, "target": target, "written": f"]({kind}:{target}"}

    def _plan(self, elements: list[Element]) -> list[tuple[Element, Render]]:
        planned = []
        for element in elements:
            with self._at(element):
                planned.append((element, getattr(self.views, element.attrib["data-el"])(element)))
        return planned

    def _render_math(self, elements: list[Element]) -> None:
        if not elements:
            return
        self.page.has_math = True
        sources = [each.attrib["written"] for each in elements]
        displays = [each.attrib["data-el"] == "display" for each in elements]
        formulas = [
            (_unnumbered(source[2:-2]) if display else source[1:-1], display)
            for source, display in zip(sources, displays, strict=True)
        ]
        for element, answer in zip(elements, math.render(formulas), strict=True):
            self._fill(element, self._formula(element, answer))

    def _formula(self, element: Element, answer: dict[str, str]) -> Render:
        written = element.attrib["written"]

        def render() -> Markup:
            if "error" in answer:
                fix = r"Mend it, or write \$ for a plain dollar sign."
                if reference := re.search(r"\\(?:eq)?ref\{(?:eq:)?(.*?)\}", written):
                    fix = f"Write [@eq:{reference[1]}], outside the dollar signs."
                tex = " ".join(written.split())[:80]
                raise MarkupError(f"Bad TeX in {tex}: {answer['error']}. {fix}")
            if element.attrib["data-el"] == "math":
                return macro("page", "inline_math", html=Markup(answer["html"]))
            anchor, number = "", 0
            if labels := _LABEL.findall(written):
                if len(labels) > 1:
                    raise MarkupError("A display has one number, so one \\label. Split it in two.")
                if self.references.has(f"eq:{labels[0]}"):
                    raise MarkupError(f"Two equations are labelled `{labels[0]}`. Rename one.")
                anchor = self.views.anchor(f"eq-{labels[0]}")
                number = self.references.number("eq", anchor, labels[0])
            return macro(
                "page", "display_math", html=Markup(answer["html"]), anchor=anchor, number=number
            )

        return render

    def _reference(self, element: Element) -> Render:
        return lambda: self.references.link(json.loads(element.attrib["keys"]))

    def _fill(self, element: Element, render: Callable[[], Markup]) -> None:
        """Replace `element` with HTML, keeping its content where the HTML has CONTENT."""
        with self._at(element):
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
        # Other sites' pages may carry authors and dates for other plugins, so essays alone get this.
        back = self.references.bibliography()
        essay = page.beside_labs or page.has_math or back
        if essay and page.meta.get("template") != "blog-post.html" and (byline := _byline(page)):
            if heading is None:
                self.root.insert(0, heading := Element("h1"))
                heading.text = str(page.meta.get("title", ""))
            heading.tail = self._raw(byline) + (heading.tail or "")
        labs = {
            name: {
                "wants": page.wants[name].groups,
                "frame": page.frames[name],
                "figures": page.figures[name],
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


def _unnumbered(tex: str) -> str:
    """KaTeX would number LaTeX's environments by a count of its own, beside ours."""
    starred = re.sub(r"(\\(?:begin|end)\{(?:equation|align|alignat|gather))\}", r"\1*}", tex)
    return _LABEL.sub("", starred)


def _byline(page: Page) -> Markup:
    given = page.meta.get("authors") or page.meta.get("author") or []
    authors = [
        str(each.get("name", "")) if isinstance(each, dict) else str(each)
        for each in (given if isinstance(given, list) else [given])
    ]
    date = page.meta.get("date", "")
    if hasattr(date, "strftime"):
        date = f"{date.day} {date:%B %Y}"
    date = date if isinstance(date, str | int) else ""
    return macro("page", "byline", subtitle=page.meta.get("subtitle"), authors=authors, date=date)
