"""A story: a figure that stays in view while steps of text set its parameters."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from essaylab.render.page import MarkupError
from essaylab.render.views.still.first_frames import Still


@dataclass
class Story:
    lab: str
    anchor: str
    figure: Mapping[str, Any]
    steps: list["Step"] = field(default_factory=list)


@dataclass
class Step:
    """`state` is its lab's whole state there. Values and claims in it show its own `frame`."""

    story: Story
    anchor: str
    state: dict[str, str]
    still: Still | None  # for paper; none if the step before has the same
    frame: dict[str, Any] = field(default_factory=dict)
    controls: set[str] = field(default_factory=set)  # those in its sentences

    def data(self) -> dict[str, Any]:
        """What the page needs of it."""
        values = self.frame["values"].items()
        return {
            "state": self.state,
            "texts": self.frame["texts"],
            "values": {name: value for name, value in values if isinstance(value, bool)},
            "controls": {name: self.frame["controls"][name] for name in sorted(self.controls)},
        }


def steps_in(story: Element) -> Iterator[Element]:
    return (each for each in story if each.get("data-el") == "step")


def as_texts(settings: Any) -> dict[str, str]:
    """A step's `set`, with its values as a link would have them."""
    if not isinstance(settings, dict):
        raise MarkupError(f"`set` is {settings!r}. Write `set: {{frequency: 3}}`, with the space.")
    return {str(name): _text(value) for name, value in settings.items()}


def _text(value: Any) -> str:
    if isinstance(value, list):
        return (";" if any(isinstance(each, list) for each in value) else " ").join(
            map(_text, value)
        )
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)
