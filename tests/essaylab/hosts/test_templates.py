"""A preview's shortcuts with the theme's templates, which must still apply."""

import jinja2
from mkdocs.theme import Theme

from essaylab.hosts.mkdocs.templates import keep_templates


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
