"""The peers' figure, as wide as Material makes essaylab's in the benchmark's window."""

import json

from bokeh.embed import json_item
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure
from curves import COLORS, FRAME, X, curves

WIDTH = 680


def chart():
    """The figure at seed 0, and its data source."""
    source = ColumnDataSource({"x": X, **curves(0)}, name="curves")
    plot = figure(width=WIDTH, tools="", toolbar_location=None, **FRAME)
    for name, color in COLORS.items():
        plot.line("x", name, source=source, color=color, line_width=1)
    return plot, source


def chart_json():
    """The figure as `Bokeh.embed.embed_item` takes it."""
    return json.dumps(json_item(chart()[0]))


if __name__ == "__main__":
    print(chart_json())
