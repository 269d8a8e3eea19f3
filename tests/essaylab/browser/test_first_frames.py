"""Figures that are in the HTML: without JavaScript, at the handover, on paper and as files."""

import io
from xml.etree.ElementTree import fromstring

import pytest
from PIL import Image
from playwright.sync_api import expect

from support.pictures import DARK_BLUE, LIGHT_BLUE, colors, pixels, unlike
from support.sight import centre


def hold_back(reader, pattern):
    """Returns the function that lets the requests through."""
    held = []
    reader.context.route(pattern, lambda route: held.append(route))
    return lambda: [route.continue_() for route in held]


def open_unready(reader, address):
    reader.page.goto(address, wait_until="domcontentloaded")
    reader.page.wait_for_selector("[data-mounted]", state="attached")


@pytest.mark.parametrize(
    ("width", "scheme"),
    [(1440, "light"), (360, "dark"), pytest.param(412, "light", marks=pytest.mark.full)],
)
def test_the_live_figure_takes_the_place_of_one_like_it(new_reader, tale, width, scheme):
    reader = new_reader(viewport={"width": width, "height": 900}, color_scheme=scheme)
    release = hold_back(reader, "**/bokeh-*.js")
    open_unready(reader, f"{tale}#cited-works")
    reader.page.add_style_tag(content=".el-handle, .el-steps { display: none }")
    as_first = "(all) => all.forEach((step) => { step.id = all[0].id; step.replaceChildren() })"
    reader.page.locator(".el-step").evaluate_all(as_first)
    plots = reader.page.locator(".el-figure .el-plot").all()
    before = [pixels(plot) for plot in plots]
    release()
    for plot, still in zip(plots, before, strict=True):
        expect(centre(plot).locator(".el-still")).to_be_hidden()
        reader.settle()
        assert len(still.getcolors(10**6)) > 20
        assert still.size == (live := pixels(plot)).size
        assert unlike(still, live) < 0.02


def test_without_javascript_every_figure_and_step_has_a_readable_picture(new_reader, tale):
    reader = new_reader(viewport={"width": 360, "height": 700}, java_script_enabled=False)
    page = reader.open(f"{tale}?wave.frequency=9", live=False).page
    expect(page.locator(".el-plot:visible")).to_have_count(10)
    for plot in page.locator(".el-plot").all():
        assert len(colors(plot)) > 20
        assert plot.locator("text:visible").first.bounding_box()["height"] >= 12
    expect(page.locator(".el-step .el-value")).to_have_text(["0.50", "0.20"])
    expect(page.locator(".el-footer noscript").first).to_be_visible()
    page.locator(".footnote-ref").first.click()
    expect(page.locator(".el-note")).to_be_visible()


def test_a_first_frame_never_poses_as_the_answer_to_a_link(reader, tale):
    hold_back(reader, "**/code-*.js")
    release = hold_back(reader, "**/bokeh-*.js")
    reader.page.add_init_script("""requestAnimationFrame(function look() {
        const still = document.querySelector("figure[data-lab=wave] .el-still");
        window.posed ||= still?.checkVisibility({visibilityProperty: true});
        requestAnimationFrame(look);
    })""")
    open_unready(reader, f"{tale}?wave.frequency=9")
    expect(centre(reader.view("dots", " .el-still"))).to_be_visible()
    release()
    figure = centre(reader.view("wave", ".el-figure"))
    expect(figure).to_contain_class("el-drawn")
    label = "(plot) => getComputedStyle(plot, '::after').content"
    assert figure.locator(".el-plot").first.evaluate(label) == '"Not yet at these settings"'
    assert not reader.page.evaluate("posed")


def printed(reader):
    """What stands for each figure on paper. The dialog closes before any more can load."""
    page = reader.page
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    found = page.evaluate("""() => {
        const parts = ".el-still, .el-print, .el-canvas, .el-description";
        const shown = (each) => each.checkVisibility() && getComputedStyle(each).clipPath === "none";
        return [...document.querySelectorAll(".el-figure, .el-step-figure")].map((figure) =>
            [...figure.querySelectorAll(parts)].filter(shown).map((each) => each.className).join(" "));
    }""")
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    return found


def test_printing_shows_each_figure_once_at_any_moment(new_reader, tale):
    reader = new_reader(color_scheme="dark")
    release = hold_back(reader, "**/bokeh-*.js")
    open_unready(reader, f"{tale}?dots.size=20")
    two = "el-still el-still"
    assert printed(reader) == [two, two, two, "el-description", two, "el-still"]
    release()
    reader.page.wait_for_selector(".el-drawn[data-status=live]")
    reader.settle()
    expect(reader.page.locator(".el-print")).to_have_count(0)
    assert printed(reader) == [two, two, two, "el-print", two, "el-still"]
    expect(reader.page.locator(".el-print")).to_have_count(0)
    assert DARK_BLUE in colors(reader.figure("wave", "plot"))

    reader.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    reader.page.emulate_media(media="print")
    assert colors(reader.page.locator("article")) & {LIGHT_BLUE, DARK_BLUE} == {LIGHT_BLUE}


def test_a_figure_downloads_as_svg_at_the_readers_settings(reader, tale, tmp_path):
    figure = reader.open(f"{tale}?wave.echo=true").figure("wave", "plot")
    svg = reader.download(figure.get_by_role("button", name="SVG"))
    assert not fromstring(svg).findall(".//{*}image")
    assert {"Echo", "time"} <= {each.text for each in fromstring(svg).findall(".//{*}text")}
    live = pixels(figure.locator(".el-panels"))
    (tmp_path / "figure.svg").write_bytes(svg)
    reader.page.goto((tmp_path / "figure.svg").as_uri())
    saved = Image.open(io.BytesIO(reader.page.screenshot())).convert("RGB").crop((0, 0, *live.size))
    assert unlike(saved, live) < 0.02


def test_another_page_and_a_social_card_show_the_first_figure(reader, tales, tale):
    page = reader.open(tale, live=False).page
    card = page.locator("meta[property='og:image']").get_attribute("content")
    image = Image.open(tales / card.removeprefix("http://127.0.0.1/")).convert("RGB")
    assert image.size == (1200, 630)
    assert LIGHT_BLUE in {color for _, color in image.getcolors(10**6)}
    title = page.locator("meta[property='og:title']")
    expect(title).to_have_attribute("content", "A tale of $5 & <waves>")
    page.goto(f"{tale}..")
    assert LIGHT_BLUE in colors(page.get_by_role("img", name="A wave of frequency 2."))
