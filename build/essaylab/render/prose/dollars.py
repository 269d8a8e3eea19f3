"""Telling the signs around TeX from prices, shell variables, escaped brackets and the like.

Pandoc's rule comes first: no space just inside the signs, and no digit just after. A pair that passes
it is TeX unless something shows that it isn't.
"""

import re
from collections.abc import Iterator

from essaylab.render.prose.code import HTML_CODE
from essaylab.render.prose.tex.reading import INSIDE
from essaylab.render.prose.tex.rows import NUMBERING

_WORDS = rf"\\(?:text[a-z]*|[mh]box)\s*\{{{INSIDE}\}}"  # which may hold formulas of their own
_INLINE = rf"(?<![\\$])\$(?![\s$])(?P<inline>(?>{_WORDS}|\\.|[^\\$\x02])+?)(?<!\s)\$(?!\d)"
_DISPLAY = r"(?<!\\)\$\$(?P<display>(?:\\.|[^\\$\x02]|\$(?!\$))+?)\$\$"
_UNCLOSED = r"(?<![\\$])\$\$(?!\$)(?P<unclosed>[^$\x02]*?(?:\\[a-z]|\^)[^\s$\x02]*)"
# Code spans have become placeholders, which start with \x02, by the time that this is tried.
_AROUND_CODE = r"(?<![\\$])\$(?P<mixed>(?=[^\s$])[^$\x02\n]*[\\^_=][^$\x02\n]*\x02[^$\n]*)(?<!\s)\$(?![\d\x02])"
_ADDRESS = r"\]\([^\s()]*\)|https?://[^\s<>|\x02]*"
_TAG = r"""<[a-zA-Z][\w-]*(?:\s+[\w:@.-]+(?:=(?:"[^"]*"|'[^']*'|[^\s<>]+))?)+\s*/?>"""
NOT_PROSE = rf"{_ADDRESS}|{HTML_CODE}|{_TAG}"
_ROUND = r"(?<!\\)\\\((?P<round>(?:\\[^()]|[^\\\x02])+?)\\\)"
_SQUARE = r"(?<!\\)\\\[(?P<square>(?:\\[^][]|[^\\\x02])+?)\\\]"
_INNER = "aligned|alignedat|gathered|split|array|[dr]?cases|[pbBvV]?matrix|CD"
_ENVIRONMENT = (
    rf"(?<!\\)(?P<environment>\\begin\{{(?P<name>(?:{NUMBERING}|{_INNER})\*?)\}}"
    r"(?:(?!\\begin\{(?P=name)\})[^\x02])*?\\end\{(?P=name)\})"
)
_FORMS = (NOT_PROSE, _DISPLAY, _INLINE, _AROUND_CODE, _UNCLOSED, _ROUND, _SQUARE, _ENVIRONMENT)
_CANDIDATE = re.compile(rf"(?=[$<h\]\\])(?:{'|'.join(_FORMS)})", re.DOTALL)
DISPLAYED = ("display", "square", "environment")
_TWO_LINES = re.compile(r".*(?:\n.*)?")
_TABLE_RULE = re.compile(r"^(?=.*\|)(?=.*-)[ >|:-]+$", re.MULTILINE)

_COMMAND = r"\\(?:[a-zA-Z]{2,}|[,;:!{}%])"
_FUNCTION = r"\b(?:(?:arc)?(?:sin|cos|tan)h?|arg|det|dim|exp|gcd|inf|lim|log|max|min|mod|sup)\b"
_WORD = r"[A-Za-z]{3}"
_WINDOWS_PATH = r"(?:^|\$)(?:env:)?[A-Za-z_]{3,}\\"
_SENTENCE = r"[a-z]{3}\s+[a-z]{2}|\b[a-z]{2}\s+[a-z]{3}|^[\d.,]+\s[a-z]{2,}\s[\d.,]+$"
# It ends where no formula does. A sign that is a superscript, as in x^*, ends one well.
_DANGLING = r"""(?<![_^])[-+*/=<>.,:;_@&"(\[]$|\W'$|\\[nt]$"""
# What parts one shell's `$$`, or one price rating, from the next.
_BETWEEN_DOUBLES = r"^[\s|/,$-]*$|\| *\n|^ ?[;,/]|^\.\s|^ (?:[a-z]{3,}|or|to) $"


def formulas(text: str, start: int = 0, *, loose: bool = False) -> Iterator[re.Match[str]]:
    """Each match's `lastgroup` holds the TeX, or is one of the slips mixed and unclosed.

    Where TeX is expected, which is `loose`, `\\(x\\)` needn't prove that it is no pair of brackets.
    """
    while match := _CANDIDATE.search(text, start):
        kind = match.lastgroup
        if kind is None or kind == "tag":
            start = match.end()
        elif _is_meant(match, kind, loose) and not _spans_cells(match):
            yield match
            start = match.end()
        else:
            start = max(match.start(kind), match.start() + 1)


def split_formulas(label: str) -> list[str]:
    """Text and formulas in turn, for what isn't Markdown. The formulas keep their signs."""
    parts: list[str] = []
    end = 0
    for match in formulas(label, loose=True) if "$" in label or "\\(" in label else ():
        if match.lastgroup in ("inline", "display", "round"):
            parts += label[end : match.start()], match[0]
            end = match.end()
    return [*parts, label[end:]]


def source_of(formula: str) -> str:
    """The TeX between its signs."""
    if formula.startswith(("$$", "\\(", "\\[")):
        return formula[2:-2]
    return formula[1:-1] if formula.startswith("$") else formula


def _is_meant(match: re.Match[str], kind: str, loose: bool) -> bool:
    if kind in ("round", "square"):
        return _is_no_bracket(match, kind, loose)
    return kind == "environment" or _is_tex(match, kind)


def _is_no_bracket(match: re.Match[str], kind: str, loose: bool) -> bool:
    """Markdown escapes brackets with the same signs, as in `\\[1\\]` and `file\\(s\\)`."""
    body = match[kind]
    if re.search(r"\n[ >]*\n", body) and not re.fullmatch(r"(?s) *\n.*\n[ >]*", body):
        return False
    if re.search(_COMMAND, body) and not re.search(rf"{_WINDOWS_PATH}|:\\", body):
        return True
    bare = _bare(body)
    if re.search(r"^\s*[@^#]|\\[_*.|+-]|[^\W\d_a-zA-Zα-ωΑ-Ω]", body) or _is_prose(body):
        return False
    if not re.search(_WORD, bare) and re.search(r"[\w)}|][\^_][\w{(-]", body):
        return True
    related = re.search(r"[\w)|]\s*[=<>+]\s*[\w(|-]", body)
    if kind == "square":
        return loose and bool(related or (body[0].isspace() and body.strip()))
    ends_a_word = (
        match.string[max(match.start() - 1, 0) : match.start()].isalpha() and body.isalpha()
    )
    return loose and bool(related or not (ends_a_word or re.search("[a-z]{3}", bare)))


def _spans_cells(match: re.Match[str]) -> bool:
    """Whether the signs are in two cells of a table: its row would be short without their bar."""
    text, bars = match.string, match[0].count("|")
    if not (bars % 2 or " | " in match[0] or (bars and "\n" in match[0])):
        return False
    above = text[max(text.rfind("\n\n", 0, match.start()), 0) : match.start()]
    rest, *below = (_TWO_LINES.match(text, match.start()) or match)[0].split("\n")
    if not (rule := _TABLE_RULE.search("\n".join([above + rest, *below]))):
        return False
    row, rule_row = (
        line.strip(" >").strip("|") for line in (above.rpartition("\n")[2] + rest, rule[0])
    )
    return "\n" in match[0] or row.replace(r"\|", "").count("|") <= rule_row.count("|")


def _is_tex(match: re.Match[str], kind: str) -> bool:
    body, (start, end) = match[kind], match.span()
    before, after = match.string[max(start - 80, 0) : start], match.string[end : end + 80]
    if re.search(r"\n[ >]*\n", body):  # only a display between lines of its own may have blank ones
        return bool(re.fullmatch(r"\$\$ *\n.*\n[ >]*\$\$", match[0], re.DOTALL))
    if kind in ("display", "unclosed") and re.search(r"(?:^|\n)[ >]*$", before):
        alone = re.match(r" *(?:\n|$)", after if kind == "display" else body)
        if alone or re.match(r" *\n", body):
            return True
    if kind == "unclosed":
        lead = re.split(r"[\\^]", body)[0]
        return not re.search(rf"{_WORD}|^\s*[;,.)\"']", _bare(lead))
    spaced = re.sub(r"\x02+(?:\w+:\d+\x03)?", "1", body)
    body = spaced.strip()
    if re.search(_COMMAND, body) and not re.search(_WINDOWS_PATH, body):
        return True
    if kind == "display" and re.search(_BETWEEN_DOUBLES, spaced):
        return False
    return not (
        _is_prose(spaced)
        or _is_a_unit(before, body, after)
        or _ends_a_word(before, body)
        or _starts_a_name(body, after)
    )


def _bare(body: str) -> str:
    """`body` without the places where TeX may hold words."""
    arguments = r"(?<=[\w^}])\{[^{}]*\}|(?<=\w)\([^()]*\)"
    return re.sub(rf"{arguments}|\\[A-Za-z]+|{_FUNCTION}", "1", body)


def _is_prose(body: str) -> bool:
    """As in `$5 here and about 6$`, or `**$** and **$**`, but not `$mgh dt$` or `$net cost = 5$`."""
    bare = _bare(body.strip())
    if re.search(r"""^["#&%@]|"$|^['*/,;].*\s[a-z]{2,}\s""", bare):
        return True
    return (
        bool(re.search(_SENTENCE, bare)) and len(re.split(r"\s+", body)) > 2 and " = " not in body
    )


def _is_a_unit(before: str, body: str, after: str) -> bool:
    """Whether a sign is a unit in brackets, as in `($)` or `($/kg)`."""
    return before[-1:] + body[0] == "()" or body[-1] + after[:1] in ("()", "(/")


def _ends_a_word(before: str, body: str) -> bool:
    """Whether the first sign belongs to what it follows, as in `5$/6$`, `^a$|^b$` or `df$name`."""
    if len(body) == 1 or re.match(r"[\\^_({]", body):
        return False
    if re.search(r"[0-9]\Z", before) and re.match(r"\W", body):
        return True
    return bool(
        re.search(r"[A-Za-z0-9]\Z", before) and re.search(rf"^[|/,.;:\]]|{_WORD}", _bare(body))
    )


def _starts_a_name(body: str, after: str) -> bool:
    """Whether the last sign starts a variable, as in `$a/$b`, `$HOME$PATH` or `$(CC)$(FLAGS)`."""
    if re.match(r"[\\^_]\w?$|\^|\W$", body):
        return False  # no variable starts so
    worded = re.search(_WORD, _bare(body))
    unfinished = (
        re.search(_DANGLING, body)
        or body.count("|") % 2
        or sum(map(body.count, "([{")) != sum(map(body.count, ")]}"))
    )
    if re.match(r"[@<^*?#!$]", after):
        return bool(unfinished and (worded or re.match(r"\W", body) or after[0] in "@#$"))
    if not re.match(r"[A-Za-z{(]|_[\w\[]", after):
        return False
    if re.match(r"(?:th|st|nd|rd|s)\b", after):
        return bool(unfinished)
    return bool(unfinished or worded or body[0] + after[0] in ("((", "{{", "({", "{("))
