"""A close-up: a part of the page that stays folded until the reader opens it."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from markdown.extensions.toc import slugify_unicode, unique

from essaylab.render.prose.references import slug


def closeup(details: Element, block: Any) -> None:
    """`block` is PyMdown's, with the `argument` and `options` that the author wrote."""
    anchor = block.options["id"] or "closeup-" + slugify_unicode(block.argument, "-")
    if block.options["id"]:
        details.set("el-id", anchor := slug(anchor))
    details.tag = "details"
    details.set("class", "el-closeup")
    details.set("id", unique(anchor, block.tracker.setdefault("ids", set())))
    if block.options["open"]:
        details.set("open", "open")
    summary = SubElement(details, "summary")
    SubElement(summary, "span", {"class": "el-closeup-title"}).text = block.argument
    if about := block.options["about"]:
        summary[0].tail = " "
        SubElement(summary, "span", {"class": "el-closeup-about"}).text = about
