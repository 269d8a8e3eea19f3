import random
import re

import pytest

from support.pages import WAVE, convert


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("A $x_1 * y_2 * z$ and $n$th.", ["x_1 * y_2 * z", "n"]),
        (r"$\{a\}\,\\b$ and $\$5$", [r"\{a\}\,\\b", r"\$5"]),
        ("$a<b$ and $c>d$, $x<p$", ["a<b", "c>d", "x<p"]),
        ("$f'(x)--[a](b)$", ["f'(x)--[a](b)"]),
        ("[a](b.html) $x$ [$y$](c.html) <https://d.org> [e](f.html) $z$", ["x", "y", "z"]),
        ("Before\n$$\na\n- b\n=\nc\n$$\nafter", ["a - b = c"]),
        ("$$\na\n\n+ b\n$$", ["a + b"]),
        ("It costs $5.\n$$\na\n- b\n$$", ["a - b"]),
        ("- one\n\t$$\n\ta\n\t$$\n- $x +\n  y$", ["a", "x + y"]),
        ("$$a$$ $$b$$\n$c$$d$", ["a", "b", "c", "d"]),
        (
            "$$\n\\begin{matrix}a &b;\\end{matrix} % note\n$$",
            [r"\begin{matrix}a &b;\end{matrix} % note"],
        ),
        (r"$$x \text{ if $y$}$$", [r"x \text{ if $y$}"]),
        ("- one\n  $$\n  a\n  + b\n  $$\n- two $c$", ["a + b", "c"]),
        ("1. one\n\n    $$\n    a\n    $$\n\n2. two", ["a"]),
        ("> quoted\n> $$\n> a\n>\n> > b\n> $$", ["a > b"]),
        ("/// closeup | On $k$\nText\n$$\na\n$$\n///", ["k", "a"]),
        ("| a | b |\n|---|---|\n| $|x|$ | $y$ |", ["|x|", "y"]),
        ("| $a | b$ | c |\n|-|-|\n| $P(A|B)$ | $y$ |", ["a | b", "P(A|B)", "y"]),
        ("$$\na\n\n    + b\n$$ and $$plain$$", ["a + b", "plain"]),
        ("# On $x$\n\nNote[^1]\n\n[^1]: With $$y$$.", ["x", "y"]),
        (
            "$$\\begin{align}a &= b \\\\\nc &= d\\end{align}$$",
            [r"\begin{align}a &= b \\ c &= d\end{align}"],
        ),
        (r"$\gdef\R{\mathbb R}$ then $\R$", [r"\R"]),
    ],
)
def test_tex_reaches_katex_as_written(tmp_path, text, formulas):
    assert convert(tmp_path, text, extensions=["smarty"]).formulas == formulas


WRITTEN = r"""
    $n$th  $x$  $a/b$  $A$/$B$  $AB$  $ABC$  $ABC$s  $ijk$th  $(n+1)$th  $k$NN  $k$-means  $L_2$norm
    $\mu$m  $^\circ$C  H$_2$O  10$^{-3}$  3$\times$ more  2$n$  p$<0.05$  $f$(x)  $f'$s  $x^*$th
    $|x|$th  $x =$ `code`  $x=$?  $x,$  $n!$  $[0,1)$  $]0,1[$  $<$  a$+$b  $.5$  $-1$  $5$  $2 xy + 1$
    *$ABC$*  _$x$_  ($x$)  "$x$"  设$x$为  $O(n log n)$  $dx dy$  $arg max f$  $P(cloudy and wet)$
    $area = width * height$  $5 mod 3$  $x_{new} - x_{old}$  $\text{as it is}$  ${n}$  ${}^{14}$C
    $f($`a`$, 1)$  $($`a`$)^2$  $-b + ac - 1$  $2 x 3$  $ABC, DEF$  $(width, height)$  $RSS\le TSS$
    $a$,$b$  $1$-$2$  $$x$$s  $$ |x| $$  $$E = mc^2$$.  $$MSE$$  $$loss = error + penalty$$
    $mgh dt$  $error rate$  $$total cost = a + b$$
"""


@pytest.mark.parametrize("labs", [None, WAVE], ids=["alone", "beside labs"])
def test_mathematics_stays_mathematics_however_it_meets_the_text(tmp_path, labs):
    phrases = re.split(r"\s\s+", WRITTEN.strip())
    page = "\n\n".join(f"So {each} here." for each in phrases) + "\n\n|a|b|\n|-|-|\n|$|x|$|$y$|"
    wanted = [tex.strip() for _, tex in re.findall(r"(\$\$?)(.+?)\1", page)]
    assert convert(tmp_path, page, labs).formulas == wanted


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("From $5 to $10, or $5-$6.", "From $5 to $10, or $5-$6."),
        (r"\$x\$ costs $$", "$x$ costs $$"),
        (r"\$HOME/\$USER", "$HOME/$USER"),
        ("`$x$` and ``$$y|z$$``", "$x$ and $$y|z$$"),
        ("$`a_1`-$`b_2`, or $5 for `a_1` and $6", "$a_1-$b_2, or $5 for a_1 and $6"),
        ("Code\n\n    $a|b$", "Code\n$a|b$"),
        ("```\n$$\nx^2\n```", "$$\nx^2"),
        ("[rows](https://example.org/?$top=1&$skip=2)", "rows"),
        ("---\nmath: false\n---\nSet $HOME/bin:$PATH.", "Set $HOME/bin:$PATH."),
    ],
)
def test_other_dollars_stay_dollars(tmp_path, text, shown):
    assert convert(tmp_path, text).text == shown


def test_any_run_of_markup_loses_no_word_and_leaks_no_placeholder(tmp_path, monkeypatch):
    def echo(formulas):
        return [{"html": tex.replace("<", "&lt;")} for tex, _ in formulas]

    monkeypatch.setattr("essaylab.render.prose.tex.katex.run_katex", echo)
    chance = random.Random(0)
    pieces = ["$", "$", "$$", "`", "*", "|", " ", " ", "\n", "\n\n", "\n- ", "\n> ", "\\$", "[@a]"]
    for _ in range(400):
        words = [f"w{k}w" for k in range(8)]
        text = "".join("".join(chance.choices(pieces, k=2)) + word for word in words)
        converted = convert(tmp_path, text)
        assert all(word in converted.text for word in words), text
        assert not set(converted.html) & set("\x02\x03\ufdd0\ufdd1"), text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "---\ntitle: T\n---\n`$\\oops$`\n\nSo $\\oops$.",
            r"index.md:6: Bad TeX in $\oops$: Undefined",
        ),
        ("Text\n\n- item\n  $$\n  \\frac{1}\n  $$", "index.md:4: Bad TeX"),
        ("Text\n\n$$\n\\alpha + 1\n\nMore text.", "index.md:3: This `$$` is never closed"),
        ("$$a \\label{x}$$\n\n$$b \\label{x}$$", "index.md:3: Two equations are labelled `x`"),
        ("A\n\n$x_0 = `=wave.half`$", "index.md:3: Code can't go inside TeX"),
        (r"$\eqref{eq:a}$", "index.md:1: Nothing is labelled `eq:a`"),
        ("$$a \\label{x} b \\label{y}$$", "index.md:1: A display has one number"),
    ],
)
def test_bad_tex_is_reported_with_its_line(tmp_path, text, message):
    assert message in convert(tmp_path, text, WAVE).error


def test_a_sites_own_mathematics_stays_except_beside_labs(tmp_path):
    own = {"extensions": ["pymdownx.arithmatex"]}
    assert "arithmatex" in convert(tmp_path, r"$\siteMacro$", **own).html
    assert convert(tmp_path, "$x$\n\n$$\ny\n$$", WAVE, **own).formulas == ["x", "y"]


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (r"\(a_1 + b_1\) and \[ x^2 \]", ["a_1 + b_1", "x^2"]),
        ("$y$ \\(n\\)th \\(f(x) = 1\\)\n\\[\na\n- b\n\\]", ["y", "n", "f(x) = 1", "a - b"]),
        ("```math\na\n- b\n```\n\n> ~~~math\n> c\n> ~~~", ["a - b", "c"]),
        ("````md\n```math\na\n```\n````", []),
        (
            "So\n\\begin{align*}\n    a &= b \\\\\n  - c\n\\end{align*}\nand",
            [r"\begin{align*} a &= b \\ - c \end{align*}"],
        ),
        (r"$\text{if $x>0$}$ and $y \mbox{ {$z$} }$", [r"\text{if $x>0$}", r"y \mbox{ {$z$} }"]),
        (r"| \(|x|^2\) | b |" "\n|-|-|", ["|x|^2"]),
    ],
)
def test_latexs_other_ways_to_mark_a_formula(tmp_path, text, formulas):
    assert convert(tmp_path, text).formulas == formulas


def test_escaped_brackets_stay_brackets_even_in_an_essay(tmp_path):
    text = r"\[1\] \[2, 3\] \[sic\] \[x\] \[see above\] file\(s\) \(see above\) \(foo\_bar\) \[^a\]"
    assert convert(tmp_path, f"$x$ {text}", WAVE).words == "$x$ " + text.replace("\\", "")


def test_a_live_value_is_in_what_is_seen_and_in_what_is_spoken(tmp_path):
    page = r"$\frac{\live{wave.half:.0%}}{2} x^\live{wave.frequency} \text{ at \live{wave.half} m}$"
    spoken, seen = convert(tmp_path, page, WAVE).html.split('class="katex-html"')
    wanted = [("{half!m:.0%}", "100%"), ("{frequency!m}", "2"), ("{half!m}", "1")]
    assert re.findall('<mn [^>]*data-text="(.*?)">(.*?)<', spoken) == wanted
    assert sorted(re.findall('<span [^>]*data-text="(.*?)">(.*?)<', seen)) == sorted(wanted)


def test_a_negative_live_value_keeps_its_sign_under_a_power(tmp_path):
    labs = "@lab\ndef low(): return {'a': -2.0}"
    html = convert(tmp_path, r"$\live{low.a}^2 - \live{low.a} = \live{low.a}$", labs).html
    assert re.findall("<mn [^>]*>(.*?)<", html) == ["(−2)", "(−2)", "−2"]


@pytest.mark.parametrize(
    ("tex", "message"),
    [
        (r"\live{wave.halve}", "The lab `wave` has no value `halve`"),
        (r"\live{wave.half*2}", r"\live{wave.half*2} isn't a live value"),
        (r"\live{wave.half:d}", "The format `d` doesn't suit"),
    ],
)
def test_a_live_value_that_cant_be_shown_is_refused(tmp_path, tex, message):
    assert f"index.md:2: {message}" in convert(tmp_path, f"A\n${tex}$", WAVE).error
