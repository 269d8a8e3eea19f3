"""Search, references, Back and previews: with instant navigation, without it, and from a folder."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from support.host import Host

HOSTED = ["instant", "ordinary"]
LONG = "deep/long.html"


@pytest.fixture(scope="module")
def hosts(workshop, tmp_path_factory):
    """Instant navigation follows only the sitemap's addresses, so that must name the host's port."""
    folders = {way: shutil.copytree(workshop, tmp_path_factory.mktemp(way) / "s") for way in HOSTED}
    with Host({"/": folders["instant"]}) as instant, Host({"/": folders["ordinary"]}) as ordinary:
        replace(folders["instant"] / "sitemap.xml", "http://127.0.0.1", instant.url)
        for page in folders["ordinary"].rglob("*.html"):
            replace(page, '["navigation.instant"]', "[]")
        yield {"instant": instant, "ordinary": ordinary}


def replace(path, old, new):
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))


@pytest.fixture
def at(hosts, workshop):
    """The site's address in each way of reading it."""
    return {"folder": workshop.as_uri()} | {way: host.url for way, host in hosts.items()}


@pytest.fixture
def download(hosts):
    """Holds Python's download until it is set."""
    gate = threading.Event()
    for host in hosts.values():
        host.intercept = lambda handler: "/wasm-" in handler.path and not gate.wait(120)
    yield gate
    gate.set()


def arrive(reader, address):
    """Open a page whose Python may never come."""
    reader.page.goto(address, wait_until="commit")
    reader.page.wait_for_selector("[data-lab] [name]:enabled")
    return reader.page


def at_rest(page):
    """Instant navigation notes the reader's place a tenth of a second after the last scroll."""
    page.evaluate("""new Promise((resolve) => requestAnimationFrame(
        () => requestAnimationFrame(() => setTimeout(resolve, 120))))""")


def search(page, words):
    """The links to the results."""
    box = page.get_by_role("textbox", name="Search")
    box.fill(words)
    box.press("End")  # the theme listens for keys
    return page.locator(".md-search-result__link")


@pytest.mark.parametrize("way", [*HOSTED, pytest.param("folder", marks=pytest.mark.full)])
def test_a_search_result_keeps_the_state_and_opens_its_closeup(reader, at, way):
    page = reader.open(f"{at[way]}/{LONG}?sites.east=0.25").page
    hit = search(page, "pangolin").filter(has_text="pangolin")
    expect(hit.locator("h2")).to_have_text("A derivation")
    hit.click()
    expect(page).to_have_url(f"{at[way]}/{LONG}?sites.east=0.25#closeup-a-derivation")
    expect(page.locator("main").get_by_text("the word pangolin")).to_be_in_viewport()
    expect(reader.view("sites", ".el-value")).to_have_text("0.25")


@pytest.mark.full
def test_a_result_for_the_whole_page_keeps_the_state_under_any_of_its_addresses(reader, at):
    page = arrive(reader, f"{at['ordinary']}/?wave.frequency=3")
    page.evaluate("window.marker = true")
    search(page, "hidden views").filter(has_text="Hidden views").click()
    expect(page).to_have_url(f"{at['ordinary']}/?wave.frequency=3#hidden-views")
    assert page.evaluate("window.marker")
    page.wait_for_timeout(500)  # the theme closes its search a moment after a link
    search(page, "waves").filter(has=page.get_by_role("heading", name="Waves")).first.click()
    expect(page).to_have_url(f"{at['ordinary']}/?wave.frequency=3")


@pytest.mark.full
def test_a_link_with_its_own_state_keeps_that(reader, at, download):
    page = arrive(reader, f"{at['ordinary']}/{LONG}?sites.north=0.25")
    page.get_by_text("itself with other settings").click(no_wait_after=True)
    page.wait_for_url(f"**/{LONG}?sites.east=0.75#kernels", wait_until="domcontentloaded")
    expect(reader.control("sites", "east")).to_have_value("0.75")
    expect(reader.control("sites", "north")).to_have_value("0.9")


def test_a_press_outlasts_the_first_instant_link_within_the_page(reader, at, download):
    page = arrive(reader, f"{at['instant']}/index.html?wave.frequency=3")
    reader.control("wave", "double").click()
    before = page.locator("main").element_handle()
    page.get_by_text("Contents", exact=True).click()
    page.get_by_role("link", name="Hidden views").click()
    page.wait_for_function("(main) => !main.isConnected", arg=before)
    download.set()
    expect(reader.view("wave", '[data-text="{frequency}"]')).to_have_text("6")


@pytest.mark.full
@pytest.mark.parametrize("way", HOSTED)
def test_back_from_a_reference_while_python_downloads(reader, at, download, way):
    page = arrive(reader, f"{at[way]}/{LONG}")
    link, end = page.get_by_text("a reference"), page.get_by_text("That is all.")
    for _ in range(2):  # the first jump has the page laid out that far
        link.evaluate("(link) => link.scrollIntoView({block: 'center'})")
        expect(link.locator("xpath=..")).to_have_attribute("data-laid-out", "")
        at_rest(page)
    place = link.evaluate("""(link) => {
        const { top } = link.getBoundingClientRect();
        link.click();
        return top;
    }""")
    returned = """(top) => Math.abs(
        document.querySelector("main p > a[href$='#the-end']").getBoundingClientRect().top - top) < 2"""
    for _ in range(2):
        expect(end).to_be_in_viewport()
        at_rest(page)
        page.evaluate("history.back()")
        page.wait_for_function(returned, arg=place, timeout=10_000)
        at_rest(page)
        page.evaluate("history.forward()")
    expect(end).to_be_in_viewport()
    at_rest(page)
    page.evaluate("history.back()")
    assert page.evaluate("document.readyState") == "interactive"
    download.set()
    page.wait_for_load_state()
    page.wait_for_function(returned, arg=place, timeout=10_000)


def test_a_preview_shows_each_formula_once_and_a_figure_s_description(reader, at):
    page = reader.open(f"{at['instant']}/plain.html", live=False).page
    page.wait_for_load_state("networkidle")
    preview = page.locator(".md-tooltip2")
    page.get_by_text("some formulas").hover()
    expect(preview.locator("math")).to_have_count(2)
    expect(preview.locator("math").first).to_be_in_viewport()
    for piece in preview.locator(".katex-html > *").all():
        expect(piece).not_to_be_in_viewport(timeout=5000)
    page.get_by_text("a figure").hover()
    expect(preview.locator(".el-description")).to_be_in_viewport(ratio=1)
    expect(preview.locator(".el-panels")).to_be_hidden()
    page.get_by_text("a figure").click()
    expect(page.locator("main .katex-base").first).to_be_visible()


@pytest.mark.full
@pytest.mark.parametrize("way", ["ordinary", "folder"])
def test_search_overlooks_accents_and_shows_true_spellings_and_formulas(reader, at, way):
    page = reader.open(f"{at[way]}/gallery.html", live=False).page
    marked = """(words) => String(words) === String(
        [...document.querySelectorAll(".md-search mark")].map((each) => each.textContent).sort())"""
    for typed, shown in [
        ("Fejer", ["Fejér"]),
        ("Cesàro", ["Cesaro"]),
        ("levy", ["Levy", "Lévy"]),
        ('"Fejer averaged"', ["Fejér", "averaged"]),
        ("LÉV", ["Levy", "Lévy"]),
        ("Feje\u0301r", ["Fejér"]),
    ]:
        hits = search(page, typed)
        page.wait_for_function(marked, arg=shown)
        expect(hits.locator("del")).to_have_count(0)
    expect(hits.last).to_contain_text("so that σn ≥ 1/2 and")
    expect(search(page, "Fejer zebra").locator("del")).to_have_text("zebra")


def test_labs_come_alive_after_an_instant_link_from_the_404_page(reader, hosts, workshop):
    host = hosts["instant"]
    host.folders["/no/such/"] = workshop  # as a host serves it, at any address
    page = reader.open(f"{host.url}/no/such/404.html", live=False).page
    page.wait_for_load_state("networkidle")
    page.evaluate("window.marker = true")
    page.locator(".md-sidebar--primary").get_by_role("link", name="Waves").click()
    reader.press("wave", "double")
    assert reader.value("wave", "frequency") == "4"
    assert page.evaluate("window.marker")
    assert not [path for path in host.requests if path.startswith("/no/such/assets")]


def test_the_style_sheet_has_the_prefixes_that_safari_needs(workshop):
    (sheet,) = workshop.glob("assets/essaylab/essaylab-*.css")
    assert "-webkit-user-select:none" in sheet.read_text("utf-8")
