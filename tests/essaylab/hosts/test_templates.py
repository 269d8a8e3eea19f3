"""A preview's shortcuts with the theme's templates."""

from mkdocs.theme import Theme

from essaylab.hosts.mkdocs.theme import keep_templates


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
