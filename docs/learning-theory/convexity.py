"""Three tests of convexity, on functions that pass them and functions that fail."""

from typing import Annotated

import numpy as np

from essay_core.convexity import Smooth, chord_gap, tangent_gap, taylor
from essaylab import GOLD, GREY, INK, PURPLE, RED, Figure, Menu, Results, Slider, View, lab

CURVES = {
    "wells": Smooth(
        lambda x: 2 * x**4 - 4 * x**2 + x / 2 + 3,
        lambda x: 8 * x**3 - 8 * x + 1 / 2,
        lambda x: 24 * x**2 - 8,
    ),
    "ripple": Smooth(
        lambda x: 1.8 * x**2 + np.cos(5 * x + 1) / 3 + 0.5,
        lambda x: 3.6 * x - 5 * np.sin(5 * x + 1) / 3,
        lambda x: 3.6 - 25 * np.cos(5 * x + 1) / 3,
    ),
    "square": Smooth(np.square, lambda x: 2 * x, lambda x: np.full_like(x, 2)),
    "quartic": Smooth(lambda x: x**4, lambda x: 4 * x**3, lambda x: 12 * x**2),
    "exponential": Smooth(np.exp, np.exp, np.exp),
}
NAMES = ["Two wells", "Rippled bowl", "x²", "x⁴", "eˣ"]
EDGE = 1.5
GRID = np.linspace(-EDGE, EDGE, 301)
SHARE = np.linspace(0, 1, 201)
ROUNDING = 1e-12


@lab
def convexity(
    curve: Annotated[str, Menu(dict(zip(CURVES, NAMES, strict=True)), label="Function")] = "wells",
    a: Annotated[float, Slider(-EDGE, EDGE, 0.01, label="One end of the chord")] = -1.45,
    b: Annotated[float, Slider(-EDGE, EDGE, 0.01, label="Other end of the chord")] = 0.5,
    touch: Annotated[float, Slider(-EDGE, EDGE, 0.01, label="Point of the tangent")] = 0.97,
) -> Results:
    f = CURVES[curve]
    between = SHARE * a + (1 - SHARE) * b
    under, over = chord_gap(f, a, b, SHARE), tangent_gap(f, touch, GRID)
    graph, spanned, bend = f.value(GRID), f.value(between), f.curvature(GRID)
    at_a, at_b, at_touch = f.value(np.array([a, b, touch]))
    chord_holds, tangent_holds = bool(under.min() > -ROUNDING), bool(over.min() > -ROUNDING)
    return {
        "graph": {"x": GRID, "y": graph, "bend": bend, "concave": np.minimum(bend, 0)},
        "chord": {
            "x": between,
            "y": spanned + under,
            "fault": spanned + np.maximum(under, 0),
        },
        "tangent": {
            "x": GRID,
            "y": taylor(f, touch, GRID),
            "fault": graph - np.maximum(over, 0),
        },
        "dots": {"x": [a, b, touch], "y": [at_a, at_b, at_touch], "color": [PURPLE, PURPLE, GOLD]},
        "at_a": at_a,
        "at_b": at_b,
        "at_touch": at_touch,
        "middle_gap": chord_gap(f, a, b, 0.5).item(),
        "chord_verdict": "holds" if chord_holds else "fails",
        "tangent_verdict": "holds" if tangent_holds else "fails",
        "bend_verdict": "is never negative" if bend.min() >= 0 else "dips below zero",
    }


@convexity.action("Tangent at the chord’s worst point")
def expose(curve: str, a: float, b: float) -> dict[str, float] | str:
    gaps = chord_gap(CURVES[curve], a, b, SHARE)
    if gaps.min() > -ROUNDING:
        return "This chord never passes under the graph. Find one that does."
    share = float(SHARE[gaps.argmin()])
    return {"touch": round(share * a + (1 - share) * b, 2)}


convexity.preset("wells", "Two wells", curve="wells", a=-1.45, b=0.5, touch=0.97)
convexity.preset("quartic", "x⁴", curve="quartic", touch=0)
convexity.preset("exponential", "eˣ", curve="exponential")


@convexity.figure(
    "A function with a chord from {a:.2f} to {b:.2f}, which {chord_verdict}, and a tangent at "
    "{touch:.2f}, which {tangent_verdict}. Its second derivative {bend_verdict}.",
    title="Chord {chord_verdict}, tangent {tangent_verdict}",
    height=320,
    wide=True,
    x_range=(-1.6, 1.6),
    y_range=(-0.6, 5.4),
    y_axis_label="f(x)",
)
def tests(fig: Figure, view: View) -> None:
    for line, color in ("chord", PURPLE), ("tangent", GOLD):
        fig.line("x", "y", source=view[line], color=color, line_width=2, legend_label=line)
        fig.varea("x", "y", "fault", source=view[line], color=RED, alpha=0.3)
    fig.line("x", "y", source=view["graph"], color=INK, line_width=2.5)
    fig.scatter("x", "y", source=view["dots"], color="color", size=8)
    view.handle(fig, x="a", y="at_a", label="One end of the chord")
    view.handle(fig, x="b", y="at_b", label="Other end of the chord")
    view.handle(fig, x="touch", y="at_touch", label="Point of the tangent")

    bend = view.panel(
        title="f″ {bend_verdict}",
        height=150,
        x_range=(-1.6, 1.6),
        y_range=(-9, 15),
        x_axis_label="x",
        y_axis_label="f″(x)",
    )
    bend.yaxis.ticker = [0, 10]
    fig.min_border_left = bend.min_border_left = 50
    bend.hspan(y=[0], color=GREY)
    bend.varea("x", "concave", 0, source=view["graph"], color=RED, alpha=0.3)
    bend.line("x", "bend", source=view["graph"], color=INK, line_width=2)
