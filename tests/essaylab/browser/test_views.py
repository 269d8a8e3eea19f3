"""Controls, tables, values and tools, and that all of a lab's views agree."""

import csv
import io
import json
import math

import pytest
from PIL import Image
from playwright.sync_api import expect

from support import projects
from support.host import Host

MARKUP = "</script><b>=1+1</b> & é"


def tool(reader, name):
    return reader.view("wave", "[data-figure=plot]").locator(f"[data-tool={name}]")


def test_every_view_follows_a_control(waves):
    waves.set("wave", "frequency", 7.25)
    waves.set("wave", "gain", 3)
    waves.set("wave", "flipped", True)
    heights = [-3 * math.sin(2 * math.pi * 7.25 * k / 6) for k in range(1, 6)]
    assert waves.source("wave", "plot", "dots")["y"] == pytest.approx(heights)
    assert [row[2] for row in waves.table("wave", "dots")[1:]] == [f"{y:.3f}" for y in heights]
    assert [float(row["y"]) for row in waves.csv("wave", "dots")] == pytest.approx(
        heights, abs=1e-13
    )
    assert waves.value("wave", "peak") == "3.00"
    for slider in waves.page.locator("[name=frequency]").all():
        expect(slider).to_have_value("7.25")
    expect(waves.page.get_by_role("application", name="A wave of frequency 7.25.")).to_be_visible()
    expect(waves.page.locator(".el-claim")).to_contain_text(
        "not at these settings", use_inner_text=True
    )
    assert waves.page.evaluate("Bokeh.documents[0].roots()[0].y_range.end") == 4


def test_sliders_have_marks_logarithmic_stops_dependent_ranges_and_play(waves):
    waves.page.get_by_role("button", name="five").first.click()
    waves.control("wave", "size").press("End")
    waves.set("wave", "dot", 3)
    assert waves.value("wave", "frequency") == "5"
    expect(waves.control("wave", "size")).to_have_attribute("aria-valuetext", "100,000")
    assert len(waves.source("wave", "plot", "curve")["x"]) < 2000
    play = waves.page.get_by_role("button", name="Play through Step")
    play.click()
    expect(play).to_have_attribute("aria-pressed", "false")
    assert waves.value("wave", "step") == "5"
    waves.set("wave", "dot", 1)
    assert waves.value("wave", "step") == "3"
    expect(waves.control("wave", "step")).to_have_attribute("max", "3")


def test_an_action_sets_values_or_says_why_not(waves):
    for _ in range(3):
        waves.press("wave", "double")
    assert waves.value("wave", "frequency") == "8"
    assert waves.message("wave") == "That would be too fast."


def test_a_table_sorts_and_its_rows_follow_the_selection(waves):
    table = waves.view("wave", "[data-table]")
    waves.set("wave", "frequency", 1.1)
    table.get_by_role("button", name="y", exact=True).press("Enter")
    ascending = [float(row[2]) for row in waves.table("wave", "dots")[1:]]
    assert ascending == sorted(ascending)
    table.get_by_role("button", name="y").first.press("Enter")
    assert [float(row[2]) for row in waves.table("wave", "dots")[1:]] == ascending[::-1]
    table.get_by_role("button", name="4", exact=True).press("Enter")
    waves.settle()
    expect(waves.control("wave", "dot")).to_have_value("4")
    expect(table.get_by_role("button", name="4", exact=True)).to_be_focused()
    waves.set("wave", "dot", 2)
    expect(table.locator("tr[aria-current] th")).to_have_text("2")


def test_a_table_comes_once_with_its_page_and_sorts_without_python(reader, host):
    reader.page.add_init_script("delete window.WebAssembly")
    page = reader.open(f"{host.url}/index.html", live=False).page
    data = json.loads(page.locator("[data-essaylab]").get_attribute("data-essaylab"))
    assert data["labs"]["wave"]["frame"]["tables"] == {}
    heights = [float(row[2]) for row in reader.table("wave", "dots")[1:]]
    assert heights != sorted(heights)
    reader.view("wave", "[data-table]").get_by_role("button", name="y", exact=True).click()
    assert [float(row[2]) for row in reader.table("wave", "dots")[1:]] == sorted(heights)


def test_markup_in_results_stays_text(waves):
    waves.set("wave", "mood", "markup")
    assert waves.value("wave", "note") == MARKUP
    assert waves.table("wave", "dots")[1][3] == waves.csv("wave", "dots")[0]["note"] == MARKUP
    expect(waves.page.locator(".el-title")).to_have_text(f"It is {MARKUP}")
    assert waves.page.locator("article b").count() == 0


def test_figures_in_tabs_and_closeups_draw_the_current_state_when_shown(waves):
    waves.set("wave", "step", 2)
    waves.page.get_by_text("Second", exact=True).click()
    assert waves.source("wave", "bars", "bars")["name"] == ["a", "b", "c"]
    assert waves.pixels("wave", "bars", "c", 0)[0] > waves.pixels("wave", "bars", "a", 0)[0] + 300
    waves.page.get_by_text("Folded").click()
    assert waves.figure("wave", "heat").locator("canvas").first.bounding_box()["width"] == 280


def test_a_figure_gives_its_whole_data_and_its_image(waves):
    waves.set("wave", "gain", 2)
    rows = list(csv.DictReader(io.StringIO(waves.download(tool(waves, "data")).decode())))
    curve = [(float(row["x"]), float(row["y"])) for row in rows if row["source"] == "curve"]
    assert len(curve) == 10_000
    assert all(y == pytest.approx(2 * math.sin(4 * math.pi * x), abs=1e-12) for x, y in curve)
    image = Image.open(io.BytesIO(waves.download(tool(waves, "image")))).convert("RGB")
    colors = {color: count for count, color in image.getcolors(10**6)}
    assert colors[0x16, 0x69, 0xB8] > 200


def test_a_lab_shows_its_python_and_the_functions_that_it_uses(waves):
    tool(waves, "python").press("Enter")
    dialog = waves.page.get_by_role("dialog", name="Python")
    expect(dialog).to_contain_text("def wave(")
    expect(dialog).to_contain_text("def sine(")
    expect(dialog).to_contain_text(MARKUP)
    expect(dialog).not_to_contain_text("unused_helper")
    waves.page.keyboard.press("Escape")
    expect(tool(waves, "python")).to_be_focused()


def test_500_rapid_inputs_end_showing_the_last(waves):
    waves.control("wave", "frequency").evaluate("""async (slider) => {
        for (let k = 1; k <= 500; k++) {
            slider.value = 1 + k / 100;
            slider.dispatchEvent(new Event("input"));
            if (k % 7 === 0) await new Promise((resolve) => setTimeout(resolve));
        }
    }""")
    waves.settle()
    assert waves.value("wave", "frequency") == "6"
    heights = [math.sin(2 * math.pi * k) for k in range(1, 6)]
    assert waves.source("wave", "plot", "dots")["y"] == pytest.approx(heights, abs=1e-9)
    assert {row[2] for row in waves.table("wave", "dots")[1:]} == {"0.000"}
    expect(waves.page).to_have_url(waves.page.url.split("?")[0] + "?wave.frequency=6")


def test_a_long_run_shows_progress_gives_way_and_stops(reader, host):
    reader.open(f"{host.url}/faults/")
    counter = reader.view("counter", ".el-view")
    reader.control("counter", "goal").fill("9000")
    expect(counter.get_by_text("Running")).to_be_visible()
    expect(reader.view("counter", ".el-value")).not_to_have_text("2")
    reader.control("fragile", "n").fill("21")
    expect(reader.view("fragile", ".el-value")).to_have_text("42")
    expect(counter).to_have_attribute("aria-busy", "true")
    counter.get_by_text("Stop").click()
    expect(counter).to_have_attribute("data-stale", "")
    assert "partial" in reader.message("counter")
    reader.set("counter", "goal", 5)
    assert (reader.value("counter", "reached"), reader.message("counter")) == ("5", "")


@pytest.mark.full
def test_instant_navigation_leaks_no_documents_or_workers(
    reader, workshop_project, tmp_path, monkeypatch
):
    with Host({"/": tmp_path}) as host:
        monkeypatch.setenv("WORKSHOP_URL", host.url)
        projects.build(workshop_project, tmp_path)
        reader.open(f"{host.url}/index.html")
        reader.page.evaluate("window.marker = true")
        counts = []
        for _ in range(10):
            reader.page.get_by_role("link", name="the sites").click()
            expect(reader.view("sites")).to_have_attribute("data-status", "live")
            reader.set("sites", "east", 0.25)
            assert reader.value("sites", "east") == "0.25"
            reader.page.get_by_role("link", name="the waves").click()
            expect(reader.view("wave")).to_have_attribute("data-status", "live")
            reader.press("wave", "double")
            assert reader.value("wave", "frequency") == "4"
            reader.figure("wave", "plot")
            documents = reader.page.evaluate("[Bokeh.documents.length, [...Bokeh.index].length]")
            counts.append((documents, len(reader.page.workers)))
        assert reader.page.evaluate("window.marker")
        assert counts == [counts[0]] * 10
        reader.page.go_back()
        expect(reader.view("sites", '[data-text="{east}"]')).to_have_text("0.25")


def test_a_field_of_any_native_type_sends_its_text(reader, host):
    def retype(route):
        page = route.fetch()
        route.fulfill(response=page, body=page.text().replace('type="text"', 'type="search"'))

    reader.page.route("**/index.html", retype)
    reader.open(f"{host.url}/index.html").set("wave", "gain", 3)
    expect(reader.control("wave", "gain")).to_have_attribute("type", "search")
    assert reader.value("wave", "peak") == "3.00"
