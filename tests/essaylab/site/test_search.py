"""What search is given to read."""

import re

from material.plugins.search.plugin import Parser

from essaylab.site.search import searchable
from support.pages import WAVE, convert

FORMULAS = {
    r"x^2 + y_i < \alpha": "x<sup>2</sup>+y<sub>i</sub> &lt; α",
    r"\frac{a+b}{2n} = \tfrac12 f''(\hat x)": "(a+b)/(2n) = 1/2 f′′(x̂)",
    r"\sqrt{2\pi}, \sqrt[3]x": "√(2π), <sup>3</sup>√x",
    r"n \log n \le \binom nk": "n log n ≤ (n choose k)",
    r"\max(a, b)\phantom{c}": "max(a, b)",
    r"\sum_{i}^n \text{<b> \& co}": "∑<sub>i</sub><sup>n</sup>&lt;b&gt; &amp; co",
    r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}": "(1 2; 3 4)",
    r"a\char1": "a",
}


def sections(folder, text):
    parser = Parser()
    parser.feed(searchable(convert(folder, text).html))
    return {each.id: ("".join(each.title), "".join(each.text).strip()) for each in parser.data}


def test_formulas_become_text(tmp_path):
    found = sections(tmp_path, "\n\n".join(f"${tex}$" for tex in FORMULAS))
    assert found[None][1] == " ".join(f"<p>{text}</p>" for text in FORMULAS.values())


def test_a_closeup_is_a_section_and_the_text_after_it_is_not_in_it(tmp_path):
    text = """
        # Page

        ## On $n$

        Before $$a = b \\label{one}$$ it.

        //// closeup | Why $x^2$
            about: In short.

        Inside.
        ////

        After.
    """
    assert sections(tmp_path, text) == {
        None: ("Page", ""),
        "on-n": ("On n", "<p>Before  a = b (1) it.</p> <p>After.</p>"),
        "closeup-why-x2": ("Why x<sup>2</sup>", "In short. <p>Inside.</p>"),
    }


def test_a_figure_gives_its_description_and_caption_but_no_control_or_key(tmp_path):
    parser = Parser()
    page = convert(tmp_path, "/// figure | wave\n\nA caption.\n///\n\nAfter.", WAVE).html
    parser.feed(searchable(page))
    text = "".join(parser.data[0].text)
    labels = re.findall(r"<(?:label|button)[^<>]*>(\w[^<>]*)<", page)
    assert len(labels) > 3
    assert [label for label in labels if label in text] == []
    assert "A caption." in text
    assert "After." in text
