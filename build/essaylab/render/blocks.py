"""Having PyMdown parse the blocks of `kinds`, each to a mark that its renderer fills later."""

import json
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from pymdownx.blocks import BlocksExtension
from pymdownx.blocks.block import Block

from essaylab.render.kinds import BLOCKS


class _Parser(Block):  # type: ignore[misc]
    def on_markdown(self) -> str:
        return "block"

    def on_validate(self, parent: Element) -> bool:
        """With no lab to show, a bare name may be a line of a `///` comment."""
        return bool(self.argument or self.config["labs"] or BLOCKS[self.NAME].lab != "always")

    def on_create(self, parent: Element) -> Element:
        """It bears `unclosed` until its last line, since PyMdown lets it swallow the page."""
        row, target = BLOCKS[self.NAME], (self.argument or "").strip()
        opening = f"{'/' * self.length} {self.NAME}" + (f" | {target}" if target else "")
        element = SubElement(parent, "div", {"el-block": self.NAME, "unclosed": opening})
        if row.render:
            element.attrib |= {"data-el": self.NAME, "target": target, "written": opening}
            element.set("options", json.dumps(self.options, default=str))
        if row.shape:
            row.shape(element, self)
        return element

    def on_end(self, block: Element) -> None:
        block.attrib.pop("unclosed", None)


def register(md: Markdown, beside_labs: bool) -> list[str]:
    """The names that are now ours. A site's own block of such a name stays, except that
    beside labs, a view's name is ours.
    """
    escaped = md.ESCAPED_CHARS
    manager = BlocksExtension().register_block_mgr(md)
    md.ESCAPED_CHARS = escaped  # PyMdown would take the backslash out of every \/
    ours = [
        name
        for name, row in BLOCKS.items()
        if name not in manager.blocks or (beside_labs and row.lab != "never")
    ]
    for name in ours:
        syntax = {"NAME": name, "ARGUMENT": BLOCKS[name].argument, "OPTIONS": BLOCKS[name].options}
        manager.blocks.pop(name, None)
        manager.register(type(name, (_Parser,), syntax), {"labs": beside_labs})
    return ours
