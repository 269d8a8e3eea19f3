"""The views that are blocks: figures, tables and groups of controls."""

import json
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from essaylab.errors import MarkupError
from essaylab.project.built import BuiltLab
from essaylab.project.sources import choices, require
from essaylab.render.html import macro
from essaylab.render.page import Target
from essaylab.render.prose.references import slug
from essaylab.render.views.labels import Labels
from essaylab.render.views.planning import CONTENT, Render, Views, option, split_target
from essaylab.render.views.still.first_frames import PHONE, ROOMS, Still

# By name, since only the native process imports Bokeh.
DRAW = "essaylab.render.views.figure.draw:draw"
_NOUNS = {"fig": "Figure", "tbl": "Table"}


def controls(views: Views, element: Element) -> Render:
    lab = element.attrib["target"]
    block = _block(views, element, lab, f"controls-{lab}", show_all=True)
    return views.of_lab("views", "controls", **block)


def table(views: Views, element: Element) -> Render:
    if not element.attrib["target"]:
        return _written(views, element, "tbl", "add a Markdown table")
    lab, name = split_target(element)
    views.page.result(lab, name, "dict of columns", "columns")
    views.page.wants[lab].add(tables=[name])
    block = _block(views, element, lab, f"table-{lab}-{name}", show_all=False)
    number = _number(views, element, "tbl", block["anchor"], f"{lab}.{name}")
    return views.of_lab("table", "table", **block, name=name, number=number)


def figure(views: Views, element: Element) -> Render:
    if not element.attrib["target"]:
        return _written(views, element, "fig", "add an image")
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
    figure, labels = figure_of(built, name, tex=views.dollars), Labels(views)
    figure["live"] = labels.in_canvas(figure["live"])
    titles = [each["title"] for each in figure["panels"] if each["tex"]]
    figure["titles"] = {title: labels.title(title, lab) for title in titles}
    if built.outline["controls"] and _frozen(figure["live"]):
        raise MarkupError(
            f"The figure `{name}` would never change: it draws copies of its results. Give "
            'each glyph column names and a source, as in `fig.line("x", "y", source=view[...])`.'
        )
    views.page.wants[lab].add(**figure["wants"], width=room)
    views.page.figures[lab][name] = figure["live"]
    block = _block(views, element, lab, f"fig-{lab}-{name}", show_all=True)
    number = _number(
        views, element, "fig", block["anchor"], f"{lab}.{name}", element.attrib["target"]
    )
    still = Still(figure, [PHONE, room])
    views.stills.append((still, lab, None))
    views.page.cover = views.page.cover or still
    return {**block, "name": name, "still": still, "number": number}


def _number(views: Views, element: Element, kind: str, anchor: str, *names: str) -> str:
    number = views.references.count(kind)
    views.references.add(Target(kind, anchor, _NOUNS[kind], number), option(element, "id"), *names)
    return number


def _written(views: Views, element: Element, kind: str, fix: str) -> Render:
    """A picture or a table of the author's own, which comes before its caption."""
    noun, label = _NOUNS[kind].lower(), slug(option(element, "id"))
    if not len(element):
        raise MarkupError(f"This {noun} is empty. Name a lab, `/// {noun} | LAB.NAME`, or {fix}.")
    anchor = views.anchor(f"{kind}-{label.removeprefix(kind + ':') or 'picture'}")
    caption = Element("figcaption")
    SubElement(
        caption, "span", {"class": "el-number"}
    ).text = f"{_NOUNS[kind]} {_number(views, element, kind, anchor)}"
    caption[0].tail = " "
    shown = next((each for each in element if each.tag == "table" and kind == "tbl"), element[0])
    caption.extend(each for each in element if each is not shown)
    element[:] = [shown, caption]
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
        "anchor": views.anchor_of(element, anchor),
        "controls": [(name, known[name]) for name in names],
        "tools": tools,
        "caption": CONTENT if len(element) else "",
    }


def width_of(block: Element, usual: str = "text") -> str:
    require(MarkupError, width := option(block, "width") or usual, ROOMS, "There is no width")
    return str(width)


def figure_of(built: BuiltLab, name: str, *, tex: bool = True) -> dict[str, Any]:
    def make() -> Any:
        reply = built.job(DRAW, name=name, tex=tex)
        if fault := reply.get("error"):
            if fault["fix"] and not reply.get("stalled"):
                fault["fix"] = "Mend this line of the figure."
            fault["trace"] = fault["trace"] or [built.outline["figures"][name]]
        return built.require(reply, f", figure `{name}`")["made"]

    return dict(built.cached(["figure", name, tex], make))


def _frozen(live: dict[str, Any]) -> bool:
    """Whether a figure asked for data sources, but neither draws one nor binds anything."""
    document = json.dumps(live["doc"])
    drawn = [f'"{source}"' in document for source in live["sources"].values()]
    return bool(drawn) and not any(drawn) and not live["bindings"]
