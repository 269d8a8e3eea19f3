"""Palettes, narrow screens, the keyboard, screen readers and paper, on the real essays too."""

import pytest
from playwright.sync_api import expect

from support import projects
from support.pictures import DARK_BLUE, LIGHT_BLUE, colors
from support.projects import ROOT

ESSAYS = ["median/", pytest.param("learning-theory/", marks=pytest.mark.full)]
OURS = ".el-essay"


def draw_everything(reader):
    reader.open_closeups()
    for figure in reader.page.locator(".el-figure").all():
        figure.evaluate("(element) => element.scrollIntoView()")
        figure.locator("canvas").first.wait_for(state="attached")
    reader.settle()


def test_figures_follow_the_system_palette_and_the_toggle(new_reader, host):
    reader = new_reader(color_scheme="dark").open(f"{host.url}/")

    def blues():
        reader.settle()
        return colors(reader.figure("wave", "plot").locator(".el-plot")) & {
            LIGHT_BLUE,
            DARK_BLUE,
        }

    assert blues() == {DARK_BLUE}
    reader.page.emulate_media(color_scheme="light")
    expect(reader.page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    assert blues() == {LIGHT_BLUE}
    for title in ("Switch to light", "Switch to dark"):
        reader.page.get_by_title(title).click()
    assert blues() == {DARK_BLUE}
    reader.page.mouse.click(*reader.pixels("wave", "plot", 0.25, 1.5))
    reader.settle()
    assert reader.value("wave", "probe") == "0.25"


@pytest.mark.parametrize("essay", ESSAYS)
@pytest.mark.parametrize(
    ("scheme", "width"), [("light", 320), pytest.param("dark", 1280, marks=pytest.mark.full)]
)
def test_axe_finds_nothing_serious_and_the_page_fits(new_reader, hosted, essay, scheme, width):
    reader = new_reader(color_scheme=scheme, viewport={"width": width, "height": 800})
    draw_everything(reader.open(f"{hosted}/{essay}"))
    assert reader.page.evaluate("document.documentElement.scrollWidth") <= width
    assert reader.page.locator('[data-status="error"]').count() == 0
    reader.page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    found = reader.page.evaluate("(ours) => axe.run(ours, {resultTypes: ['violations']})", OURS)
    serious = [each for each in found["violations"] if each["impact"] in ("serious", "critical")]
    assert [
        (each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"])
        for each in serious
    ] == []


@pytest.mark.full
def test_no_page_scrolls_sideways_at_320_px(new_reader, site, hosted):
    reader = new_reader(viewport={"width": 320, "height": 640})
    for page in [site / "index.html", *sorted(site.glob("manual/*.html"))]:
        reader.open(f"{hosted}/{page.relative_to(site).as_posix()}", live=False)
        assert reader.page.evaluate("document.documentElement.scrollWidth") <= 320, page.name


def test_the_keyboard_reaches_everything_with_a_visible_focus(waves):
    waves.page.get_by_text("Folded").click()
    waves.figure("wave", "heat")
    waves.page.locator("[data-lab] .el-inline-action").focus()
    expected = waves.page.locator(
        "[data-lab] :is(button, input, select, a, [tabindex='0']):visible"
    ).count()
    reached = 1
    for _ in range(expected + 20):
        waves.page.keyboard.press("Tab")
        ours, outline = waves.page.evaluate("""() => [
            document.activeElement.matches("[data-lab] *:not(.el-inline-action)"),
            getComputedStyle(document.activeElement).outlineStyle,
        ]""")
        if waves.page.evaluate("document.activeElement.matches('.el-colophon a')"):
            break
        reached += ours
        assert outline == "solid" or not ours
    inert = waves.page.locator(".el-canvas [tabindex='0']:visible").count()
    assert reached == expected - inert


def test_a_burst_of_input_is_announced_once(waves):
    waves.page.evaluate("""() => {
        window.said = [];
        const region = document.querySelector(".el-announcer");
        new MutationObserver(() => said.push(region.textContent)).observe(region, {childList: true});
    }""")
    waves.control("wave", "frequency").evaluate("""async (slider) => {
        for (let k = 1; k <= 20; k++) {
            slider.value = 2 + k / 10;
            slider.dispatchEvent(new Event("input"));
            await new Promise((resolve) => setTimeout(resolve, 20));
        }
    }""")
    expect(waves.page.locator(".el-announcer[role=status]")).to_have_text("A wave of frequency 4.")
    assert waves.page.evaluate("said") == ["A wave of frequency 4."]


def test_reduced_motion_leaves_no_transitions(new_reader, host):
    reader = new_reader(reduced_motion="reduce").open(f"{host.url}/")
    durations = reader.page.evaluate("""() => [...document.querySelectorAll("[data-lab], [data-lab] *")].map(
        (each) => (each.toggleAttribute("data-stale", true), getComputedStyle(each).transitionDuration))""")
    assert set(durations) == {"0s"}


@pytest.mark.full
@pytest.mark.parametrize("query", ["", "?wave.gain=2"])
def test_printing_from_the_dark_palette_shows_hidden_figures_in_light_colors(
    new_reader, host, query
):
    reader = new_reader(color_scheme="dark").open(f"{host.url}/{query}")
    reader.page.pdf()
    expect(reader.page.locator(".el-print")).to_have_count(0)
    assert DARK_BLUE in colors(reader.figure("wave", "plot").locator(".el-plot"))

    reader.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    reader.page.emulate_media(media="print")
    assert colors(reader.page.locator("article")) & {LIGHT_BLUE, DARK_BLUE} == {LIGHT_BLUE}
    expect(reader.page.locator(":is(.el-print, .el-still):visible")).to_have_count(3)
    expect(reader.page.locator(".el-print:visible")).to_have_count(3 if query else 0)
    expect(reader.page.locator(".el-footer:visible, .el-action:visible")).to_have_count(0)


@pytest.mark.parametrize("essay", ESSAYS)
def test_an_essay_prints_every_figure_and_formula_before_python_is_up(reader, hosted, essay):
    reader.context.route("**/code-*.js", lambda _: None)
    reader.page.goto(f"{hosted}/{essay}", wait_until="domcontentloaded")
    reader.page.emulate_media(media="print")
    hidden = "(all) => all.filter((each) => !each.checkVisibility()).length"
    assert reader.page.locator(".el-still, .katex").evaluate_all(hidden) == 0
    assert reader.page.locator(".el-still").count() == reader.page.locator(".el-plot").count()


@pytest.mark.full
def test_a_long_essay_ends_up_wholly_laid_out(reader, hosted):
    reader.open(f"{hosted}/learning-theory/")
    assert reader.page.locator("article > p .el-value").last.inner_text()
    expect(reader.page.locator("article > p .katex").last).to_be_visible()
    expect(reader.page.locator("html")).not_to_contain_class("el-deferring")


def test_a_figure_out_of_sight_catches_up(waves):
    waves.open_closeups()
    heat = waves.figure("wave", "heat")
    pixels = "(canvas) => canvas.toDataURL()"
    before = heat.locator("canvas").first.evaluate(pixels)
    waves.page.set_viewport_size({"width": 1280, "height": 400})
    waves.set("wave", "frequency", 3.3)
    expect(heat).not_to_be_in_viewport()
    waves.page.wait_for_function(
        "([canvas, before]) => canvas.toDataURL() !== before",
        arg=[heat.locator("canvas").first.element_handle(), before],
    )
    assert heat.locator("canvas").first.evaluate(pixels) != before


@pytest.mark.full
def test_switching_palettes_while_a_figure_is_being_drawn(waves):
    waves.page.evaluate("""async () => {
        for (let k = 0; k <= 40; k++) {
            document.body.setAttribute("data-md-color-scheme", k % 2 ? "default" : "slate");
            if (k === 20) document.querySelector("[name=double]").click();
            await new Promise((resolve) => setTimeout(resolve, 3 * k));
        }
    }""")
    waves.page.wait_for_timeout(1000)
    assert waves.source("wave", "plot", "dots")["y"][0] == pytest.approx(-(3**0.5) / 2)
    assert DARK_BLUE in colors(waves.figure("wave", "plot").locator(".el-plot"))
    assert waves.page.locator("[data-figure=plot] .el-canvas > *").count() == 1


def test_no_line_starts_with_the_comma_after_a_formula(reader, tmp_path):
    text = " ".join(f"${'x' * (k % 5 + 1)}^{k % 7}$," for k in range(300))
    site = projects.build(projects.write(tmp_path, {"docs/index.md": text}))
    reader.open((site / "index.html").as_uri(), live=False)
    parted = reader.page.locator(".el-math").evaluate_all("""(all) => all.map((formula) => {
        const comma = new Range();
        comma.setStart(formula.nextSibling, 0);
        comma.setEnd(formula.nextSibling, 1);
        const last = formula.querySelector(".katex-base");
        return comma.getBoundingClientRect().left < last.getBoundingClientRect().left;
    })""")
    assert parted == [False] * 300
