"""Numbering a display and its rows as LaTeX does. KaTeX's own count is a style, which no link can read."""

import itertools
import re
from collections.abc import Callable
from string import ascii_lowercase
from typing import NamedTuple

from essaylab.errors import MarkupError
from essaylab.render.prose.tex.reading import INSIDE, commands

_ROWED = {"align": "align", "flalign": "align", "eqnarray": "align"}
_ROWED |= {"alignat": "alignat", "gather": "gather"}
_WHOLE = {
    "equation": "{}",
    "displaymath": "{}",
    "multline": r"\begin{{gathered}}{}\end{{gathered}}",
}
NUMBERING = "|".join([*_ROWED, *_WHOLE, "subequations"])

_AROUND = re.compile(rf"\s*\\begin\{{({NUMBERING})(\*?)\}}(.*?)\\end\{{\1\2\}}", re.DOTALL)
_MARK = re.compile(rf"\\(label|tag\*?)\s*\{{({INSIDE})\}}|\\(?:nonumber|notag)\b|(\\.)", re.DOTALL)


class Number(NamedTuple):
    text: str  # with any TeX between dollar signs
    shown: str  # the same beside the formula
    tex: str


class Display(NamedTuple):
    tex: str
    number: str  # for the whole of it, where its rows have none
    labels: list[tuple[str, str]]  # each with the number that it stands for


def numbered(tex: str, count: Callable[[], str]) -> Display:
    """`count` gives the page's next number."""
    around = _AROUND.match(tex)
    if not around or tex[around.end() :].strip():
        starred = re.sub(rf"(\\(?:begin|end)\{{(?:{NUMBERING}))\}}", r"\1*}", tex)
        return _whole(starred, count, always=False)
    name, star, body = around.groups()
    if name == "subequations":
        return _lettered(body, count())
    always = not star and name != "displaymath"
    if name in _WHOLE:
        return _whole(_WHOLE[name].format(body), count, always=always)
    if name == "eqnarray":
        body = re.sub(r"(?<!\\)&([^&]*?)(?<!\\)&", r"&\1 ", body)
    rows = _rows(body)
    opening, closing = (rf"\{end}{{{_ROWED[name]}*}}" for end in ("begin", "end"))
    if len(rows) == 1:
        return _whole(f"{opening}{rows[0][0]}{closing}", count, always=always)
    parts, labels = [], []
    for row, ending in rows:
        row, number, names = _row(row, count, always=always)
        parts.append(row + (rf" \tag*{{{number.tex}}}" if number else "") + ending)
        labels += [(each, number.text) for each in names if number]
    return Display(opening + "".join(parts) + closing, "", labels)


def _whole(tex: str, count: Callable[[], str], *, always: bool) -> Display:
    tex, number, names = _row(tex, count, always=always)
    if number is None:
        return Display(tex, "", [])
    return Display(tex, number.shown, [(each, number.text) for each in names])


def _lettered(body: str, number: str) -> Display:
    before, begin, rest = body.partition(r"\begin")
    inside, end, after = rest.rpartition(r"\end")
    name, brace, after = after.partition("}")
    outside, _, names = _row(before + after, str, always=False)
    inner = begin + inside + end + name + brace
    if outside.strip() or not (around := _AROUND.match(inner)) or around.end() < len(inner):
        raise MarkupError("`subequations` can hold one display. Make its parts rows of an `align`.")
    letters = (
        "".join(each) for n in (1, 2, 3) for each in itertools.product(ascii_lowercase, repeat=n)
    )
    display = numbered(inner, lambda: number + next(letters))
    return display._replace(labels=[(each, number) for each in names] + display.labels)


def _rows(body: str) -> list[tuple[str, str]]:
    """Each row, and the break that ends it."""
    rows, start, depth = [], 0, 0
    for command, at, cursor in commands(body):
        depth += {"begin": 1, "end": -1}.get(command, 0)
        if command == "\\" and not depth:
            cursor.take(r"\*")
            rows.append((body[start:at], r" \\" + (cursor.take(r"\[[^\]]*\]") or " ")))
            start = cursor.at
    return [*rows, (body[start:], "")] if body[start:].strip() or not rows else rows


def _row(
    tex: str, count: Callable[[], str], *, always: bool
) -> tuple[str, Number | None, list[str]]:
    """The row without its marks, its number, and its labels."""
    marks = [each for each in _MARK.finditer(tex) if not each[3]]
    names = [each[2] for each in marks if each[1] == "label"]
    tags = [each for each in marks if each[1] in ("tag", "tag*")]
    if len(names) > 1 or len(tags) > 1:
        raise MarkupError(
            "A display has one number, so one \\label or \\tag. To number its rows, use `align`."
        )
    tex = _MARK.sub(r"\3", tex)
    if tags:
        form = "{}" if tags[0][1] == "tag*" else "({})"
        own = tags[0][2]
        text = rf"$\text{{{own}}}$" if re.search(r"[\\${]", own) else own
        return tex, Number(text, form.format(text), form.format(own)), names
    if len(marks) > len(names):
        if names:
            raise MarkupError(
                f"The row labelled `{names[0]}` has \\nonumber. Remove one of the two."
            )
    elif always or names:
        return tex, Number(text := count(), f"({text})", f"({text})"), names
    return tex, None, []
