"""Numbered equations, statements, tables and sections, and references to them within a page."""

import random
import re

import pytest
from pymdownx.blocks.admonition import AdmonitionExtension

from support.pages import WAVE, convert


def numbers(converted):
    """Those that stand beside displays and their rows, in order."""
    assert not converted.page.errors
    shown = re.sub(r"(?s)<math .*?</math>|<a .*?</a>", "", converted.html)
    return re.findall(r"\((\d[\d.]*[a-z]?|[A-Z])\)", re.sub("<[^>]*>", "", shown))


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\begin{equation} a \end{equation} $$b$$ \[ c \label{c} \]", "1 2"),
        (r"\begin{align} a \\ b \nonumber \\[2pt] c \notag \\ d \\ \end{align}", "1 2"),
        (r"$$\begin{gather} a \tag{A} \\ b \end{gather}$$ $$c \tag{B}$$", "A 1 B"),
        (r"\begin{align*} a \\ b \end{align*} \begin{equation*} c \end{equation*}", ""),
        (
            r"\begin{align} \begin{cases} a \\ b \end{cases} \sum_{\substack{i\\j}} \\ c \end{align}",
            "1 2",
        ),
        (r"\begin{equation}\begin{split} a &= b \\ &= c \end{split}\end{equation}", "1"),
        (
            r"\begin{multline} a \\ b \end{multline} \begin{eqnarray} a &=& b \\ c &=& d \end{eqnarray}",
            "1 2 3",
        ),
        (r"\begin{alignat}{2} a &= b & c &= d \\ e &= f \end{alignat}", "1 2"),
        (
            r"\begin{subequations}\begin{align} a \\ b \end{align}\end{subequations} $$c \label{c}$$",
            "1a 1b 2",
        ),
        ("\\begin{align} a % \\\\ \\label{no}\n \\\\ b \\end{align}", "1 2"),
    ],
)
def test_rows_are_numbered_as_in_latex(tmp_path, tex, shown):
    assert numbers(convert(tmp_path, tex)) == shown.split()


def test_every_row_gets_the_number_that_a_reference_to_it_shows(tmp_path):
    chance, parts, expected = random.Random(0), [], []
    for _ in range(30):
        rows = [
            chance.choice(["", "label", "label", r"\nonumber"]) for _ in range(chance.randint(1, 4))
        ]
        for k, row in enumerate(rows):
            expected += [row] * (row != r"\nonumber")
            rows[k] = "x" + (rf"\label{{e{len(expected)}}}" if row == "label" else row)
        name = chance.choice(["align", "gather"])
        parts.append(rf"\begin{{{name}}}" + "\\\\\n".join(rows) + rf"\end{{{name}}}")
    labelled = [str(k) for k, row in enumerate(expected, 1) if row]
    converted = convert(tmp_path, "\n".join(parts) + " ".join(rf"\ref{{e{k}}}" for k in labelled))
    assert numbers(converted) == [str(k + 1) for k in range(len(expected))]
    links = re.findall(r'href="#eq-e(\d+)">(\d+)<', converted.html)
    assert links == [(k, k) for k in labelled]
    assert all(f' id="eq-e{k}"' in converted.html for k in labelled)


TARGETS = r"""
## Method {#sec:method}

### Detail \label{detail}

## Thanks {-}

$$a \label{a}$$ $$b$$ {#eq:b}
$$c \tag{$\ast$} \label{star}$$

![A *map*](map.png){#fig:map width=50%}

/// figure | wave
///

| a |
|---|
| 1 |

: Sizes {#tbl:sizes}

/// table | wave.curve
///

/// table
    id: tab:own

| b |
|---|
| 2 |

Own.
///

/// lemma | On $x$
    id: lem:x

- One.
///

/// theorem
    id: main

So.
///

/// proof | of @thm:main
    open: false

Easy.
///
"""


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (
            "[@fig:wave.plot], [@fig:map; @eq:b], @Eq:a.",
            "Figure 2, Figure 1, Equation 2, Equation 1.",
        ),
        (r"\ref{a} \eqref{eq:b} \eqref{star} \ref{fig:map} [-@fig:map]", "1 (2) (∗) 1 1"),
        (
            r"@tbl:sizes @tbl:wave.curve \autoref{tab:own} @tbl:own",
            "Table 1 Table 2 Table 3 Table 3",
        ),
        (r"@thm:main, @thm:x, \cref{lem:x,main}", "Theorem 1, Lemma 1, Lemma 1, Theorem 1"),
        (r"@sec:method, \ref{detail}, @sec:thanks", "Section 1, 1.1, “Thanks”"),
        ("[@thm:main, part *b*] [see @eq:a]", "Theorem 1, part b [see Equation 1]"),
    ],
)
def test_references_reach_every_kind_of_target_in_any_order(tmp_path, text, shown):
    converted = convert(tmp_path, f"---\nlayout: docs\n---\n{text}\n{TARGETS}", WAVE)
    assert converted.words.startswith(shown + " 1 Method 1.1 Detail Thanks")
    for anchor in re.findall('href="#(.*?)"', converted.html):
        assert converted.html.count(f' id="{anchor}"') == 1


def test_targets_show_their_numbers(tmp_path):
    converted = convert(tmp_path, "---\nchapter: 3\n---" + TARGETS, WAVE)
    for part in (
        "3.1 Method 3.1.1 Detail",
        "Figure 3.1 A map",
        "Table 3.1 Sizes",
        "Lemma 3.1 (On $x$). One. Theorem 3.1. So. Proof of Theorem 3.1 Easy.",
    ):
        assert part.replace(" ", "") in converted.words.replace(" ", "")
    assert 'width="50%"' in converted.html
    assert '<details class="el-proof">' in converted.html


def test_a_reference_inside_a_formula_is_a_link_and_is_spoken(tmp_path):
    page = r"$$x \overset{\eqref{b}}{=} y \text{ by Lemma \ref{lem:x}}$$" + TARGETS
    html = convert(tmp_path, page, WAVE).html.partition("<!--tex-->")[0]
    assert re.findall(r'href="#([^"]*)" tabindex="-1">(.*?)<', html) == [
        ("eq-b", "(2)"),
        ("thm-lem:x", "1"),
    ]
    assert "<mtext>(2)</mtext>" in html


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("$x$\n\n[@fig:none]", "3: Nothing is labelled `fig:none`"),
        (
            "$$a \\label{main}$$\n\\eqref{mian}",
            "2: Nothing is labelled `mian`. Did you mean `eq:main`",
        ),
        (
            "$$a \\label{x}$$\n\n/// lemma\n    id: x\n///\n\n\\ref{x}",
            "7: `x` could mean Equation 1",
        ),
        (
            "/// lemma\n    id: x\n///\n\n/// theorem\n    id: x\n///",
            "5: Two statements are labelled",
        ),
        (
            "/// figure | wave\n    id: x\n///\n\n/// controls | wave\n    id: x\n///",
            "5: The id `x`",
        ),
        ("/// closeup | A\n    id: x\n///\n\n/// closeup | B\n    id: x\n///", "6: The id `x`"),
        ("![A](a.png){#fig:x}\n\n![B](b.png){#fig:x}", "3: Two figures are labelled `x`"),
        ("## A {#sec:x}\n\n## B {#sec:x}", "3: Two sections are labelled `sec:x`"),
        (
            "A\n\n\\begin{align} a \\label{x} \\nonumber \\\\ b \\end{align}",
            "3: The row labelled `x`",
        ),
        ("A\n\n/// theorem\nNo end.", "3: This block never ends"),
        ("$x$\n\n/// axiom | Choice\nA\n///", "3: There is no block `axiom`. Choose from"),
    ],
)
def test_faults_name_their_line(tmp_path, text, message):
    assert f"index.md:{message}" in convert(tmp_path, text, WAVE).error


@pytest.mark.parametrize("first", ["/// theorm", "/// theorm | Name"])
def test_a_misspelt_block_fails_even_away_from_labs(tmp_path, first):
    error = convert(tmp_path, f"A\n\n{first}\nB\n///").error
    assert "index.md:3: There is no block `theorm`. Did you mean `theorem`?" in error


def test_a_sites_own_block_of_a_statements_name_stays(tmp_path):
    page = "/// example | Mine\n`=wave.half`\n///"
    converted = convert(tmp_path, page, WAVE, extensions=[AdmonitionExtension(types=["example"])])
    assert 'class="admonition example"' in converted.html


def test_quartos_labels_count_only_on_a_page_that_has_one(tmp_path):
    assert convert(tmp_path, "@fig-a\n\n![A](a.png){#fig-a}").words == "Figure 1 Figure 1 A"
    assert convert(tmp_path, "$x$ @fig-share").words == "$x$ @fig-share"
