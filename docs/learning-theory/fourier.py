"""Two synthetic voices in time and in frequency, and two waves rebuilt from sines."""

from functools import lru_cache
from typing import Annotated

import numpy as np
from annotate import counted, write

from essay_core.checks import Floats
from essay_core.fourier_series import (
    fourier_sums,
    gibbs_overshoot,
    periodic_wave,
    power_spectrum,
    voice,
)
from essaylab import BLUE, GOLD, GREEN, GREY, INK, PURPLE, Figure, Menu, Results, Slider, View, lab

RATE = 8000
TIME = np.arange(800) / RATE
SHOWN = 240
PITCHES = {"low": 110, "high": 200}
LEVELS = {"low": 2.4, "high": -2.4}
CUT = 160
# The magnified panel needs finer steps than the rest of the period.
X = np.concatenate(
    [
        np.linspace(-np.pi, -0.2, 300, endpoint=False),
        np.linspace(-0.2, 0.8, 400, endpoint=False),
        np.linspace(0.8, np.pi, 240),
    ]
)
OUTLINES = {
    "square": {"x": np.pi * np.array([-1, -1, 0, 0, 1, 1]), "y": [0.0, -1, -1, 1, 1, 0]},
    "triangle": {"x": np.pi * np.array([-1, 0, 1]), "y": [-1.0, 1, -1]},
}


def record(name: str, start: float) -> Floats:
    phases = np.random.default_rng(PITCHES[name]).uniform(0, 2 * np.pi, 6)
    return voice(TIME + start / 1000, PITCHES[name], phases)


@lru_cache(maxsize=1)
def approximations(wave: str, terms: int) -> tuple[Floats, Floats]:
    return fourier_sums(X, wave, terms)


@lab
def fourier(
    start: Annotated[float, Slider(0, 10, step=0.1, play=True, label="Start of recording, ms")] = 4,
    terms: Annotated[int, Slider(1, 50, log=True, play=True, label="Terms")] = 8,
    wave: Annotated[
        str, Menu({"square": "Square wave", "triangle": "Triangle wave"}, label="Target")
    ] = "square",
) -> Results:
    results: dict[str, object] = {}
    for name, level in LEVELS.items():
        sound = record(name, start)
        frequency, power = power_spectrum(sound, RATE)
        heard = power > 1e-9
        results[f"{name}_sound"] = {"t": 1000 * TIME[:SHOWN], "y": sound[:SHOWN] + level}
        results[f"{name}_spectrum"] = {"frequency": frequency[heard], "power": power[heard]}
        results[f"{name}_share"] = power[heard & (frequency < CUT)].sum()
    partial, fejer = approximations(wave, terms)
    match = np.mean(record("low", start) * record("low", 0))
    square = wave == "square"
    error = np.abs(partial - periodic_wave(X, wave)).max()
    return {
        **results,
        "cut": CUT,
        "match": f"{match:z.2f}".replace("-", "−"),
        "outline": OUTLINES[wave],
        "sums": {"x": X, "partial": partial, "fejer": fejer},
        "overshoot": gibbs_overshoot(terms),
        "summed": counted(terms, "term"),
        "verdict": (
            f"Overshoot: {gibbs_overshoot(terms):.2%} of the jump"
            if square
            else f"Largest error: {error:.3f}"
        ),
    }


fourier.preset("many", "Fifty terms", terms=50, wave="square")
fourier.preset("continuous", "A continuous target", terms=50, wave="triangle")


@fourier.figure(
    "A low and a high voice, recorded from {start:.1f} ms. Their waveforms move with the start, "
    "but the low voice always has {low_share:.0%} of its power below {cut} Hz and the high voice "
    "{high_share:.0%}.",
    title="In time, everything moves",
    height=260,
    x_range=(0, 30),
    y_range=(-4.8, 5.6),
    x_axis_label="time, ms",
)
def voices(fig: Figure, view: View) -> None:
    spectrum = view.panel(
        title="In frequency, nothing does",
        height=260,
        x_range=(0, 1250),
        y_range=(0, 0.82),
        x_axis_label="frequency, Hz",
        y_axis_label="share of power",
    )
    spectrum.quad(0, CUT, 0.82, 0, color=GREY, alpha=0.15, line_color=None)
    for name, color, marker in (("low", PURPLE, "circle"), ("high", GOLD, "square")):
        first = record(name, 0)[:SHOWN] + LEVELS[name]
        fig.line(1000 * TIME[:SHOWN], first, color=color, line_width=1, line_alpha=0.35)
        fig.line("t", "y", source=view[f"{name}_sound"], color=color, line_width=2)
        source = view[f"{name}_spectrum"]
        spectrum.segment("frequency", 0, "frequency", "power", source=source, color=color, width=2)
        spectrum.scatter("frequency", "power", source=source, color=color, marker=marker, size=7)
    fig.yaxis.ticker = list(LEVELS.values())
    fig.yaxis.major_label_overrides = {level: name for name, level in LEVELS.items()}
    write(spectrum, 85, 0.74, "low", PURPLE, text_align="center")
    write(spectrum, 235, 0.67, "high", GOLD)


@fourier.figure(
    "A {wave} wave, its Fourier series cut off after {summed}, and the Fejér mean. {verdict}.",
    title="One period",
    height=270,
    x_range=(-3.2, 3.2),
    y_range=(-1.35, 1.35),
    x_axis_label="x",
)
def series(fig: Figure, view: View) -> None:
    near = view.panel(
        title="{verdict}",
        height=270,
        x_range=(-0.2, 0.8),
        y_range=(0.6, 1.3),
        x_axis_label="x",
    )
    fig.quad(-0.2, 0.8, 1.3, 0.6, color=GREY, alpha=0.15, line_color=None)
    for panel in (fig, near):
        panel.line("x", "y", source=view["outline"], color=INK, line_width=1)
        panel.line("x", "fejer", source=view["sums"], color=GREEN, line_width=2, line_dash="dashed")
        panel.line("x", "partial", source=view["sums"], color=BLUE, line_width=2)
    write(fig, -3, 1.1, "partial sum", BLUE)
    write(fig, -3, 0.85, "Fejér mean", GREEN)
