"""What the Zensical host must do for itself."""

import pytest
from click.testing import CliRunner

from essaylab.commands.main import main
from support import projects
from support.pages import WAVE, lab_file
from support.preview import Preview

PAGE = "---\ndate: 2027-01-05\n---\n# Waves\n\nHalf is `=wave.half`."
FILES = {"docs/index.md": PAGE, "docs/labs.py": lab_file(WAVE)}
DOUBLED = {"docs/labs.py": lab_file(WAVE.replace("frequency / 2", "frequency * 21"))}


def build(folder, files):
    projects.write(folder, files)
    return CliRunner().invoke(main, ["zensical", "build", "-f", str(folder / "mkdocs.yml")])


@pytest.mark.full
def test_a_second_build_is_current_and_a_failed_one_leaves_the_last(tmp_path):
    config = "site_name: T\nplugins: {minify: {minify_html: true}, essaylab: {export: false}}"
    extra = {"docs/a b é.md": "[Code](kept.py) `=wave.half`", "docs/kept.py": "", "site/old": ""}
    assert build(tmp_path, FILES | extra | {"mkdocs.yml": config}).exit_code == 0
    assert build(tmp_path, DOUBLED).exit_code == 0
    built = projects.contents(tmp_path / "site")
    assert {"kept.py", "labs.py", "old"} & set(built) == {"kept.py"}
    assert b">42</span>" in built["a b é/index.html"]
    assert b"5 January 2027" in built["index.html"]
    assert b"Download this essay" not in built["index.html"]
    failed = build(tmp_path, {"docs/index.md": PAGE.replace("half", "halve")})
    assert "docs/index.md:6: The lab `wave` has no value `halve`" in failed.output
    assert (failed.exit_code, projects.contents(tmp_path / "site")) == (1, built)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("plugins: [search]", "doesn't use essaylab"),
        ("plugins: [essaylab: {ofline: false}]", "no option `ofline`. Did you mean `offline`?"),
        ("plugins: [essaylab: {export: maybe}]", "`export` is 'maybe'. Write true or false."),
        ("plugins: [essaylab: {paths: src}]", "`paths` is 'src'. Write a list"),
        ("plugins: [essaylab: {paths: [src]}]", "src, which is no folder"),
        (
            "plugins: [essaylab]\nextra: {a: !relative $docs_dir}",
            "can't read `!relative $docs_dir`",
        ),
        ("plugins: [essaylab", "error parsing the configuration"),
    ],
)
def test_bad_settings_are_named(tmp_path, settings, said):
    failed = build(tmp_path, {"docs/index.md": "Text", "mkdocs.yml": f"site_name: T\n{settings}"})
    assert failed.exit_code == 1
    assert said in failed.output
    assert "Traceback" not in failed.output


def test_a_pattern_takes_no_excluded_file(tmp_path):
    lab = lab_file("@lab(data='*.csv')\ndef wave():\n    return {'half': 1}")
    config = projects.CONFIG + "exclude_docs: secret.csv"
    files = {"docs/labs.py": lab, "docs/secret.csv": "1", "mkdocs.yml": config}
    assert "`secret.csv` is excluded from the site" in build(tmp_path, FILES | files).output


@pytest.mark.full
def test_the_preview_follows_edits_and_outlives_faults(tmp_path, reader):
    with Preview(tmp_path / "project", FILES, "zensical") as preview:
        assert preview.shows("Half is 1.")
        assert preview.shows("Half is 42.", DOUBLED)
        assert reader.open(preview.url + "?wave.frequency=3").value("wave", "half") == "63"
        reader.page.goto("about:blank")
        assert preview.shows("no value `halve`", {"docs/index.md": "`=wave.halve`"})
        assert preview.shows("This site can't be built", {"mkdocs.yml": "plugins: ["})
        assert preview.shows("Half is 42.", {"docs/index.md": PAGE, "mkdocs.yml": projects.CONFIG})
        with pytest.raises(OSError, match="404"):
            preview.read("labs.py")
    assert not (preview.folder / "site").exists()
