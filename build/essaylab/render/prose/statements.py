"""Theorems and their kin, and proofs."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from essaylab.render.prose.references import slug

NAMES = (
    *("theorem", "lemma", "proposition", "corollary", "conjecture"),
    *("definition", "assumption", "example", "remark"),
)


def statement(element: Element, block: Any) -> None:
    """Its name is its first child, for Markdown to read. views/statements.py does the rest."""
    SubElement(element, "span").text = f"({block.argument.strip()})" if block.argument else ""


def proof(details: Element, block: Any) -> None:
    details.tag = "details"
    details.set("class", "el-proof")
    if anchor := slug(block.options["id"]):
        details.attrib |= {"id": anchor, "el-id": anchor}
    if block.options["open"]:
        details.set("open", "open")
    words = (block.argument or "").strip()
    if not words.lower().startswith("proof"):
        words = f"Proof {words}" if not words or words[0].islower() else f"Proof ({words})"
    SubElement(details, "summary").text = words.strip()
