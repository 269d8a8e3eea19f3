"""essaylab beside the real mkdocs-static-i18n and mkdocs-minify-plugin, in either order."""

import json
import re

import pytest

from support import projects
from support.host import Host
from support.pages import WAVE, lab_file
from support.preview import Preview

CONFIG = """
    site_name: Test
    site_url: https://example.org/
    repo_url: https://github.com/example/test
    theme: material
    extra_css: [own.css]
    plugins: [search, {}]
"""
MINIFY = """minify: {minify_html: true, minify_css: true, css_files: [own.css],
      htmlmin_opts: {remove_comments: true}}"""
LANGUAGES = """i18n: {docs_structure: %s,
      languages: [{locale: en, name: English, default: true}, {locale: fr, name: French}]}"""
ESSAY = "# Waves\n\n`=wave.half` is $f/2$.\n\n/// figure | wave\n///"
TRANSLATION = "# Ondes\n\n`=wave.half:.2f` est la moitié.\n\n/// figure | wave\n///"
EXTRA = lab_file("@lab\ndef extra():\n    return {'one': 1}")  # only the default language shows it
STRUCTURES = {
    "suffix": {
        "docs/index.md": ESSAY + "\n\n`=extra.one`",
        "docs/extra.py": EXTRA,
        "docs/index.fr.md": TRANSLATION,
        "docs/untranslated.md": ESSAY,
        "docs/labs.py": lab_file(WAVE),
    },
    "folder": {
        "docs/en/index.md": ESSAY + "\n\n`=extra.one`",
        "docs/en/extra.py": EXTRA,
        "docs/fr/index.md": TRANSLATION,
        "docs/en/untranslated.md": ESSAY,
        "docs/en/labs.py": lab_file(WAVE),
        "docs/fr/labs.py": lab_file(WAVE),
    },
}


@pytest.fixture(scope="module", params=[("suffix", 1), ("folder", -1)], ids=["last", "first"])
def built(request, tmp_path_factory):
    structure, order = request.param
    plugins = [MINIFY, LANGUAGES % structure, "essaylab"][::order]
    files = {"mkdocs.yml": CONFIG.format(", ".join(plugins)), "docs/own.css": "h1 { color: teal }"}
    folder = projects.write(tmp_path_factory.mktemp("neighbours"), files | STRUCTURES[structure])
    return projects.build(folder)


@pytest.fixture
def address(built, reader):
    def sitemap(handler):
        """Material asks for one under each language, and mkdocs-static-i18n writes just the root's."""
        if handler.path.endswith("/sitemap.xml"):
            handler.path = "/sitemap.xml"

    with Host({"/": built}) as host:
        host.intercept = sitemap
        yield host.url
        reader.page.goto("about:blank")


@pytest.mark.full
def test_labs_are_live_in_each_language(address, reader):
    for page, half in (("", "2.5"), ("fr/", "2.50"), ("fr/untranslated/", "2.5")):
        reader.open(f"{address}/{page}").set("wave", "frequency", 5)
        assert reader.value("wave", "half") == half
        assert reader.source("wave", "plot", "curve")["y"][-1] == 5


@pytest.mark.full
def test_each_language_downloads_its_own_file(address, reader):
    for page, language, title in (("", "en", "Waves"), ("fr/", "fr", "Ondes")):
        reader.open(f"{address}/{page}", live=False)
        single = reader.download(reader.page.get_by_text("as one file")).decode()
        assert f'<html lang="{language}">' in single
        assert f"<title>{title}</title>" in single
        assert "h1{color:teal}" in single


@pytest.mark.full
def test_export_finds_a_page_of_the_default_language(built, tmp_path, reader):
    page = min(built.parent.glob("docs/**/index.md"))
    done = projects.essaylab(tmp_path, "export", page, "-o", "one.html")
    assert done.returncode == 0, done.stderr
    assert '<html lang="en">' in (tmp_path / "one.html").read_text("utf-8")
    reader.open((tmp_path / "one.html").as_uri()).press("wave", "top")
    assert reader.value("wave", "half") == "5"


@pytest.mark.full
def test_a_preview_follows_a_lab_in_each_language(tmp_path):
    config = {"mkdocs.yml": CONFIG.format(f"essaylab, {LANGUAGES % 'suffix'}")}
    with Preview(tmp_path / "site", config | STRUCTURES["suffix"]) as preview:
        assert preview.shows("1.00 est", at="fr/")
        assert preview.shows("8 is", {"docs/labs.py": lab_file(WAVE.replace("/ 2", "* 4"))})
        assert preview.shows("8.00 est", at="fr/")
        assert preview.read("assets/essaylab/" + re.findall(r"code-\w+\.js", preview.read())[0])


def test_pages_are_minified_whole_and_keep_the_authors_style_last(built):
    for page in ("index.html", "fr/index.html"):
        html = (built / page).read_text()
        assert re.findall(r"<link [^>]*/?(essaylab|own)[-.][\w.]*css", html) == ["essaylab", "own"]
        assert "<meta name=essaylab" in html
        assert not re.search(r'data-md-component="?source', html)


def test_the_offline_copy_lists_the_finished_site_and_no_lab_is_published(built):
    files = projects.contents(built)
    sizes = json.loads(files["essaylab-offline.js"].split(b"=", 1)[1].split(b";\n")[0])["sizes"]
    assert {"index.html", "fr/index.html", "search/search_index.json"} <= sizes.keys()
    assert sizes == {name: len(files[name]) for name in sizes}
    assert [name for name in files if name.endswith(".py")] == []
