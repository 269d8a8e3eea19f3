"""A reader works every lab from `random_labels` on, by pointer and by keyboard."""

import numpy as np
import pytest

from support.labs import load_lab
from support.reader import Reader

PAGE = "learning-theory/index.html"


@pytest.fixture(scope="module")
def essay(browser, hosted):
    reader = Reader(browser).open(f"{hosted}/{PAGE}")
    yield reader
    reader.close()


def native(lab, **values):
    return load_lab("learning-theory", lab).run(**values)


def titles(essay, lab, figure):
    return essay.figure(lab, figure).locator(".el-title").all_text_contents()


def rings(essay, lab, figure):
    return essay.figure(lab, figure).locator(".el-plot").first.locator(".el-handle")


def key(essay, target, name):
    target.press(name)
    essay.settle()


def enter(essay, lab, step):
    essay.page.locator(f'[data-step="{lab}"]').nth(step).focus()
    essay.settle()


def test_random_labels(essay):
    essay.press("random_labels", "another")
    essay.set("random_labels", "p", 0.3)
    expected = native("random_labels", p=0.3, seed=1)["memoriser_noisy"]
    assert essay.value("random_labels", "memoriser_noisy") == f"{expected:.1%}"
    assert essay.value("random_labels", "ceiling") == "73.0%"
    essay.press("random_labels", "clean")
    assert titles(essay, "random_labels", "regions")[0] == "Memoriser: right on 100% of inputs"
    essay.press("random_labels", "noise")
    assert "training 100%, test 10%" in titles(essay, "random_labels", "accuracy")[0]


def test_double_descent(essay):
    enter(essay, "double_descent", 4)
    title = essay.view("double_descent", '[data-figure="descent"]').locator(".el-title").first
    assert title.text_content().startswith("Degree 14, swinging to")
    essay.figure("double_descent", "bases")
    essay.set("double_descent", "n", 12)
    expected = native("double_descent", n=12, degree=300, basis="legendre")
    assert essay.source("double_descent", "bases", "highest")["legendre"] == pytest.approx(
        expected["fit"]["y"], abs=1e-6
    )
    assert essay.value("double_descent", "legendre_test") == f"{expected['test']:.3g}"


def test_fourier(essay):
    essay.set("fourier", "start", 0)
    assert essay.value("fourier", "match") == "1.00"
    essay.press("fourier", "many")
    assert essay.value("fourier", "overshoot") == "8.951%"
    essay.set("fourier", "wave", "triangle")
    assert titles(essay, "fourier", "series")[1] == "Largest error: 0.004"


def test_relu(essay):
    essay.set("relu", "ramp", 0.1)
    assert titles(essay, "relu", "four")[1].endswith("red area 0.050")
    for start, end in ((0.3, 0.1), (0.7, 0.9)):
        essay.drag(*(essay.pixels("relu", "four", x, 0.5, panel=1) for x in (start, end)))
    assert essay.source("relu", "four", "kinks")["x"] == pytest.approx([0.05, 0.15, 0.85, 0.95])
    for ring in essay.figure("relu", "four").locator(".el-handle").all():
        key(essay, ring, "ArrowRight")
    assert essay.source("relu", "four", "kinks")["x"] == pytest.approx([0.06, 0.16, 0.86, 0.96])
    essay.set("relu", "target", "square")
    essay.set("relu", "pieces", 10)
    assert essay.value("relu", "error") == "0.0025"


def test_bump(essay):
    enter(essay, "bump", 3)
    ray = essay.source("bump", "strips", "ray")
    assert np.interp(0.6, ray["r"], ray["along"]) == pytest.approx(1 / 3, abs=1 / 64)
    essay.set("bump", "cut", True)
    ray = essay.source("bump", "strips", "ray")
    assert list(np.interp([0.2, 0.5], ray["r"], ray["along"])) == [1, 0]


def test_neighbours(essay):
    def dots():
        return essay.source("neighbours", "rules", "dots")

    def at(x, y):
        return essay.pixels("neighbours", "rules", x, y)

    assert titles(essay, "neighbours", "rules")[1] == "3 nearest: misses 1"
    essay.page.mouse.click(*at(0.22, 0.33))
    essay.settle()
    assert titles(essay, "neighbours", "rules")[1] == "3 nearest: misses 0"
    key(essay, rings(essay, "neighbours", "rules").last, "Enter")
    assert titles(essay, "neighbours", "rules")[1] == "3 nearest: misses 1"
    essay.drag(at(0.22, 0.33), at(0.5, 0.35))
    assert (before := dots()["x"][-1]) == pytest.approx(0.5, abs=0.01)
    key(essay, rings(essay, "neighbours", "rules").last, "ArrowLeft")
    assert dots()["x"][-1] < before
    essay.page.mouse.click(*at(0.92, 0.08))
    essay.settle()
    assert len(dots()["x"]) == 13
    key(essay, rings(essay, "neighbours", "rules").last, "+")
    assert len(dots()["x"]) == 14
    key(essay, rings(essay, "neighbours", "rules").last, "Delete")
    assert len(dots()["x"]) == 13
    essay.page.mouse.move(*at(0.92, 0.08))
    essay.page.mouse.down()
    rings(essay, "neighbours", "rules").nth(12).wait_for(state="detached")
    essay.page.mouse.up()
    assert len(dots()["x"]) == 12
    essay.set("neighbours", "k", 5)
    essay.press("neighbours", "clash")
    assert titles(essay, "neighbours", "rules")[1].startswith("5 nearest")
    assert "share a place" in essay.value("neighbours", "note")


def test_kernel(essay):
    essay.press("kernel", "enough")
    essay.drag(*(essay.pixels("kernel", "fits", -0.9, y) for y in (-0.5, 1)))
    key(essay, rings(essay, "kernel", "fits").first, "ArrowDown")
    sample = essay.source("kernel", "fits", "sample")
    assert 0.9 < sample["y"][0] < 0.995
    expected = native("kernel", sites=tuple(zip(sample["x"], sample["y"], strict=True)))
    assert essay.source("kernel", "fits", "explicit")["y"] == pytest.approx(
        expected["dual"]["y"], abs=1e-6
    )
    assert "fits are the same" in titles(essay, "kernel", "fits")[0]
    essay.set("kernel", "kind", "box")
    essay.set("kernel", "width", 0.3)
    assert "negative eigenvalue proves" in essay.value("kernel", "diagnosis")
    essay.press("kernel", "cancel")
    assert "swings out to 68" in titles(essay, "kernel", "spectrum")[2]
    essay.press("kernel", "repeat")
    assert "share an input" in essay.value("kernel", "diagnosis")
