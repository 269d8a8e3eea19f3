"""A book of two chapters, with live formulas, TeX in its labels, and references between pages."""

import math
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from support.projects import ROOT, contents


def spoken(page, selector):
    return page.locator(f"{selector} math mn[data-text]").all_text_contents()


@pytest.fixture
def chapter(reader, book):
    return reader.open((book / "book/one.html").as_uri())


def test_formulas_and_labels_follow_the_lab(chapter):
    page = chapter.page
    assert page.locator("option").all_text_contents() == ["sin θ", "sin²θ"]
    chapter.set("wave", "height", -1.5)
    chapter.set("wave", "power", 2)
    rms = 1.5 * math.sqrt(3 / 8)
    page.locator(".el-display").first.scroll_into_view_if_needed()
    wanted = ["(−1.5)", "−1.5", f"{rms:.3f}"]
    assert spoken(page, ".el-display") == wanted
    assert page.locator(".el-display .katex-html [data-text]").all_text_contents() == wanted
    assert spoken(page, ".el-title") == ["−1.5"]
    expect(page.locator(".el-title")).to_contain_text("Wave 2, with")
    assert chapter.table("wave", "scores")[2] == ["Peak", "1.5"]
    for where in ("label", ".el-key", "thead", "tbody", "[data-side=left]", "[data-side=below]"):
        expect(page.locator(f".el-view {where} .katex")).to_have_count(1)
    assert "$" not in page.locator("article").inner_text()


@pytest.mark.full
def test_a_downloaded_figure_has_its_formulas(chapter):
    svg = ElementTree.fromstring(chapter.download(chapter.page.locator("[data-tool=svg]")))
    texts = [each.text for each in svg.iterfind("{*}text")]
    assert {"Angle", "θ", "α", "sin", "2.0"} <= set(texts)
    assert len(svg.findall("{*}rect")) == 2  # the paper, and a fraction's bar
    assert len(svg.findall("{*}svg/{*}path")) == 2  # a swatch, and a root's sign


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Figure 1.1", ".el-still svg"), ("Section 1.1", "h2"), ("(1.2)", ".katex-tag")],
)
def test_a_reference_previews_another_page_and_leads_there(reader, book, name, shown):
    page = reader.open((book / "book/two.html").as_uri(), live=False).page
    link = page.get_by_role("link", name=name)
    link.hover()
    expect(page.locator(f"#el-preview {shown} >> visible=true").first).to_be_visible()
    path, anchor = link.get_attribute("href").split("#")
    assert path == "./one.html"
    assert f' id="{anchor}"' in (book / "book/one.html").read_text("utf-8")


@pytest.mark.full
def test_one_file_previews_what_it_cant_link_to(reader, book, tmp_path):
    saved = reader.save_essay((book / "book/one.html").as_uri(), tmp_path)
    page = reader.open(saved.as_uri()).page
    page.locator("[data-excerpt]").first.hover()
    expect(page.locator("#el-preview")).to_contain_text("(The mean square)")


@pytest.mark.full
def test_rows_numbers_stay_clear_on_a_phone_and_axe_finds_nothing(phone, book):
    page = phone.open((book / "book/one.html").as_uri()).page
    page.locator(".el-statement").scroll_into_view_if_needed()
    rows, numbers = (
        page.locator(f".el-statement .el-display .katex-html > {part}").bounding_box()
        for part in (":first-child", ".katex-tag")
    )
    assert numbers["x"] >= rows["x"] + rows["width"] - 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    for name in ("one", "two"):
        phone.open((book / f"book/{name}.html").as_uri(), live=name == "one")
        page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
        found = page.evaluate("axe.run('.el-essay', {preload: false})")["violations"]
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
    expect(page.get_by_text("The cosine averages")).to_be_hidden()
    page.locator(".el-proof summary").tap(position={"x": 10, "y": 10})
    expect(page.get_by_text("The cosine averages")).to_be_visible()


def test_readers_get_no_tex_engine_citation_processor_or_source(book):
    files = contents(book)
    assert [name for name in files if "mathjax" in name or name.endswith((".tex", ".bib"))] == []
    assert not any(b"KaTeX parse error" in each or b"citeproc" in each for each in files.values())
    assert b"el-wish" not in b"".join(files.values())
    assert "Theorem\xa02.1" in files["index.html"].decode()
