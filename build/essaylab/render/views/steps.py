"""A story's steps, and what each shows of its lab."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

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
