"""From bare HTML to live Python, wherever the site is put."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from support.host import Host
from support.projects import ROOT

CSP = (
    "default-src 'self'; script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; "
    "worker-src 'self' data:; style-src 'self' 'unsafe-inline'; img-src 'self' data:"
)


def redraws(reader):
    before = reader.control("votes", "seed").input_value(), reader.table("votes", "scores")
    reader.press("votes", "redraw")
    after = reader.control("votes", "seed").input_value(), reader.table("votes", "scores")
    return all(old != new for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize("prefix", ["/", "/a/b/"])
def test_the_median_essay_works_hosted(reader, site, prefix):
    with Host({prefix: site}) as host:
        assert redraws(reader.open(f"{host.url}{prefix}median/"))
        assert all(path.startswith(prefix) for path in host.requests)
        assert not [path for path in host.requests if "/rest-" in path]


def test_a_moved_site_works_from_files_with_links_and_search(new_reader, site, tmp_path):
    moved = shutil.copytree(site, tmp_path / "é #1 100%")
    reader = new_reader(offline=True).open((moved / "index.html").as_uri(), live=False)
    reader.page.locator('article a[href="median/index.html"]').first.click()
    reader.page.wait_for_selector('[data-lab="votes"][data-status="live"]')
    assert redraws(reader)
    reader.page.get_by_role("textbox", name="Search").press_sequentially("Rademacher")
    expect(reader.page.locator(".md-search-result__link").first).to_contain_text("Why learning")


def test_instant_navigation_does_not_stop_labs_or_search_on_files(reader, workshop):
    reader.open((workshop / "index.html").as_uri())
    reader.press("wave", "double")
    assert reader.value("wave", "frequency") == "4"
    reader.page.get_by_role("textbox", name="Search").press_sequentially("aardvark")
    expect(reader.page.locator(".md-search-result__link").first).to_contain_text("plain page")


@pytest.mark.parametrize(
    "essay", ["median", pytest.param("learning-theory", marks=pytest.mark.full)]
)
def test_each_essay_downloads_as_one_working_file(new_reader, hosted, tmp_path, essay):
    file = new_reader().save_essay(f"{hosted}/{essay}/", tmp_path)
    assert file.stat().st_size <= 14_000_000
    reader = new_reader(offline=True, color_scheme="dark")
    loaded = []
    reader.page.on("request", lambda request: loaded.append(request.url))
    reader.open(file.as_uri())
    expect(reader.page.locator("figure canvas").first).to_be_attached()
    expect(reader.page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    assert essay != "median" or redraws(reader)
    assert [url for url in loaded if not url.startswith(("data:", "blob:"))] == [file.as_uri()]


@pytest.mark.full
def test_a_single_file_holds_the_second_pack(reader, workshop, tmp_path):
    reader.open(reader.save_essay((workshop / "faults/index.html").as_uri(), tmp_path).as_uri())
    reader.set("fragile", "fault", "lazy")
    assert reader.value("fragile", "answer") == "1/4 3"


def test_without_javascript_the_first_draw_is_all_there(new_reader, hosted):
    live = new_reader().open(f"{hosted}/median/")
    live.press("votes", "redraw")
    live.view("votes", ".el-figure").get_by_text("Reset").click()
    live.settle()
    bare = new_reader(java_script_enabled=False).open(f"{hosted}/median/", live=False)
    for selector in (".el-value", ".el-result :is(td, th)", ".el-description"):
        shown = bare.page.locator(selector).all_text_contents()
        assert shown
        assert shown == live.page.locator(selector).all_text_contents()
    expect(bare.page.locator(".el-description").first).to_be_visible()
    expect(bare.page.locator(".katex math").first).to_be_attached()
    expect(bare.control("votes", "redraw")).to_be_disabled()
    expect(bare.page.locator(".el-result button").first).to_be_disabled()
    assert bare.page.locator(".el-result button:enabled").count() == 0
    expect(bare.page.get_by_text("Download this essay")).to_be_hidden()
    assert bare.page.locator('[data-lab]:not([data-status="static"])').count() == 0
    assert bare.csv("votes", "scores") == live.csv("votes", "scores")


def test_while_python_boots_the_figure_is_drawn_and_no_input_is_lost(reader, host):
    gate = threading.Event()
    host.intercept = lambda handler: "/numpy-" in handler.path and not gate.wait(60)
    reader.page.goto(f"{host.url}/", wait_until="commit")
    figure = reader.view("wave", "[data-figure=plot]")
    expect(figure).to_have_attribute("data-status", "ready")
    expect(figure.locator("canvas").first).to_be_attached()
    expect(figure.get_by_text("Starting Python")).to_be_visible()
    reader.control("wave", "frequency").fill("1.5")
    reader.control("wave", "double").click()
    reader.control("wave", "double").click()
    expect(figure).to_have_attribute("aria-busy", "true")
    gate.set()
    reader.settle()
    assert reader.value("wave", "frequency") == "6"
    expect(figure).to_have_attribute("data-status", "live")
    expect(figure.get_by_text("Starting Python")).to_be_hidden()


def test_a_page_without_labs_loads_no_runtime(new_reader, host):
    reader = new_reader(service_workers="allow").open(f"{host.url}/plain.html", live=False)
    reader.page.wait_for_load_state("networkidle")
    ours = {path.split("/")[-1].split("-")[0] for path in host.requests if "essaylab" in path}
    assert ours == {"essaylab", "iframe"}


def test_the_documented_content_security_policy_suffices(new_reader, workshop):
    assert CSP in " ".join((ROOT / "docs/manual/readers.md").read_text().split())
    with Host({"/": workshop}, {"Content-Security-Policy": CSP}) as host:
        reader = new_reader(service_workers="allow").open(f"{host.url}/")
        reader.press("wave", "double")
        assert max(reader.source("wave", "plot", "curve")["y"]) == pytest.approx(1, abs=1e-4)
        assert reader.value("wave", "frequency") == "4"
        reader.view("wave", ".el-figure").get_by_text("Python", exact=True).click()
        expect(reader.page.get_by_role("dialog", name="Python")).to_be_visible()
        expect(reader.page.locator(".el-offline")).to_have_text("Ready to read offline.")
