"""State in the address, and junk in it or in a field."""

import threading
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect

CLIPBOARD = ["clipboard-read", "clipboard-write"]


def query(reader):
    reader.page.wait_for_timeout(200)  # the address follows the paint
    return dict(parse_qsl(urlsplit(reader.page.url).query))


def test_a_reload_restores_the_state_and_reset_clears_it(reader, host):
    reader.open(f"{host.url}/?utm=kept")
    reader.set("wave", "gain", "0.123456789012")
    reader.set("wave", "flipped", True)
    reader.press("wave", "double")
    state = {"wave.frequency": "4", "wave.gain": "0.123456789012", "wave.flipped": "true"}
    assert query(reader) == {"utm": "kept", **state}
    before = reader.csv("wave", "dots")
    reader.page.reload()
    reader.settle()
    assert reader.csv("wave", "dots") == before
    reader.view("wave", ".el-figure").get_by_text("Reset").click()
    reader.settle()
    assert query(reader) == {"utm": "kept"}
    expect(reader.control("wave", "gain")).to_have_value("1")
    expect(reader.control("wave", "flipped")).not_to_be_checked()


def test_the_address_keeps_the_state_through_links_within_the_page(waves):
    waves.press("wave", "double")
    waves.page.get_by_text("Contents", exact=True).click()
    waves.page.get_by_role("link", name="Hidden views").click()
    expect(waves.page).to_have_url(
        waves.page.url.split("?")[0].split("#")[0] + "?wave.frequency=4#hidden-views"
    )


def test_a_copied_link_opens_its_closeup_with_the_state(new_reader, host):
    sender = new_reader(permissions=CLIPBOARD).open(f"{host.url}/")
    sender.open_closeups()
    sender.set("wave", "gain", 2.5)
    sender.figure("wave", "heat").get_by_text("Copy link").click()
    friend = new_reader().open(copied(sender))
    expect(friend.view("wave", "[data-figure=heat]")).to_be_in_viewport()
    assert friend.value("wave", "gain") == "2.5"
    friend.open(f"{host.url}/index.html#fig-wave-bars")
    expect(friend.view("wave", "[data-figure=bars]")).to_be_in_viewport()


def copied(reader):
    expect(reader.page.locator(".el-toast")).to_have_text("Link copied.")
    return reader.page.evaluate("navigator.clipboard.readText()")


def test_a_copied_link_holds_the_input_that_python_had_yet_to_apply(new_reader, host):
    gate = threading.Event()
    host.intercept = lambda handler: "/numpy-" in handler.path and not gate.wait(60)
    reader = new_reader(permissions=CLIPBOARD)
    reader.page.goto(f"{host.url}/", wait_until="commit")
    reader.control("wave", "double").click()
    reader.page.get_by_role("application").first.press("ArrowUp")
    reader.view("wave", ".el-figure").get_by_text("Copy link").click()
    expect(reader.page.locator(".el-toast")).to_contain_text("once Python answers")
    gate.set()
    state = {"wave.frequency": "4", "wave.probe": "0.51"}
    assert dict(parse_qsl(urlsplit(copied(reader)).query)) == state

    # On a touch screen, a tap on a button may leave the focus in the field.
    reader.control("wave", "gain").evaluate("""(field) => {
        document.querySelector(".el-toast").textContent = "";
        field.value = "0,5";
        field.dispatchEvent(new Event("input"));
        document.querySelector("[data-tool=link]").click();
    }""")
    assert dict(parse_qsl(urlsplit(copied(reader)).query)) == state | {"wave.gain": "0.5"}


def test_with_neither_python_nor_a_clipboard_the_link_is_shown(reader, host):
    reader.context.add_init_script("delete window.WebAssembly; delete window.ClipboardItem")
    reader.open(f"{host.url}/?wave.gain=2", live=False)
    figure = reader.view("wave", '.el-figure[data-status="error"]')
    figure.get_by_text("Copy link").click()
    link = reader.page.get_by_role("textbox", name="Link")
    expect(link).to_have_value(f"{host.url}/?wave.gain=2#fig-wave-plot")


def test_a_single_file_copies_a_link_to_the_hosted_page(new_reader, workshop, tmp_path):
    reader = new_reader(permissions=CLIPBOARD)
    reader.open(reader.save_essay((workshop / "index.html").as_uri(), tmp_path).as_uri())
    reader.control("wave", "double").click()
    reader.view("wave", ".el-figure").get_by_text("Copy link").click()
    assert copied(reader) == "http://127.0.0.1/index.html?wave.frequency=4#fig-wave-plot"


def test_links_of_format_1_open_whole(reader, host):
    link = "sites.places=0.1+0.25+1%3B0.5+1e-05+-1&sites.east=0.125"
    reader.open(f"{host.url}/deep/sites.html?{link}")
    assert reader.source("sites", "plan", "dots") == {"x": [0.1, 0.5], "y": [0.25, 1e-5]}
    assert urlsplit(reader.page.url).query == link


def test_junk_in_the_address_costs_only_itself(reader, host):
    junk = {"frequency": "1e999", "probe": "NaN", "dot": "9", "step": "", "__proto__": "1"}
    junk |= {"mood": "<img src=x onerror=alert(1)>", "<b>what</b>": "1"}
    good = {"gain": "0,5", "flipped": "true"}
    reader.open(
        f"{host.url}/?" + urlencode({f"wave.{k}": v for k, v in (junk | good).items()}) + "&%#%"
    )
    assert [reader.value("wave", name) for name in ("gain", "frequency", "dot")] == [
        "0.5",
        "2",
        "1",
    ]
    assert {k: v for k, v in query(reader).items() if "wave" in k} == {
        "wave.gain": "0.5",
        "wave.flipped": "true",
    }
    for named in ("1e999", "NaN", "“9”", "an empty field", "<img src=x", "<b>what</b>"):
        assert named in reader.message("wave")
    assert reader.page.locator("article :is(img, b)").count() == 0
    expect(reader.control("wave", "frequency")).to_have_value("2")
    expect(reader.view("wave", ".el-figure")).to_have_attribute("data-status", "live")


def test_junk_in_a_field_is_explained_and_changes_nothing(waves):
    waves.set("wave", "gain", "0,5")
    field = waves.control("wave", "gain")
    for junk in ("5", "-1", "", "NaN", "1e999", "<b>1</b>", "1,000"):
        waves.set("wave", "gain", junk)
        assert waves.value("wave", "gain") == "0.5"
        assert waves.message("wave").startswith("Gain ")
        assert junk in waves.message("wave")
        expect(field).to_have_attribute("aria-invalid", "true")
    waves.press("wave", "double")
    assert (waves.message("wave"), field.input_value()) == ("", "0.5")
    expect(field).not_to_have_attribute("aria-invalid", "true")


def test_a_link_followed_at_once_leaves_the_state_in_the_history(waves):
    waves.control("wave", "frequency").evaluate("""(slider) => {
        slider.value = 7;
        slider.dispatchEvent(new Event("input"));
        document.querySelector('article a[href$="plain.html"]').click();
    }""")
    waves.page.wait_for_url("**/plain.html")
    waves.page.go_back()
    expect(waves.view("wave", '[data-text="{frequency}"]')).to_have_text("7")
