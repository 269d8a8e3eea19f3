"""essaylab added to a Material site that already has its own ways."""

import re

import pytest

from support import projects
from support.full_disk import room_for
from support.host import Host
from support.pages import WAVE, lab_file

CONFIG = """
    site_name: Existing
    site_url: https://example.org/a/b/
    use_directory_urls: {directories}
    theme:
      name: material
      font: false
      features: [navigation.tabs]
    extra_css: [own.css]
    hooks: [hook.py]
    plugins: [search, tags, blog, {plugin}]
    markdown_extensions:
      - admonition
      - pymdownx.arithmatex: {{generic: true}}
      - markdown.extensions.footnotes: {{BACKLINK_TEXT: back}}
      - pymdownx.superfences:
          custom_fences: [{{name: mermaid, class: diagram}}]
"""
HOOK = """
    import markdown

    def on_page_markdown(text, **_):
        return text.replace("{{ view }}", "`=wave.half`")

    def on_page_content(html, config, **_):
        return html + markdown.markdown("Aside", extensions=config.markdown_extensions)
"""
OLD_PAGE = """
    ---
    subtitle: For the navigation
    authors: [Someone]
    ---
    # Old

    Thanks to [@someone] for $\\ownMacro$.[^1] Get [the script](tools/script.py).

    !!! note
        Kept.

    ```mermaid
    a --> b
    ```

    [^1]: A note.
"""
FILES = {
    "hook.py": HOOK,
    "docs/own.css": "p { color: teal }",
    "docs/index.md": OLD_PAGE,
    "docs/tools/script.py": "",
    "docs/tools/unlinked.py": "",
    "docs/blog/posts/first.md": "---\ndate: 2020-01-01\n---\n# First\n\nText.",
}
ESSAY = {
    "docs/deep/er/my essay.md": "# New\n\n{{ view }} is $f/2$.\n\n/// figure | wave\n///",
    "docs/deep/er/labs.py": lab_file(WAVE),
}


def existing(folder, directories, plugin, more):
    config = CONFIG.format(directories=directories, plugin=plugin)
    return projects.build(projects.write(folder, FILES | more | {"mkdocs.yml": config}))


@pytest.fixture(
    scope="module",
    params=[True, pytest.param(False, marks=pytest.mark.full)],
    ids=["directories", "files"],
)
def added(request, tmp_path_factory):
    site = existing(tmp_path_factory.mktemp("added"), request.param, "essaylab", ESSAY)
    return site, request.param


@pytest.mark.full
def test_labs_work_where_the_site_puts_its_pages(added, reader):
    site, directories = added
    with Host({"/a/b/": site}) as host:
        reader.open(f"{host.url}/a/b/deep/er/my%20essay{'/' if directories else '.html'}")
        reader.set("wave", "frequency", 5)
        assert reader.value("wave", "half") == "2.5"
        assert reader.source("wave", "plot", "curve")["y"][-1] == 5
        single = site.parent / "single.html"
        single.write_bytes(reader.download(reader.page.get_by_text("as one file")))
        reader.page.goto("about:blank")
    reader.open(single.as_uri()).press("wave", "top")
    assert reader.value("wave", "half") == "5"


def test_the_other_pages_and_files_are_as_they_were(added, tmp_path):
    site, directories = added
    before, after = (
        projects.contents(existing(tmp_path, directories, "", {})),
        projects.contents(site),
    )
    assert before.keys() <= after.keys()
    for name in (name for name in before if name.endswith(".html")):
        old, new = (
            re.findall(rb"(?s)<article.*</article>", each[name]) for each in (before, after)
        )
        assert old == new != []
        assert b"essaylab" not in after[name]
    assert b"For the navigation" in after["index.html"]


@pytest.mark.full
@pytest.mark.parametrize(
    ("features", "essay", "everywhere"),
    [("", "$x$", False), ("navigation.instant", "$x$", True), ("", "Fejér's $x$", True)],
    ids=["unchanged", "instant navigation", "accents in search"],
)
def test_a_page_without_our_syntax_gets_our_script_only_if_the_site_needs_it(
    tmp_path, features, essay, everywhere
):
    config = f"site_name: T\ntheme: {{name: material, font: false, features: [{features}]}}\n"
    page = '# Café\n\n$HOME/$USER `=STDEV.S` `<a class="el-x">`\n\n```python\npass\n```'
    files = {"docs/index.md": page, "docs/essay.md": essay}

    def built(plugins):
        projects.write(tmp_path, files | {"mkdocs.yml": f"{config}plugins: [{plugins}]"})
        return projects.contents(projects.build(tmp_path))

    after = built("search, essaylab")
    assert b'<meta name="essaylab"' in after["essay/index.html"]
    if everywhere:
        assert b'<meta name="essaylab"' in after["index.html"]
    else:
        assert after["index.html"] == built("search")["index.html"]


def test_export_works_from_any_folder_and_leaves_the_site_alone(added, tmp_path, reader):
    site, _ = added
    before = projects.contents(site.parent)
    done = projects.essaylab(tmp_path, "export", site.parent / "docs/deep/er/my essay.md")
    assert done.returncode == 0, done.stderr
    assert projects.contents(site.parent) == before
    reader.open((tmp_path / "my essay.html").as_uri()).press("wave", "top")
    assert reader.value("wave", "half") == "5"


def test_a_fault_fails_the_build_without_a_traceback(tmp_path):
    files = {
        "docs/index.md": "---\nexport: 'no'\n---\n[Fast](claim:wave.fast)",
        "docs/labs.py": lab_file(WAVE),
    }
    done = projects.mkdocs(projects.write(tmp_path, files), "build")
    assert done.returncode == 1
    assert "docs/index.md:4: This claim is false" in done.stderr
    assert "docs/index.md:2: `export` is 'no'. Write `export: true` or" in done.stderr
    assert "Traceback" not in done.stderr


def test_the_options_turn_features_off(tmp_path):
    options = "[essaylab: {offline: false, export: false, math: false, paths: [src]}]"
    files = {
        "mkdocs.yml": projects.CONFIG.replace("[essaylab]", options),
        "docs/index.md": "`=wave.half` and $x$",
        "docs/labs.py": lab_file("import far\n" + WAVE),
        "src/far.py": "",
    }
    built = projects.contents(projects.build(projects.write(tmp_path, files)))
    assert [name for name in built if "offline" in name or "katex" in name.lower()] == []
    assert b"</span> and $x$" in built["index.html"]


def test_a_site_that_does_not_fit_on_its_disk_is_reported_without_a_traceback(tmp_path):
    projects.build(projects.write(tmp_path, {"docs/index.md": "Text"}))
    with room_for(50_000):
        done = projects.mkdocs(tmp_path, "build")
    assert done.returncode == 1
    assert f"There is no room to write to {tmp_path / 'site'}" in done.stderr
    assert "Traceback" not in done.stderr
