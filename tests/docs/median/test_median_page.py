"""The built essay in Chromium: every close-up opened, every control worked."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from support.explicit_fourier import dense_votes, explicit_votes
from support.labs import load_lab
from support.reader import Reader

UNSEEN = 3_141_592_653
RUG = -0.6


@pytest.fixture(scope="module")
def tab(browser, hosted):
    reader = Reader(browser).open(f"{hosted}/median/index.html")
    yield reader
    reader.close()


def open_closeup(tab, title):
    summary = tab.page.locator("summary", has_text=title)
    closeup = summary.locator("..")
    if closeup.get_attribute("open") is None:
        summary.click()
    expect(closeup.locator(".el-view").first).to_be_visible()


def value(tab, lab, name):
    """The first value that follows the lab wherever the reader is, as those in steps don't."""
    outside = f'.el-value:is([data-text^="{{{name}:"], [data-text^="{{{name}!"]):not(.el-step *)'
    return tab.view(lab, outside).text_content()


def number(tab, lab, name):
    return float(value(tab, lab, name).replace("−", "-").replace(",", "").rstrip("%"))


def assert_shows(tab, lab, name, **settings):
    """The page shows what a native run gives, to the digits shown."""
    half_digit = 0.5 * 10.0 ** -len(value(tab, lab, name).partition(".")[2])
    expected = load_lab("median", lab).run(**settings)[name]
    assert number(tab, lab, name) == pytest.approx(expected, abs=1.01 * half_digit)


def press_link(tab, text):
    tab.page.get_by_role("button", name=text, exact=True).click()
    tab.settle()


def enter_step(tab, index):
    tab.page.locator(".el-step").nth(index).focus()
    tab.settle()


def test_another_draw_updates_every_view_to_match_explicit_features(tab):
    enter_step(tab, -1)  # As a reader would have, so that going back to the figure keeps the draw.
    open_closeup(tab, "Every training point")
    tab.set("votes", "seed", UNSEEN)
    tab.view("votes", '[data-table="points"]').locator('[data-key="5"] button').click()
    tab.settle()
    before = tab.table("votes", "points")
    tab.view("votes", '[data-table="scores"]').locator('[name="redraw"]').click()
    tab.settle()
    assert tab.control("votes", "seed").input_value() == str(UNSEEN + 1)
    assert tab.table("votes", "points") != before

    rows = tab.csv("votes", "points")
    assert list(rows[0]) == ["Point", "Pile", "Input", "Pile 1", "Pile 2", "Pile 3", "Median"]
    _, pile, inputs, *shown = np.array([list(row.values()) for row in rows], dtype=float).T
    votes, dense = explicit_votes(inputs, pile, inputs), dense_votes(inputs, pile)
    assert_allclose(shown, votes[[0, 1, 2, 4]], rtol=0, atol=1e-9)

    scores = tab.csv("votes", "scores")
    training = np.mean((votes - 1) ** 2, axis=1)
    assert_allclose([float(row["Training MSE"]) for row in scores], training, atol=1e-9)
    assert_allclose([float(row["Fresh MSE"]) for row in scores], np.mean((dense - 1) ** 2, 1), 1e-3)
    readout = [number(tab, "votes", name) for name in ("a", "b", "c", "mean", "median")]
    assert_allclose(readout, votes[:, 4], atol=0.0051)
    assert number(tab, "votes", "median_training") == pytest.approx(training[4], rel=0.005)
    assert_allclose(tab.source("votes", "curves", "dots")["x"], inputs)
    for source, name, row in (("linear", "Pile 2", 1), ("middle", "Median", 4)):
        drawn = tab.source("votes", "curves", source)[name]
        assert max(drawn) == pytest.approx(dense[row].max(), abs=0.025)


def test_a_tap_the_arrows_a_drag_and_a_typed_number_move_the_probe(tab):
    enter_step(tab, 1)
    assert tab.control("votes", "show").input_value() == "one"
    enter_step(tab, 0)
    dots = tab.source("votes", "curves", "dots")
    tab.page.mouse.click(*tab.pixels("votes", "curves", dots["x"][28], RUG))
    tab.settle()
    assert tab.value("votes", "place") == "training point 29, which only pile 3 saw"
    tab.page.keyboard.press("ArrowRight")
    tab.settle()
    assert_shows(tab, "votes", "b", point=30)

    tab.drag(tab.pixels("votes", "curves", 0.2, 3), tab.pixels("votes", "curves", 0.43, 3))
    x = float(tab.control("votes", "x").input_value())
    assert x == pytest.approx(0.43, abs=0.005)
    assert_shows(tab, "votes", "median", x=x)
    tab.set("votes", "x", 0.0042)
    assert tab.value("votes", "place") == "t = 0.0042, which no pile saw"
    assert_shows(tab, "votes", "a", x=0.0042)
    assert tab.control("votes", "point").input_value() == ""
    expect(tab.view("votes", '[data-table="points"]').locator("[aria-current]")).to_have_count(0)
    tab.set("votes", "point", 30)
    assert tab.value("votes", "place").startswith("training point 30,")


def test_the_worst_point_and_the_next_defeat(tab):
    enter_step(tab, -1)
    press_link(tab, "worst training point")
    assert tab.value("votes", "place").startswith("training point 26,")
    press_link(tab, "its next defeat")
    assert tab.control("votes", "seed").input_value() == "9"
    assert tab.value("votes", "worst_error") == "3.51"
    assert number(tab, "votes", "median") == pytest.approx(4.51)


def test_the_even_grid(tab):
    open_closeup(tab, "How the curves are learned")
    tab.set("votes", "even", True)
    assert value(tab, "votes", "median_training") == "0"
    assert tab.table("votes", "scores")[4] == ["Mean", "1.4400", "0.0400"]
    assert_allclose(tab.source("votes", "ballots", "points")["Median"], 1)
    tab.press("votes", "redraw")
    expect(tab.control("votes", "even")).not_to_be_checked()


def test_the_point_table_sorts_and_follows_the_selection(tab):
    open_closeup(tab, "Three ReLUs take the median")
    open_closeup(tab, "Every training point")
    table = tab.view("votes", '[data-table="points"]')
    size = tab.page.viewport_size
    tab.page.set_viewport_size({"width": 320, "height": 640})
    cut = table.locator(".el-scroll").evaluate("(box) => box.scrollWidth - box.clientWidth")
    tab.page.set_viewport_size(size)
    assert cut == 0
    table.get_by_role("button", name="Median").click()
    rows = tab.table("votes", "points")[1:]
    medians = [float(row[-1]) for row in rows]
    assert medians == sorted(medians)
    assert table.locator("mark").all_text_contents() == [row[2 + int(row[1])] for row in rows]
    table.locator("tbody button").first.click()
    tab.settle()
    assert tab.value("votes", "place").startswith(f"training point {rows[0][0]},")
    menu = tab.figure("votes", "network").locator('[name="point"]')
    menu.select_option("12")
    expect(table.locator("[aria-current] th")).to_have_text("12")


def test_the_network_shows_the_selections_values(tab):
    open_closeup(tab, "Three ReLUs take the median")
    tab.set("votes", "seed", 7)
    tab.figure("votes", "network").locator('[name="point"]').select_option("26")
    tab.settle()
    units = tab.source("votes", "network", "units")["value"]
    assert units == load_lab("median", "votes").run(point=26)["units"]["value"]
    assert units[-1] == tab.value("votes", "median") == "1.31"


def test_the_vote_lab(tab):
    open_closeup(tab, "The vote lab")
    tab.set("shield", "pile", 3)
    tab.set("shield", "a", -4)
    assert_allclose(tab.source("shield", "bracket", "votes")["vote"], [0.9, 1.1, -4, -2 / 3, 0.9])
    tab.drag(tab.pixels("shield", "bracket", -4, 2.4), tab.pixels("shield", "bracket", 4, 2.4))
    assert number(tab, "shield", "mean_error") == pytest.approx(1, abs=0.03)
    assert tab.value("shield", "median_error") == "0.10"


def test_the_collision(tab):
    assert tab.value("collision", "verdict") == "a defeat"
    tab.drag(tab.pixels("collision", "spikes", 0.3, 1), tab.pixels("collision", "spikes", 2, 1))
    assert tab.value("collision", "verdict") == "no defeat"
    tab.set("collision", "gap", 0)
    assert tab.value("collision", "error") == "3.60"


def test_the_adversary(tab):
    open_closeup(tab, "An adversary gets past the shield")
    tab.set("adversary", "delta", 0.5)
    assert tab.value("adversary", "mean_error") == "4.80"
    tab.set("adversary", "even", False)
    tab.set("adversary", "x", 0.3)
    assert_shows(tab, "adversary", "median_error", delta=0.5, even=False, x=0.3)
    for panel, delta in enumerate((0.8, 0.2)):
        tab.page.mouse.click(*tab.pixels("adversary", "attack", delta, 1, panel))
        tab.settle()
        assert float(tab.control("adversary", "delta").input_value()) == pytest.approx(
            delta, abs=0.011
        )


def test_the_obstruction(tab):
    open_closeup(tab, "The obstruction, exactly")
    tab.set("frontier", "n", 60)
    tab.press("frontier", "redraw")
    assert_shows(tab, "frontier", "floor", n=60, seed=1)
    press_link(tab, "the opening figure’s sizes")
    assert tab.control("frontier", "n").input_value() == "36"
    assert tab.value("frontier", "window_end") == "43.2"
    tab.control("frontier", "d").press("End")
    tab.control("frontier", "gamma").press("End")
    tab.settle()
    assert tab.value("frontier", "window_end") == "1,000"
    assert_shows(tab, "frontier", "median_training", n=36, d=1_000_001, gamma=1000)
    press_link(tab, "deep in the window")
    assert_shows(tab, "frontier", "best_test")


def test_many_draws_show_their_progress(tab):
    tab.view("draws", '.el-value[data-text^="{done"]').evaluate(
        """(value) => {
            window.counts = new Set();
            const all = {childList: true, characterData: true, subtree: true};
            new MutationObserver(() => counts.add(value.textContent)).observe(value, all);
        }"""
    )
    tab.press("draws", "rerun")
    assert_shows(tab, "draws", "median_training", seed=1)
    assert tab.page.evaluate("counts.size") > 2
    tab.set("draws", "count", 2000)
    press_link(tab, "Switch to Gaussian nuisance")
    assert (tab.value("draws", "bound"), tab.value("draws", "scored")) == ("0.288", "2,000")
    assert_shows(tab, "draws", "typical", model="gaussian", count=2000, seed=1)
    assert float(tab.table("draws", "scores")[-1][2]) == pytest.approx(0.0596, rel=0.05)
    tab.set("draws", "model", "fourier")
    assert tab.value("draws", "scored") == "200"


def test_the_sandbox(tab):
    for name, value in (("piles", 4), ("m", 5), ("d", 301)):
        tab.set("sandbox", name, value)
    tab.control("sandbox", "gamma").press("Home")
    tab.settle()
    tab.press("sandbox", "redraw")
    assert_shows(tab, "sandbox", "own_error", piles=4, m=5, d=301, gamma=1, seed=1)
    assert_shows(tab, "sandbox", "worst_error", piles=4, m=5, d=301, gamma=1, seed=1)
    assert [row[0] for row in tab.table("sandbox", "scores")[4:]] == ["Pile 4", "Mean", "Median"]
    tab.press("sandbox", "count")
    assert tab.message("sandbox").startswith("With 4 piles of 5, γ = 1 and d = 301, the median was")
