"""Why an even number of piles does worse than the odd number below it."""

from typing import Annotated, Any

import numpy as np
from piles import FEATURES, GAMMA, PILE_SIZE

from essay_core.checks import Floats
from essay_core.combine import median
from essay_core.fourier_model import own_error
from essay_core.pile_experiment import DEFEAT, TARGET
from essaylab import GREY, INK, PAPER, RED, Figure, Results, Slider, View, lab

COUNTS = np.arange(3, 7)
DRAWS = 20_000
DEFEATS = np.array([7964, 10616, 630, 724])
"""For each of COUNTS, by `fourier_scores` from seed 0. Too slow for a page, so a test recounts."""
SPIKE = TARGET + own_error(PILE_SIZE, FEATURES, GAMMA)
ROWS: dict[str, Any] = {"height": 200, "y_range": (COUNTS[-1] + 0.5, COUNTS[0] - 0.5)}


def _ballot(piles: int, spikes: int) -> Floats:
    """Return the sorted votes at a point where some piles spike and the rest are right."""
    return np.where(np.arange(piles) < piles - spikes, TARGET, SPIKE)


@lab
def parity(spikes: Annotated[int, Slider(1, 3, label="Piles that spike")] = 2) -> Results:
    shares = DEFEATS / DRAWS
    ballots = [_ballot(int(k), spikes) for k in COUNTS]
    votes, medians = np.concatenate(ballots), [float(median(ballot)) for ballot in ballots]
    return {
        "votes": {
            "piles": np.repeat(COUNTS, COUNTS),
            "place": np.concatenate([np.arange(k) - (k - 1) / 2 for k in COUNTS]),
            "text": [f"{vote:g}" for vote in votes],
            "color": [GREY if vote == TARGET else RED for vote in votes],
        },
        "medians": {
            "piles": COUNTS,
            "median": medians,
            "text": [f"→ {each:g}" for each in medians],
            "color": [RED if each - TARGET > DEFEAT else INK for each in medians],
        },
        "rates": {"piles": COUNTS, "share": shares, "text": [f"{each:.1%}" for each in shares]},
        **dict(zip(("three", "four", "five", "six"), shares, strict=True)),
        "outcome": ", ".join(f"{each:g} for {k}" for k, each in zip(COUNTS, medians, strict=True)),
        "even_is_worse": shares[1] > shares[0] and shares[3] >= shares[2],
        "draws": DRAWS,
    }


@parity.figure(
    "The sorted votes of three to six piles, with spikes in {spikes} of them. The median is "
    "{outcome}. Defeats come in {three:.0%}, {four:.0%}, {five:.0%} and {six:.0%} of draws.",
    title="The sorted votes, and their median",
    x_range=(-3.1, 4.6),
    **ROWS,
)
def middle(fig: Figure, view: View) -> None:
    box: dict[str, Any] = {"fill_color": None, "line_color": INK, "border_radius": 6}
    fig.rect(0, COUNTS, (2 - COUNTS % 2) * 1.0, 0.8, line_width=1.5, **box)
    ring: dict[str, Any] = {"size": 25, "fill_color": PAPER, "line_color": "color", "line_width": 2}
    fig.scatter("place", "piles", source=view["votes"], **ring)
    level: dict[str, Any] = {"text_baseline": "middle"}
    fig.text("place", "piles", "text", source=view["votes"], text_align="center", **level)
    bold: dict[str, Any] = {"text_font_style": "bold", "text_font_size": "13px", **level}
    fig.text(3.2, "piles", "text", source=view["medians"], text_color="color", **bold)

    rates = view.panel(title="Draws that end in defeat", x_range=(0, 0.72), **ROWS)
    rates.hbar("piles", 0.55, "share", source=view["rates"], color=RED, alpha=0.8, line_color=None)
    rates.text("share", "piles", "text", source=view["rates"], x_offset=6, **bold)
    for panel in (fig, rates):
        panel.xaxis.visible = panel.grid.visible = False
        panel.yaxis.ticker = COUNTS.tolist()
        panel.yaxis.major_label_overrides = {int(k): f"{k} piles" for k in COUNTS}
