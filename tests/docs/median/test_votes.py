import numpy as np
import pytest
from numpy.testing import assert_allclose

from support.explicit_fourier import dense_votes, explicit_votes
from support.labs import load_lab

VOTES = ["Pile 1", "Pile 2", "Pile 3", "Median"]
LAST_SEED = 2**32 - 1


@pytest.fixture
def lab():
    return load_lab("median", "votes")


def data(results):
    return results["points"]["Input"], results["points"]["Pile"]


@pytest.mark.parametrize("settings", [{}, {"seed": 0}, {"seed": LAST_SEED}, {"even": True}])
def test_both_tables_match_explicit_features(lab, settings):
    results = lab.run(**settings)
    inputs, pile = data(results)
    votes = explicit_votes(inputs, pile, inputs)
    points, scores = results["points"], results["scores"]
    assert list(points) == ["Point", "Pile", "Input", *VOTES, "own"]
    assert list(scores) == ["Predictor", "Training MSE", "Fresh MSE"]
    assert list(points["own"]) == [f"Pile {number}" for number in pile]
    assert_allclose([points[name] for name in VOTES], votes[[0, 1, 2, 4]], rtol=0, atol=1e-9)
    assert_allclose(scores["Training MSE"], np.mean((votes - 1) ** 2, axis=1), atol=1e-12)
    assert_allclose(scores["Fresh MSE"], np.mean((dense_votes(inputs, pile) - 1) ** 2, 1), 1e-3)


@pytest.mark.parametrize("even", [False, True])
@pytest.mark.parametrize("point", [1, 36])
@pytest.mark.parametrize("x", [None, 0, 0.4321, 1])
def test_the_readout_the_zoom_and_the_network_follow_the_probe(lab, even, point, x):
    results = lab.run(even=even, point=point, x=x)
    inputs, pile = data(results)
    at = inputs[point - 1] if x is None else x
    votes = explicit_votes(inputs, pile, [at])[:, 0]
    assert_allclose([results[name] for name in ("a", "b", "c", "mean", "median")], votes, atol=1e-9)
    assert results["output"] == round(votes[4], 2)
    assert results["units"]["value"][-1] == f"{votes[4]:.2f}"
    nearby = explicit_votes(inputs, pile, at + results["zoom"]["offset"] / 1000)
    assert_allclose(results["zoom"]["Median"], nearby[4], atol=1e-9)
    if x is None:
        assert results["place"] == f"training point {point}, which only pile {pile[point - 1]} saw"
    elif even and x in (0, 1):
        assert results["place"] == "training point 1, which only pile 1 saw"
    else:
        assert results["place"] == f"t = {x:.4f}, which no pile saw"


@pytest.mark.parametrize("seed", [1, 6, 19])
def test_every_peak_is_drawn_at_its_true_height(lab, seed):
    results = lab.run(seed=seed)
    truth = dense_votes(*data(results), nodes=2**19)
    for source, name, row in [
        ("linear", "Pile 1", 0),
        ("linear", "Mean", 3),
        ("middle", "Median", 4),
    ]:
        t, drawn, y = results[source]["t"], results[source][name], truth[row]
        peaks = np.flatnonzero((y > np.roll(y, 1)) & (y > np.roll(y, -1)) & (y > 1.2))
        assert len(peaks)
        heights = [drawn[np.abs(t - peak / 2**19) < 7e-5].max() for peak in peaks]
        assert_allclose(heights, y[peaks], atol=0.025)


def test_a_triangle_marks_each_peak_beyond_the_frame(lab):
    assert len(lab.run()["beyond"]["x"]) == 0
    results = lab.run(seed=19)
    truth = dense_votes(*data(results))
    assert (
        list(results["beyond"]["marker"]).count("triangle") == np.sum(np.diff(truth > 5.6)) // 2 > 0
    )
    highest = truth.max(axis=0).argmax() / truth.shape[1]
    assert np.abs(np.subtract(results["beyond"]["x"], highest)).min() < 1e-4


@pytest.mark.parametrize(
    ("show", "drawn"), [("one", [0]), ("mean", [0, 1, 2, 3]), ("median", [0, 1, 2, 4])]
)
def test_marks_and_readouts_belong_to_the_curves_that_are_drawn(lab, show, drawn):
    everything, results = lab.run(seed=19), lab.run(seed=19, show=show)
    switches = [results[f"{name}_on"] for name in ("a", "b", "c", "mean", "median")]
    assert list(np.flatnonzero(switches)) == drawn
    for column, values in results["readout"].items():
        assert list(values) == [everything["readout"][column][row] for row in drawn]
    colors = results["readout"]["color"]
    assert list(results["beyond"]["color"]) == [
        c for c in everything["beyond"]["color"] if c in colors
    ]


def test_the_networks_values_add_up_as_shown(lab):
    for point in range(1, 37):
        results = lab.run(seed=9, point=point)
        a, b, c, h1, h2, h3, out = (
            int(text.replace(".", "")) for text in results["units"]["value"]
        )
        assert (h1, h2, h3) == (max(a - b, 0), max(b - c + h1, 0), max(c - a + h1, 0))
        assert out == a + b - c - h2 + h3
        assert f"{results['output']:.2f}" == f"{results['median']:.2f}"


def test_moving_the_probe_recomputes_no_curve(lab):
    before, after = lab.run(x=0.1), lab.run(x=0.2)
    for source in ("linear", "middle", "beyond", "dots", "points", "scores"):
        for name, column in after[source].items():
            assert column is before[source][name]
            assert column.flags.owndata
            assert not column.flags.writeable


def test_the_page_opens_on_the_shield(lab):
    results = lab.run()
    assert results["calm"]
    assert not results["defeated"]
    assert results["median_training"] < 0.02 < 1 < results["mean_training"]
    assert_allclose([results[n] for n in ("own_vote", "pile_fresh", "bound")], [4.6, 0.12, 0.24])


def test_the_even_grid_gives_a_training_error_of_zero(lab):
    assert lab.run(even=True)["median_training"] == 0


def test_redraw_leaves_the_grid_and_wraps_round(lab):
    assert lab.actions["redraw"].function(LAST_SEED) == {"seed": 0, "x": None, "even": False}


@pytest.mark.parametrize("seed", [0, 7, 40, LAST_SEED])
def test_worst_and_defeat_go_where_they_say(lab, seed):
    def errors(seed):
        return np.abs(lab.run(seed=seed)["points"]["Median"] - 1)

    assert lab.actions["worst"].function(seed, False)["point"] == errors(seed).argmax() + 1
    found = lab.actions["defeat"].function(seed)
    results = lab.run(**found)
    assert abs(results["median"] - 1) == pytest.approx(errors(found["seed"]).max())
    assert results["worst_error"] > 1
    assert results["defeated"]
    assert not results["calm"]
    assert all(errors(skipped).max() <= 1 for skipped in range((seed + 1) % 2**32, found["seed"]))


def test_a_search_that_finds_no_defeat_says_so(lab, monkeypatch):
    monkeypatch.setitem(lab.function.__globals__, "SEARCH", 2)
    assert lab.actions["defeat"].function(12).startswith("None of the next 2 draws defeats")
