import json
import re

import pytest

from essaylab.project.manuscript import Manuscript
from support.pages import WAVE, convert

BIB = r"""
@article{knuth84, author = {Donald E. Knuth}, title = {Literate Programming},
  journal = {The Computer Journal}, year = 1984, month = May}
@book{Polya45, author = {P{\'o}lya, George}, title = {How to Solve It},
  publisher = {Princeton}, year = 1945}
"""


def cite(folder, text, bib=BIB):
    return convert(folder, text, files={"docs/works.bib": bib})


def test_works_are_numbered_by_first_use_and_listed_once(tmp_path):
    text = cite(tmp_path, "See [@polya45], then [@knuth84; @Polya45].").text
    assert text.startswith("See [1], then [2, 1].")
    assert re.findall("Pólya|Knuth", text) == ["Pólya", "Knuth"]


def test_a_citation_can_name_a_place(tmp_path):
    text = cite(tmp_path, "[@knuth84, pp. 3, 5; @polya45] [@knuth84, @polya45]").words
    assert text.startswith("[1, pp. 3, 5; 2] [1, 2]")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("@knuth84 wrote, and @polya45.", "Knuth [1] wrote, and Pólya [2]."),
        ("@knuth84 [p. 3] and @{polya45}'s", "Knuth [1, p. 3] and Pólya [2]'s"),
        ("[see @knuth84, p. 3; also @polya45]", "[see 1, p. 3; also 2]"),
        ("Knuth [-@knuth84][@polya45]", "Knuth [1][2]"),
        ("[*cf.* @knuth84, Theorem $2^n$]", "[cf. 1, Theorem $2^n$]"),
        (r"A~\cite{knuth84, polya45} \citep[see][p.~3]{knuth84}", "A [1, 2] [see 1, p. 3]"),
        (r"\citet[ch.~2]{polya45} \textcite{knuth84}", "Pólya [1, ch. 2] Knuth [2]"),
        (r"\citeauthor{knuth84} in \citeyear{knuth84}.", "Knuth in 1984."),
        (r"\nocite{*} None.", "None. References Donald"),
        ("A[^n] B [@knuth84]\n\n[^n]: [@polya45]", "A1 B [2]"),
    ],
)
def test_each_way_to_cite(tmp_path, text, shown):
    assert cite(tmp_path, text).words.startswith(shown)


@pytest.mark.parametrize(
    "text",
    [
        "me@knuth84.org",
        "@knuth84@example.social",
        "@knuth84/package",
        "https://example.org/@knuth84",
        "[by @knuth84](https://example.org/?a=@knuth84)",
        "<code>@knuth84</code> `@knuth84`",
        "@octocat and @knuth",
        "[thanks to @octocat]",
        r"\@knuth84",
    ],
)
def test_addresses_and_handles_stay_text(tmp_path, text):
    converted = cite(tmp_path, f"[@polya45] {text}")
    assert "Literate" not in converted.words
    assert "@" in converted.words
    assert "\\" not in converted.words


def test_a_bibliography_may_be_anywhere_and_in_any_format(tmp_path):
    item = {"id": "j", "type": "book", "title": "On $x^2$", "author": [{"family": "Jay"}]}
    files = {
        "refs/R.BIB": BIB,
        "refs/more.json": json.dumps([item]),
        "b.bib": "@misc{b, title={B}}",
    }
    named = Manuscript(bibliography=[tmp_path / "refs/R.BIB", tmp_path / "refs/more.json"])
    page = "---\nbibliography: ../b.bib\n---\n@j [@knuth84; @b]"
    shown = convert(tmp_path, page, files=files, manuscript=named).words
    assert shown.startswith("Jay [1] [2, 3] References Jay. On $x^2$. Donald E. Knuth.")


@pytest.mark.parametrize("text", ["[@knuth84]", r"\cite{knuth84}"])
def test_a_key_in_a_file_that_the_page_doesnt_read_is_a_fault(tmp_path, text):
    error = convert(tmp_path, text, files={"paper/works.bib": BIB}).error
    assert "index.md:1: No bibliography has `knuth84`" in error
    assert "`bibliography`" in error


@pytest.mark.parametrize(
    ("csl", "shown"),
    [
        ("vancouver", "Knuth (1) and (2)"),
        ("ieee", "Knuth (1) and (2)"),
        ("nature", "Knuth1 and 2"),
        ("author-year", "Knuth (1984) and (Pólya 1945)"),
        ("chicago-notes-bibliography", "Knuth1 and 2 and3"),
    ],
)
def test_a_style_is_found_by_its_name(tmp_path, csl, shown):
    page = f"---\ncsl: {csl}\n---\n@knuth84 and [@polya45] and[^n]\n\n[^n]: Mine."
    converted = cite(tmp_path, page)
    assert converted.words.replace("[", "(").replace("]", ")").startswith(shown)
    assert 'href="#work-2"' in converted.html


def test_a_style_may_be_a_file_and_speak_another_language(tmp_path):
    style = """<style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
        <citation><layout prefix="&lt;b&gt;&lt;img src=x&gt;"><date variable="issued" form="text"/>
        </layout></citation></style>"""
    page = "---\ncsl: own.csl\nlang: de\n---\n[@knuth84]"
    converted = convert(tmp_path, page, files={"docs/own.csl": style, "docs/a.bib": BIB})
    assert converted.words.endswith("<img src=x>Mai 1984")


def test_footnotes_need_no_setting_up(tmp_path):
    assert 'href="#fn:a"' in convert(tmp_path, "Text[^a]\n\n[^a]: A note.").html


def test_a_file_of_works_as_windows_saves_it(tmp_path):
    files = {"docs/WORKS.BIB": BIB.replace("\n", "\r\n").encode("utf-8-sig")}
    assert "Pólya" in convert(tmp_path, "[@polya45]", files=files).text


def test_a_bracket_after_a_backslash_is_no_citation(tmp_path):
    assert cite(tmp_path, r"\[@octocat]").text == "[@octocat]"


def test_a_handle_is_no_citation_on_a_page_without_works(tmp_path):
    assert convert(tmp_path, "Thanks, [@octocat].").text == "Thanks, [@octocat]."


@pytest.mark.parametrize(
    ("text", "bib", "message"),
    [
        ("\n\nA\n\n[@knuth48]", BIB, "index.md:3: No bibliography has `knuth48`. Did you mean"),
        ("A\nas @knuht84 says", BIB, "index.md:2: No bibliography has `knuht84`"),
        ("[@knuth84]\n@smith2020", BIB, "index.md:2: No bibliography has `smith2020`"),
        ("A\n\\citet{none}", BIB, "index.md:2: No bibliography has `none`"),
        ("---\ncsl: apaa\n---\n[@knuth84]", BIB, "no style's name. Did you mean `apa`?"),
        ("---\ncsl: works.bib\n---\n[@knuth84]", BIB, "works.bib:1: This is no CSL style"),
        ("---\nbibliography: no.bib\n---\n[@knuth84]", BIB, "no.bib can't be read"),
    ],
)
def test_faults_name_their_line(tmp_path, text, bib, message):
    assert message in cite(tmp_path, text, bib).error


def test_the_byline_follows_the_heading_of_an_essay_alone(tmp_path):
    page = "---\nsubtitle: A <sub>\nauthors: [One, {name: Two}]\ndate: 2020-03-01\n---\n# Title"
    assert convert(tmp_path, page).text == "Title"
    parts = re.findall(r">([^<\n]+)</", convert(tmp_path, page, WAVE).html)
    assert parts == ["Title", "A &lt;sub&gt;", "One, Two", "1 March 2020"]
