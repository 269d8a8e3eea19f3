"""What stands inside a sentence: values, controls, claims, actions and colours."""

from xml.etree.ElementTree import Element

from markupsafe import Markup

from essaylab.declare.colors import PALETTE
from essaylab.errors import MarkupError
from essaylab.project.built import BuiltLab
from essaylab.project.sources import require
from essaylab.render.html import macro
from essaylab.render.views.planning import CONTENT, Render, Views, split_target


def slip(views: Views, element: Element) -> Render:
    raise MarkupError(element.text)


def value(views: Views, element: Element) -> Render:
    lab, name = split_target(element)
    template = want_text(views, lab, name, element.attrib["format"])
    return lambda: macro(
        "views", "value", lab=lab, frame=views.frame_at(element, lab), template=template
    )


def want_text(views: Views, lab: str, name: str, spec: str, conversion: str = "") -> str:
    """The template by which a frame has the value `name` as text."""
    views.page.result(lab, name, "value", "value", "boolean")
    template = "{" + name + conversion + spec + "}"
    if spec:
        built = views.page.labs[lab]
        if problem := built.cached(["format", template], lambda: _misfit(built, template)):
            raise MarkupError(problem)
    views.page.wants[lab].add(texts=[template])
    return template


def control(views: Views, element: Element) -> Render:
    lab, name = split_target(element)
    known = views.page.lab(lab).outline["controls"]
    require(MarkupError, name, known, f"The lab `{lab}` has no parameter")
    if not known[name]["inline"]:
        raise MarkupError(
            f"`{lab}.{name}` is too large for a sentence. Show it with `/// controls | {lab}`."
        )
    if step := views.step_of(element, lab):
        step.controls.add(name)
    label = CONTENT if len(element) or element.text else ""
    parts = {"lab": lab, "name": name, "control": known[name], "label": label}
    return lambda: macro(
        "views", "inline_control", now=views.frame_at(element, lab)["controls"][name], **parts
    )


def claim(views: Views, element: Element) -> Render:
    lab, name = split_target(element)
    views.page.result(lab, name, "boolean result", "boolean")
    views.page.wants[lab].add(values=[name])

    def render() -> Markup:
        if not views.frame_at(element, lab)["values"][name]:
            where = "this step" if views.step_of(element, lab) else "the lab's defaults"
            raise MarkupError(
                f"This claim is false: `{lab}.{name}` is False at {where}. "
                "Reword the sentence, or mend the lab."
            )
        return macro("views", "claim", lab=lab, name=name, content=CONTENT)

    return render


def action(views: Views, element: Element) -> Render:
    lab, name = split_target(element)
    known = views.page.lab(lab).outline["actions"]
    require(MarkupError, name, known, f"The lab `{lab}` has no action")
    return lambda: macro("views", "action", lab=lab, name=name, content=CONTENT)


def color(views: Views, element: Element) -> Render:
    name = element.attrib["target"].lower().replace("gray", "grey")
    require(MarkupError, name, PALETTE, "There is no colour")
    return lambda: macro("views", "color", name=name, content=CONTENT)


def _misfit(built: BuiltLab, template: str) -> str:
    reply = built.job("essaylab.session.text:fill", template=template)
    return str(reply["error"]["message"]) if "error" in reply else ""
