"""Numbering a theorem or one of its kin, and putting its head into its first sentence."""

from xml.etree.ElementTree import Element, SubElement

from essaylab.render.html import macro
from essaylab.render.page import Target
from essaylab.render.prose.references import slug
from essaylab.render.views.planning import CONTENT, Render, Views, option


def statement(views: Views, element: Element) -> Render:
    kind, label = element.attrib["data-el"], option(element, "id")
    noun = option(element, "noun") or kind.capitalize()
    numbered = option(element, "numbered")
    number = views.references.count(views.counters.get(noun, noun)) if numbered else ""
    name = slug(label).removeprefix("thm:") or f"{slug(noun).lower()}-{number}"
    anchor = views.anchor(f"thm-{name}")
    views.references.add(
        Target("thm", anchor, noun, number, element.attrib["target"] or noun), label
    )

    head, title = Element("span", {"class": "el-head"}), element[0]
    SubElement(head, "b").text = f"{noun}\xa0{number}".strip()
    element.remove(title)
    if title.text or len(title):
        head[0].tail = " "
        head.append(title)
    head[-1].tail = "."
    if not len(element) or element[0].tag != "p":
        element.insert(0, Element("p"))
    first = element[0]
    first.insert(0, head)
    head.tail, first.text = f" {first.text or ''}", None
    return lambda: macro("page", "statement", anchor=anchor, kind=kind, content=CONTENT)
