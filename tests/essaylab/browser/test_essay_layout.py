"""One column, with its contents, notes and previews."""

import pytest
from playwright.sync_api import expect

from support.sight import centre, seen


def test_an_essay_has_one_column_with_contents_and_notes_in_its_margins(new_reader, tale):
    page = new_reader(viewport={"width": 1440, "height": 900}).open(tale, live=False).page
    expect(page.locator(".md-sidebar:visible")).to_have_count(0)
    text = page.locator("article > p").first.bounding_box()
    assert (text["x"], text["width"]) == (380, 680)
    contents = page.get_by_role("navigation", name="Contents").get_by_role("link")
    expect(contents).to_have_text(["A story", "Far from the figures", "References"])
    assert sum(contents.first.bounding_box()[key] for key in ("x", "width")) < 240
    note, call = (page.locator(each).first.bounding_box() for each in (".el-note", "sup"))
    assert note["x"] > 1060
    assert note["y"] == pytest.approx(call["y"], abs=15)
    figures = [page.locator(f"[data-figure={name}]") for name in ("board", "heavy", "grid")]
    assert [centre(each).bounding_box()["width"] for each in figures] == [680, 960, 1380]
    assert page.evaluate("document.documentElement.scrollWidth") == 1440
    page.get_by_text("Cite this essay").click()
    expect(page.locator(".el-cite pre")).to_contain_text(r"title = {{A tale of \$5 \& <waves>}}")


def test_the_manual_keeps_its_menu_and_the_essays_have_none(reader, hosted):
    for address, menus in (("manual/labs.html", 2), ("median/", 0)):
        page = reader.open(f"{hosted}/{address}", live=False).page
        expect(page.locator(".md-sidebar:visible")).to_have_count(menus)


def test_references_preview_on_hover_and_focus_and_their_target_lights_up(reader, tale):
    page = reader.open(f"{tale}?wave.echo=true").page
    preview = page.get_by_role("tooltip")
    page.locator(".el-citation a").hover()
    expect(preview).to_contain_text("Théorie analytique")
    page.locator(".footnote-ref").last.hover()
    expect(preview).to_contain_text("of one thing")
    page.get_by_role("link", name="Figure 1").hover()
    expect(preview).to_contain_text("The wave, twice.")
    expect(preview).to_contain_class("el-drawn")  # since the first frame has no echo
    assert seen(preview)
    page.mouse.move(0, 0)
    expect(preview).to_have_count(0)
    assert page.evaluate("Bokeh.documents.length") == 1

    page.get_by_role("link", name="Figure 1").focus()
    page.keyboard.press("Tab")
    expect(preview.locator(".katex")).to_be_visible()
    page.keyboard.press("Escape")
    expect(preview).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#eq-period")).to_have_css("outline-style", "solid")
    assert seen(page.locator("#eq-period"))


def test_on_a_phone_notes_open_in_place_and_a_tap_previews(phone, tale):
    page = phone.open(tale, live=False).page
    page.wait_for_selector("[data-mounted]")
    expect(note := page.locator(".el-note")).to_be_hidden()
    page.locator(".footnote-ref").first.tap()
    assert seen(note)
    page.locator(".footnote-ref").first.tap()
    expect(note).to_be_hidden()
    page.get_by_role("link", name="Figure 1").tap()
    preview = page.get_by_role("tooltip")
    assert seen(preview)
    assert preview.bounding_box()["width"] <= 360
    expect(preview.locator(".el-still").first).to_be_visible()
    assert page.url == tale
    preview.get_by_text("Go there").tap()
    expect(page).to_have_url(f"{tale}#fig-wave-plot")
    expect(preview).to_have_count(0)
