"""Every block, link and inline mark of essaylab's, with its renderer. No other file lists them."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Literal, NamedTuple, TypeAlias
from xml.etree.ElementTree import Element

from pymdownx.blocks.block import type_any, type_boolean, type_string

from essaylab.declare.colors import PALETTE
from essaylab.render.prose import statements as shapes
from essaylab.render.prose.closeup import closeup
from essaylab.render.views import boxes, formulas, links, sentences, statements, story
from essaylab.render.views.planning import Render, Views

Renderer: TypeAlias = Callable[[Views, Element], Render]


class Block(NamedTuple):
    """`/// name | argument`, with YAML options and Markdown inside."""

    render: Renderer | None
    options: Mapping[str, tuple[Any, Callable[[Any], Any]]]  # each one's default and reader
    lab: Literal["always", "maybe", "never"]  # whether it shows one
    argument: bool | None = None  # required, refused or optional
    # Builds its element during parsing, for parts that Markdown must still read, such as a title.
    shape: Callable[[Element, Any], None] | None = None


class Link(NamedTuple):
    """`[text](scheme:target)`. It names a lab, unless it has `targets` of its own."""

    render: Renderer
    targets: Collection[str] = ()


def _names(value: Any) -> list[str]:
    """A YAML list, or names with commas or spaces between them."""
    names = value.replace(",", " ").split() if isinstance(value, str) else value
    return [str(name) for name in names]


def _label(value: Any) -> str:
    """As free as LaTeX's."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(value)
    return str(value)


_ID = {"id": ("", _label)}
_VIEW = {"controls": (None, _names), "width": ("", type_string), **_ID}
_FOLD = {"about": ("", type_string), "open": (False, type_boolean), **_ID}
_STATEMENT = {"noun": ("", type_string), "numbered": (True, type_boolean), **_ID}

BLOCKS = {
    "figure": Block(boxes.figure, _VIEW, lab="maybe"),
    "table": Block(boxes.table, _VIEW, lab="maybe"),
    "controls": Block(boxes.controls, _VIEW, lab="always"),
    "story": Block(story.story, _VIEW, lab="always"),
    "step": Block(story.step, {"set": ({}, type_any), **_ID}, lab="always", argument=False),
    "closeup": Block(None, _FOLD, lab="never", argument=True, shape=closeup),
    "proof": Block(None, {"open": (True, type_boolean), **_ID}, lab="never", shape=shapes.proof),
    **dict.fromkeys(
        shapes.NAMES, Block(statements.statement, _STATEMENT, lab="never", shape=shapes.statement)
    ),
}
LINKS = {
    "action": Link(sentences.action),
    "control": Link(sentences.control),
    "claim": Link(sentences.claim),
    "color": Link(sentences.color, targets=(*PALETTE, "gray")),
}
MARKS = {
    "math": formulas.formula,
    "value": sentences.value,
    "reference": links.reference,
    "citation": links.citation,
    "slip": sentences.slip,
}
