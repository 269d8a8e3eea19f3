"""The views of labs. Each is planned first, which tells the page what it wants of its lab, and
rendered once the lab's first frame is known."""

import itertools
import json
from collections.abc import Callable
from typing import Any, TypeAlias
from xml.etree.ElementTree import Element, SubElement

from markupsafe import Markup

from essaylab.declare.colors import PALETTE
from essaylab.project.built import BuiltLab
from essaylab.project.sources import choices, require
from essaylab.render.html import macro
from essaylab.render.page import MarkupError, Page
from essaylab.render.prose.references import References
from essaylab.render.views.still import first_frames
from essaylab.render.views.still.first_frames import PHONE, ROOMS, Still
from essaylab.render.views.story import Step, Story, as_texts, steps_in

# Renders a view. The element's own content goes where the HTML has CONTENT.
Render: TypeAlias = Callable[[], Markup]
CONTENT = Markup("<!--content-->")
_BESIDE_STEPS = 330  # the pixels that a story's steps take from its figure, as in styles/story.css
# By name, since only the native process imports Bokeh.
DRAW = "essaylab.render.views.figure.draw:draw"


class Views:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.references = References(page)
        self._anchors: set[str] = set()
        self._with_tools: set[str] = set()
        self._stills: list[tuple[Still, str, Step | None]] = []
        self._stories: dict[Element, Story] = {}  # by each of their steps
        self._steps: dict[Element, Step] = {}  # by each element inside them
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
        for still, name, within in self._stills:
            still.frame = within.frame if within else page.frames[name]
        if not page.project.preview:  # where a save must show at once
            first_frames.draw([still for still, _, _ in self._stills])

    def _step_of(self, element: Element, lab: str) -> Step | None:
        step = self._steps.get(element)
        return step if step and step.story.lab == lab else None

    def _frame(self, element: Element, lab: str) -> dict[str, Any]:
        """For what is inside a sentence."""
        return step.frame if (step := self._step_of(element, lab)) else self.page.frames[lab]

    def anchor(self, wanted: str) -> str:
        names = (wanted if n == 1 else f"{wanted}-{n}" for n in itertools.count(1))
        self._anchors.add(name := next(name for name in names if name not in self._anchors))
        return name

    def slip(self, element: Element) -> Render:
        raise MarkupError(element.text)

    def reference(self, element: Element) -> Render:
        return lambda: self.references.link(json.loads(element.attrib["keys"]))

    def value(self, element: Element) -> Render:
        lab, name = _split(element)
        self.page.result(lab, name, "value", "value", "boolean")
        template = "{" + name + element.attrib["format"] + "}"
        if element.attrib["format"]:
            built = self.page.labs[lab]
            if problem := built.cached(["format", template], lambda: _misfit(built, template)):
                raise MarkupError(problem)
        self.page.wants[lab].add(texts=[template])
        return lambda: macro(
            "views", "value", lab=lab, frame=self._frame(element, lab), template=template
        )

    def control(self, element: Element) -> Render:
        lab, name = _split(element)
        known = self.page.lab(lab).outline["controls"]
        require(MarkupError, name, known, f"The lab `{lab}` has no parameter")
        if not known[name]["inline"]:
            raise MarkupError(
                f"`{lab}.{name}` is too large for a sentence. Show it with `/// controls | {lab}`."
            )
        if step := self._step_of(element, lab):
            step.controls.add(name)
        label = CONTENT if len(element) or element.text else ""
        parts = {"lab": lab, "name": name, "control": known[name], "label": label}
        return lambda: macro(
            "views", "inline_control", now=self._frame(element, lab)["controls"][name], **parts
        )

    def claim(self, element: Element) -> Render:
        lab, name = _split(element)
        self.page.result(lab, name, "boolean result", "boolean")
        self.page.wants[lab].add(values=[name])

        def render() -> Markup:
            if not self._frame(element, lab)["values"][name]:
                where = "this step" if self._step_of(element, lab) else "the lab's defaults"
                raise MarkupError(
                    f"This claim is false: `{lab}.{name}` is False at {where}. "
                    "Reword the sentence, or mend the lab."
                )
            return macro("views", "claim", lab=lab, name=name, content=CONTENT)

        return render

    def action(self, element: Element) -> Render:
        lab, name = _split(element)
        known = self.page.lab(lab).outline["actions"]
        require(MarkupError, name, known, f"The lab `{lab}` has no action")
        return lambda: macro("views", "action", lab=lab, name=name, content=CONTENT)

    def color(self, element: Element) -> Render:
        name = element.attrib["target"].lower().replace("gray", "grey")
        require(MarkupError, name, PALETTE, "There is no colour")
        return lambda: macro("views", "color", name=name, content=CONTENT)

    def controls(self, element: Element) -> Render:
        lab = element.attrib["target"]
        block = self._block(element, lab, f"controls-{lab}", show_all=True)
        return self.of_lab("views", "controls", **block)

    def table(self, element: Element) -> Render:
        lab, name = _split(element)
        self.page.result(lab, name, "dict of columns", "columns")
        self.page.wants[lab].add(tables=[name])
        block = self._block(element, lab, f"table-{lab}-{name}", show_all=False)
        return self.of_lab("table", "table", **block, name=name)

    def figure(self, element: Element) -> Render:
        if not element.attrib["target"]:
            return self._picture(element)
        return self.of_lab("figure", "figure", **self._figure(element, ROOMS[_width(element)]))

    def story(self, element: Element) -> Render:
        width = _width(element, "wide")
        parts = self._figure(element, ROOMS[width] - _BESIDE_STEPS * (width != "text"))
        if not (steps := list(steps_in(element))):
            raise MarkupError(
                "This story has no steps. Put `/// step` blocks inside it, and give its own first "
                "and last lines four slashes."
            )
        story = Story(parts["lab"], parts["anchor"], parts["still"].figure)
        self._stories |= dict.fromkeys(steps, story)
        # The figure holds the caption, and the steps follow it.
        figure, column = Element("div"), Element("div", {"class": "el-steps"})
        figure.extend(each for each in element if each not in steps)
        column.extend(steps)
        element[:] = [figure, column]
        parts |= {"width": "", "story": True}
        self.later.append((figure, self.of_lab("figure", "figure", **parts)))
        return lambda: macro("figure", "story", width=width, content=CONTENT)

    def step(self, element: Element) -> Render:
        if element not in self._stories:
            raise MarkupError("A step goes right inside a story: `//// story | LAB.FIGURE`.")
        story = self._stories[element]
        before = story.steps[-1].state if story.steps else {}
        settled = self.page.lab(story.lab).settle(before, as_texts(option(element, "set")))
        for problem in settled["problems"].values():
            raise MarkupError(f"This step can't be set. {problem}")
        anchor = self.anchor(option(element, "id") or f"{story.anchor}-step-{len(story.steps) + 1}")
        still = Still(story.figure, [ROOMS["text"]]) if settled["state"] != before else None
        step = Step(story, anchor, settled["state"], still)
        story.steps.append(step)
        self.steps.append(step)
        self._steps |= dict.fromkeys(element.iter(), step)
        if still:
            self._stills.append((still, story.lab, step))
        return lambda: macro("figure", "step", step=step, content=CONTENT)

    def _figure(self, element: Element, room: int) -> dict[str, Any]:
        lab, _, name = element.attrib["target"].partition(".")
        built = self.page.lab(lab)
        known = list(built.outline["figures"])
        name = known[0] if not name and len(known) == 1 else name
        if name not in known:
            raise MarkupError(
                f"Name a function under `@{lab}.figure`, as in `{lab}.NAME`; "
                f"`{element.attrib['target']}` isn't one. {choices(name, known)}"
            )
        figure = figure_of(built, name)
        if built.outline["controls"] and _frozen(figure["live"]):
            raise MarkupError(
                f"The figure `{name}` would never change: it draws copies of its results. Give "
                'each glyph column names and a source, as in `fig.line("x", "y", source=view[...])`.'
            )
        self.page.wants[lab].add(**figure["wants"])
        self.page.figures[lab][name] = figure["live"]
        block = self._block(element, lab, f"fig-{lab}-{name}", show_all=True)
        aliases = (f"{lab}.{name}", element.attrib["target"], option(element, "id"))
        number = self.references.number("fig", block["anchor"], *aliases)
        still = Still(figure, [PHONE, room])
        self._stills.append((still, lab, None))
        self.page.cover = self.page.cover or still
        return {**block, "name": name, "still": still, "number": number}

    def _picture(self, element: Element) -> Render:
        if not len(element):
            raise MarkupError(
                "This figure is empty. Name a lab, `/// figure | lab`, or add an image."
            )
        anchor = self.anchor("fig-" + (option(element, "id") or "picture"))
        number = self.references.number("fig", anchor, option(element, "id"))
        caption = Element("figcaption")
        SubElement(caption, "span", {"class": "el-number"}).text = f"Figure {number}"
        caption.extend(element[1:])
        element[1:] = [caption]
        width = _width(element)
        return lambda: macro("figure", "picture", anchor=anchor, width=width, content=CONTENT)

    def _block(self, element: Element, lab: str, anchor: str, *, show_all: bool) -> dict[str, Any]:
        declared = self.page.lab(lab).outline
        known = declared["controls"] | declared["actions"]
        names = option(element, "controls")
        names = names if names is not None else list(known) if show_all else []
        for name in names:
            require(MarkupError, name, known, f"The lab `{lab}` has no control")
        tools = show_all or bool(names) or lab not in self._with_tools
        self._with_tools.add(lab)
        return {
            "lab": lab,
            "width": _width(element),
            "anchor": self.anchor(option(element, "id") or anchor),
            "controls": [(name, known[name]) for name in names],
            "tools": tools,
            "caption": CONTENT if len(element) else "",
        }

    def of_lab(self, template: str, name: str, /, lab: str, **parts: Any) -> Render:
        """A template's macro, given the lab and its first frame."""
        return lambda: macro(template, name, lab=lab, frame=self.page.frames[lab], **parts)


def option(block: Element, name: str) -> Any:
    return json.loads(block.attrib["options"])[name]


def _width(block: Element, usual: str = "text") -> str:
    require(MarkupError, width := option(block, "width") or usual, ROOMS, "There is no width")
    return str(width)


def figure_of(built: BuiltLab, name: str) -> dict[str, Any]:
    def make() -> Any:
        reply = built.job(DRAW, name=name)
        if fault := reply.get("error"):
            if fault["fix"] and not reply.get("stalled"):
                fault["fix"] = "Mend this line of the figure."
            fault["trace"] = fault["trace"] or [built.outline["figures"][name]]
        return built.require(reply, f", figure `{name}`")["made"]

    return dict(built.cached(["figure", name], make))


def _split(element: Element) -> tuple[str, str]:
    lab, _, name = element.attrib["target"].partition(".")
    if not name:
        raise MarkupError(f"`{lab}` is incomplete here. Write `{lab or 'LAB'}.NAME`.")
    return lab, name


def _frozen(live: dict[str, Any]) -> bool:
    """Whether a figure asked for data sources, but neither draws one nor binds anything."""
    document = json.dumps(live["doc"])
    drawn = [f'"{source}"' in document for source in live["sources"].values()]
    return bool(drawn) and not any(drawn) and not live["bindings"]


def _misfit(built: BuiltLab, template: str) -> str:
    reply = built.job("essaylab.session.text:fill", template=template)
    return str(reply["error"]["message"]) if "error" in reply else ""
