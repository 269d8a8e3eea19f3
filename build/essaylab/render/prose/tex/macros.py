"""LaTeX's ways to define a command, in the one form that KaTeX lets replace its own."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from essaylab.errors import BuildError
from essaylab.render.prose.tex.reading import Cursor, commands, uncommented

# What common packages define and KaTeX lacks.
BUILT_IN = (
    r"\def\ensuremath#1{\TextOrMath{$#1$}{#1}}\def\xspace{}\def\protect{}\def\qedhere{}"
    r"\def\mathbbm{\mathbb}\def\mathds{\mathbb}\def\mbox{\text}\def\nicefrac#1#2{{}^{#1}\!/\!_{#2}}"
)
_OURS = re.compile(r"\\(?:def|providecommand)\\(?:(?:eq)?ref|live|csname)(?![a-zA-Z])")


class Environment(NamedTuple):
    """What `\\newtheorem` declares."""

    noun: str
    shares: str = ""  # the environment whose count it joins
    numbered: bool = True


class Preamble(NamedTuple):
    definitions: list[tuple[str, str]]  # each with its place
    environments: dict[str, Environment]


def _command(cursor: Cursor, *, replace: bool = True) -> str:
    cursor.take(r"\*")
    name, count, default = cursor.argument().strip(), cursor.optional(), cursor.optional()
    body = cursor.argument()
    if not (count := (count or "0").strip()).isdigit():
        raise ValueError(f"[{count}] is no number of arguments")
    slots = "".join(f"#{k + 1}" for k in range(int(count)))
    if default is not None:
        inner = f"{name}@with"
        choice = rf"\def{name}{{\@ifnextchar[{{{inner}}}{{{inner}[{{{default}}}]}}}}"
        return rf"{choice}\def{inner}[#1]{slots[2:]}{{{body}}}"
    head = rf"\def{name}{slots}" if replace else rf"\providecommand{name}[{count}]"
    return f"{head}{{{body}}}"


def _operator(cursor: Cursor) -> str:
    star = cursor.take(r"\*") or ""
    return rf"\def{cursor.argument().strip()}{{\operatorname{star}{{{cursor.argument()}}}}}"


def _delimiters(cursor: Cursor) -> str:
    """mathtools' three forms: plain, starred to grow, and with a size."""
    name, left, right = cursor.argument().strip(), cursor.argument(), cursor.argument()
    return (
        rf"\def{name}{{\@ifstar{name}@grown{{\@ifnextchar[{name}@sized{name}@plain}}}}"
        rf"\def{name}@plain#1{{\mathopen{left} #1\mathclose{right} }}"
        rf"\def{name}@grown#1{{\left{left} #1\right{right} }}"
        rf"\def{name}@sized[#1]#2{{\mathopen{{#1{left}}}#2\mathclose{{#1{right}}}}}"
    )


def _def(cursor: Cursor) -> str:
    name, parameters = cursor.argument(), cursor.take("[^{]*")
    return rf"\def{name}{parameters}{{{cursor.argument()}}}"


def _let(cursor: Cursor) -> str:
    name = cursor.argument()
    cursor.take(r"\s*=")
    return rf"\let{name}={cursor.argument()}"


DEFINERS: dict[str, Callable[[Cursor], str]] = {
    **dict.fromkeys(("newcommand", "renewcommand", "DeclareRobustCommand"), _command),
    "providecommand": functools.partial(_command, replace=False),
    "DeclareMathOperator": _operator,
    "DeclarePairedDelimiter": _delimiters,
    "def": _def,
    "gdef": _def,
    "let": _let,
}


def define(command: str, cursor: Cursor) -> str:
    """Read one definition. It is empty if it would replace what essaylab must read itself."""
    tex = DEFINERS[command](cursor)
    return "" if _OURS.match(tex) else tex


def environment(cursor: Cursor) -> dict[str, Environment]:
    numbered = not cursor.take(r"\*")
    name, shares, noun = cursor.argument(), cursor.optional(), cursor.argument()
    cursor.optional()
    return {name: Environment(re.sub(r"\\[a-z]+|[{}]", "", noun).strip(), shares or "", numbered)}


def apart(tex: str) -> tuple[list[str], str]:
    """A formula's definitions, and the rest of it."""
    found, rest, end = [], [], 0
    for command, start, cursor in commands(tex):
        if command in DEFINERS:
            found.append(define(command, cursor))
            rest.append(tex[end:start].removesuffix(r"\global"))
            end = cursor.at
    return found, "".join([*rest, tex[end:]])


@functools.lru_cache(maxsize=8)
def read_preamble(source: str, label: str) -> Preamble:
    """Its definitions and theorems. All else in it is for the printed page."""
    tex = uncommented(source).partition(r"\begin{document}")[0]
    tex = re.sub(r"(?s)^\\iffalse\b.*?\\(?:else|fi)\b", _blank, tex, flags=re.MULTILINE)
    preamble = Preamble([], {})
    for command, place, cursor in _placed(tex, label):
        try:
            if command in DEFINERS:
                preamble.definitions.append((define(command, cursor), place))
            else:
                preamble.environments.update(environment(cursor))
        except ValueError as error:
            raise BuildError(f"{place}: Can't read this `\\{command}`: {error}. Mend it.") from None
    return preamble


def _blank(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _placed(tex: str, label: str) -> Iterator[tuple[str, str, Cursor]]:
    line, counted = 1, 0
    for command, start, cursor in commands(tex):
        if command in DEFINERS or command == "newtheorem":
            line, counted = line + tex.count("\n", counted, start), start
            yield command, f"{label}:{line}", cursor
