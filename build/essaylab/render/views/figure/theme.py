"""How a figure looks until its author says otherwise."""

from collections.abc import Iterable
from typing import Any

from bokeh.models.dom import DOMNode
from bokeh.plotting import figure
from bokeh.themes import Theme

from essaylab.declare.colors import BLUE, FAINT, GREY, INK, PAPER

FONT = "-apple-system, BlinkMacSystemFont, Helvetica, Arial, sans-serif"  # as in the page

_TEXT = {"text_font": FONT, "text_font_size": "12px", "text_color": INK}
_GLYPH_TEXT = _TEXT | {"text_font": {"value": FONT}}  # a bare string would name a column


def _text(prefix: str, **changes: Any) -> dict[str, Any]:
    return {f"{prefix}_{name}": value for name, value in (_TEXT | changes).items()}


_BAR = {
    "background_fill_color": None,
    "major_tick_line_color": None,
    **_text("major_label", text_color=GREY),
    **_text("title", text_font_style="normal"),
}

_SOLID_HEADS = ("NormalHead", "VeeHead")
_BLACK_LINES = ("Span", "Slope", "Whisker", "Arrow", "OpenHead", "TeeHead", "Line", "MultiLine")


class _Theme(Theme):
    def apply_to_model(self, model: Any) -> None:
        if not isinstance(model, DOMNode):  # a theme goes by name, and HTML has a Span too
            super().apply_to_model(model)


THEME = _Theme(
    json={
        "attrs": {
            "Plot": {
                "background_fill_color": None,
                "border_fill_color": None,
                "outline_line_color": None,
                "min_border": 8,
                "min_border_right": 14,
            },
            "Axis": {
                "axis_line_color": GREY,
                "major_tick_line_color": GREY,
                "major_tick_in": 0,
                "major_tick_out": 4,
                "minor_tick_line_color": None,
                "axis_label_standoff": 6,
                **_text("major_label", text_color=GREY),
                **_text("axis_label", text_font_style="normal", text_font_size="13px"),
            },
            "Grid": {"grid_line_color": FAINT, "grid_line_alpha": 0.7},
            "BasicTicker": {"desired_num_ticks": 5},
            "Title": _TEXT,
            "Label": _TEXT,
            "LabelSet": _GLYPH_TEXT,
            "Legend": {"background_fill_color": PAPER, "border_line_color": None, **_text("label")},
            "BaseColorBar": _BAR,
            # Bokeh draws these in black, which a dark page would swallow.
            **{name: {"line_color": INK} for name in _BLACK_LINES},
            **{name: {"line_color": INK, "fill_color": INK} for name in _SOLID_HEADS},
        }
    }
)

# `fig.text(...)` and `fig.line(...)` write Bokeh's defaults into the glyph, out of a theme's reach.
GLYPH_DEFAULTS: dict[str, dict[str, Any]] = {
    "text": _GLYPH_TEXT,
    "tex": _GLYPH_TEXT,
    "mathml": _GLYPH_TEXT,
    "line": {"line_width": 2},
    "step": {"line_width": 2},
    "scatter": {"size": 7},
}


def themed_figure(**options: Any) -> Any:
    """A Bokeh figure without a toolbar, whose glyph methods start from GLYPH_DEFAULTS."""
    tools = (
        {"toolbar_location": "above"}
        if options.get("tools")
        else {"tools": "", "toolbar_location": None}
    )
    fig = _Figure(**{"height": 300, "sizing_mode": "stretch_width", **tools, **options})
    fig.toolbar.logo = None
    return fig


def recolor(models: Iterable[Any]) -> None:
    """Put BLUE, which follows the palette, wherever a glyph was left with Bokeh's own blue."""
    for model in models:
        for name in ("line_color", "fill_color"):
            if name in model.properties() and getattr(model, name) == "#1f77b4":
                setattr(model, name, BLUE)


def _with_defaults(method: str) -> Any:
    def draw(self: Any, *args: Any, **given: Any) -> Any:
        shorthand = {"text_color"} if "color" in given else set()
        shorthand |= {"size"} if len(args) > 2 else set()  # scatter's third argument
        defaults = {k: v for k, v in GLYPH_DEFAULTS[method].items() if k not in shorthand}
        return getattr(figure, method)(self, *args, **(defaults | given))

    return draw


class _Figure(figure):
    __view_model__ = "Figure"
    __view_module__ = "bokeh.plotting._figure"
    __qualified_model__ = "Figure"


for _method in GLYPH_DEFAULTS:
    setattr(_Figure, _method, _with_defaults(_method))
