"""Text that drives a figure: a story's steps, and controls inside sentences."""

import pytest
from playwright.sync_api import expect

from support.sight import centre, seen

FULL = pytest.mark.full


def scroll_to(reader, number):
    """Scroll down or up, a little at a time, until this step is the current one."""
    step = reader.page.locator(".el-step").nth(number - 1)
    step.evaluate("""async (step) => {
        const down = step.matches(":has(~ [aria-current])") ? -1 : 1;
        for (let k = 0; k < 200 && !step.ariaCurrent; k++) {
            scrollBy(0, 40 * down);
            await new Promise(requestAnimationFrame);
        }
    }""")
    expect(step).to_have_attribute("aria-current", "step")
    reader.settle()


def state(reader):
    first = reader.page.locator("article > p [data-lab=wave]")
    fields = [first.locator(f"[name={name}]") for name in ("frequency", "shape", "echo")]
    return fields[0].input_value(), fields[1].input_value(), fields[2].is_checked()


STATES = {1: ("2", "sine", False), 2: ("5", "sine", False), 3: ("5", "square", True)}


@pytest.mark.parametrize("device", ["reader", "phone"])
def test_steps_set_the_lab_in_both_directions_with_the_figure_in_view(request, tale, device):
    reader = request.getfixturevalue(device).open(tale)
    for number in (2, 3, 2, 1):
        scroll_to(reader, number)
        assert state(reader) == STATES[number]
        assert number != 3 or seen(reader.page.locator("[aria-current=step] > .el-step-text"))
        assert all(map(seen, reader.view("wave", ".el-figure").locator(".el-plot").all()))
        expect(reader.page.locator(".el-step .el-value")).to_have_text(["0.50", "0.20"])
        expect(reader.page.locator(".el-unmet:visible")).to_have_count(0)
        expect(reader.page.locator(".el-figure .el-key > :visible")).to_have_count(1 + number // 3)
    assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_readers_changes_hold_until_the_next_step_and_the_keyboard_steps(reader, tale):
    scroll_to(reader.open(tale), 2)
    reader.page.locator(".el-figure [name=frequency]").fill("4")
    reader.page.mouse.wheel(0, 30)
    reader.settle()
    assert state(reader) == ("4", "sine", False)
    expect(reader.page.locator(".el-step .el-value")).to_have_text(["0.50", "0.25"])
    expect(reader.page.locator(".el-unmet:visible")).to_have_count(1)
    reader.page.locator(".el-step").nth(1).focus()
    for key, number in (("Tab", 3), ("Shift+Tab", 2), ("Shift+Tab", 1)):
        reader.page.keyboard.press(key)
        reader.settle()
        assert state(reader) == STATES[number]
        assert seen(reader.page.locator("[aria-current=step] > .el-step-text"))
    expect(reader.page.locator(".el-step .el-value")).to_have_text(["0.50", "0.20"])


@pytest.mark.parametrize(
    "anchor",
    [
        pytest.param("", marks=FULL),
        "#fig-wave-plot",
        pytest.param("#fig-wave-plot-step-2", marks=FULL),
    ],
)
def test_a_links_state_outlasts_arrival_but_not_the_next_step(reader, tale, anchor):
    reader.open(f"{tale}?wave.frequency=9{anchor}")
    expect(reader.page.locator("[aria-current=step]")).to_have_count(1)
    assert state(reader) == ("9", "sine", False)
    scroll_to(reader, 3)
    assert state(reader) == STATES[3]


def test_controls_in_a_sentence_drag_step_type_and_choose(reader, tale):
    page = reader.open(tale).page
    number, title = reader.control("wave", "frequency"), page.locator(".el-figure .el-title")
    height = title.bounding_box()["height"]
    box = number.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    reader.drag((x, y), (x + 40, y))
    assert (number.input_value(), reader.value("wave", "period")) == ("4", "0.25")
    expect(number).not_to_be_focused()
    number.click()
    number.press("ArrowUp")
    expect(number).to_have_value("4.5")
    reader.set("wave", "frequency", "2,5")
    assert reader.value("wave", "period") == "0.40"
    reader.set("wave", "shape", "square")
    page.get_by_text("with an echo").click()
    reader.settle()
    assert reader.source("wave", "plot", "curve")["echo"][1] == 0.5
    assert title.bounding_box()["height"] == height
    number.fill("11")
    expect(page.locator(".el-message").first).to_contain_text("from 1 to 10")
    expect(number).to_have_attribute("aria-invalid", "true")


def test_a_vertical_swipe_scrolls_and_a_sideways_one_sets(phone, tale):
    phone.open(tale)
    for selector in (".el-figure [name=size]", ".el-inline [name=size]"):
        control = centre(phone.page.locator(selector))
        before, top = control.input_value(), phone.page.evaluate("scrollY")
        phone.swipe(control, 3, -120)
        assert phone.page.evaluate("scrollY") > top + 50
        assert control.input_value() == before
        phone.swipe(centre(control), -60 if before != "10" else 90, 4)
        assert control.input_value() != before
    slider = centre(phone.page.locator(".el-figure [name=size]"))
    slider.tap()
    expect(phone.page.locator(".el-inline [name=size]")).to_have_value("15")


def test_on_a_phone_a_short_first_step_lasts_once_the_figure_is_in_place(phone, tale):
    page = phone.open(tale).page
    page.locator(".el-story").evaluate("""async (story) => {
        const stuck = parseFloat(getComputedStyle(story.firstElementChild).top);
        scrollBy(0, story.getBoundingClientRect().top - stuck + 60);
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    }""")
    expect(page.locator(".el-step").first).to_have_attribute("aria-current", "step")
