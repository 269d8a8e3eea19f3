"""Constant and decaying steps on f(x) = x²/2, given the same noisy gradients."""

from typing import Annotated

import numpy as np
from annotate import decimal, plain_ticks
from seeds import Seed

from essay_core.sgd import decaying_rates, expected_excess, noise_floor, noisy_paths
from essaylab import BLUE, GREEN, INK, PURPLE, Figure, Results, Slider, View, lab

START, STEPS, RUNS = 3.0, 400, 60
SHOWN = 150
# A diverging run is drawn only until it is far off the plot, so that it doesn't paint it solid.
ESCAPED, OFF_PLOT = 50, 1e4


@lab
def sgd(
    rate: Annotated[
        float, Slider(0.01, 2.2, log=True, marks={2: "limit"}, label="First step size η")
    ] = 0.3,
    noise: Annotated[float, Slider(0.3, 3, 0.1, label="Gradient noise σ")] = 1.0,
    seed: Seed = 0,
) -> Results:
    errors = noise * np.random.default_rng(seed).standard_normal((STEPS, RUNS))
    schedules = {"constant": np.full(STEPS, rate), "decaying": decaying_rates(rate, STEPS)}
    results: dict[str, object] = {}
    final = {}
    for name, rates in schedules.items():
        paths = noisy_paths(START, rates, errors)
        expected = expected_excess(START, rates, noise)
        results[name] = {
            "step": np.arange(1, STEPS + 1),
            "simulated": np.minimum((paths[1:] ** 2).mean(axis=1) / 2, OFF_PLOT),
            "expected": np.minimum(expected[1:], OFF_PLOT),
        }
        run = paths[: SHOWN + 1, 0]
        run = run[np.maximum.accumulate(np.abs(run)) < ESCAPED]
        results[f"{name}_run"] = {"step": np.arange(run.size), "x": run}
        final[name] = expected[-1]
    floor = noise_floor(rate, noise)
    settles = rate < 2
    return {
        **results,
        "floor": {"y": [floor] if settles else []},
        "fate": f"settles at {decimal(floor, 3)}" if settles else "never settles",
        "decaying_loss": final["decaying"],
        "decay_wins": final["decaying"] < final["constant"],
    }


sgd.reseed("another", "Other noise")


@sgd.figure(
    "One run and the expected loss of stochastic gradient descent. With a constant step it {fate}; "
    "with a decaying step it has reached {decaying_loss:.2g} after 400 steps.",
    title="One run of each",
    height=300,
    x_range=(0, SHOWN),
    y_range=(-2, 3.2),
    x_axis_label="Step",
    y_axis_label="Position x",
)
def schedules(fig: Figure, view: View) -> None:
    loss = view.panel(
        title="Constant step: {fate}",
        height=300,
        x_range=(1, STEPS),
        y_range=(1e-4, 300),
        x_axis_type="log",
        y_axis_type="log",
        x_axis_label="Step",
        y_axis_label="Excess loss",
    )
    plain_ticks(loss.xaxis, [1, 10, 100])
    plain_ticks(loss.yaxis, [0.001, 0.01, 0.1, 1, 10, 100])
    fig.hspan(y=[0], color=INK, line_width=1)
    for name, color, width in ("constant", PURPLE, 1.2), ("decaying", BLUE, 2.5):
        run, label = view[f"{name}_run"], f"{name} step"
        fig.line("step", "x", source=run, color=color, line_width=width, legend_label=label)
        loss.line("step", "simulated", source=view[name], color=color, alpha=0.35, line_width=1)
        loss.line("step", "expected", source=view[name], color=color, line_width=2.5)
    loss.hspan(y="y", source=view["floor"], color=GREEN, line_dash="dashed", legend_label="floor")
