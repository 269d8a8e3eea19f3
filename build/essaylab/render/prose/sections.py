"""Headings' labels, and their numbers on a page that labels any."""

import html
import re
from typing import Any
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.treeprocessors import Treeprocessor

from essaylab.render.page import Target
from essaylab.render.prose.references import References, slug

_HEADINGS = {f"h{level}" for level in range(1, 7)}
_ENDING = re.compile(
    r"\s*(?=\\label|\{(?:#sec[:-]|-|\.unnumbered))(?:\\label\{(?P<label>[^{}]+)\} *)?"
    r"(?:\{(?:#(?P<id>sec[:-][^\s{}]+))? *(?P<plain>-|\.unnumbered)?\})?\s*$"
)


class HeadingLabels(Treeprocessor):
    """Runs before `attr_list` and the table of contents read a heading."""

    def run(self, root: Element) -> None:
        for heading in (each for each in root.iter() if each.tag in _HEADINGS):
            last, side = (heading[-1], "tail") if len(heading) else (heading, "text")
            if match := _ENDING.search(getattr(last, side) or ""):
                setattr(last, side, match.string[: match.start()])
                if label := match["id"] or match["label"]:
                    heading.set("id", slug(label))
                    heading.set("el-label", label)
                if match["plain"]:
                    heading.set("el-plain", "")


def number_sections(md: Markdown, root: Element, references: References) -> None:
    page = references.page
    headings = [each for each in root.iter() if each.tag in _HEADINGS]
    tokens = _by_anchor(getattr(md, "toc_tokens", []))
    titles = [each for each in headings if each.tag == "h1"]
    title = titles[0] if len(titles) == 1 else None
    sections = [each for each in headings if each is not title]
    numbering = any("el-label" in each.attrib for each in sections)
    top = min((int(each.tag[1]) for each in sections), default=1)
    counts = [0] * 6
    for heading in headings:
        label, anchor = heading.attrib.pop("el-label", ""), heading.get("id", "")
        token = tokens.get(anchor, {"name": html.escape("".join(heading.itertext()))})
        target = Target("sec", anchor, "Section", "", html.unescape(token["name"]))
        plain = heading.attrib.pop("el-plain", None) is not None
        if heading is title:
            target = target._replace(noun="Chapter", number=page.chapter)
        elif numbering and not plain:
            depth = int(heading.tag[1]) - top
            counts[depth:] = [counts[depth] + 1] + [0] * (5 - depth)
            number = ".".join([page.chapter, *map(str, counts[: depth + 1])]).lstrip(".")
            target = target._replace(number=number)
            heading.insert(0, shown := Element("span", {"class": "el-count"}))
            shown.text, shown.tail, heading.text = number, f" {heading.text or ''}", None
            token["name"] = f"{number} {token['name']}"
        if anchor:
            with page.at(label, earlier=-1):
                references.add(target, re.sub("^sec-", "sec:", label), anchor)


def _by_anchor(tokens: list[Any]) -> dict[str, Any]:
    found = {}
    for token in tokens:
        found[token["id"]] = token
        found |= _by_anchor(token["children"])
    return found
