"""A reader sees what they changed, and can take back what they lost."""

import pytest
from playwright.sync_api import expect

from support.sight import centre, seen, wait_to_see

PLACE = "(element) => element.getBoundingClientRect().top + scrollY"
BOARD = "[data-figure=board].el-drawn .el-plot"


def test_a_distant_figure_is_pinned_beside_the_link_until_the_reader_moves_on(phone, tale):
    page = phone.open(tale).page
    link, pinned = centre(page.get_by_text("Make it fastest")), page.locator("[data-pinned]")
    page.wait_for_function("() => !document.documentElement.matches('.el-deferring')")
    place = link.evaluate(PLACE)
    link.tap()
    wait_to_see(page, "[data-figure=plot].el-drawn .el-plot")
    assert all(map(seen, [link, *pinned.locator(".el-plot").all()]))
    assert phone.value("wave", "period") == "0.10"
    assert link.evaluate(PLACE) == pytest.approx(place, abs=1)
    page.evaluate("scrollBy(0, 100)")
    expect(pinned).to_have_count(0)

    number = centre(page.locator(".el-inline [name=size]"))
    top = page.evaluate("scrollY")
    phone.swipe(number, 50, 0)
    wait_to_see(page, BOARD)
    assert seen(number)
    assert page.evaluate("scrollY") == top
    page.get_by_label("Put this view back").tap()
    expect(pinned).to_have_count(0)


def test_a_near_figure_is_scrolled_to_and_a_distant_message_is_repeated(reader, tale):
    page = reader.open(tale).page
    link = page.get_by_text("Make them large")
    link.evaluate("(link) => scrollBy(0, link.getBoundingClientRect().top - 100)")
    link.click()
    wait_to_see(page, BOARD)
    assert seen(link)
    expect(page.locator("[data-pinned]")).to_have_count(0)
    centre(page.get_by_text("ponder", exact=True)).click()
    expect(page.locator(".el-toast")).to_have_text("They are dots.")
    page.get_by_text("Make it fastest").click()
    assert page.locator(".el-toast").text_content() == ""


def test_discarded_points_can_be_brought_back(reader, tale):
    page = reader.open(tale).page
    points, figure = reader.control("dots", "points"), reader.figure("dots", "board")
    undo = figure.get_by_role("button", name="Undo")
    figure.locator("[name=corner]").click()
    figure.get_by_text("Reset").click()
    reader.settle()
    expect(undo).to_be_hidden()  # those weren't the reader's

    page.mouse.click(*reader.pixels("dots", "board", 0.5, 0.9))
    figure.locator("[name=large]").click()
    reader.settle()
    placed = points.input_value()
    assert placed.count(";") == 2
    expect(undo).to_be_hidden()
    for discard in (figure.locator("[name=corner]"), figure.get_by_text("Reset")):
        discard.click()
        expect(points).not_to_have_value(placed)
        undo.click()
        expect(points).to_have_value(placed)
        expect(figure.locator("[name=size]")).to_have_value("25")
        expect(undo).to_be_hidden()
    centre(page.get_by_text("keep one dot")).click()
    page.locator(".el-toast").get_by_text("Undo").click()
    expect(points).to_have_value(placed)


def test_an_action_and_its_stop_leave_right_results_unfaded(reader, tale):
    figure = reader.open(f"{tale}?dots.size=5").figure("dots", "board")
    figure.locator("[name=ponder]").click()
    expect(stop := figure.get_by_role("button", name="Stop")).to_be_visible()
    reader.page.wait_for_timeout(400)
    expect(figure.locator(".el-panels")).to_have_css("opacity", "1")
    stop.click()
    reader.settle()
    assert reader.message("dots") == "Stopped."
    expect(figure.locator(".el-panels")).to_have_css("opacity", "1")


def test_an_overridden_menu_marks_nothing_and_can_be_chosen_again(reader, tale):
    row = reader.open(tale).page.locator("tr[aria-current]")
    reader.set("dots", "probe", 0.5)
    expect(row).to_have_count(0)
    assert reader.control("dots", "chosen").input_value() == ""
    reader.set("dots", "chosen", 1)
    expect(row).to_have_text("1")
    expect(reader.control("dots", "probe")).to_have_value("")
