"""The views of labs. Each is planned first, which tells the page what it wants of its lab, and
rendered once the lab's first frame is known."""

import itertools
import json
from collections.abc import Callable
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup

from essaylab.declare.colors import PALETTE
from essaylab.project.built import BuiltLab
from essaylab.project.sources import choices, require
from essaylab.render.html import macro
from essaylab.render.page import MarkupError, Page
from essaylab.render.prose.references import References

# Renders a view. The element's own content goes where the HTML has CONTENT.
Render: TypeAlias = Callable[[], Markup]
CONTENT = Markup("<!--content-->")
# By name, since only the native process imports Bokeh.
DRAW = "essaylab.render.views.figure.draw:draw"


class Views:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.references = References(page)
        self._anchors: set[str] = set()
        self._with_tools: set[str] = set()

    def anchor(self, wanted: str) -> str:
        names = (wanted if n == 1 else f"{wanted}-{n}" for n in itertools.count(1))
        self._anchors.add(name := next(name for name in names if name not in self._anchors))
        return name

    def slip(self, element: Element) -> Render:
        raise MarkupError(element.text)

    def reference(self, element: Element) -> Render:
        return lambda: self.references.link(json.loads(element.attrib["keys"]))

    def value(self, element: Element) -> Render:
        lab, name = _split(element)
        self.page.result(lab, name, "value", "value", "boolean")
        template = "{" + name + element.attrib["format"] + "}"
        if element.attrib["format"]:
            built = self.page.labs[lab]
            if problem := built.cached(["format", template], lambda: _misfit(built, template)):
                raise MarkupError(problem)
        self.page.wants[lab].add(texts=[template])
        return self.of_lab("views", "value", lab, template=template)

    def claim(self, element: Element) -> Render:
        lab, name = _split(element)
        self.page.result(lab, name, "boolean result", "boolean")
        self.page.wants[lab].add(values=[name])

        def render() -> Markup:
            if not self.page.frames[lab]["values"][name]:
                raise MarkupError(
                    f"This claim is false: `{lab}.{name}` is False at the lab's defaults. "
                    "Reword the sentence, or mend the lab."
                )
            return macro("views", "claim", lab=lab, name=name, content=CONTENT)

        return render

    def action(self, element: Element) -> Render:
        lab, name = _split(element)
        known = self.page.lab(lab).outline["actions"]
        require(MarkupError, name, known, f"The lab `{lab}` has no action")
        return lambda: macro("views", "action", lab=lab, name=name, content=CONTENT)

    def color(self, element: Element) -> Render:
        name = element.attrib["target"].lower().replace("gray", "grey")
        require(MarkupError, name, PALETTE, "There is no colour")
        return lambda: macro("views", "color", name=name, content=CONTENT)

    def controls(self, element: Element) -> Render:
        lab = element.attrib["target"]
        block = self._block(element, lab, f"controls-{lab}", show_all=True)
        return self.of_lab("views", "controls", lab, **block)

    def table(self, element: Element) -> Render:
        lab, name = _split(element)
        self.page.result(lab, name, "dict of columns", "columns")
        self.page.wants[lab].add(tables=[name])
        block = self._block(element, lab, f"table-{lab}-{name}", show_all=False)
        return self.of_lab("table", "table", lab, **block, name=name)

    def figure(self, element: Element) -> Render:
        if not element.attrib["target"]:
            return self._picture(element)
        lab, _, name = element.attrib["target"].partition(".")
        built = self.page.lab(lab)
        known = list(built.outline["figures"])
        name = known[0] if not name and len(known) == 1 else name
        if name not in known:
            raise MarkupError(
                f"Name a function under `@{lab}.figure`, as in `{lab}.NAME`; "
                f"`{element.attrib['target']}` isn't one. {choices(name, known)}"
            )
        figure = figure_of(built, name)
        if built.outline["controls"] and _frozen(figure["live"]):
            raise MarkupError(
                f"The figure `{name}` would never change: it draws copies of its results. Give "
                'each glyph column names and a source, as in `fig.line("x", "y", source=view[...])`.'
            )
        self.page.wants[lab].add(**figure["wants"])
        self.page.figures[lab][name] = figure["live"]
        block = self._block(element, lab, f"fig-{lab}-{name}", show_all=True)
        aliases = (f"{lab}.{name}", element.attrib["target"], option(element, "id"))
        number = self.references.number("fig", block["anchor"], *aliases)
        return self.of_lab(
            "figure", "figure", lab, **block, name=name, figure=figure, number=number
        )

    def _picture(self, element: Element) -> Render:
        if not len(element):
            raise MarkupError(
                "This figure is empty. Name a lab, `/// figure | lab`, or add an image."
            )
        anchor = self.anchor("fig-" + (option(element, "id") or "picture"))
        number = self.references.number("fig", anchor, option(element, "id"))
        caption = Element("figcaption")
        SubElement(caption, "span", {"class": "el-number"}).text = f"Figure {number}"
        caption.extend(element[1:])
        element[1:] = [caption]
        return lambda: macro("figure", "picture", anchor=anchor, content=CONTENT)

    def _block(self, element: Element, lab: str, anchor: str, *, show_all: bool) -> dict[str, Any]:
        declared = self.page.lab(lab).outline
        known = declared["controls"] | declared["actions"]
        names = option(element, "controls")
        names = names if names is not None else list(known) if show_all else []
        for name in names:
            require(MarkupError, name, known, f"The lab `{lab}` has no control")
        tools = show_all or bool(names) or lab not in self._with_tools
        self._with_tools.add(lab)
        return {
            "anchor": self.anchor(option(element, "id") or anchor),
            "controls": [(name, known[name]) for name in names],
            "tools": tools,
            "caption": CONTENT if len(element) else "",
        }

    def of_lab(self, template: str, name: str, lab: str, /, **parts: Any) -> Render:
        """A template's macro, given the lab and its first frame."""
        return lambda: macro(template, name, lab=lab, frame=self.page.frames[lab], **parts)


def option(block: Element, name: str) -> Any:
    return json.loads(block.attrib["options"])[name]


def figure_of(built: BuiltLab, name: str) -> dict[str, Any]:
    def make() -> Any:
        reply = built.job(DRAW, name=name)
        if fault := reply.get("error"):
            if fault["fix"] and not reply.get("stalled"):
                fault["fix"] = "Mend this line of the figure."
            fault["trace"] = fault["trace"] or [built.outline["figures"][name]]
        return built.require(reply, f", figure `{name}`")["made"]

    return dict(built.cached(["figure", name], make))


def _split(element: Element) -> tuple[str, str]:
    lab, _, name = element.attrib["target"].partition(".")
    if not name:
        raise MarkupError(f"`{lab}` is incomplete here. Write `{lab or 'LAB'}.NAME`.")
    return lab, name


def _frozen(live: dict[str, Any]) -> bool:
    """Whether a figure asked for data sources, but neither draws one nor binds anything."""
    document = json.dumps(live["doc"])
    drawn = [f'"{source}"' in document for source in live["sources"].values()]
    return bool(drawn) and not any(drawn) and not live["bindings"]


def _misfit(built: BuiltLab, template: str) -> str:
    reply = built.job("essaylab.session.text:fill", template=template)
    return str(reply["error"]["message"]) if "error" in reply else ""
