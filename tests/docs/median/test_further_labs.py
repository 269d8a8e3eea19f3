"""The labs `draws`, `parity` and `sandbox`, at every corner of their controls."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from essay_core.pile_experiment import random_experiment
from essay_core.scores import fourier_scores, join
from support.explicit_fourier import dense_votes, explicit_votes
from support.lab_results import assert_finite, finish
from support.labs import load_lab

REFERENCE = {  # The mean's and the median's training errors, then their fresh errors.
    "fourier": [1.47889, 0.2142, 0.04, 0.00586],
    "gaussian": [1.77733, 0.1324, 0.048, 0.05963],
}


@pytest.mark.parametrize("model", REFERENCE)
@pytest.mark.parametrize(("count", "seed"), [(1000, 2**32 - 1), (5000, 0)])
def test_draws_reproduce_the_reference_values(model, count, seed):
    results = load_lab("median", "draws").run(model=model, count=count, seed=seed)
    assert_finite(results)
    scores, fourier = results["scores"], model == "fourier"
    averages = [*scores["Training MSE"][3:], *scores["Fresh MSE"][3:]]
    assert_allclose(averages, REFERENCE[model], rtol=(10 if fourier else 3) / count**0.5)
    assert (results["done"], results["scored"]) == (count, count // 10 if fourier else count)
    assert results["bound"] == pytest.approx(0.24 if fourier else 0.288)
    assert results["two_in_five"]
    assert results["mean_wins"]
    assert results["shield_remains"]
    shown = [results[name] for name in ("defeated", "losses", "typical")]
    assert_allclose(shown, [0.4, 0.02, 0.014] if fourier else [0.3, 0.98, 0.11], atol=0.05)


def test_draws_report_progress_with_partial_results():
    steps, final = finish(load_lab("median", "draws")(seed=424242))
    assert_allclose([fraction for fraction, _ in steps], np.arange(1, 21) / 20)
    for fraction, partial in steps:
        assert partial.keys() == final.keys()
        assert partial["done"] == round(1000 * fraction)
        assert_finite(partial)


@pytest.mark.parametrize("piles", [1, 9])
@pytest.mark.parametrize("m", [1, 40])
@pytest.mark.parametrize("gamma", [1, 300])
@pytest.mark.parametrize("d", [3, 2701])
def test_the_sandbox_matches_explicit_features(piles, m, gamma, d):
    results = load_lab("median", "sandbox").run(piles=piles, m=m, gamma=gamma, d=d, seed=5)
    assert_finite(results)
    inputs, pile, *_ = random_experiment(5, piles, m, d, gamma)
    training = np.mean((explicit_votes(inputs, pile, inputs, d, gamma) - 1) ** 2, axis=1)
    fresh = np.mean((dense_votes(inputs, pile, d, gamma) - 1) ** 2, axis=1)
    assert results["scores"]["Predictor"][-3:] == [f"Pile {piles}", "Mean", "Median"]
    assert_allclose(results["scores"]["Training MSE"], training, rtol=1e-7)
    assert_allclose(results["scores"]["Fresh MSE"], fresh, rtol=1e-3)
    own = explicit_votes(inputs, pile, inputs, d, gamma)[pile, np.arange(piles * m)] - 1
    assert results["own_error"] == pytest.approx(np.mean(own**2) ** 0.5)
    assert results["fresh_error"] == pytest.approx(fresh[:piles].mean() ** 0.5, rel=1e-3)
    assert results["committee"] == ("1 pile" if piles == 1 else "9 piles")


@pytest.mark.parametrize("d", [3, 9, 41, 201, 1297])
@pytest.mark.parametrize("m", [1, 12, 40])
def test_the_sandboxs_curves_fill_their_frame_and_stay_in_it(d, m):
    results = load_lab("median", "sandbox").run(d=d, m=m)
    low, high = results["linear"]["lowest"].min(), results["linear"]["highest"].max()
    assert results["bottom"] < low < high < results["top"]
    assert high - low > (results["top"] - results["bottom"]) / 4


def test_the_sandboxs_presets_show_what_their_sentences_say():
    lab = load_lab("median", "sandbox")
    wide, strong = (lab.run(**lab.actions[name].function()) for name in ("wide", "strong"))
    assert wide["verdict"] == "a defeat"
    assert strong["own_error"] < 0.5


@pytest.mark.parametrize("draws", [300, pytest.param(20_000, marks=pytest.mark.full)])
def test_the_shares_of_defeats_by_number_of_piles_can_be_recounted(draws):
    results = load_lab("median", "parity").run()
    for piles, share in zip(results["rates"]["piles"], results["rates"]["share"], strict=True):
        rng = np.random.default_rng(0)
        runs = [fourier_scores(rng, piles, 12, 1297, 30, 100) for _ in range(draws // 100)]
        slack = 0 if draws == results["draws"] else 3 * (share * (1 - share) / draws) ** 0.5
        assert join(runs).defeated.mean() == pytest.approx(share, abs=slack + 1e-9)


@pytest.mark.parametrize(
    ("spikes", "medians"), [(1, [1, 1, 1, 1]), (2, [4.6, 2.8, 1, 1]), (3, [4.6, 4.6, 4.6, 2.8])]
)
def test_half_a_spike_reaches_the_median_of_an_even_count(spikes, medians):
    assert_allclose(load_lab("median", "parity").run(spikes=spikes)["medians"]["median"], medians)


def test_the_median_of_two_piles_is_their_mean():
    scores = load_lab("median", "sandbox").run(piles=2)["scores"]
    for column in ("Training MSE", "Fresh MSE"):
        assert scores[column][-1] == scores[column][-2]


@pytest.mark.parametrize(("piles", "low", "high"), [(3, 340, 460), (5, 10, 55)])
def test_counting_defeats(piles, low, high):
    steps, message = finish(
        load_lab("median", "sandbox").actions["count"].function(piles, 12, 30, 1297, 0)
    )
    assert len(steps) > 5
    assert low < int(message.split("defeated in ")[1].split(" of 1,000")[0]) < high
