"""A renderer's further glyphs: the looks of its rows when selected, passed over, hovered or muted."""

from collections.abc import Iterable, Iterator
from typing import Any

from bokeh import models
from bokeh.models.glyph import Glyph
from bokeh.models.renderers import GlyphRenderer

_LOOKS = ("selection_glyph", "nonselection_glyph", "muted_glyph")


def glyphs(renderer: Any) -> list[Any]:
    """The renderer's own glyph, and then each other one."""
    every = (getattr(renderer, name) for name in ("glyph", "hover_glyph", *_LOOKS))
    return list(dict.fromkeys(each for each in every if isinstance(each, Glyph)))


def share(renderers: Iterable[Any], driven: set[str]) -> None:
    """Spare the page the further glyphs of renderers that no reader can select or mute.

    `driven` holds the ids of the models that a lab or a key changes.
    """
    for each in renderers:
        if isinstance(each, GlyphRenderer) and not each.muted:
            selected = each.data_source.selected
            if not selected.indices and driven.isdisjoint([each.id, selected.id]):
                each.update(**dict.fromkeys(_LOOKS, each.glyph))


def follow(renderer: Any, bindings: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """The glyph's bindings again, for each look that has no value of its own for the property."""
    glyph = renderer.glyph
    own = [each for each in bindings if each["model"] == glyph.id]
    if own:
        _spell_out(renderer)
    for look in glyphs(renderer)[1:]:
        if type(look) is not type(glyph):
            continue
        # `fig.image(palette=...)` makes a mapper for each look.
        if isinstance(glyph, models.Image) and _alike(look.color_mapper, glyph.color_mapper):
            look.color_mapper = glyph.color_mapper
        for each in own:
            if getattr(look, each["property"]) == getattr(glyph, each["property"]):
                yield each | {"model": look.id}


def _alike(mapper: Any, other: Any) -> bool:
    return type(mapper) is type(other) and list(mapper.palette) == list(other.palette)


def _spell_out(renderer: Any) -> None:
    """Make the copies that BokehJS would otherwise make for itself, out of a binding's reach."""
    glyph = renderer.glyph
    for name in _LOOKS:
        if not isinstance(look := getattr(renderer, name), Glyph):
            faded = look and name != "selection_glyph" and "fill_alpha" in glyph.properties()
            setattr(renderer, name, glyph.clone(fill_alpha=0.2) if faded else glyph)
