"""A story: a figure that stays in view while steps of text set its parameters."""

from typing import Any
from xml.etree.ElementTree import Element

from essaylab.errors import MarkupError
from essaylab.render.html import macro
from essaylab.render.views.boxes import plan_figure, width_of
from essaylab.render.views.planning import CONTENT, Render, Views, option
from essaylab.render.views.steps import Step, Story
from essaylab.render.views.still.first_frames import ROOMS, Still

_BESIDE_STEPS = 330  # the pixels that the steps take from the figure, as in styles/story.css


def story(views: Views, element: Element) -> Render:
    width = width_of(element, "wide")
    parts = plan_figure(views, element, ROOMS[width] - _BESIDE_STEPS * (width != "text"))
    if not (steps := [each for each in element if each.get("data-el") == "step"]):
        raise MarkupError(
            "This story has no steps. Put `/// step` blocks inside it, and give its own first "
            "and last lines four slashes."
        )
    story = Story(parts["lab"], parts["anchor"], parts["still"].figure)
    views.stories |= dict.fromkeys(steps, story)
    # The figure holds the caption, and the steps follow it.
    figure, column = Element("div"), Element("div", {"class": "el-steps"})
    figure.extend(each for each in element if each not in steps)
    column.extend(steps)
    element[:] = [figure, column]
    parts |= {"width": "", "story": True}
    views.later.append((figure, views.of_lab("figure", "figure", **parts)))
    return lambda: macro("figure", "story", width=width, content=CONTENT)


def step(views: Views, element: Element) -> Render:
    if element not in views.stories:
        raise MarkupError("A step goes right inside a story: `//// story | LAB.FIGURE`.")
    story = views.stories[element]
    before = story.steps[-1].state if story.steps else {}
    settled = views.page.lab(story.lab).settle(before, _texts(option(element, "set")))
    for problem in settled["problems"].values():
        raise MarkupError(f"This step can't be set. {problem}")
    anchor = views.anchor_of(element, f"{story.anchor}-step-{len(story.steps) + 1}")
    still = Still(story.figure, [ROOMS["text"]]) if settled["state"] != before else None
    step = Step(story, anchor, settled["state"], still)
    story.steps.append(step)
    views.steps.append(step)
    views.within |= dict.fromkeys(element.iter(), step)
    if still:
        views.stills.append((still, story.lab, step))
    return lambda: macro("figure", "step", step=step, content=CONTENT)


def _texts(settings: Any) -> dict[str, str]:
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
