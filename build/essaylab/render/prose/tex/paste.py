"""LaTeX that is pasted around formulas, rewritten as the Markdown that says the same."""

import re
from collections.abc import Iterator

from essaylab.errors import MarkupError
from essaylab.render.page import Page
from essaylab.render.prose import code, dollars
from essaylab.render.prose.tex import macros, wording
from essaylab.render.prose.tex.edits import Edit, edited, replaced, words_of
from essaylab.render.prose.tex.environments import as_blocks
from essaylab.render.prose.tex.reading import GROUP, OPTIONAL, Cursor, uncommented
from essaylab.render.prose.works.syntax import CITE, REF

_HEADINGS = {"chapter": "#", "section": "##", "subsection": "###", "subsubsection": "####"}
_DEFINING = rf"\\({'|'.join(macros.DEFINERS)}|newtheorem)(?![a-zA-Z])"
_TELLING = "|".join([*wording.TAGS, *_HEADINGS, "begin", "label", "footnote", "url", "live"])
_LABEL = r"\s*\\label\{([^{}]*)\}"

# A command that shows a page to have LaTeX in it; and one that does even on a page with nothing else.
_PASTED = re.compile(rf"{_DEFINING}|\\(?:{_TELLING})\*?\{{")
OPENING = re.compile(r"(?m)^\\(?:(?:sub)*section\*?\{|begin\{(?:theorem|lemma|proof)\})")

_COMMAND = re.compile(
    rf"^#.*{_LABEL}$|(?P<unread>(?<!\\)\\(?:[a-zA-Z]+\*?(?:\[[^\]]*\])?\{{[^{{}}\x02]*\}}?"
    r"|(?<!\S.)[a-zA-Z]{2,}))",
    re.MULTILINE,
)
_INSTEAD = {
    "begin{figure": "a `/// figure` block, with the image and then its caption",
    "begin{tab": "a Markdown table, in a `/// table` block to number it",
    "includegraphics": "![](FILE)",
    "input": "the file's text here",
    "label": "it after a heading, in a display, or right after \\begin{theorem}",
    "live": "it between dollar signs",
}


def is_pasted(text: str) -> bool:
    return "\\" in text and bool(
        re.search(f"{CITE}|{REF}", _outside_formulas(text)) or _PASTED.search(words_of(text))
    )


def _outside_formulas(text: str) -> str:
    prose = code.prose(text)
    return edited(prose, ((*each.span(), "") for each in dollars.formulas(prose, loose=True)))


def fences_as_displays(text: str, page: Page) -> str:
    def edits() -> Iterator[Edit]:
        for fence in code.fences(text):
            if found := re.fullmatch(r"(?s)([ >]*)([`~]+) *math *\n(.*\n)[ >]*\2 *", fence[0]):
                body = re.sub(rf"(?m)^(?: *>){{0,{found[1].count('>')}}}", "", found[3])
                page.rewritten(f"$$\n{body}$$", body)
                yield *fence.span(), f"{found[1]}$$\n{found[3]}{found[1]}$$"

    return edited(text, edits())


def as_markdown(text: str, page: Page, environments: dict[str, macros.Environment]) -> str:
    """`environments` gains those that the page declares."""
    notes: list[str] = []

    def note(inside: str) -> str:
        notes.append(f"\n\n[^tex-{len(notes) + 1}]: {' '.join(inside.split())}")
        return f"[^tex-{len(notes)}]"

    text = wording.with_quotes(text)
    # A sign after a number is its unit, and one before a brace or a letter may be a template's.
    text = replaced(text, r"(?m)^ *%.*\n?|(?<=[\s.}])%(?<!\d %)(?:[ %].*)?$", lambda _: "")
    text = edited(text, _definitions(text, page, environments))
    text = replaced(text, rf"\s?\\footnote{GROUP}", note) + "".join(notes)
    heading = rf"\\({'|'.join(_HEADINGS)})(\*?)(?:{OPTIONAL})?{GROUP}(?:{_LABEL})?\s*"
    text = replaced(text, heading, _heading)
    text = replaced(
        text, rf"(?m)^(#+ .*?){_LABEL}$", lambda line, name: rf"{line} \label{{{name}}}"
    )
    text = wording.as_markdown(as_blocks(text, words_of(text), page, environments))
    _refuse_the_rest(text, page)
    return text


def _definitions(text: str, page: Page, declared: dict[str, macros.Environment]) -> Iterator[Edit]:
    """Each becomes a display with nothing to show."""
    end = 0
    for match in re.finditer(_DEFINING, words_of(text)):
        if match.start() < end:
            continue
        command, cursor = match[1], Cursor(text, match.end())
        with page.at(text[match.start() : match.end() + 40].partition("\n")[0]):
            try:
                if command == "newtheorem":
                    declared |= macros.environment(cursor)
                else:
                    macros.define(command, cursor)
            except ValueError as error:
                raise MarkupError(f"Can't read this `\\{command}`: {error}. Mend it.") from None
            tex, end = " ".join(uncommented(text[match.start() : cursor.at]).split()), cursor.at
            page.rewritten(f"$${tex}$$", tex)
            yield match.start(), end, "" if command == "newtheorem" else f"$${tex}$$ "


def _heading(name: str, star: str, _: str, title: str, label: str) -> str:
    endings = (label and rf"\label{{{label}}}", star and "{-}")
    return f"\n\n{' '.join(filter(None, [_HEADINGS[name], *title.split(), *endings]))}\n\n"


def _refuse_the_rest(text: str, page: Page) -> None:
    for match in _COMMAND.finditer(words_of(text).replace("} {-}\n", "}\n")):
        if (unread := match["unread"]) and not (unread.startswith(r"\end{") and page.errors):
            fixes = (fix for start, fix in _INSTEAD.items() if unread.startswith(start, 1))
            fix = next(fixes, "it in Markdown, between dollar signs, or in backticks")
            with page.at(unread):
                raise MarkupError(f"{unread} is LaTeX that isn't read here. Write {fix}.")
