"""Pointer, touch and keyboard on figures."""

import pytest
from playwright.sync_api import expect


def swipe(reader, start, end):
    session = reader.context.new_cdp_session(reader.page)
    steps = [[a + (b - a) * k / 10 for a, b in zip(start, end, strict=True)] for k in range(11)]
    for k, (x, y) in enumerate(steps):
        kind = "touchMove" if k else "touchStart"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    reader.settle()


def test_dragging_probes_and_tapping_picks(waves):
    waves.drag(waves.pixels("wave", "plot", 0.1, 1.5), waves.pixels("wave", "plot", 0.73, 1.5))
    assert waves.value("wave", "probe") == "0.73"
    waves.page.mouse.click(*waves.pixels("wave", "plot", 0.5, 0))
    waves.settle()
    assert (waves.value("wave", "dot"), waves.value("wave", "probe")) == ("3", "0.73")


def test_arrow_keys_do_what_the_pointer_does(waves):
    plot = waves.figure("wave", "plot").get_by_role("application")
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "Shift+ArrowDown"):
        plot.press(key)
    waves.control("wave", "gain").press("ArrowUp")
    waves.settle()
    assert [waves.value("wave", name) for name in ("dot", "probe", "gain")] == ["3", "0.41", "1.1"]


def test_on_touch_a_vertical_swipe_scrolls_and_a_sideways_one_probes(new_reader, host):
    reader = new_reader(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    reader.open(f"{host.url}/")
    swipe(reader, reader.pixels("wave", "plot", 0.2, 1.5), reader.pixels("wave", "plot", 0.8, 1.4))
    assert reader.value("wave", "probe") == "0.8"
    x, y = reader.pixels("wave", "plot", 0.3, 0)
    before = reader.page.evaluate("scrollY")
    swipe(reader, (x, y), (x + 5, y - 120))
    assert reader.page.evaluate("scrollY") > before + 50
    assert (reader.value("wave", "probe"), reader.value("wave", "dot")) == ("0.8", "1")


@pytest.fixture
def sites(reader, host):
    return reader.open(f"{host.url}/deep/sites.html")


def test_points_and_handles_by_pointer(sites):
    def at(x, y):
        return sites.pixels("sites", "plan", x, y)

    sites.drag(at(0.2, 0.2), at(0.3, 0.5))
    sites.page.mouse.click(*at(0.8, 0.6))
    sites.page.mouse.click(*at(0.6, 0.1))
    sites.drag(at(0.5, 0.9), at(0.1, 0.8))
    expect(sites.control("sites", "places")).to_have_value("0.3 0.5 -1;0.8 0.6 -1;0.6 0.1 -1")
    assert (sites.value("sites", "east"), sites.value("sites", "north")) == ("0.1", "0.8")
    sites.page.mouse.click(*at(0.3, 0.5), delay=1200)
    expect(sites.control("sites", "places")).to_have_value("0.8 0.6 -1;0.6 0.1 -1")


def test_points_and_handles_by_keyboard(sites):
    figure = sites.figure("sites", "plan")
    for key in ("ArrowRight", "Shift+ArrowUp", "Enter", "+"):
        figure.get_by_role("button", name="Places 1 at").press(key)
    expect(sites.control("sites", "places")).to_have_value("0.21 0.3 1;0.8 0.6 1;0.5 0.5 -1")
    figure.get_by_role("button", name="Places 3 at 0.5, 0.5").press("Delete")
    expect(figure.get_by_role("button", name="Places 2 at")).to_be_focused()
    figure.get_by_role("button", name="Flag at").press("ArrowDown")
    for _ in range(2):
        figure.get_by_role("button", name="Places 1 at").press("Delete")
        sites.settle()
    assert (sites.value("sites", "count"), sites.value("sites", "north")) == ("1", "0.89")
    assert "must number at least 1, not 0" in sites.message("sites")
