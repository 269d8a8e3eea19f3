"""An illustration of the shield: one free vote, and two that stay near the target."""

from typing import Annotated, Any

import numpy as np
from piles import COLORS, FEATURES, GAMMA, NAMES, PILE_SIZE, two_places

from essay_core.combine import with_mean_and_median
from essay_core.fourier_model import own_error
from essay_core.pile_experiment import TARGET
from essaylab import GREY, PAPER, Figure, Menu, Results, Slider, View, lab

OTHERS = (0.9, 1.1)
REACH = (-4.0, 6.0)
TYPICAL = TARGET + own_error(PILE_SIZE, FEATURES, GAMMA)
ROWS = np.array([4.4, 3.4, 2.4, 1.0, 0.0])


@lab
def shield(
    pile: Annotated[int, Menu([1, 2, 3], label="The pile that saw the point")] = 1,
    a: Annotated[
        float,
        Slider(*REACH, step=0.05, marks={TARGET: "right", TYPICAL: "typical"}, label="Its vote a"),
    ] = TYPICAL,
) -> Results:
    votes = with_mean_and_median(np.insert(OTHERS, pile - 1, a))
    errors = np.abs(votes - TARGET)
    limit = max(abs(vote - TARGET) for vote in OTHERS)
    return {
        "votes": {
            "vote": votes,
            "row": ROWS,
            "text": [two_places(vote) for vote in votes],
            "color": list(COLORS.values()),
        },
        "row": ROWS[pile - 1],
        "mean": votes[-2],
        "median": votes[-1],
        "mean_error": errors[-2],
        "median_error": errors[-1],
        "limit": limit,
        "squared_limit": limit**2,
    }


@shield.figure(
    "Pile {pile} votes {a:.2f} and the others stay close to 1. The mean is {mean:.2f} and the "
    "median is {median:.2f}.",
    title="Errors: mean {mean_error:.2f}, median {median_error:.2f}",
    height=290,
    x_range=(REACH[0] - 0.7, REACH[1] + 0.7),
    y_range=(-0.6, 5.4),
    x_axis_label="vote",
)
def bracket(fig: Figure, view: View) -> None:
    fig.vstrip(x0=[OTHERS[0]], x1=[OTHERS[1]], color=GREY, alpha=0.3, line_color=None)
    source = view["votes"]
    fig.segment(TARGET, "row", "vote", "row", source=source, color="color", line_width=2)
    fig.scatter("vote", "row", source=source, size=11, fill_color="color", line_color=PAPER)
    text: dict[str, Any] = {"text_align": "center"}
    fig.text("vote", "row", "text", source=source, y_offset=-13, **text)
    fig.yaxis.ticker = ROWS.tolist()
    fig.yaxis.major_label_overrides = dict(zip(ROWS.tolist(), NAMES, strict=True))
    view.handle(fig, x="a", y="row", label="The vote of the pile that saw the point")
