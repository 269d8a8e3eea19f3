"""What the essay's labs share: the main experiment's sizes, names, colours and score tables."""

from typing import Any

from essay_core.checks import Floats
from essay_core.pile_experiment import Experiment, even_experiment, random_experiment
from essaylab import BLUE, GREEN, INK, ORANGE, PURPLE, Number

PILES, PILE_SIZE, FEATURES, GAMMA = 3, 12, 1297, 30.0
POINTS = PILES * PILE_SIZE
OPENING_SEED = 7
"""Chosen because the shield holds on this draw and on the next."""
SEEDS = 2**32
SEED = Number(0, SEEDS - 1, label="Draw number")

COLORS = {"Pile 1": BLUE, "Pile 2": ORANGE, "Pile 3": GREEN, "Mean": PURPLE, "Median": INK}
NAMES = list(COLORS)
WIDTHS = dict(zip(NAMES, (1, 1, 1, 1.5, 2), strict=True))
MARKERS = ["circle", "square", "diamond"]
SIZES = [9, 8, 12]
"""At which the three markers look equally large."""


def main_experiment(seed: int, even: bool) -> Experiment:
    if even:
        return even_experiment(PILES, PILE_SIZE, FEATURES, GAMMA)
    return random_experiment(seed, PILES, PILE_SIZE, FEATURES, GAMMA)


def two_places(value: float) -> str:
    """Write a vote for a plot, with a true minus sign and no negative zero."""
    return f"{value:z.2f}".replace("-", "−")


def score_table(training: Floats, fresh: Floats) -> dict[str, Any]:
    """Name the scores of any number of piles, their mean and their median."""
    piles = [f"Pile {number}" for number in range(1, len(training) - 1)]
    return {"Predictor": [*piles, "Mean", "Median"], "Training MSE": training, "Fresh MSE": fresh}
