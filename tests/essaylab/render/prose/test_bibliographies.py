"""Entries as tools export them, and as people type them."""

import json
import random
import re
from pathlib import Path

import pytest

from essaylab.pack import toolchain
from essaylab.project.manuscript import Manuscript
from support.pages import convert, words

EXPORTS = Path(__file__).with_name("exports.bib").read_text("utf-8")
TYPED = {
    r"title={A bound of $O(n^2)$ after Erdős for \emph{sparse} graphs}": (
        "A bound of $O(n^2)$ after Erdős for sparse graphs."
    ),
    r"doi={10.1007/978-3-540\_12}": "https://doi.org/10.1007/978-3-540_12",
    r"url={https://example.org/x\_y}": "https://example.org/x_y",
    "doi={https://doi.org/10.1/abc}": "https://doi.org/10.1/abc",
    "doi={10.1/(a)<b>#c}": "https://doi.org/10.1/(a)%3Cb%3E%23c",
    "eprint={https://arxiv.org/abs/2101.00001}": "https://arxiv.org/abs/2101.00001",
    "eprint={https://example.org/a.pdf}": "https://example.org/a.pdf",
    "eprint={math/0211159}": "https://arxiv.org/abs/math/0211159",
    r"howpublished={\url{https://example.org/a_b~c}}": "https://example.org/a_b~c",
    "title={T}, annote={A}, annote={B}": "T.",
    "author={A. Bee and C. Dee and others}, title={T}": "A. Bee, C. Dee et al. T.",
    "title={T}, journaltitle={J}, date={2021-03-04}": "T. J, March 2021.",
    'title="T" # " U", year=2020, month=sept': "T U. September 2020.",
    "title={T}, year={in press}": "T. in press.",
    r"title={95% of R\&D <b> for \$5}": "95% of R&D <b> for $5.",
}


def listed(converted):
    assert not converted.page.errors
    items = re.findall(r'(?s)<li id="work-\d+">(.*?)</li>', converted.html)
    return [converted._replace(html=each) for each in items]


def links(work):
    return re.findall('href="(.*?)"', work.html.replace("&amp;", "&"))


def test_fields_come_out_as_they_were_meant(tmp_path):
    bib = "\n".join(f"@misc{{k{count}, {fields}}}" for count, fields in enumerate(TYPED))
    works = listed(convert(tmp_path, r"\nocite{*}", files={"docs/R.BIB": bib}))
    shown = ["".join(links(each)) or each.words for each in works]
    assert shown == list(TYPED.values())
    assert "<i>sparse</i>" in works[0].html
    assert not any("\\" in each.words or "doi.org" in each.words for each in works)


@pytest.mark.parametrize(
    "save", [str.encode, lambda t: t.replace("\n", "\r\n").encode("utf-8-sig")]
)
def test_five_tools_exports(tmp_path, save):
    keys = re.findall(r"@(?:article|inproceedings|misc)\{(.*),", EXPORTS)
    page = " ".join(f"@{key}" for key in keys)
    converted = convert(tmp_path, page, files={"docs/my works é.bib": save(EXPORTS)})
    assert converted.words.startswith(
        "van der Berg and Núñez [1] Martínez and Müller [2] Lee et al. [3] "
        "Kim and The Example Team [4] O'Neil and King [5]"
    )
    assert [each.words for each in listed(converted)] == [
        "Anna van der Berg and José Núñez. A $O(n^2)$ bound for Markov chains & k-means. Journal of "
        "Examples, 12(3):101–117, March 2019. Publisher: Example Press. "
        "https://example.org/a%20b?x=1&y=2",
        "María Martínez and Jørn Müller. Growth of E. coli at 5% salt. Gene & Cell, 1–9, 2018. "
        "doi:10.1007/978-3-540_12",
        r"Ha-Eun Lee, Paul Erdős et al. An $\epsilon$-Net for SAT. In Proceedings of EX 2017, "
        "pages 5–16, Springer, 2017. doi:10.1007/978-3_2",
        r"Min Kim and The Example Team. Rates of $\sqrt{\frac{d}{n}}$ in 95% of R&D. "
        "arXiv:2301.01234, 2023. https://arxiv.org/abs/2301.01234",
        "Pat O’Neil and Sam King Jr. Deep GPU nets. arXiv preprint arXiv:1601.00001, 2016.",
    ]


def test_files_share_abbreviations_commands_and_equal_entries(tmp_path):
    same = "@article{k, title={T}, journal=jx, publisher={\\pub}}"
    files = {
        "docs/a.bib": same + "\n@misc{broken title}",
        "docs/b.bib": same.replace(", ", ",\n  "),
        "docs/z.bib": '@string{jx = "J. Ex."}',
        "m.tex": r"\newcommand{\pub}{Press}",
    }
    named = Manuscript(macros=tmp_path / "m.tex")
    page = "---\ncsl: mla\n---\n[@k]"
    assert "J. Ex." in convert(tmp_path, page, files=files, manuscript=named).words


@pytest.mark.parametrize(
    ("bib", "message"),
    [
        ("\n@misc{k,\n title={A}\n year=1}", "a.bib:4: Expected"),
        ("@misc{j, title={A}}\n\n@misc k, title={B}}\n", "a.bib:3: Expected"),
        ("@misc{j, title={A}}\n\n@misc{k, title={A}, journal=jx}", "a.bib:3: `k` uses the abbrev"),
        (r"@misc{k, title={A}, journal={\apj}}", r"a.bib:1: `k` has \apj, which isn't defined"),
        (r"@misc{k, title={$\oops$}}", r"a.bib:1: Bad TeX in $\oops$"),
        ("@misc{k, crossref={gone}}", "a.bib:1: `k` takes its fields from `gone`"),
        (
            "\n@misc{twice, title={A}}",
            "b.bib:1: `twice` is also the key of another entry, at docs/a",
        ),
        ("\n@misc{k, title={é}}".encode("latin-1"), "a.bib:2: This file isn't UTF-8"),
    ],
)
def test_a_fault_in_a_cited_entry_names_its_line(tmp_path, bib, message):
    saved = bib if isinstance(bib, bytes) else bib.encode()
    files = {"docs/a.bib": saved, "docs/b.bib": "@misc{twice, title={B}}"}
    page = "[@twice]" if b"twice" in saved else "[@k]"
    assert message in convert(tmp_path, page, files=files).error


@pytest.mark.parametrize("csl", ["", "apa"])
def test_no_markup_or_script_link_gets_through(tmp_path, csl):
    hostile = [
        "<script>go()</script>",
        '<a href="javascript:go()">x</a>',
        r"\href{javascript:go()}{x} \url{javascript:go()}",
        r'$\href{javascript:go()}{x}$ https://a.org/"onclick="go()',
        '<img src=x onerror=go()> <i onclick="go()">x</i> &lt;u&gt;',
        "javascript:go()",
        "\ue0009\ue001 \ue0041 x\ue005 \ue0070\ue008 \x02wzxhzdk:0\x03",
    ]
    chance, names = (
        random.Random(0),
        ["title", "author", "journal", "note", "url", "doi", "eprint", "year"],
    )
    works = [{name: chance.choice(hostile) for name in names} for _ in range(20)]
    bib = "".join(
        f"@article{{b{count}, {', '.join(f'{k}={{{v}}}' for k, v in work.items())}}}"
        for count, work in enumerate(works)
    )
    items = [
        {"id": f"j{count}", "title": work["title"], "URL": work["url"], "DOI": work["doi"]}
        | {"author": [{"literal": work["author"]}], "issued": {"literal": work["year"]}}
        for count, work in enumerate(works)
    ]
    files = {"docs/a.bib": bib, "b.json": json.dumps(items)}
    page = " ".join(
        rf"@{kind}{count} \citeyear{{{kind}{count}}}" for count in range(20) for kind in "bj"
    )
    named = Manuscript(bibliography=[tmp_path / "b.json"], csl=csl)
    converted = convert(tmp_path, page, files=files, manuscript=named)
    assert "<script>go()</script>" in converted.words
    tags = " ".join(re.findall(r"<[^>]*>", converted.html))
    assert not re.search(r'<(?:script|img|u)\b|\son\w+=|href="(?!https://|#work-)', tags)


def test_a_library_is_read_once_and_only_cited_entries_are_set(tmp_path, monkeypatch):
    salt = random.random()
    bib = "".join(f"@misc{{k{n}, title={{Work {n} {salt}}}}}\n" for n in range(2000))
    asked, run = [], toolchain.tool
    monkeypatch.setattr(
        toolchain, "tool", lambda *a, stdin: asked.append(len(stdin)) or run(*a, stdin=stdin)
    )
    for _ in range(2):
        assert "Work 1999" in words(convert(tmp_path, "[@k1999]", files={"docs/a.bib": bib}).html)
    assert len(asked) == 3
    assert asked[1] < 200
