import pytest

from essaylab.site.addresses import Document
from support import projects

URL = "https://example.org/site/"
DOT = "data:image/png;base64,DOT"


@pytest.fixture
def document(tmp_path):
    files = {"a/index.html": "", "a/dot é.png": "DOT", "a/d.png": "DOT", "secret.png": "NO"}
    site = projects.write(tmp_path / "site", files | {"loop.css": "@import 'loop.css';"})
    (site / "secret.png").rename(tmp_path / "secret.png")
    return lambda url=URL: Document(site, url, "a/", lambda path: path.read_text())


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("<IMG alt='a > b' SRC = d.png>", f"<IMG alt='a > b' SRC=\"{DOT}\">"),
        ('<img src="dot%20&eacute;.png?v=2#x">', f'<img src="{DOT}#x">'),
        ('<img src="/site/a/d.png">', f'<img src="{DOT}">'),
        (f'<embed src="{URL}a/d.png">', f'<embed src="{DOT}">'),
        (
            '<source srcset="d.png, d.png 2x,d.png 3x">',
            f'<source srcset="{DOT}, {DOT} 2x,{DOT} 3x">',
        ),
        ('<image xlink:href="d.png"/>', f'<image xlink:href="{DOT}"/>'),
        ("<b style='top:url(d.png)'>", f'<b style="top:url(&quot;{DOT}&quot;)">'),
        ("<style>a{b:url( 'd.png' )}</style>", f'<style>a{{b:url("{DOT}")}}</style>'),
        ('<style>image-set("d.png" 2x)</style>', f'<style>image-set(url("{DOT}") 2x)</style>'),
        ('<img src="gone.png">', f'<img src="{URL}a/gone.png">'),
        ('<img src="%2e%2e/%2e%2e/secret.png">', f'<img src="{URL}a/%2e%2e/%2e%2e/secret.png">'),
        ("<a href='../b/?x=1&amp;y'>", f'<a href="{URL}b/?x=1&amp;y">'),
        ('<a href="index.html?wave.f=2#top">', '<a href="?wave.f=2#top">'),
        ('<area href="//example.com/">', '<area href="https://example.com/">'),
    ],
)
def test_every_way_to_write_an_address_is_followed(document, written, expected):
    assert document().html(written) == expected


@pytest.mark.parametrize(
    "text",
    [
        '<code>&lt;img src="d.png"&gt; url(d.png)</code><!-- <img src="d.png"> -->',
        "<script>\"<img src='d.png'>\"</script>",
        '<img alt="src=d.png" data-src="d.png" src="https://example.com/d.png">',
        '<img srcset="data:image/png;base64,AA 2x"><use href="#dot"/><a href="mailto:a@b.c">',
        '<style>a{content:"url(d.png)";fill:url(#x)}/* url(d.png) */</style>',
        '<a href="http://[bad"><img src="">',
    ],
)
def test_all_else_is_left_as_it_is(document, text):
    assert document().html(text) == text


def test_without_a_site_url_a_link_to_another_page_is_marked_dead(document):
    assert document(None).html('<a id="x" href="../b/">') == '<a id="x" data-unlinked="">'


def test_a_style_sheet_that_imports_itself_is_embedded_once(document):
    assert document().css("@import '../loop.css';").count("data") == 1
