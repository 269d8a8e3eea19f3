"""The labs on waves, ReLUs, neighbours and kernels, and what the prose says about them."""

import numpy as np
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.neighbors import KNeighborsRegressor

from support.labs import load_lab

fourier, relu, bump, neighbours, kernel = (
    load_lab("learning-theory", name)
    for name in ("fourier", "relu", "bump", "neighbours", "kernel")
)


def press(lab, name):
    return lab.run(**lab.actions[name].function())


def test_the_start_moves_the_waveform_but_not_the_power():
    runs = [fourier.run(start=tenths / 10) for tenths in range(101)]
    assert runs[0]["match"] == "1.00"
    assert runs[40]["match"].startswith("−0.5")
    for run in runs:
        assert run["low_share"] == pytest.approx(1 / sum(1 / k**2 for k in range(1, 7)))
        assert run["high_share"] == 0
        assert run["low_spectrum"]["power"] == pytest.approx(runs[0]["low_spectrum"]["power"])


def test_the_drawn_sum_overshoots_as_stated_and_its_mean_never_does():
    for terms in range(1, 51):
        run = fourier.run(terms=terms)
        assert (run["sums"]["partial"].max() - 1) / 2 == pytest.approx(run["overshoot"], abs=1e-3)
        assert np.abs(run["sums"]["fejer"]).max() <= 1
    assert run["overshoot"] == pytest.approx(0.08949, abs=2e-5)
    assert fourier.run(terms=50, wave="triangle")["verdict"] == "Largest error: 0.004"


@pytest.mark.parametrize("seed", range(30))
def test_the_red_area_is_as_stated_and_at_most_half_the_ramp(seed):
    left, right, ramp = np.random.default_rng(seed).integers([0, 0, 1], [101, 101, 41]) / 100
    run = relu.run(left=left, right=right, ramp=ramp)
    drawn = run["bump"]
    area = np.trapezoid(np.abs(drawn["y"] - drawn["indicator"]), drawn["x"])
    assert run["area"] == pytest.approx(area)
    assert run["area"] <= ramp / 2


def test_pieces_meet_their_bounds():
    n = np.arange(1, 41)
    square, root, wave = (relu.run(target=name) for name in ("square", "root", "wave"))
    assert square["errors"]["error"] == pytest.approx(1 / (4 * n**2))
    assert square["bounds"]["error"] == pytest.approx(1 / (4 * n**2))
    assert root["errors"]["error"] == pytest.approx(1 / (4 * n**0.5))
    assert "no bound" in root["guarantee"]
    errors = np.array(wave["errors"]["error"])
    assert (errors <= wave["bounds"]["error"]).all()
    assert errors[6:20] / errors[13::2] == pytest.approx(4, rel=0.15)


def test_the_drawn_hats_add_up_to_the_network():
    run = relu.run()
    x = np.linspace(0.001, 0.999, 50)
    hats = sum(np.interp(x, *hat) for hat in zip(run["hats"]["x"], run["hats"]["y"], strict=True))
    assert hats == pytest.approx(np.interp(x, run["network"]["x"], run["network"]["y"]))


@pytest.mark.parametrize("width", [0.05, 0.15, 0.4])
def test_strips_tend_to_the_arcsine(width):
    for rotations in range(1, 65):
        ray = bump.run(rotations=rotations, width=width)["ray"]
        formula = [1 if r <= width else 2 / np.pi * np.arcsin(width / r) for r in ray["r"]]
        assert ray["limit"] == pytest.approx(formula)
        assert np.abs(ray["along"] - formula).max() <= 1 / rotations
        assert ((ray["low"] <= ray["along"]) & (ray["along"] <= ray["high"])).all()


def test_the_second_layer_leaves_a_bump_with_no_tail():
    assert press(bump, "many")["plane"]["image"][0].min() > 0
    image = press(bump, "trimmed")["plane"]["image"][0]
    pixels = np.linspace(-1, 1, len(image))
    radius = np.hypot(pixels, pixels[:, None])
    assert (image[radius < 0.14] == image.max()).all()
    assert not image[radius > 0.15 * 2**0.5 + 0.02].any()


def random_sites(seed):
    rng = np.random.default_rng(seed)
    return tuple((*map(float, rng.random(2).round(3)), int(rng.choice([-1, 1]))) for _ in range(12))


@pytest.mark.parametrize("seed", range(10))
def test_the_three_maps_match_scikit_learn(seed):
    run = neighbours.run(sites=random_sites(seed), k=5, width=0.2)
    sites = np.array(random_sites(seed))
    side = len(run["vote_plane"]["image"][0])
    pixels = (np.arange(side) + 0.5) / side
    plane = [(x, y) for y in pixels for x in pixels]
    for rule, model in {
        "nearest": KNeighborsRegressor(1),
        "vote": KNeighborsRegressor(5),
        "weighted": KNeighborsRegressor(12, weights=lambda r: np.exp(-(r**2) / 0.08)),
    }.items():
        model.fit(sites[:, :2], sites[:, 2])
        error = np.abs(run[f"{rule}_plane"]["image"][0].ravel() - 100 * model.predict(plane))
        assert np.mean(error <= 0.5) > 0.999  # scikit-learn breaks exact ties, and we share them
        assert run[f"{rule}_misses"] == np.sum(model.predict(sites[:, :2]) * sites[:, 2] <= 0)


def test_a_vote_overrules_the_stray_point():
    run = neighbours.run()
    assert (run["nearest_misses"], run["vote_misses"], run["note"]) == (0, 1, "")


@pytest.mark.parametrize("seed", range(20))
def test_the_narrowest_rules_agree(seed):
    run = neighbours.run(sites=random_sites(seed), k=1, width=0.02)
    nearest, vote, weighted = (
        run[f"{rule}_plane"]["image"][0] for rule in ("nearest", "vote", "weighted")
    )
    assert (nearest == vote).all()
    assert np.mean(np.sign(nearest) == np.sign(weighted)) > 0.99


def test_clashing_and_scarce_points_are_explained():
    run = press(neighbours, "clash")
    assert run["nearest_misses"] == 2
    assert "share a place" in run["note"]
    assert "all of them vote" in neighbours.run(sites=((0.5, 0.5, 1),))["note"]


@pytest.mark.parametrize("kind", ["gaussian", "cubic"])
@pytest.mark.parametrize("seed", range(20))
def test_both_fits_match_kernel_ridge(kind, seed):
    rng = np.random.default_rng(seed)
    sites = rng.uniform(-1, 1, (rng.integers(1, 21), 2)).round(2)
    width, ridge = rng.integers(15, 101) / 100, 10.0 ** rng.integers(-4, 2)
    points = tuple(map(tuple, sites.tolist()))
    run = kernel.run(sites=points, kind=kind, width=width, ridge=ridge, features=128)
    name, gamma = ("rbf", 0.5 / width**2) if kind == "gaussian" else ("poly", 1 / width**2)
    model = KernelRidge(alpha=ridge, kernel=name, gamma=gamma).fit(sites[:, :1], sites[:, 1])
    expected = model.predict(run["dual"]["x"][:, None])
    assert run["dual"]["y"] == pytest.approx(expected, abs=1e-4)
    assert run["explicit"]["y"] == pytest.approx(expected, abs=1e-4)
    assert run["least"] >= 0


def test_a_short_list_of_features_covers_only_the_middle():
    run = kernel.run()
    gap = np.abs(run["dual"]["y"] - run["explicit"]["y"])
    assert gap[np.abs(run["dual"]["x"]) < 0.3].max() < 0.15 < gap.max() / 2


def test_the_box_fails_the_test_for_kernels_unless_the_points_hide_it():
    assert press(kernel, "box")["least"] < -0.5
    assert "must pass on every set" in kernel.run(kind="box", sites=((0, 0),))["diagnosis"]


def test_the_ridge_that_all_but_cancels_an_eigenvalue_blows_the_fit_out_of_the_frame():
    run = press(kernel, "cancel")
    assert run["least"] == pytest.approx(-0.919, abs=5e-4)
    assert np.mean(np.abs(run["dual"]["y"]) > 1.6) > 0.5
    assert "Singular" in kernel.run(kind="box", ridge=-run["least"])["outcome"]


def test_a_repeated_input_is_explained_and_gets_a_compromise():
    run = press(kernel, "repeat")
    assert run["least"] == 0
    assert "share an input" in run["diagnosis"]
    assert np.interp(0.5, run["dual"]["x"], run["dual"]["y"]) == pytest.approx(0, abs=0.05)
