from typing import Annotated

import numpy as np

from essaylab import Menu, Slider, lab


@lab
def wave(
    height: Annotated[float, Slider(-3, 3, 0.5, label=r"Height $\alpha_1$")] = 2.0,
    power: Annotated[int, Menu({1: r"$\sin\theta$", 2: r"$\sin^2\theta$"}, label="Shape")] = 1,
):
    x = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    y = height * np.sin(x) ** power
    rms = float(np.sqrt(np.mean(y**2)))
    scores = {"Measure": [r"$\sqrt{\overline{y^2}}$", "Peak"], r"$\rms_k$": [rms, abs(height)]}
    return {"curve": {"x": x, "y": y}, "rms": rms, "scores": scores}


@wave.figure(
    "A wave of height {height}.",
    title=r"Wave {power}, with $\frac{\alpha}{\sqrt{2}}$ for $\alpha = {height:.1f}$",
    x_axis_label=r"Angle $\theta$",
    y_axis_label=r"$$\alpha \sin^k\theta$$",
)
def plot(fig, view):
    fig.line("x", "y", source=view["curve"], legend_label=r"$f(\theta)$")
