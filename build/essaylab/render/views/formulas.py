"""A page's formulas: typeset together, numbered, and with their live values and references."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element

from markupsafe import Markup

from essaylab.errors import MarkupError
from essaylab.render.html import macro
from essaylab.render.page import Target
from essaylab.render.prose.dollars import source_of
from essaylab.render.prose.references import Wish, slug
from essaylab.render.prose.tex.katex import Typeset, cleaned
from essaylab.render.prose.tex.mathml import as_plain_text
from essaylab.render.prose.tex.rows import Display, numbered
from essaylab.render.prose.tex.slots import Filling, filled
from essaylab.render.views.planning import Render, Views, place_of
from essaylab.render.views.sentences import want_text

_LIVE = re.compile(r"\s*(?:(\w+)\.)?(\w+)\s*(:.*)?", re.DOTALL)


def prepare(views: Views, elements: Sequence[Element]) -> None:
    """Number them, in order, and have KaTeX set them in one run."""
    displays = {}
    for element in elements:
        display = Display(cleaned(element.attrib["tex"]), "", [])
        if label := element.get("display"):
            display = display._replace(tex=rf"{display.tex} \label{{{label}}}")
        with views.page.at(*place_of(element)):
            if "display" in element.attrib:
                display = numbered(display.tex, lambda: views.references.count("equation"))
            displays[element] = display
    asked = [(each.tex, "display" in element.attrib) for element, each in displays.items()]
    made = views.typesetter.render(asked)
    views.formulas = {key: (displays[key], each) for key, each in zip(displays, made, strict=True)}


def formula(views: Views, element: Element) -> Render:
    if element not in views.formulas:  # its fault is told already
        return Markup
    display, typeset = views.formulas[element]
    anchors = []
    for label, number in display.labels:
        anchors.append(views.anchor("eq-" + slug(label).removeprefix("eq:")))
        views.references.add(Target("eq", anchors[-1], "Equation", _spelt(views, number)), label)
    html = typeset.checked(element.attrib["written"])
    slots = [_slot(views, element, name, text) for name, text in typeset.slots]
    shown = "display" in element.attrib

    def render() -> Markup:
        if not html:
            return html
        whole = filled(html, [slot() for slot in slots])
        if not shown:
            return macro("page", "inline_math", html=whole)
        return macro("page", "display_math", html=whole, anchors=anchors, number=display.number)

    return render


def _spelt(views: Views, number: str) -> str:
    """A `\\tag` may hold TeX, and a reference to it must go anywhere that text can."""
    if "$" not in number:
        return number
    (made,) = views.typesetter.render([(source_of(number), False)])
    return as_plain_text(made.checked(number))


def _slot(views: Views, element: Element, name: str, text: str) -> Callable[[], Filling]:
    if name.startswith("live"):
        lab, template = live(views, name, text)
        return lambda: value(template, views.frame_at(element, lab), lab)
    wish = Wish("", text, "bracketed" if name == "eqref" else "number")
    place = place_of(element)
    return lambda: Filling(
        views.references.link(wish._replace(medium="formula"), *place),
        views.references.link(wish._replace(medium="speech"), *place),
    )


def live(views: Views, command: str, text: str, own_lab: str = "") -> tuple[str, str]:
    """The lab of a `\\live`, and the template that the lab is to fill."""
    match = _LIVE.fullmatch(text.replace("\\%", "%").replace("\\_", "_"))
    if not match or not (lab := match[1] or own_lab) or own_lab not in ("", lab):
        raise MarkupError(
            f"\\live{{{text}}} isn't a live value. Write \\live{{{own_lab or 'LAB'}.NAME}}, with any "
            "format after a colon, and have the lab return anything that must be worked out."
        )
    conversion = "!t" if command == "liveterm" else "!m"
    return lab, want_text(views, lab, match[2], match[3] or "", conversion)


def value(template: str, frame: Mapping[str, Any], lab: str, *, follows: bool = True) -> Filling:
    """With no `lab`, it is part of the view around it."""
    parts = {"lab": lab, "template": template if follows else "", "text": frame["texts"][template]}
    return Filling(*(macro("views", "in_formula", tag=tag, **parts) for tag in ("span", "mn")))


def whole(typeset: Typeset, written: str, fillings: Sequence[Filling] = ()) -> Markup:
    """A formula outside the page's text, as in a label."""
    if len(fillings) < len(typeset.slots):
        raise MarkupError(f"{written} has \\{typeset.slots[0][0]}, which can't go here. Remove it.")
    return macro("page", "inline_math", html=filled(typeset.checked(written), fillings))
