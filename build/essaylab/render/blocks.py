"""The block syntax: figures, tables, controls and close-ups. Views leave marks for `views` to fill."""

import json
from typing import Any, ClassVar
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.extensions.toc import slugify_unicode as slugify
from markdown.extensions.toc import unique
from pymdownx.blocks import BlocksExtension
from pymdownx.blocks.block import Block, type_boolean, type_html_identifier, type_string


def _names(value: Any) -> list[str]:
    """A YAML list, or names with commas or spaces between them."""
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    return [str(name) for name in names]


class _ClosedBlock(Block):  # type: ignore[misc]
    """Bears `unclosed` until its last line is read, since PyMdown lets it swallow the page."""

    def on_markdown(self) -> str:
        return "block"

    def on_end(self, block: Element) -> None:
        block.attrib.pop("unclosed", None)

    def opening(self) -> str:
        return f"{'/' * self.length} {self.NAME}" + (
            f" | {self.argument.strip()}" if self.argument else ""
        )


class ViewBlock(_ClosedBlock):
    ARGUMENT = None
    OPTIONS: ClassVar = {"controls": (None, _names), "id": ("", type_html_identifier)}

    def on_validate(self, parent: Element) -> bool:
        """Without a lab, only a picture is ours. The rest may be a line of a `///` comment."""
        return bool(self.argument or self.config["beside_labs"] or self.NAME == "figure")

    def on_create(self, parent: Element) -> Element:
        target = (self.argument or "").strip()
        marks = {
            "data-el": self.NAME,
            "target": target,
            "written": self.opening(),
            "unclosed": self.opening(),
            "controls": json.dumps(self.options["controls"]),
            "name": self.options["id"],
        }
        return SubElement(parent, "div", marks)


class FigureBlock(ViewBlock):
    NAME = "figure"


class TableBlock(ViewBlock):
    NAME = "table"


class ControlsBlock(ViewBlock):
    NAME = "controls"


class CloseupBlock(_ClosedBlock):
    NAME = "closeup"
    ARGUMENT = True
    OPTIONS: ClassVar = {
        "about": ("", type_string),
        "open": (False, type_boolean),
        "id": ("", type_html_identifier),
    }

    def on_create(self, parent: Element) -> Element:
        details = SubElement(parent, "details", {"class": "el-closeup", "unclosed": self.opening()})
        anchor = self.options["id"] or "closeup-" + slugify(self.argument, "-")
        details.set("id", unique(anchor, self.tracker.setdefault("ids", set())))
        if self.options["open"]:
            details.set("open", "open")
        summary = SubElement(details, "summary")
        SubElement(summary, "span", {"class": "el-closeup-title"}).text = self.argument
        if self.options["about"]:
            summary[0].tail = " "
            SubElement(summary, "span", {"class": "el-closeup-about"}).text = self.options["about"]
        return details


BLOCKS = (FigureBlock, TableBlock, ControlsBlock, CloseupBlock)


def register(md: Markdown, beside_labs: bool) -> list[str]:
    """The names that are now ours. A site's own block of such a name stays, except beside labs."""
    escaped = md.ESCAPED_CHARS
    manager = BlocksExtension().register_block_mgr(md)
    md.ESCAPED_CHARS = escaped  # PyMdown would take the backslash out of every \/
    ours = [block for block in BLOCKS if beside_labs or block.NAME not in manager.blocks]
    for block in ours:
        manager.blocks.pop(block.NAME, None)
        manager.register(block, {"beside_labs": beside_labs})
    return [block.NAME for block in ours]
