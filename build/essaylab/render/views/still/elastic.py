"""Fitting BokehJS's SVG to a page: short, the same in every build, in either palette, at any width.

The outer element is the plot's frame, which CSS stretches while the margins stay. So marks lie where
the live figure will put them. Text is placed by percentages, and keeps its shape.
"""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

from essaylab.declare.colors import css_color
from essaylab.render.views.figure.theme import FONT
from essaylab.render.views.still.paths import shorten

_NUMBER = re.compile(r"-?\d*\.?\d+(?:e[-+]?\d+)?")
# What styles/stills.css gives every drawing, and what has no effect.
_USUAL = {"fill": "none", "stroke": "none", "fill-opacity": "1", "stroke-opacity": "1"}
_USUAL |= {"font-family": FONT, "font-size": "12px", "font-style": "normal"}
_USUAL |= {"font-weight": "normal", "text-decoration": "normal", "text-anchor": "start"}
_USUAL |= {"dominant-baseline": "alphabetic", "stroke-dasharray": "", "stroke-linejoin": "bevel"}
_UNUSED = ("paint-order", "stroke-miterlimit", "clip-path")
_INHERITED = re.compile("style|fill|stroke|font")
_FILL = {"width": "100%", "height": "100%"}


def fit(svg: str, night: str, frame: Sequence[float], dark: Mapping[str, str]) -> str:
    """The content of the frame's element. `night` has the dark form of any images in `svg`."""
    root = _parsed(svg)
    for image, other in zip(root.findall(".//image"), _parsed(night).iter("image"), strict=False):
        image.set("night", other.attrib["href"])
    outer = Element("svg")
    clips = {f"url(#{each.get('id')})": each[0].get("d", "") for each in root.iter("clipPath")}
    drawn = [mark for top in root if top.tag != "defs" and (mark := _mark(top, clips))]
    box = " ".join(f"{each:g}" for each in frame)
    for (clipped, is_text), run in itertools.groupby(drawn, lambda e: (e[0], e[1].tag == "text")):
        scale = {} if is_text else {"viewBox": box, "preserveAspectRatio": "none"}
        layer = SubElement(
            outer, "svg", _FILL | scale | ({} if clipped else {"overflow": "visible"})
        )
        marks = []
        for _, element in run:
            for each in element.iter():
                _restyle(each, dark)
            marks += [_placed(element, frame)] if is_text else _in_both_palettes(element)
        layer.extend(_grouped(marks))
    for image in outer.iter("image"):  # a theme may rewrite every `href`, which fails on these
        image.set("xlink:href", image.attrib.pop("href"))
    return "".join(tostring(each, "unicode") for each in outer).replace(" />", "/>")


def _parsed(svg: str) -> Element:
    return fromstring(re.sub(r' xmlns="[^"]*"|[\x00-\x08\x0b-\x1f]', "", svg or "<svg/>"))


def _mark(element: Element, clips: Mapping[str, str]) -> tuple[bool, Element] | None:
    """Whether the frame clips it, and the element itself, unless it paints nothing."""
    clipped = clips.get(element.get("clip-path", ""), "").count("M") == 1
    if element.tag == "g" and element.attrib.keys() == {"clip-path"} and len(element) == 1:
        element = element[0]
    paints = (each for each in ("fill", "stroke") if element.get(f"{each}-opacity") != "0")
    unseen = all(element.get(each) == "none" for each in paints)
    return (
        None if unseen or (element.tag == "path" and not element.get("d")) else (clipped, element)
    )


def _grouped(marks: Sequence[Element]) -> Iterator[Element]:
    """Neighbours that look alike say so once."""

    def look(mark: Element) -> dict[str, str]:
        return {name: text for name, text in mark.attrib.items() if _INHERITED.match(name)}

    for shared, run in itertools.groupby(marks, look):
        first, *others = run
        if not (shared and others):
            yield from (first, *others)
            continue
        yield (group := Element("g", shared))
        for mark in (first, *others):
            mark.attrib = {name: text for name, text in mark.attrib.items() if name not in shared}
            group.append(mark)


def _restyle(element: Element, dark: Mapping[str, str]) -> None:
    styles = []
    if element.get("stroke", "none") != "none":
        element.attrib.setdefault("stroke-linejoin", "miter")
    for name, value in list(element.attrib.items()):
        if name in _UNUSED or _USUAL.get(name) == value:
            del element.attrib[name]
        elif name in ("fill", "stroke"):
            styles.append(f"{name}:{_color(value, dark)}")
            del element.attrib[name]
        elif name == "d":
            element.set(name, shorten(value))
        elif name.endswith("opacity"):
            element.set(name, f"{float(value):.2g}")
        elif name.endswith(("transform", "width")):
            element.set(name, _NUMBER.sub(lambda number: f"{float(number[0]):.6g}", value))
    if styles:
        element.set("style", ";".join(styles))


def _color(written: str, dark: Mapping[str, str]) -> str:
    if not written.startswith("rgb("):
        return css_color(written)
    light = "#" + bytes(map(int, re.findall(r"\d+", written))).hex()
    if (shown := css_color(light)) == light and (
        other := dark.get(light) or dark.get(light + "ff")
    ):
        return f"color-mix(in srgb,{light},{other} var(--el-dark))"
    return shown


def _in_both_palettes(element: Element) -> list[Element]:
    night = element.attrib.pop("night", None)
    if night in (None, element.get("href")):
        return [element]
    element.set("class", "el-day")
    return [element, Element("image", element.attrib | {"href": night, "class": "el-night"})]


def _placed(text: Element, frame: Sequence[float]) -> Element:
    """Hung on the point of the frame nearest to its middle, so that it moves as that does."""
    left, top, width, height = frame
    a, b, c, d, e, f = map(float, _NUMBER.findall(text.attrib.pop("transform", "1 0 0 1 0 0")))
    own_x, own_y = float(text.attrib.pop("x")), float(text.attrib.pop("y"))
    x, y = a * own_x + c * own_y + e - left, b * own_x + d * own_y + f - top
    half = float(text.attrib.pop("length", 0)) / 2
    hook_x, hook_y = min(max(x + a * half, 0), width), min(max(y + b * half, 0), height)
    hook = {"x": f"{100 * hook_x / (width or 1):.4g}%", "y": f"{100 * hook_y / (height or 1):.4g}%"}
    if (a, b, c, d) == (1, 0, 0, 1):
        text.attrib |= hook | {"dx": f"{x - hook_x:.1f}", "dy": f"{y - hook_y:.1f}"}
        return text
    text.set(
        "transform", f"matrix({a:.3g} {b:.3g} {c:.3g} {d:.3g} {x - hook_x:.1f} {y - hook_y:.1f})"
    )
    holder = Element("svg", hook | {"overflow": "visible"})
    holder.append(text)
    return holder
