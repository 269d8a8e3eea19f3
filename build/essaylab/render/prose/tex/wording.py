"""What LaTeX has inside a sentence: type styles, links, accents, quotes, dashes and ties."""

import re
import unicodedata
from collections.abc import Iterator

from essaylab.render.prose import code
from essaylab.render.prose.tex.edits import Edit, edited, replaced, words_of
from essaylab.render.prose.tex.reading import GROUP

TAGS = {"emph": "em", "textit": "em", "textsl": "em", "textbf": "strong", "texttt": "code"}
TAGS |= {"underline": "u", "textsuperscript": "sup", "textsubscript": "sub", "textrm": "span"}
TAGS |= {"textsc": 'span style="font-variant: small-caps"', "mbox": "span", "textsf": "span"}
_SWITCHES = {"em": "em", "it": "em", "itshape": "em", "bf": "strong", "bfseries": "strong"}
_SPAN = re.compile(
    rf"\\({'|'.join(TAGS)}|paragraph)\*?(?={GROUP})\{{"
    rf"|(?=\{{\\)(?={GROUP})\{{\\({'|'.join(_SWITCHES)})\b\s*"
)
_WORDS = {"ldots": "…", "dots": "…", "S": "§", "LaTeX": "LaTeX", "TeX": "TeX", "ss": "ß", "o": "ø"}
_WORDS |= {"l": "ł", "ae": "æ", "aa": "å", "quad": "\u2003", "qquad": "\u2003\u2003"}
_FOR_PAPER = (
    r"\\(?:noindent|qed|qedhere|(?:small|med|big)skip|newpage|clearpage|printbibliography)\b *"
    r"|\\(?:bibliography(?:style)?|usepackage|[vh]space\*?)(?:\[[^\]]*\])?\{[^{}]*\}"
)
_MARKS = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328"
_ACCENTS = dict(zip("`'^~=u.\"rHvck", _MARKS, strict=True))
_ACCENTED = r"""\\(['^~="]|[`.urHvck](?=\{))(?:\{(\\[ij]|[a-zA-Z])\}|(\\[ij]|[a-zA-Z]))"""
_SIGNS = {"\\%": "%", "\\&": "&amp;", "\\ ": " ", "\\,": "\u2009", "\\@.": "."}
_SIGNS |= {"~": "\xa0", "--": "–", "---": "—", "\\\\": "<br>"}
# Not a path's ~/ or a subscript's H~2~O, and not an option's or a table's dashes.
_TIE = r"(?<=[^\s~/])(?<!~\w)(?<!~\w\w)~(?=[\x02(\\]|\w[^\s~]*(?!\S))"
_DASH = r"(?<=[\w\x02>).,”])---?(?=[\w\x02<(“])|(?<=\w )---?(?= \w)"
_QUOTED = re.compile(
    r"(?<!`)``(?=[^\s`])(?P<double>(?:[^`\n\x02]|\n(?!\n))*?\S)''(?! ?``(?!\w))"
    r"|(?<![^\s(])`(?P<single>\w[\w -]*)'(?!\w)(?=[^`]*?(?:\n\n|\Z|[\s(]`))"  # not `x' = 1`
)


def with_quotes(text: str) -> str:
    """This must come first, since Markdown would read them as code."""

    def curled(match: re.Match[str]) -> Edit:
        form = "“{}”" if match["double"] else "‘{}’"
        return *match.span(), form.format(text[slice(*match.span(match.lastgroup or 0))])

    return edited(text, map(curled, _QUOTED.finditer(code.without_fences(text))))


def as_markdown(text: str) -> str:
    text = edited(text, _spans(text))
    text = replaced(text, rf"\\(?:url\{{([^{{}}]*)\}}|href\{{([^{{}}]*)\}}{GROUP})", _link)
    text = replaced(text, rf"\{{{_ACCENTED}\}}|{_ACCENTED}", _accented)
    text = replaced(text, _FOR_PAPER, lambda _: "")
    word = rf"(?:\{{\\({'|'.join(_WORDS)})\}}|\\({'|'.join(_WORDS)})(?![a-zA-Z])(?:\{{\}})?)"
    text = replaced(text, word, lambda braced, bare: _WORDS[braced or bare])
    return replaced(text, rf"\\\\(?= *\n)|\\[%& ,]|\\@\.|{_TIE}|{_DASH}", _SIGNS.__getitem__)


def _spans(text: str) -> Iterator[Edit]:
    """Each end is an edit of its own, so that spans may nest."""
    for match in _SPAN.finditer(words_of(text)):
        tag = _SWITCHES[match[4]] if match[4] else TAGS.get(match[1], "strong")
        end = match.end(3 if match[4] else 2)
        yield *match.span(), ("\n\n" if match[1] == "paragraph" else "") + f"<{tag}>"
        yield end, end + 1, f"</{tag.split()[0]}>"


def _link(alone: str, address: str, shown: str) -> str:
    address = re.sub(r"\\(?=[%#&_])", "", alone or address)
    return f"[{shown}]({address})" if shown else f"<{address}>"


def _accented(*groups: str) -> str:
    sign, letter = filter(None, groups)
    return unicodedata.normalize("NFC", letter[-1] + _ACCENTS[sign])
