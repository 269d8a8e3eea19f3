"""A reader works each lab up to `capacity`, by pointer and by keyboard."""

import pytest
from scipy.stats import norm

from support.reader import Reader


@pytest.fixture(scope="module")
def tab(browser, hosted):
    reader = Reader(browser).open(f"{hosted}/learning-theory/index.html")
    yield reader
    reader.close()


def words(tab, lab, figure):
    return tab.figure(lab, figure).inner_text()


def rings(tab, lab, figure):
    return tab.figure(lab, figure).locator(".el-handle")


def drag(tab, lab, figure, start, end):
    tab.drag(tab.pixels(lab, figure, *start), tab.pixels(lab, figure, *end))


def key(tab, element, *keys):
    for each in keys:
        element.press(each)
        tab.settle()


def number(tab, lab, name):
    return float(tab.value(lab, name))


def test_the_sketch_is_drawn_and_labelled_as_one(tab):
    assert "A sketch, not data" in words(tab, "sketch", "curves")


def test_pipeline(tab):
    tab.set("pipeline", "steps", 0)
    untrained = (norm.sf(-3, -1, 0.7) + norm.cdf(-3, 1, 2.2)) / 2
    assert tab.value("pipeline", "error") == f"{untrained:.1%}"
    tab.press("pipeline", "plug")
    before = tab.source("pipeline", "leaks", "leaks")["points"]
    assert [abs(leak) > 0.6 for leak in before] == [True, False, True, False, False]
    tab.press("pipeline", "another")
    after = tab.source("pipeline", "leaks", "leaks")["points"]
    assert after[:3] == before[:3]
    assert after[3] != before[3]


def test_convexity(tab):
    def dots():
        return tab.source("convexity", "tests", "dots")

    tab.press("convexity", "expose")
    assert dots()["x"][2] == pytest.approx(0.08, abs=0.02)
    tab.set("convexity", "curve", "square")
    assert "Chord holds, tangent holds" in words(tab, "convexity", "tests")
    for index, target in enumerate([-1, 1.2, -0.4]):
        start = [dots()[axis][index] for axis in "xy"]
        drag(tab, "convexity", "tests", start, (target, 2))
        dragged = dots()["x"][index]
        assert dragged == pytest.approx(target, abs=0.02)
        key(tab, rings(tab, "convexity", "tests").nth(index), "ArrowRight")
        assert dots()["y"][index] == pytest.approx((dragged + 0.01) ** 2)
    tab.press("convexity", "expose")
    assert "never passes under" in tab.figure("convexity", "tests").inner_text()


def test_newtons_step(tab):
    drag(tab, "descent", "parabola", (2, 5**0.5), (0.5, 1))
    origin = tab.source("descent", "parabola", "jump")["from"][0]
    assert origin == pytest.approx(0.5, abs=0.04)
    key(tab, rings(tab, "descent", "parabola"), "ArrowRight")
    landing = tab.source("descent", "parabola", "jump")["x"]
    assert landing == pytest.approx([-((origin + 0.01) ** 3)])


def test_descent(tab):
    drag(tab, "descent", "bowl", (-3.5, -0.35), (2, -1))
    key(tab, rings(tab, "descent", "bowl"), "ArrowUp", "ArrowLeft")
    tab.press("descent", "tune")
    trail, path = (tab.source("descent", "bowl", name) for name in ("trail", "path"))
    assert (trail["x"][0], trail["y"][0]) == pytest.approx((1.95, -0.95))
    assert path["distance"][1] / path["distance"][0] == pytest.approx(11 / 13)
    key(tab, tab.control("descent", "kappa"), "End")
    assert tab.value("descent", "best_factor") == f"{99 / 101:.3f}"
    tab.press("descent", "diverge")
    assert "It diverges" in words(tab, "descent", "bowl")


def test_sgd(tab):
    tab.set("sgd", "noise", 2)
    assert tab.value("sgd", "fate") == f"settles at {0.3 * 4 / (2 * 1.7):.3g}"
    key(tab, tab.control("sgd", "rate"), "End")
    assert "never settles" in tab.value("sgd", "fate")


def test_selection(tab):
    tab.set("selection", "halvings", 3)
    assert "K = 256" in words(tab, "selection", "tradeoff")
    key(tab, tab.control("selection", "n"), "End")
    bias = tab.source("selection", "tradeoff", "curves")["bias"][3]
    for loss in "training", "true":
        assert number(tab, "selection", loss) == pytest.approx(bias, abs=0.01)


def test_counting(tab):
    assert tab.value("counting", "expected_gap") == "0.161"
    key(tab, tab.control("counting", "size"), "End")
    tab.press("counting", "another")
    errors = tab.source("counting", "funnel", "guessers")["error"]
    assert (len(errors), f"{min(errors):.1%}") == (10_000, tab.value("counting", "best"))
    assert tab.value("counting", "bound") == "0.254"


def test_shatter_by_pointer(tab):
    def click(x, y, **options):
        tab.page.mouse.click(*tab.pixels("shatter", "board", x, y), **options)
        tab.settle()
        return words(tab, "shatter", "board")

    tab.press("shatter", "line")
    assert "6 of 8" in words(tab, "shatter", "board")
    assert "This labelling fits" in click(0.5, 0.5)
    drag(tab, "shatter", "board", (0.5, 0.5), (0.4, 0.9))
    assert "8 of 8 fit: shattered" in words(tab, "shatter", "board")
    assert "14 of 16" in click(0.9, 0.1)
    assert "8 of 8" in click(0.9, 0.1, delay=1000)
    tab.set("shatter", "family", "interval")
    assert "7 of 8" in words(tab, "shatter", "board")


def test_shatter_by_keyboard(tab):
    tab.press("shatter", "line")
    middle = rings(tab, "shatter", "board").nth(1)
    for pressed, result in [
        ("Enter", "This labelling fits"),
        ("+", "6 of 16"),
        ("Delete", "6 of 8"),
        ("ArrowUp", "8 of 8"),
    ]:
        key(tab, middle, pressed)
        assert result in words(tab, "shatter", "board")


def test_capacity(tab):
    key(tab, tab.control("capacity", "few"), "Home")
    assert "Rₙ = 1.000" in words(tab, "capacity", "noise")
    tab.set("capacity", "margin", 0.9)
    key(tab, tab.control("capacity", "dimension"), "End")
    vc, _, margin, _ = tab.source("capacity", "four", "bounds")["value"]
    assert (vc, margin) == pytest.approx((1.4529, 0.1090), abs=1e-4)
    assert tab.value("capacity", "tightest") == "PAC-Bayes"
