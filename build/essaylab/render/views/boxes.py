"""The views that are blocks: figures, tables and groups of controls."""

import json
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from essaylab.project.built import BuiltLab
from essaylab.project.sources import choices, require
from essaylab.render.html import macro
from essaylab.render.page import MarkupError
from essaylab.render.views.planning import CONTENT, Render, Views, option, split_target
from essaylab.render.views.still.first_frames import PHONE, ROOMS, Still

# By name, since only the native process imports Bokeh.
DRAW = "essaylab.render.views.figure.draw:draw"


def controls(views: Views, element: Element) -> Render:
    lab = element.attrib["target"]
    block = _block(views, element, lab, f"controls-{lab}", show_all=True)
    return views.of_lab("views", "controls", **block)


def table(views: Views, element: Element) -> Render:
    lab, name = split_target(element)
    views.page.result(lab, name, "dict of columns", "columns")
    views.page.wants[lab].add(tables=[name])
    block = _block(views, element, lab, f"table-{lab}-{name}", show_all=False)
    return views.of_lab("table", "table", **block, name=name)


def figure(views: Views, element: Element) -> Render:
    if not element.attrib["target"]:
        return _picture(views, element)
    return views.of_lab("figure", "figure", **plan_figure(views, element, ROOMS[width_of(element)]))


def plan_figure(views: Views, element: Element, room: int) -> dict[str, Any]:
    lab, _, name = element.attrib["target"].partition(".")
    built = views.page.lab(lab)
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
    views.page.wants[lab].add(**figure["wants"], width=room)
    views.page.figures[lab][name] = figure["live"]
    block = _block(views, element, lab, f"fig-{lab}-{name}", show_all=True)
    aliases = (f"{lab}.{name}", element.attrib["target"], option(element, "id"))
    number = views.references.number("fig", block["anchor"], *aliases)
    still = Still(figure, [PHONE, room])
    views.stills.append((still, lab, None))
    views.page.cover = views.page.cover or still
    return {**block, "name": name, "still": still, "number": number}


def _picture(views: Views, element: Element) -> Render:
    if not len(element):
        raise MarkupError("This figure is empty. Name a lab, `/// figure | lab`, or add an image.")
    anchor = views.anchor("fig-" + (option(element, "id") or "picture"))
    number = views.references.number("fig", anchor, option(element, "id"))
    caption = Element("figcaption")
    SubElement(caption, "span", {"class": "el-number"}).text = f"Figure {number}"
    caption.extend(element[1:])
    element[1:] = [caption]
    width = width_of(element)
    return lambda: macro("figure", "picture", anchor=anchor, width=width, content=CONTENT)


def _block(
    views: Views, element: Element, lab: str, anchor: str, *, show_all: bool
) -> dict[str, Any]:
    declared = views.page.lab(lab).outline
    known = declared["controls"] | declared["actions"]
    names = option(element, "controls")
    names = names if names is not None else list(known) if show_all else []
    for name in names:
        require(MarkupError, name, known, f"The lab `{lab}` has no control")
    tools = show_all or bool(names) or lab not in views.with_tools
    views.with_tools.add(lab)
    return {
        "lab": lab,
        "width": width_of(element),
        "anchor": views.anchor(option(element, "id") or anchor),
        "controls": [(name, known[name]) for name in names],
        "tools": tools,
        "caption": CONTENT if len(element) else "",
    }


def width_of(block: Element, usual: str = "text") -> str:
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


def _frozen(live: dict[str, Any]) -> bool:
    """Whether a figure asked for data sources, but neither draws one nor binds anything."""
    document = json.dumps(live["doc"])
    drawn = [f'"{source}"' in document for source in live["sources"].values()]
    return bool(drawn) and not any(drawn) and not live["bindings"]
