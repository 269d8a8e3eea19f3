"""A preview's shortcuts with the theme's templates and search index. Each must still apply."""

from types import SimpleNamespace

import jinja2
from mkdocs.config import load_config
from mkdocs.theme import Theme

from essaylab.hosts.mkdocs.theme import keep_search_entries, keep_templates
from support import projects


def test_every_file_is_listed_but_those_in_hidden_folders_and_edits_are_seen(tmp_path):
    (tmp_path / "extra").mkdir()
    (tmp_path / "extra" / "note.html").write_text("one")
    theme = Theme("material", custom_dir=str(tmp_path))
    listed = theme.get_env().list_templates()
    keep_templates(theme)
    assert theme.get_env().list_templates() == [n for n in listed if not n.startswith(".icons/")]
    assert theme.get_env().get_template("extra/note.html").render() == "one"
    assert "<svg" in theme.get_env().get_template(".icons/material/menu.svg").render()
    (tmp_path / "extra" / "note.html").write_text("two")
    assert theme.get_env().get_template("extra/note.html").render() == "two"


def test_a_template_is_compiled_once(monkeypatch):
    keep_templates(theme := Theme("material"))
    theme.get_env().get_template("main.html")
    monkeypatch.delattr(jinja2.Environment, "compile")
    assert theme.get_env().get_template("main.html").name == "main.html"


def test_a_page_is_indexed_once_until_it_changes(tmp_path):
    projects.write(tmp_path, {"docs/index.md": "# Home"})
    (tmp_path / "mkdocs.yml").write_text("site_name: A\ntheme: material\nplugins: [search]")
    parsed = []

    def entries(content):
        config = load_config(str(tmp_path / "mkdocs.yml"))
        config.plugins.on_config(config)
        search = config.plugins["material/search"]
        parse = search.search_index.add_entry_from_context
        search.search_index.add_entry_from_context = lambda page: parsed.append(parse(page))
        keep_search_entries(config)
        page = SimpleNamespace(content=content, title="A", meta={}, url=tmp_path.name, toc=[])
        search.on_page_context({}, page=page, config=config, nav=None)
        return [entry["text"] for entry in search.search_index.entries]

    assert entries("<p>one</p>") == entries("<p>one</p>") == ["<p>one</p>"]
    assert len(parsed) == 1
    assert entries("<p>two</p>") == ["<p>two</p>"]
