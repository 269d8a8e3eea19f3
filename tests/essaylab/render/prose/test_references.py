import re

import pytest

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
    text = cite(tmp_path, "[@knuth84, pp. 3, 5; @polya45] [@knuth84, @polya45]").text
    assert text.startswith("[1, pp. 3, 5; 2] [1, 2]")


@pytest.mark.parametrize(
    ("entry", "shown"),
    [
        ("@article{k, author={A. Bee}, title={Draft}, year=2020}", "A. Bee. Draft. 2020."),
        ("@misc{k, author={A. Bee and C. Dee and others}, title={T}}", "A. Bee, C. Dee et al. T."),
        ("@online{k, title={Page}, date={2021-03-04}}", "Page. 2021."),
        ("@article{k, author={A. Bee}, title={T}, journaltitle={J}, date={2021}}", "T. J, 2021."),
        ("@article{k, title={T}, journal={J}, year=2020, month=sept}", "T. J, September 2020."),
        (r"@misc{k, title={95% of R\&D <b>}}", "95% of r&d <b>."),
    ],
)
def test_entries_as_publishers_export_them(tmp_path, entry, shown):
    assert shown in " ".join(cite(tmp_path, "[@k]", entry).text.split())


def test_only_web_addresses_become_links(tmp_path):
    bib = (
        "@misc{a, title={A}, url={javascript:go()}} @misc{b, title={B}, url={https://b.org/a%20b}}"
    )
    assert re.findall('href="([^#].*?)"', cite(tmp_path, "[@a; @b]", bib).html) == [
        "https://b.org/a%20b"
    ]


def test_figures_and_equations_are_numbered_and_linked_in_any_order(tmp_path):
    page = r"""
        [@fig:wave.plot], [@fig:map; @eq:b], @eq:a.

        /// figure
            id: map
        ![A map](map.png)

        Its caption.
        ///

        /// figure | wave
        ///

        $$a \label{a}$$ $$plain$$ $$b \label{eq:b}$$
    """
    converted = convert(tmp_path, page, WAVE)
    assert converted.text.replace("\xa0", " ").startswith(
        "Figure 2, Figure 1, Equation 2, Equation 1."
    )
    for anchor in re.findall('href="#(.*?)"', converted.html):
        assert f' id="{anchor}"' in converted.html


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
        (
            "\n\nA\n\n[@knuth48]",
            BIB,
            "index.md:3: No .bib file beside this page has `knuth48`. Did",
        ),
        ("[@fig:none]", BIB, "index.md:1: Nothing is labelled `fig:none`"),
        ("[@k]", "@misc{k,\n title={A}\n year=1}", "works.bib:3: "),
    ],
)
def test_faults_name_their_line(tmp_path, text, bib, message):
    assert message in cite(tmp_path, text, bib).error


def test_the_byline_follows_the_heading_of_an_essay_alone(tmp_path):
    page = "---\nsubtitle: A <sub>\nauthors: [One, {name: Two}]\ndate: 2020-03-01\n---\n# Title"
    assert convert(tmp_path, page).text == "Title"
    parts = re.findall(r">([^<\n]+)</", convert(tmp_path, page, WAVE).html)
    assert parts == ["Title", "A &lt;sub&gt;", "One, Two", "1 March 2020"]
