"""Text that was never meant for essaylab comes out as it would without it."""

import random

import markdown
import pytest

from essaylab.render.extension import PageExtension
from essaylab.render.page import Page
from support.pages import WAVE, convert, lab_file, project

DOLLARS = r"""
    $HOME/$USER  $HOME/bin:$PATH  ${A}_${B}  ${A}${B}  $HOME$PATH  $a/$b  $PWD:$HOME  "$a","$b"
    '$a','$b'  $user@$host  $name.$ext  $1/$2  $dir/`date`$ext  $MY_DIR=`pwd`:$PATH  $HOME/$(whoami)
    $env:PATH;$env:HOME  $HOME\bin;$PATH  "$a\n$b"  ${{ env.A }}/${{ env.B }}  rc=$?  "$@"  $a|$b
    $(CC)$(FLAGS)  $(CC) -o $@ $<  $(OUT)/$@  $(SRC):$<  $$HOME and $$PATH  kill $$; echo $$
    /tmp/a.$$ /tmp/b.$$  $$ is the pid, and ^C stops it  $$i/$$j  $this->$name  $x=$y  $a[$i]  $a.$b
    $h{$key}  $_[0],$_[1]  f($a,$b)  $("a").add($("b"))  $.get($url)  $(this).find($el)
    df$age+df$height  Outer$Inner$Deep  ^foo$|^bar$  $A$1:$B$2  A$1+B$1  $A:$A  =$A1*$B1
    $5  $5-$6  $5 and $10  5$  5$/6$  5$-6$  5$, 6$  $5 or 6$  US$/CA$  ($) or ($)  "$" and "$"
    ($/kg) and ($/lb)  $$ or $$$  $5 here and about 6$  https://example.org/?$top=1&$skip=2
"""
OTHERS = r"""
    `=SUM(A1:B2)`  `=A1*2`  `$x$`  ``=wave.half``  `[a](color:red)`  `a|b`  `\$`  `[^1]`  `=> wave.half`
    [x](mailto:a@b.c)  [x](tel:5)  [x](vscode:a.b)  [x](action)  [x](color)  [x](a.html?$a=$b$)
    @octocat  [@octocat]  [@a, @b]  [@*you*]  [@fig]  me@eq:home  [^a-z]  [^1]  a[^b]c  s/a\/b/c/
    <code>$x$</code>  <kbd>$a$</kbd>  <a href="?$a$" title="$b$">x</a>  <!-- $x$ -->  a | b  *one*
    `<a data-md-component="source">`  **two**{data-el=figure}  "quoted" -- it's  naïve  ///
"""
# These are slips beside labs, where a backslash before a dollar sign is ours too.
AWAY_FROM_LABS = r"""
    `=STDEV.S`  `=Sheet1.A1`  `=Sheet1.A1:B2`  `=wave.rms*100`  [x](action:a.b)  [x](claim:12)
    [x](color:#fff)  [x](color:teal)  @fig:one  [@eq:two]  \$5  C:\$Recycle.Bin
"""
LINES = [
    "/// Returns the table of {}\n/// table of contents\n/// figure out why\n/// controls the rest",
    "/// <summary>\n/// stable {}\n/// </summary>",
    "/// tab | One\n{}\n///",
    "![A picture](a.png)\n/// caption\n{}\n///",
    "/// details | More\n{}\n///",
    '=== "Tab"\n\n    {}',
    "!!! note\n    {}",
    "# {}",
    "- {}\n- {}",
    "1. {}\n\n    ```sh\n    {}\n    ```",
    "> {}\n> {}",
    "| a | b |\n|---|---|\n| 5$|6$ |\n| $5 | 6$ |\n| {} | {} |",
    "|a|b|\n|-|-|\n|$a|$b|\n|$$|$$$|\n| cheap | $$ |\n| dear | $$ |",
    "a | b\n{} | c",
    "[^note]: {}",
    "///Footnotes Go Here///",
    "\ufdd0 {} \ufdd1",
    *["{}", "{}\n{}"] * 3,
]
# What goes in code is nobody's syntax, whatever it looks like.
CODE = [
    "```\n{}\n```",
    "```python\n{}\n```",
    "~~~ sh\n{}\n~~~",
    "Code:\n\n    {}",
    "<pre>\n{}\n</pre>",
    '<div class="box">\n{}\n</div>',
    "<script>\n{}\n</script>",
]
SAMPLES = [
    "$|x|$",
    "$$\n> a\n- b\n$$",
    "/// figure | wave\n///",
    "`=wave.half` [a](color:red) [@key]",
    "A[^2]\n[^2]: B",
    "all: $(OBJ)\n\t$(CC) -o $@ $^",
]
SITES = [
    [],
    ["smarty", "attr_list", "admonition", "md_in_html", "codehilite"],
    ["extra", "pymdownx.magiclink", "pymdownx.arithmatex"],
    [
        *("pymdownx.superfences", "pymdownx.inlinehilite", "pymdownx.tabbed"),
        *("pymdownx.blocks.caption", "pymdownx.blocks.tab", "pymdownx.blocks.details"),
    ],
]
BUILT_IN = ["toc", "tables", "fenced_code"]


def phrases(*lists):
    return [
        each for text in lists for line in text.split("\n") for each in line.split("  ") if each
    ]


def random_page(chance, pool):
    def sentence():
        words = ["and then", "we set", "and so", "it costs", "with the", "for each"]
        parts = (f"{chance.choice(words)} {each}" for each in chance.sample(pool, 3))
        return " ".join(parts) + chance.choice([".", " again.", ""])

    def block():
        if chance.random() < 0.3:
            form, code = chance.choice(CODE), chance.choice([*SAMPLES, sentence()])
            return form.format(code.replace("\n", "\n    ") if "    " in form else code)
        return chance.choice(LINES).format(sentence(), sentence())

    return "\n\n".join(block() for _ in range(chance.randint(1, 4)))


@pytest.fixture(scope="module")
def same(tmp_path_factory):
    files = {"docs/essay/labs.py": lab_file(WAVE), "docs/plain/index.md": ""}
    site = project(tmp_path_factory.mktemp("others"), files)

    def check(text, folder, extensions=(), **settings):
        theirs = [*BUILT_IN, *extensions]
        page = Page(site.docs / folder / "index.md", text, {}, site)
        ours = [*theirs, PageExtension(page)]
        converted = markdown.markdown(text, extensions=ours, extension_configs=settings)
        assert not page.errors, text
        assert converted == markdown.markdown(
            text, extensions=theirs, extension_configs=settings
        ), text

    return check


@pytest.mark.parametrize("phrase", phrases(DOLLARS, OTHERS, AWAY_FROM_LABS))
def test_a_phrase_is_left_alone(same, phrase):
    same(f"{phrase}\n\n# See {phrase} here", "plain")


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 16))]
)
def test_random_text_converts_the_same_with_and_without_the_extension(same, seed):
    chance = random.Random(seed)
    pools = {"plain": phrases(DOLLARS, OTHERS, AWAY_FROM_LABS), "essay": phrases(DOLLARS, OTHERS)}
    for _ in range(150):
        for folder, pool in pools.items():
            same(random_page(chance, pool), folder, chance.choice(SITES))


def test_a_sites_own_blocks_may_have_our_names(same):
    types = {"pymdownx.blocks.caption": {"types": ["figure", "table"]}}
    same("![A](a.png)\n/// figure\nA\n///\n\nB\n/// table | <\nC\n///", "plain", types, **types)


def test_dollars_stay_dollars_beside_formulas(tmp_path):
    for phrase in phrases(DOLLARS):
        assert convert(tmp_path, f"Let $x$ be {phrase} and $y$.").formulas == ["x", "y"], phrase


@pytest.mark.parametrize(
    "syntax",
    ["$x$", "[a](color:red)", "/// closeup | A\n///", "A[^1]\n\n[^1]: B", "!!! note\n\n    $x$"],
)
def test_any_of_our_syntax_brings_nested_fences_and_escaped_dollars(tmp_path, syntax):
    page = f"{syntax}\n\n- \\$5\n\n    ```python\n    pass\n    ```"
    html = convert(tmp_path, page, extensions=["admonition"]).html
    assert "<p>$5</p>" in html
    assert '<span class="k">pass</span>' in html


def test_syntax_in_an_included_file_counts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {"part.md": "A[^1]\n\n[^1]: B"}
    converted = convert(tmp_path, '--8<-- "part.md"', None, files, ["pymdownx.snippets"])
    assert 'href="#fn:1"' in converted.html
