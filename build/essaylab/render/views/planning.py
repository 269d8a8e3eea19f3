"""What a page's views share. Each is planned first, which tells the page what it wants of its lab, and
rendered once the lab's first frame is known."""

import itertools
import json
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element

from markupsafe import Markup

from essaylab.errors import MarkupError
from essaylab.render.html import macro
from essaylab.render.prose.notes import Notes
from essaylab.render.prose.references import References, slug
from essaylab.render.prose.tex.katex import Typeset, Typesetter
from essaylab.render.prose.tex.rows import Display
from essaylab.render.prose.works.citations import Citations
from essaylab.render.prose.works.library import Library
from essaylab.render.views.steps import Step, Story
from essaylab.render.views.still import first_frames
from essaylab.render.views.still.first_frames import Still

# Renders a view. The element's own content goes where the HTML has CONTENT.
Render: TypeAlias = Callable[[], Markup]
CONTENT = Markup("<!--content-->")


class Views:
    """`dollars` says whether labels may hold TeX, and `counters` which statements share a count."""

    def __init__(
        self, root: Element, library: Library, counters: Mapping[str, str], *, dollars: bool
    ) -> None:
        self.page = page = library.page
        self.counters = counters
        self.dollars = dollars
        self.references = References(page)
        self.typesetter = Typesetter(page)
        self.citations = Citations(library, self.typesetter)
        self.formulas: dict[Element, tuple[Display, Typeset]] = {}
        self.labels: dict[str, Typeset] = {}  # the formulas outside the page's text
        self.in_buttons = set(root.iterfind(".//summary//*"))
        self.notes = Notes(root)
        self._ids: set[str] = set()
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

    def anchor_of(self, block: Element, otherwise: str) -> str:
        """Its `id`, if it has one."""
        if given := slug(option(block, "id")):
            self.claim(given)
        return self.anchor(given or otherwise)

    def claim(self, given: str) -> None:
        if given in self._ids:
            raise MarkupError(f"The id `{given}` is used twice on this page. Rename one.")
        self._ids.add(given)

    def of_lab(self, template: str, name: str, /, lab: str, **parts: Any) -> Render:
        """A template's macro, given the lab and its first frame."""
        return lambda: macro(template, name, lab=lab, frame=self.page.frames[lab], **parts)


def option(block: Element, name: str) -> Any:
    return json.loads(block.attrib["options"])[name]


def place_of(element: Element) -> tuple[str, int]:
    """For `Page.at`."""
    return element.attrib["written"], int(element.attrib["earlier"])


def split_target(element: Element) -> tuple[str, str]:
    lab, _, name = element.attrib["target"].partition(".")
    if not name:
        raise MarkupError(f"`{lab}` is incomplete here. Write `{lab or 'LAB'}.NAME`.")
    return lab, name
