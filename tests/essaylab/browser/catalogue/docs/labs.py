import datetime
from typing import Annotated

import numpy as np

from essaylab import BLUE, GREEN, ORANGE, RED, Slider, lab

SMALL = {"height": 160}


@lab
def every(n: Annotated[int, Slider(0, 9)] = 5):
    k = np.arange(n)
    x, y = np.random.default_rng(n).uniform(1, 9, (2, n))
    grid = np.arange(12 * (n + 1)).reshape(3 * (n + 1), 4) % 7
    rgba = np.random.default_rng(n).integers(0, 256, (n + 1, 3, 4), dtype=np.uint8)
    pairs = [(group, str(each)) for group in "ab" for each in k]
    dots = {"x": x, "y": y, "k": k, "far": y + 1, "high": y > 5, "word": ["ab"[i % 2] for i in k]}
    return {
        "dots": dots | {"marker": [("star", "hex")[i % 2] for i in k], "turn": k / 5},
        "paints": {"x": x, "y": y, "bytes": rgba[:n, 0], "floats": rgba[:n, 1, :3] / 255},
        "times": {
            "day": np.datetime64("2024-01-01") + k,
            "span": (k * 90).astype("m8[s]"),
            "lag": [datetime.timedelta(minutes=int(i)) for i in k],
        },
        "shapes": {"xs": [np.array([0, 1, 2]) + i for i in k], "ys": [[0, i, 1] for i in range(n)]},
        "pictures": {
            "flags": [grid > 3],
            "small": [grid.astype(np.int8)],
            "real": [np.where(grid, grid, np.nan)],
            "packed": [rgba.view(np.uint32)[..., 0]],
            "layers": [rgba],
        },
        "bars": {"pair": pairs, "top": np.tile(y, 2), "more": np.tile(x, 2)},
        "nodes": {"index": list(range(n))},
        "edges": {"start": list(range(n))[1:], "end": list(range(n))[:-1]},
        "pairs": pairs,
        "mask": y > 5,
        "last": k[-2:],
        "tilt": 10 * n,
        "pause": np.timedelta64(n, "m"),
    }


@every.figure("Marks.", **SMALL)
def marks(fig, view):
    at = {"source": view["dots"], "alpha": 0.4}
    fig.scatter("x", "y", marker="marker", size=12, **at)
    fig.circle("x", "y", radius="turn", **at)
    fig.ngon("x", "far", radius=0.3, n=5, **at)
    fig.annulus("y", "x", 0.1, 0.3, **at)
    fig.wedge("y", "k", 0.5, 0, "turn", **at)
    fig.annular_wedge("x", "k", 0.2, 0.5, 0, "turn", **at)
    fig.arc("k", "x", 0.5, 0, "turn", **at)
    fig.ellipse("k", "y", 1, "turn", **at)
    fig.text("x", "y", text="word", source=view["dots"])
    fig = view.panel(**SMALL)
    fig.rect("x", "y", 1, 1, angle="turn", **at)
    fig.block("x", "k", 1, "turn", **at)
    fig.quad("x", "far", "y", "k", **at)
    fig.hex_tile("k", "k", **at)
    fig.hspan("y", **at)
    fig.vspan("x", **at)
    fig.hstrip("y", "far", **at)
    fig.vstrip("k", "turn", **at)
    fig = view.panel(**SMALL)
    fig.scatter("x", "y", size=20, color="bytes", source=view["paints"])
    fig.scatter("y", "x", size=20, color="floats", source=view["paints"])


@every.figure("Lines and areas.", **SMALL)
def lines(fig, view):
    at = {"source": view["dots"], "alpha": 0.4}
    fig.line("k", "high", **at)
    fig.step("k", "y", **at)
    fig.patch("x", "y", **at)
    fig.segment("x", "y", "k", "far", **at)
    fig.ray("x", "y", length=2, angle="turn", **at)
    fig.quadratic("x", "y", "k", "far", 0, 0, **at)
    fig.bezier("x", "y", "k", "far", 0, 0, 9, 9, **at)
    fig = view.panel(**SMALL)
    fig.varea_stack(["x", "y"], x="k", **at)
    fig.harea("x", "far", "k", **at)
    fig.varea_step("k", "x", "far", **at)
    fig.harea_step("x", "far", "k", **at)
    fig = view.panel(**SMALL)
    fig.multi_line("xs", "ys", source=view["shapes"])
    fig.patches("ys", "xs", source=view["shapes"], alpha=0.3)


@every.figure("Dates and durations.", x_axis_type="datetime", y_axis_type="timedelta", **SMALL)
def times(fig, view):
    from bokeh.models import Span

    fig.line("day", "span", source=view["times"])
    fig.scatter("day", "lag", source=view["times"])
    fig.add_layout(pause := Span(location=0, dimension="width"))
    view.bind(pause, location="pause")


@every.figure("Images.", **SMALL)
def images(fig, view):
    from bokeh.models import LinearColorMapper, WeightedStackColorMapper

    box = {"y": 0, "dw": 1, "dh": 1, "source": view["pictures"]}
    for x, column in enumerate(["flags", "small", "real"]):
        image = fig.image(column, x=x, palette="Viridis256", **box)
    fig.add_layout(image.construct_color_bar(), "right")
    fig.image_rgba("packed", x=3, **box)
    strength = LinearColorMapper(["#00000080", "#000000ff"])
    mix = WeightedStackColorMapper(["red", "green", "blue", "gold"], alpha_mapper=strength)
    fig.image_stack("layers", x=4, color_mapper=mix, **box)


@every.figure("Categories.", x_range=["a"], **SMALL)
def categories(fig, view):
    from bokeh.transform import cumsum, dodge, factor_cmap

    view.bind(fig.x_range, factors="pairs")
    tint = factor_cmap("pair", [BLUE, ORANGE], ["a", "b"], end=1)
    fig.vbar_stack(["top", "more"], x="pair", source=view["bars"], width=0.8, fill_color=tint)
    fig = view.panel(y_range=["a", "b"], **SMALL)
    fig.hbar(dodge("word", 0.1, fig.y_range), 0.3, "y", source=view["dots"], alpha=0.3)
    fig.wedge(9, 1, 2, cumsum("turn", True), cumsum("turn"), source=view["dots"], line_color=RED)


@every.figure("Annotations.", x_range=(0, 10), y_range=(0, 11), **SMALL)
def annotations(fig, view):
    from bokeh.models import Arrow, Band, LabelSet, Whisker

    dots = view["dots"]
    fig.add_layout(Band(base="k", lower="y", upper="far", source=dots))
    fig.add_layout(Whisker(base="x", lower="y", upper="far", source=dots))
    fig.add_layout(Arrow(x_start="k", y_start=0, x_end="x", y_end="y", source=dots))
    fig.add_layout(LabelSet(x="x", y="y", text="word", source=dots))


@every.figure("Filters and a graph.", **SMALL)
def filters(fig, view):
    from bokeh import models

    mask, last = models.BooleanFilter(), models.IndexFilter()
    view.bind(mask, booleans="mask")
    view.bind(last, indices="last")
    word = models.GroupFilter(column_name="word", group="a")
    for size, rows in [(24, mask), (16, last), (8, ~word | last)]:
        shown = models.CDSView(filter=rows)
        fig.scatter("x", "y", size=size, alpha=0.3, source=view["dots"], view=shown)
    places = models.StaticLayoutProvider(graph_layout={k: (k, k * k % 5) for k in range(9)})
    graph = models.GraphRenderer(layout_provider=places)
    graph.node_renderer.data_source, graph.edge_renderer.data_source = view["nodes"], view["edges"]
    view.panel(**SMALL).renderers.append(graph)


@lab
def survey(least: Annotated[int, Slider(0, 9)] = 0, warm: bool = False):
    k = np.arange(least, 10)
    rgb = np.full((2, 2, 3), [0, 0.5, 1])
    return {
        "rows": {"x": k, "y": k * 0 + 5, "odd": k % 2 == 1, "kind": np.where(k < 3, "low", "high")},
        "named": {"id": k, "x": k, "y": k * 0 + least / 3},
        "photo": {"floats": [rgb], "bytes": [(255 * rgb).round().astype(np.uint8)]},
        "tint": "#ff0000" if warm else "#0000ff",
        "angle": 90 * warm,
        "twins": ["a", "a" if least == 4 else "b"],
    }


SQUARE = {"x_range": (-1, 10), "y_range": (-1, 10), "height": 220, "axes": False}


@survey.figure("A selection.", tools="box_select", **SQUARE)
def brushed(fig, view):
    fig.scatter("x", "y", source=view["rows"])
    dots = fig.scatter("x", "y", source=view["named"], size=20, line_color=None)
    view.bind(dots.glyph, fill_color="tint")


@survey.figure("A key that mutes and one that hides.", **SQUARE)
def keyed(fig, view):
    for panel, policy in [(fig, "mute"), (view.panel(**SQUARE), "hide")]:
        dots = panel.scatter("x", "y", source=view["rows"], size=20, legend_label=f"To {policy}")
        panel.line("x", "x", source=view["rows"], color=GREEN, legend_label="Diagonal")
        panel.scatter("y", "x", source=view["rows"], marker="star_dot", legend_label="Stars")
        panel.legend.update(click_policy=policy, title="Series")
        view.bind(dots.glyph, fill_color="tint")


@survey.figure("Odds and ends.", **SQUARE)
def sundry(fig, view):
    from bokeh.models import CDSView, GroupFilter

    odd = CDSView(filter=GroupFilter(column_name="odd", group=True))
    fig.scatter("x", "y", source=view["rows"], view=odd, size=20, color="#0000ff")
    dimmed = fig.rect(8, 2, 2, 2, color="#0000ff", muted_color="#00ff00", muted_alpha=1)
    view.bind(dimmed, muted="warm")
    bar = fig.rect(5, 8, 60, 10, width_units="screen", height_units="screen", angle_units="deg")
    view.bind(bar.glyph, angle="angle", fill_color="tint")
    for x, column in enumerate(["floats", "bytes"]):
        fig.image_rgba(column, x=x, y=0, dw=1, dh=2, source=view["photo"])
    fig.image_rgba([view["photo"].data["floats"][0]], x=2, y=0, dw=1, dh=2)
    view.panel(**SQUARE).scatter("x", "y", source=view["rows"], legend_group="kind")


@survey.figure("Categories that may clash.", x_range=["a"], **SMALL)
def clash(fig, view):
    fig.vbar(["a"], 0.5, 1)
    view.bind(fig.x_range, factors="twins")
