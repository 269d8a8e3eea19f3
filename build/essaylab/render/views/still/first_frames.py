"""Which drawings a figure's first frame is made of, and where each lies in its panel."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from essaylab.render.views.still.drawing import Shot, drawings

# As in browser/styles: the pixels that a figure has on a phone, and at each width on a desk.
PHONE = 328
ROOMS = {"text": 680, "wide": 960, "full": 1400}
_PANEL, _GAP = 280, 17  # the least that a panel gets beside another, and the space between them
_STRETCH = 1.25  # more than this, and round marks would look oval


@dataclass
class Still:
    """`figure` is from figure.draw, and `rooms` are the widths to draw it for, in rising order."""

    figure: Mapping[str, Any]
    rooms: Sequence[int]
    frame: Mapping[str, Any] = field(default_factory=dict)
    panels: dict[int, list[dict[str, Any]]] = field(default_factory=dict)  # the pieces of each
    absent: set[str] = field(default_factory=set)  # the renderers in keys that draw nothing


def draw(stills: Sequence[Still]) -> None:
    wanted = [(still, *each) for still in stills for each in _shots(still)]
    answers = drawings([shot for *_, shot in wanted])
    failed = {id(still) for (still, *_), each in zip(wanted, answers, strict=True) if not each}
    for (still, panel, place, size, shot), drawing in zip(wanted, answers, strict=True):
        if id(still) not in failed:
            box = _box(place, still.figure["panels"][panel]["height"], shot, drawing["frame"])
            piece = {"size": size, "box": box, "svg": Markup(drawing["svg"])}
            still.panels.setdefault(panel, []).append(piece)
            still.absent.update(drawing["absent"])


def _shots(still: Still) -> Iterator[tuple[int, Mapping[str, Any], str, Shot]]:
    """Each has its panel, its place there, and the class that says at which widths it shows."""
    panels = still.figure["panels"]
    layouts = [_widths(panels, room) for room in still.rooms]
    for index, panel in enumerate(panels):
        least, *_, most = sorted(2 * [layout[index] for layout in layouts])
        switch = "early" if most < 560 else "late"
        sizes = {f"el-small el-{switch}": least, f"el-large el-{switch}": most}
        for size, width in (sizes if most > _STRETCH * least else {"": layouts[0][index]}).items():
            for place in panel["places"]:
                across = round(min(width * place["share"], place["most"] or width))
                down = round(width / panel["aspect"]) if panel["aspect"] else place["height"]
                shot = Shot(still.figure["live"], still.frame, place["plot"], across, down)
                yield index, place, size, shot


def _widths(panels: Sequence[Mapping[str, Any]], room: int) -> list[int]:
    """What styles/figures.css gives each plot. A drawing stretches, so this needn't be exact."""
    limits = [each["height"] * each["aspect"] if each["aspect"] else room for each in panels]
    rows: list[list[float]] = [[]]
    for panel, limit in zip(panels, limits, strict=True):
        basis = room if panel["wide"] else min(_PANEL, limit)
        if rows[-1] and sum(rows[-1]) + _GAP * len(rows[-1]) + basis > room:
            rows.append([])
        rows[-1].append(basis)
    grown = [b + (room - sum(row) - _GAP * (len(row) - 1)) / len(row) for row in rows for b in row]
    return [int(min(each, max(limit, _PANEL))) for each, limit in zip(grown, limits, strict=True)]


def _box(place: Mapping[str, Any], whole: int, shot: Shot, frame: Sequence[float]) -> str:
    """CSS for the plot's frame, in a panel of height `whole`, whose margins keep their size."""
    left, top, width, height = frame
    across = f"{place['share']:.4%}"
    across = f"min({across},{place['most']}px)" if place["most"] else across
    start, down = (place["top"] / whole, place["height"] / whole) if whole else (0, 1)
    return (
        f"left:calc({place['left']:.4%} + {left:g}px);top:calc({start:.4%} + {top:g}px);"
        f"width:calc({across} - {shot.width - width:g}px);"
        f"height:calc({down:.4%} - {shot.height - height:g}px)"
    ).replace(".0000%", "%")
