"""Definitions in a preamble and in a page, against the TeX that they stand for."""

import re

import pytest

from essaylab.project.manuscript import Manuscript
from support.pages import convert

PREAMBLE = r"""
\documentclass[11pt]{article}
\usepackage[utf8]{inputenc} % \newcommand{\R}{wrong}
\usepackage{amsmath,
            amssymb}
\setlength{\parskip}{1em}
\title{A \def\R{wrong} title}
\newcommand{\R}{\mathbb{R}}   % which KaTeX has already
\newcommand\half{\tfrac12}
\newcommand*{\pair}[2]{(#1, % a comment
  #2)}
\newcommand{\norm}[2][2]{\lVert #2\rVert_{#1}}
\let\oldphi\phi
\renewcommand{\phi}{\varphi}
\providecommand{\half}{wrong}
\DeclareMathOperator{\Tr}{Tr}
\DeclareMathOperator*{\argmax}{arg\,max}
\DeclarePairedDelimiter\abs{\lvert}{\rvert}
\def\eqref#1{equation~\ref{#1}}
\def\1{\mathbbm{1}}
\newcommand{\eps}{\ensuremath{\varepsilon}\xspace}
\iffalse
\renewcommand{\half}{wrong}
\fi
\begin{document}
\renewcommand{\half}{wrong}
"""
MEANINGS = {
    r"\R \half": r"\mathbb{R} \tfrac12",
    r"\pair{a}{b}": "(a, b)",
    r"\norm{x} \norm[\infty]{y}": r"\lVert x\rVert_{2} \lVert y\rVert_{\infty}",
    r"\phi \oldphi": "φ ϕ",
    r"\Tr A \argmax_x": r"\operatorname{Tr} A \operatorname*{arg\,max}_x",
    r"\abs*{x}": r"\left\lvert x\right\rvert",
    r"\1 \eps": r"\mathbb{1} {\varepsilon}",
}


def with_preamble(folder, text, preamble=PREAMBLE):
    named = Manuscript(macros=folder / "my macros.tex")
    return convert(folder, text, files={"my macros.tex": preamble}, manuscript=named)


def spoken(converted):
    assert not converted.page.errors
    found = re.findall("<semantics>(.*?)<annotation", converted.html)
    return [re.sub("</?mrow>", "", each) for each in found]


@pytest.mark.parametrize("save", [str, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")])
def test_an_ordinary_preamble(tmp_path, save):
    short, long = (" ".join(f"${tex}$" for tex in each) for each in (MEANINGS, MEANINGS.values()))
    assert spoken(with_preamble(tmp_path, short, save(PREAMBLE))) == spoken(convert(tmp_path, long))


@pytest.mark.parametrize(
    "definition",
    [
        r"\renewcommand{\half}{y}",
        "\\newcommand{\\half}{%\n  y}",
        r"$\def\half{y}$",
        "$$\n\\newcommand{\\other}{y}\n\\let\\half\\other\n$$",
    ],
)
def test_a_definition_in_a_page_shows_nothing_and_holds_for_that_page_alone(tmp_path, definition):
    converted = with_preamble(tmp_path, f"{definition}\n\nSo $\\half$.")
    assert (converted.words, spoken(converted)) == (r"So $\half$.", ["<mi>y</mi>"])
    assert "<mfrac>" in with_preamble(tmp_path, r"$\half$").html


def test_chemistry(tmp_path):
    assert '<mi mathvariant="normal">H</mi>' in convert(tmp_path, r"$\ce{2H2 + O2 -> 2H2O}$").html


@pytest.mark.parametrize(
    ("preamble", "message"),
    [
        ("%\n\\newcommand{\\a}{b", "my macros.tex:2: Can't read this `\\newcommand`"),
        ("%\n\\newcommand{\\a}[x]{b}", "my macros.tex:2: Can't read this `\\newcommand`: [x]"),
        ("%\n\\def\\a#2{b}", "my macros.tex:2: Bad TeX"),
        ("%\n% é".encode("latin-1"), "my macros.tex:2: This file isn't UTF-8"),
        (r"\def\a{\a}", "index.md:1: Bad TeX in $$\\a$$: Too many expansions"),
        (r"\def\a{\begin{align}x\end{align}}", "a macro may not begin numbered rows"),
        ("", "Undefined control sequence: \\a. Mend it, or define it"),
    ],
)
def test_faults_name_their_line(tmp_path, preamble, message):
    assert message in with_preamble(tmp_path, r"$$\a$$", preamble).error
