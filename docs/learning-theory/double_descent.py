"""Minimum-norm polynomial fits to a noisy cubic, from too few terms to far too many."""

from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import numpy as np
from annotate import POWERS, rough, write
from seeds import Seed

from essay_core.checks import Floats
from essay_core.polynomial_fit import (
    BASES,
    jittered_inputs,
    minimum_norm_fit,
    nested_fits,
    polynomial_features,
    uniform_quadrature,
)
from essaylab import BLUE, GREY, INK, ORANGE, PAPER, Figure, Menu, Results, Slider, View, lab

HIGHEST = 300
FLOOR, CEILING = 1e-4, 1e8
FRAME = 1.6
NAMES = {"monomial": "Monomials", "legendre": "Legendre", "chebyshev": "Chebyshev"}
# A squared error of degree 2 × HIGHEST is averaged exactly by more nodes than that.
GRID, WEIGHTS = uniform_quadrature(640)


def target(x: Floats) -> Floats:
    return 2.5 * x**3 - 1.5 * x


TRUTH = target(GRID)


@lru_cache(maxsize=len(BASES))
def grid_features(basis: str) -> Floats:
    return polynomial_features(GRID, HIGHEST, basis)


class Fit(NamedTuple):
    curve: Floats
    training: float
    test: float


def fit(features: Floats, y: Floats, basis: str, degree: int) -> Fit:
    return score(features, y, basis, minimum_norm_fit(features[:, : degree + 1], y))


def score(features: Floats, y: Floats, basis: str, weights: Floats) -> Fit:
    # The browser's numpy has no BLAS, and there this is three times as quick as `@`.
    curve = np.einsum("ik,k", grid_features(basis)[:, : len(weights)], weights)
    residual = features[:, : len(weights)] @ weights - y
    errors = float(residual @ residual) / len(y), float(WEIGHTS @ (curve - TRUTH) ** 2)
    # An exact fit leaves only rounding, which differs from one machine to the next.
    return Fit(curve, *(error if error > 1e-9 else 0.0 for error in errors))


@lru_cache(maxsize=1)
def experiment(
    n: int, noise: float, seed: int
) -> tuple[Floats, Floats, dict[str, Floats], dict[str, dict[int, Fit]]]:
    """Draw a sample; return it, its features in each basis, and fits at a ladder of degrees."""
    rng = np.random.default_rng(seed)
    x = jittered_inputs(n, rng)
    y = target(x) + noise * rng.standard_normal(n)
    features = {basis: polynomial_features(x, HIGHEST, basis) for basis in BASES}
    # Up to degree n − 1 the best fit is unique, so every basis shares it.
    first = features["legendre"][:, :n]
    unique = dict(enumerate((score(first, y, "legendre", w) for w in nested_fits(first, y)[1:]), 1))
    beyond = [*range(n, n + 4), n + 5, n + 12, 50, 100, HIGHEST]
    fits = {
        basis: unique | {degree: fit(features[basis], y, basis, degree) for degree in beyond}
        for basis in BASES
    }
    return x, y, features, fits


def drawn(fit: Fit) -> Floats:
    """Clipping far outside the frame keeps the canvas's coordinates small and hides nothing."""
    return np.clip(fit.curve, -1000 * FRAME, 1000 * FRAME)


@lru_cache(maxsize=1)
def highest_fits(n: int, noise: float, seed: int) -> dict[str, Floats]:
    fits = experiment(n, noise, seed)[-1]
    columns = {"x": GRID.copy(), **{basis: drawn(fits[basis][HIGHEST]) for basis in BASES}}
    for column in columns.values():
        column.setflags(write=False)
    return columns


def errors(fits: dict[int, Fit]) -> dict[str, Floats]:
    degrees = sorted(fits)
    training, test = np.clip([fits[degree][1:] for degree in degrees], FLOOR, CEILING).T
    return {"degree": np.array(degrees, dtype=float), "training": training, "test": test}


def landmarks(n: int) -> dict[float, str]:
    return {3: "3", n - 1: "n − 1"}


@lab
def double_descent(
    n: Annotated[int, Slider(6, 22, label="Samples n")] = 15,
    degree: Annotated[
        int, Slider(1, HIGHEST, log=True, marks=landmarks, play=True, label="Degree")
    ] = 60,
    noise: Annotated[float, Slider(0, 0.5, step=0.05, label="Noise SD")] = 0.2,
    basis: Annotated[str, Menu(NAMES, label="Basis")] = "chebyshev",
    seed: Seed = 0,
) -> Results:
    x, y, features, fits = experiment(n, noise, seed)
    now = fit(features[basis], y, basis, degree)
    reach = np.abs(now.curve).max()
    ends = {name: fits[name][HIGHEST].test for name in BASES}
    peak, cubic = fits[basis][n - 1].test, fits[basis][3].test
    return {
        "sample": {"x": x, "y": y},
        "fit": {"x": GRID, "y": drawn(now)},
        "highest": highest_fits(n, noise, seed),
        "errors": errors(fits[basis] | {degree: now}),
        "now": errors({degree: now}),
        "bases": {
            "degree": errors(fits[basis])["degree"],
            **{name: errors(fits[name])["test"] for name in BASES},
        },
        "rule": {"degree": [n - 1]},
        "threshold": n - 1,
        "training": now.training,
        "test": now.test,
        "reach": f", swinging to {rough(reach)}" if reach > FRAME else "",
        "line_test": fits[basis][1].test,
        "cubic_test": cubic,
        "peak_test": peak,
        **{f"{name}_test": value for name, value in ends.items()},
        # These three claims are about what noise does, so a noiseless sample can't refute them.
        "swings": noise == 0 or np.abs(fits[basis][n - 1].curve).max() > FRAME,
        "descends": noise == 0 or ends["chebyshev"] < peak,
        "monomials_fail": noise == 0 or ends["monomial"] > peak,
        "cubic_wins": cubic < min(ends["legendre"], ends["chebyshev"]),
    }


USUAL = {"n": 15, "noise": 0.2, "basis": "chebyshev", "seed": 0}
double_descent.reseed("another", "Another sample")
double_descent.preset("line", "A line", degree=1, **USUAL)
double_descent.preset("cubic", "A cubic", degree=3, **USUAL)
double_descent.preset("interpolate", "Degree n − 1", degree=14, **USUAL)
double_descent.preset("highest", f"Degree {HIGHEST}", degree=HIGHEST, **USUAL)
double_descent.preset("noiseless", "No noise", **USUAL | {"noise": 0})
double_descent.preset("noisy", "The starting sample", **USUAL)

CURVE: dict[str, Any] = {"x_range": (-1.02, 1.02), "y_range": (-FRAME, FRAME)}
ERRORS: dict[str, Any] = {
    "height": 310,
    "x_axis_type": "log",
    "y_axis_type": "log",
    "x_range": (0.9, 340),
    "y_range": (FLOOR / 2, CEILING * 2),
    "x_axis_label": "degree",
    "y_axis_label": "squared error",
}


def mark_threshold(fig: Figure, view: View) -> None:
    fig.vspan("degree", source=view["rule"], line_color=GREY, line_dash="dotted")
    fig.xaxis.ticker = [1, 3, 10, 30, 100, 300]
    fig.yaxis.ticker = [10.0**power for power in range(-4, 9, 2)]
    fig.yaxis.major_label_overrides = POWERS | {FLOOR: "≤ 10⁻⁴", int(CEILING): "≥ 10⁸"}


def draw_fit(fig: Figure, view: View, result: str, column: str, line_width: float) -> None:
    fig.line(GRID[::8], TRUTH[::8], color=INK, line_dash="dashed", line_width=0.75 * line_width)
    fig.line("x", column, source=view[result], color=BLUE, line_width=line_width)
    fig.scatter("x", "y", source=view["sample"], color=BLUE, line_color=PAPER, size=4 * line_width)
    fig.yaxis.ticker = [-1, 0, 1]


@double_descent.figure(
    "A polynomial of degree {degree} fitted to {n} noisy points of a cubic, with training error "
    "{training:.2g} and test error {test:.2g}. Test error is {cubic_test:.2g} at degree 3 and "
    "{peak_test:.2g} at degree {threshold}.",
    title="Degree {degree}{reach}",
    height=310,
    **CURVE,
)
def descent(fig: Figure, view: View) -> None:
    draw_fit(fig, view, "fit", "y", 2)
    curves = view.panel(title="Test error {test:.3g}", **ERRORS)
    mark_threshold(curves, view)
    for column, color in (("training", BLUE), ("test", ORANGE)):
        curves.line("degree", column, source=view["errors"], color=color, line_width=2)
        curves.scatter("degree", column, source=view["now"], color=color, size=9)
    write(curves, 1.1, 0.2, "test", ORANGE, y_offset=-12)
    write(curves, 220, FLOOR, "training", BLUE, text_align="right", y_offset=-9)


@double_descent.figure(
    "Test error against degree in three bases, which agree up to degree {threshold}. At degree "
    "300 it is {monomial_test:.2g} for monomials, {legendre_test:.2g} for Legendre polynomials "
    "and {chebyshev_test:.2g} for scaled Chebyshev polynomials, and each of those fits is drawn.",
    title="Test error in three bases",
    wide=True,
    **ERRORS | {"height": 260},
)
def bases(fig: Figure, view: View) -> None:
    mark_threshold(fig, view)
    for name, dash in zip(BASES, ("dotted", "dashed", "solid"), strict=True):
        style = {"color": ORANGE, "line_dash": dash, "line_width": 2, "legend_label": NAMES[name]}
        fig.line("degree", name, source=view["bases"], **style)
    for basis, name in NAMES.items():
        panel = view.panel(title=f"{name}: error {{{basis}_test:.3g}}", height=160, **CURVE)
        panel.xaxis.visible = False
        draw_fit(panel, view, "highest", basis, 1.5)
