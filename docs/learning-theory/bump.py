"""A bump in the plane, from rotated copies of a strip."""

from typing import Annotated

import numpy as np
from annotate import counted, write

from essay_core.relu_approximation import cut_tail, strip_average, strip_limit
from essaylab import BLUE, FAINT, GREEN, INK, PAPER, Figure, Results, Slider, Toggle, View, lab

# The strips are symmetric about both axes, so one quadrant is computed and mirrored.
PIXELS = (np.arange(160) + 0.5) / 160
RADIUS, ANGLE = np.hypot(PIXELS, PIXELS[:, None]), np.arctan2(PIXELS[:, None], PIXELS)
RAY = np.linspace(0, 1, 401)
RAY_ANGLE = 0.5


@lab
def bump(
    rotations: Annotated[int, Slider(1, 64, log=True, play=True, label="Strips m")] = 6,
    width: Annotated[float, Slider(0.05, 0.4, step=0.01, label="Half-width w")] = 0.15,
    cut: Annotated[bool, Toggle(label="Second layer")] = False,
) -> Results:
    image = strip_average(RADIUS, ANGLE, width, rotations)
    along = strip_average(RAY, np.array(RAY_ANGLE), width, rotations)
    limit = strip_limit(RAY, width)
    slack = np.array([[-1], [1]]) / rotations * (width < RAY)
    low, high = np.clip(limit + slack, 0, 1)
    if cut:
        image, along, limit, low, high = map(cut_tail, (image, along, limit, low, high))
    shades = np.round(255 * image).astype(np.uint8)
    return {
        "plane": {"image": [np.pad(shades, (len(PIXELS), 0), mode="symmetric")]},
        "ray": {"r": RAY, "along": along, "limit": limit, "low": low, "high": high},
        "tail": along[-1],
        "stage": f"{counted(rotations, 'strip')}, {'averaged and cut' if cut else 'averaged'}",
    }


bump.preset("one", "One strip", rotations=1, cut=False)
bump.preset("many", "Many strips", rotations=64, cut=False)
bump.preset("trimmed", "Cut the tail", rotations=64, cut=True)


@bump.figure(
    "{stage}, as a heat map and along one ray from the origin. With half-width {width:.2f}, the "
    "value is 1 at the centre and {tail:.2f} at the ray's end.",
    title="{stage}",
    axes=False,
    aspect=1,
    height=320,
    x_range=(-1, 1),
    y_range=(-1, 1),
)
def strips(fig: Figure, view: View) -> None:
    from bokeh.models import LinearColorMapper

    shades = LinearColorMapper(palette=view.ramp(PAPER, BLUE), low=0, high=255)
    fig.image("image", -1, -1, 2, 2, source=view["plane"], color_mapper=shades)
    fig.quad(-1, 1, 1, -1, fill_alpha=0, line_color=FAINT, line_width=2)
    fig.line([0, np.cos(RAY_ANGLE)], [0, np.sin(RAY_ANGLE)], color=INK, line_width=1)
    fig.scatter([0], [0], color=PAPER, line_color=INK, size=5)
    ray = view.panel(
        title="Along the marked ray",
        height=320,
        x_range=(0, 1),
        y_range=(-0.03, 1.05),
        x_axis_label="distance from the centre, r",
    )
    source = view["ray"]
    ray.varea("r", "low", "high", source=source, color=GREEN, alpha=0.15)
    ray.line("r", "limit", source=source, color=INK, line_dash="dashed", line_width=1.5)
    ray.line("r", "along", source=source, color=BLUE, line_width=2.5)
    for row, (text, color) in enumerate([("average", BLUE), ("limit", INK), ("guarantee", GREEN)]):
        write(ray, 0.97, 0.95, text, color, text_align="right", y_offset=17 * row)
