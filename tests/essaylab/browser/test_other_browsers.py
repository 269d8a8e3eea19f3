"""The essays in Firefox and WebKit: hosted, from a folder, and as one file."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from support import other_browsers
from support.labs import load_lab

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
        wait(driver, f"document.querySelector('#{figure.get_attribute('id')} .el-canvas > *')")
    assert driver.execute_script("return Bokeh.documents.length") == len(figures)
    assert driver.find_elements("css selector", "[data-status=error]") == []
