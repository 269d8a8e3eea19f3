"""Bokeh's glyphs, annotations, selections and legends, on data that change."""

import runpy
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import projects
from support.pictures import pixels, unlike
from support.sight import centre
from support.stock_bokeh import differing_pixels, open_stock

PROJECT = Path(__file__).parent / "catalogue"
BLUE, RED, GREEN, NOTHING = [0, 0, 255, 255], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 0, 0]

_COLOR = """([figure, panel, x, y]) => {
    const mount = figure.querySelectorAll(".el-canvas")[panel];
    const view = [...Bokeh.index].find((each) => each.el.parentElement === mount);
    const place = [view.frame.x_scale.compute(x), view.frame.y_scale.compute(y)];
    const pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.drawImage(view.canvas_view.primary.canvas, ...place.map((at) => -Math.round(at)));
    return [...pen.getImageData(0, 0, 1, 1).data];
}"""
_SELECTED = """(name) => {
    const doc = Bokeh.documents.find((d) => d.roots()[0].id.startsWith("survey-brushed"));
    const {selected, data} = doc.get_model_by_name(name);
    return Array.from(selected.indices, (row) => data.x[row]).sort();
}"""


@pytest.fixture(scope="module")
def catalogue(tmp_path_factory):
    return projects.build(shutil.copytree(PROJECT, tmp_path_factory.mktemp("catalogue") / "it"))


@pytest.fixture
def survey(reader, catalogue):
    return reader.open((catalogue / "survey.html").as_uri())


def color(reader, figure, x, y, panel=0):
    """The red, green, blue and alpha that are painted at a data point."""
    element = reader.figure("survey", figure).element_handle()
    return reader.page.evaluate(_COLOR, [element, panel, x, y])


@pytest.mark.full
@pytest.mark.parametrize("counts", [[0, 3], pytest.param([5, 9, 1], marks=pytest.mark.full)])
def test_every_glyph_draws_as_stock_bokeh_draws_the_labs_own_results(reader, catalogue, counts):
    every = runpy.run_path(PROJECT / "docs/labs.py")["every"]
    stock = open_stock(reader.context)
    reader.open((catalogue / "index.html").as_uri())
    for name in every.figures:
        reader.figure("every", name)
    for n in counts:
        reader.set("every", "n", n)
        if n:  # with no rows, it is enough that nothing fails
            wrong = {
                name: sum(differing_pixels(reader.figure("every", name), stock, every(n)))
                for name in every.figures
            }
            assert wrong == dict.fromkeys(every.figures, 0), n
    reader.errors[:] = [each for each in reader.errors if "could not set initial" not in each]


def test_a_selection_stays_with_its_rows_and_its_looks_follow_a_binding(survey):
    def selected(name):
        survey.figure("survey", "brushed")
        return survey.page.evaluate(_SELECTED, name)

    survey.drag(*(survey.pixels("survey", "brushed", *at) for at in [(2.5, -0.9), (5.5, 7)]))
    assert selected("rows") == selected("named") == [3, 4, 5]
    survey.set("survey", "warm", True)
    assert color(survey, "brushed", 4, 0) == RED
    assert color(survey, "brushed", 8, 0) == pytest.approx([255, 0, 0, 26], abs=1)
    for least, kept in [(2, [3, 4, 5]), (5, [5]), (7, []), (0, [])]:
        survey.set("survey", "least", least)
        assert selected("rows") == selected("named") == kept


def test_a_key_mutes_and_hides_by_pointer_and_keyboard(survey):
    figure = survey.figure("survey", "keyed")
    mute, hide = (figure.get_by_role("button", name=name) for name in ("To mute", "To hide"))

    def colors():
        return [color(survey, "keyed", 8, 5, panel) for panel in (0, 1)]

    expect(figure.locator(".el-key").first).to_contain_text("Series")
    assert colors() == [BLUE, BLUE]
    mute.click()
    hide.press("Space")
    assert colors() == [[0, 0, 255, 51], NOTHING]
    survey.set("survey", "warm", True)
    assert colors() == [[255, 0, 0, 51], NOTHING]
    expect(mute.locator("path")).to_have_css("fill", "rgb(255, 0, 0)")

    old = figure.locator("canvas").first.element_handle()
    survey.page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    survey.page.wait_for_function("(canvas) => !canvas.isConnected", arg=old)
    assert colors() == [[255, 0, 0, 51], NOTHING]
    expect(hide).to_have_attribute("aria-pressed", "false")
    for button in (mute, hide):
        button.press("Enter")
    assert colors() == [RED, RED]


def test_pictures_filters_units_and_groups_mean_what_they_say(survey):
    figure = survey.figure("survey", "sundry")
    assert [color(survey, "sundry", x, 1) for x in (0.5, 1.5, 2.5)] == [[0, 128, 255, 255]] * 3
    assert color(survey, "sundry", 3, 5) == BLUE != color(survey, "sundry", 2, 5)
    assert color(survey, "sundry", 8.5, 2.5) == BLUE
    survey.set("survey", "warm", True)
    assert color(survey, "sundry", 8.5, 2.5) == GREEN
    assert color(survey, "sundry", 5, 9) == RED  # upright, at 90 degrees
    expect(figure.locator(".bk-label")).to_have_text(["low", "high"])
    survey.set("survey", "least", 5)
    expect(figure.locator(".bk-label")).to_have_text(["high"])


def test_a_value_that_bokeh_rejects_is_reported_until_it_changes(survey):
    figure = survey.figure("survey", "clash")
    survey.set("survey", "least", 4)
    expect(figure).to_contain_text("couldn't be drawn: duplicate factor or subfactor: a")
    expect(figure.locator(".el-panels")).to_be_hidden()
    survey.set("survey", "least", 5)
    expect(figure.locator("canvas").first).to_be_visible()
    expect(figure).not_to_contain_text("couldn't be drawn")


@pytest.mark.parametrize("name", ["index", pytest.param("survey", marks=pytest.mark.full)])
def test_every_glyph_has_a_first_frame_like_its_live_form(new_reader, catalogue, name):
    address = (catalogue / f"{name}.html").as_uri()
    plain = new_reader(java_script_enabled=False).open(address, live=False)
    live = new_reader().open(address)
    for before, after in zip(
        *(each.page.locator(".el-figure").all() for each in (plain, live)), strict=True
    ):
        expect(centre(after)).to_contain_class("el-drawn")
        pictures = [pixels(each.locator(".el-panels")) for each in (before, after)]
        assert unlike(*pictures) < 0.02, after.get_attribute("id")
