"""Asking BokehJS for the drawings that the cache lacks, all in one run."""

import functools
import json
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from typing import Any, NamedTuple

from essaylab.declare.colors import PALETTE, PAPER
from essaylab.errors import log
from essaylab.pack import bokehjs, cache, toolchain
from essaylab.render.views.still.elastic import fit

MOST_BYTES = 120_000  # of one drawing's SVG, past which its glyphs become an image
_DARK = dict(PALETTE.values())


class Shot(NamedTuple):
    """One plot at one size. `figure` is what a page gets of it, and `frame` its lab's results."""

    figure: Mapping[str, Any]
    frame: Mapping[str, Any]
    plot: str
    width: int
    height: int


@functools.cache
def _tools_key() -> str:
    own = cache.own_files("render/views/still/*.py", "declare/colors.py")
    return cache.key(toolchain.script_key("draw"), version("bokeh"), *own)


def _inputs(shot: Shot) -> dict[str, Any]:
    """The part of the frame that the figure reads."""
    sources = {name: shot.frame["sources"][name] for name in shot.figure["sources"]}
    values = {
        each["value"]: shot.frame["values"][each["value"]] for each in shot.figure["bindings"]
    }
    return {"sources": sources, "values": values, "blob": shot.frame["blob"]}


def _key(shot: Shot, *more: Any) -> str:
    return cache.key(_tools_key(), shot.figure, _inputs(shot), shot[2:], more)


def _ask(shots: Sequence[Shot], **how: Any) -> list[Any]:
    """tools/draw.js's answer to each shot, or None where BokehJS can't do without a browser."""
    if not shots:
        return []
    asked = [shot._asdict() | {"frame": _inputs(shot)} | how for shot in shots]
    request = json.dumps({"paper": PAPER, "dark": _DARK, "shots": asked}).encode()
    answers = json.loads(toolchain.tool("draw", stdin=request, reads=[bokehjs.FOLDER]))
    for shot, answer in zip(shots, answers, strict=True):
        if "error" in answer:
            name = shot.plot.rpartition("-")[0]
            log.info("essaylab: %s will have no first frame: %s", name, answer["error"])
    return [None if "error" in answer else answer for answer in answers]


def _drawn(shots: Sequence[Shot], **how: Any) -> list[Any]:
    answers = _ask(shots, **how)
    for shot, answer in zip(shots, answers, strict=True):
        if answer:
            dark = shot.figure["dark"]
            answer["svg"] = fit(answer["svg"], answer.pop("night", ""), answer["frame"], dark)
    return answers


def drawings(shots: Sequence[Shot]) -> list[Any]:
    """For each shot, its `svg`, the `frame` that holds it, and the `absent` renderers; or None."""
    keys = [_key(shot) for shot in shots]
    missing = {key: shot for key, shot in zip(keys, shots, strict=True) if not cache.stored(key)}
    made = dict(zip(missing, _drawn(list(missing.values())), strict=True))
    heavy = [key for key, each in made.items() if each and len(each["svg"]) > MOST_BYTES]
    made |= zip(heavy, _drawn([missing[key] for key in heavy], raster=True), strict=True)
    return [cache.value(key, functools.partial(made.get, key)) for key in keys]


def card(shot: Shot, title: str, subtitle: str) -> str | None:
    """A PNG for social media, as base64."""
    made = cache.value(_key(shot, title, subtitle), lambda: _ask([shot], card=[title, subtitle]))
    return str(made[0]["png"]) if made[0] else None
