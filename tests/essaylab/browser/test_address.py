"""State in the address, and junk in it or in a field."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import expect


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
    waves.page.locator(".md-sidebar--secondary").get_by_text("Hidden views").click()
    expect(waves.page).to_have_url(
        waves.page.url.split("?")[0].split("#")[0] + "?wave.frequency=4#hidden-views"
    )


def test_a_copied_link_opens_its_closeup_with_the_state(new_reader, host):
    sender = new_reader(permissions=["clipboard-read", "clipboard-write"]).open(f"{host.url}/")
    sender.open_closeups()
    sender.set("wave", "gain", 2.5)
    sender.figure("wave", "heat").get_by_text("Copy link").click()
    expect(sender.page.locator(".el-toast")).to_have_text("Link copied.")
    friend = new_reader().open(sender.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.view("wave", "[data-figure=heat]")).to_be_in_viewport()
    assert friend.value("wave", "gain") == "2.5"
    friend.open(f"{host.url}/index.html#fig-wave-bars")
    expect(friend.view("wave", "[data-figure=bars]")).to_be_in_viewport()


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
