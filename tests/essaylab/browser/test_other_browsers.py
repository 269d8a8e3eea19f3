"""The essays in Firefox and WebKit: hosted, from a folder, and as one file."""

import io

import pytest
from PIL import Image
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from support import other_browsers
from support.labs import load_lab
from support.pictures import unlike
from support.projects import ROOT
from support.sight import SEEN

pytestmark = pytest.mark.full


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def driver(request):
    with getattr(other_browsers, request.param)() as driver:
        driver.set_window_size(1280, 1000)
        yield driver


def find(driver, selector):
    return driver.find_element("css selector", selector)


def wait(driver, condition):
    WebDriverWait(driver, 90, 0.1).until(lambda _: driver.execute_script(f"return {condition}"))


def settle(driver):
    wait(driver, "!document.querySelector('[data-lab][aria-busy]')")


def open_live(driver, url):
    driver.get(url)
    wait(driver, "document.querySelector('[data-status=live]')")
    wait(driver, "window.Bokeh?.documents.length")


@pytest.mark.parametrize("way", ["hosted", "folder", "one file"])
def test_the_median_essay_boots_and_answers(driver, site, hosted, way, reader, tmp_path):
    page = site / "median/index.html"
    if way == "one file":
        page = reader.save_essay(page.as_uri(), tmp_path)
    open_live(
        driver, (f"{hosted}/median/" if way == "hosted" else page.as_uri()) + "?votes.seed=4320"
    )
    settle(driver)
    redraw = find(driver, "[data-lab=votes] [name=redraw]")
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", redraw)
    redraw.click()
    wait(driver, "!location.search.includes('4320')")
    settle(driver)
    seed = int(
        driver.execute_script("return new URLSearchParams(location.search).get('votes.seed')")
    )
    cells = driver.find_elements(
        "css selector", "[data-lab=votes][data-table=scores] td:nth-child(2)"
    )
    expected = load_lab("median", "votes").run(seed=seed)["scores"]["Training MSE"]
    shown = [float(cell.get_attribute("textContent")) for cell in cells]
    assert shown == pytest.approx(list(expected), rel=0.01, abs=1e-3)

    plot = find(driver, "[data-lab=votes] [data-gesture=drag]")
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", plot)
    ActionChains(driver).click_and_hold(plot).move_by_offset(40, 0).move_by_offset(
        40, 0
    ).release().perform()
    wait(driver, "location.search.includes('votes.x=0.')")
    plot.send_keys(Keys.ARROW_RIGHT)
    wait(driver, "!location.search.includes('votes.x=')")
    assert driver.find_elements("css selector", "[data-status=error]") == []


def test_every_learning_theory_figure_draws(driver, hosted):
    open_live(driver, f"{hosted}/learning-theory/")
    driver.execute_script(
        "document.querySelectorAll('details').forEach((each) => (each.open = true))"
    )
    figures = driver.find_elements("css selector", ".el-figure")
    for figure in figures:
        driver.execute_script("arguments[0].scrollIntoView()", figure)
        wait(driver, f"document.querySelector('#{figure.get_attribute('id')}.el-drawn')")
    assert driver.execute_script("return Bokeh.documents.length") == len(figures)
    assert driver.find_elements("css selector", "[data-status=error]") == []


def centre(driver, selector):
    element = find(driver, selector)
    driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
    return element


def wait_to_see(driver, selector):
    wait(driver, f"[...document.querySelectorAll(`{selector}`)].some({SEEN})")


def finger(driver):
    """WebKitGTK's driver gives the page a mouse for it."""
    return ActionChains(driver, devices=[PointerInput("touch", "finger")])


@pytest.fixture
def narrow(driver):
    """As narrow as the browser allows, which is enough for a phone's layout."""
    driver.set_window_size(360, 800)
    yield driver
    driver.set_window_size(1280, 1000)


def test_first_frames_are_like_the_live_figures(driver, tale):
    open_live(driver, tale)
    for name in ("board", "heavy"):
        panels = centre(driver, f"[data-figure={name}] .el-panels")
        wait(driver, f"document.querySelector('[data-figure={name}].el-drawn')")
        pictures = []
        for _ in range(2):
            pictures.append(Image.open(io.BytesIO(panels.screenshot_as_png)).convert("RGB"))
            driver.execute_script("arguments[0].parentElement.classList.toggle('el-drawn')", panels)
        assert unlike(*pictures) < 0.02


def test_a_story_follows_the_keyboard_on_a_narrow_screen(narrow, tale):
    open_live(narrow, tale)
    narrow.execute_script("document.querySelector('.el-step').focus()")
    for query in ("frequency=5", "shape=square"):
        ActionChains(narrow).send_keys(Keys.TAB).perform()
        wait(narrow, f"location.search.includes('wave.{query}')")
        wait_to_see(narrow, ".el-story .el-drawn .el-plot")
        wait_to_see(narrow, "[aria-current=step] > .el-step-text")
    narrow.execute_script("scrollTo(0, 0)")
    wait(narrow, "!location.search")


def test_touch_opens_notes_and_previews_drags_a_number_and_pins_its_figure(narrow, tale):
    open_live(narrow, tale)
    finger(narrow).click(find(narrow, ".footnote-ref")).perform()
    wait_to_see(narrow, ".el-note")
    finger(narrow).click(find(narrow, ".el-citation a")).perform()
    wait_to_see(narrow, ".el-preview, li[data-arrived]")
    number = centre(narrow, ".el-inline [name=size]")
    finger(narrow).click_and_hold(number).move_by_offset(15, 0).move_by_offset(
        15, 0
    ).release().perform()
    wait(narrow, "location.search.includes('dots.size=13')")
    wait_to_see(narrow, "[data-pinned] .el-plot")


@pytest.mark.parametrize("page", ["tale", "median"])
def test_axe_finds_nothing_serious_with_a_preview_open(driver, tale, hosted, page):
    open_live(driver, tale if page == "tale" else f"{hosted}/median/")
    ActionChains(driver).move_to_element(centre(driver, "article > p .el-ref")).perform()
    wait_to_see(driver, ".el-preview")
    driver.execute_script((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    driver.set_script_timeout(180)
    found = driver.execute_script("""return axe.run(".el-essay").then(({violations}) => violations
        .filter(({impact}) => ["serious", "critical"].includes(impact))
        .map(({id, nodes}) => [id, nodes[0].html]))""")
    assert found == []


def test_a_formula_follows_its_lab_and_a_reference_previews_another_page(driver, book):
    open_live(driver, (book / "book/one.html").as_uri() + "?wave.height=-1.5")
    settle(driver)
    for part in ("mn", "span"):
        value = find(driver, f".el-display {part}[data-text]")
        assert value.get_attribute("textContent") == "(−1.5)"
    ActionChains(driver).move_to_element(find(driver, "[data-excerpt]")).perform()
    wait(driver, "document.querySelector('#el-preview .el-theorem .katex')")
