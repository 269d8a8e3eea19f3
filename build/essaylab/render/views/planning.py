"""What a page's views share. Each is planned first, which tells the page what it wants of its lab, and
rendered once the lab's first frame is known."""

import itertools
import json
from collections.abc import Callable
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

from markupsafe import Markup

from essaylab.render.html import macro
from essaylab.render.page import MarkupError, Page
from essaylab.render.prose.references import References
from essaylab.render.views.steps import Step, Story
from essaylab.render.views.still import first_frames
from essaylab.render.views.still.first_frames import Still

# Renders a view. The element's own content goes where the HTML has CONTENT.
Render: TypeAlias = Callable[[], Markup]
CONTENT = Markup("<!--content-->")


class Views:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.references = References(page)
        self._anchors: set[str] = set()
        self.with_tools: set[str] = set()  # the labs that have shown theirs
        self.stills: list[tuple[Still, str, Step | None]] = []
        self.stories: dict[Element, Story] = {}  # by each of their steps
        self.within: dict[Element, Step] = {}  # the step around each element
        self.steps: list[Step] = []
        self.later: list[tuple[Element, Render]] = []  # parts that planning has added

    def run_labs(self) -> None:
        """Once all views are planned, get the frames that they show."""
        page = self.page
        for name, lab in page.labs.items():
            with page.at(name):
                page.frames[name] = lab.frame(page.wants[name].groups, {})
                for step in (each for each in self.steps if each.story.lab == name):
                    step.frame = lab.frame(page.wants[name].groups, step.state)
        if page.errors:
            return
        for still, name, within in self.stills:
            still.frame = within.frame if within else page.frames[name]
        if not page.project.preview:  # where a save must show at once
            first_frames.draw([still for still, _, _ in self.stills])

    def step_of(self, element: Element, lab: str) -> Step | None:
        step = self.within.get(element)
        return step if step and step.story.lab == lab else None

    def frame_at(self, element: Element, lab: str) -> dict[str, Any]:
        """For what is inside a sentence."""
        return step.frame if (step := self.step_of(element, lab)) else self.page.frames[lab]

    def anchor(self, wanted: str) -> str:
        names = (wanted if n == 1 else f"{wanted}-{n}" for n in itertools.count(1))
        self._anchors.add(name := next(name for name in names if name not in self._anchors))
        return name

    def of_lab(self, template: str, name: str, /, lab: str, **parts: Any) -> Render:
        """A template's macro, given the lab and its first frame."""
        return lambda: macro(template, name, lab=lab, frame=self.page.frames[lab], **parts)


def option(block: Element, name: str) -> Any:
    return json.loads(block.attrib["options"])[name]


def split_target(element: Element) -> tuple[str, str]:
    lab, _, name = element.attrib["target"].partition(".")
    if not name:
        raise MarkupError(f"`{lab}` is incomplete here. Write `{lab or 'LAB'}.NAME`.")
    return lab, name
