"""LaTeX's theorems, proofs and lists, as blocks and Markdown's lists."""

import json
import re
from collections.abc import Mapping

from essaylab.errors import MarkupError
from essaylab.render.page import Page
from essaylab.render.prose import code
from essaylab.render.prose.statements import NAMES
from essaylab.render.prose.tex.macros import Environment
from essaylab.render.prose.tex.reading import GROUP, OPTIONAL

_SHORT = {"thm": "theorem", "lem": "lemma", "prop": "proposition", "cor": "corollary"}
_SHORT |= {"defn": "definition", "rem": "remark", "claim": "claim", "fact": "fact"}
_USUAL = {name: Environment(_SHORT.get(name, name).capitalize()) for name in (*NAMES, *_SHORT)}
_LISTS = {"itemize": "-   ", "description": "-   ", "enumerate": "1.  "}
_STRUCTURE = re.compile(
    rf"\s*\\(?:(?P<side>begin|end)\{{(?P<name>\w+)(?P<star>\*?)\}}|item\b)(?: *{OPTIONAL})?"
    r"(?:\s*\\label\{(?P<label>[^{}]*)\})?\s*"
)
_SLASHES = 24  # more than any that an author types, and one fewer at each depth


def as_blocks(text: str, words: str, page: Page, declared: Mapping[str, Environment]) -> str:
    """`words` is `text` with all but its words blotted."""
    known, fenced = _USUAL | dict(declared), code.without_fences(text)
    parts: list[str] = []
    inside: list[tuple[str, str]] = []  # each open environment, and its first line
    at = 0

    def margin() -> str:
        return "    " * sum(name in _LISTS for name, _ in inside)

    for match in _STRUCTURE.finditer(words):
        name = match["name"] or (inside[-1][0] if inside and inside[-1][0] in _LISTS else "")
        if name not in known and name not in _LISTS and name != "proof":
            continue
        between = text[at : match.start()]
        if inside:  # LaTeX's indentation would make it code
            strip = r"\n *" if between == fenced[at : match.start()] else r"\n"
            between = re.sub(strip, "\n" + margin(), between)
        title = " ".join(text[slice(*match.span(4))].split())
        title = re.sub(rf"^{GROUP}$", r"\1", title)  # braces that only guard a bracket
        written = " ".join(text[slice(*match.span())].split())
        fence = "/" * (_SLASHES - len(inside))
        if not match["side"]:
            new = f"\n\n{margin()[4:]}{_LISTS[name]}" + (title and f"<strong>{title}</strong> ")
            new += rf"\label{{{match['label']}}}" if match["label"] else ""
        elif match["side"] == "end":
            if not inside:
                continue
            if inside[-1][0] != name:
                break
            inside.pop()
            new = ("" if name in _LISTS else f"\n{margin()}{fence}/") + f"\n\n{margin()}"
        else:
            new = "" if name in _LISTS else _opening(match, title, fence, known, written, page)
            new = f"\n\n{new}\n\n".replace("\n", "\n" + margin())
            inside.append((name, written))
        parts += between, new
        at = match.end()
    if inside:
        name, written = inside[-1]
        with page.at(written):
            raise MarkupError(f"This environment never ends. Close it with \\end{{{name}}}.")
        return ""  # or all that follows would seem wrong too
    return "".join([*parts, text[at:]])


def _opening(
    match: re.Match[str],
    title: str,
    fence: str,
    known: Mapping[str, Environment],
    written: str,
    page: Page,
) -> str:
    options: dict[str, object] = {}
    block = "proof"
    if match["name"] != "proof":
        noun, _, numbered = known[match["name"]]
        block = noun.lower() if noun.lower() in NAMES else "theorem"
        options = {"noun": noun, "numbered": numbered and not match["star"]}
        options |= {"id": match["label"]} if match["label"] else {}
    first = f"{fence} {block}" + (title and f" | {title}")
    page.rewritten(first, written)
    return "\n    ".join([first, *(f"{k}: {json.dumps(v)}" for k, v in options.items())])


def counters(declared: Mapping[str, Environment]) -> dict[str, str]:
    """The noun of each environment that shares a count, with the noun that it shares it with."""
    known = _USUAL | dict(declared)
    shared = {each.noun: each.shares for each in declared.values() if each.shares}
    return {noun: known[name].noun if name in known else name for noun, name in shared.items()}
