"""TeX's groups, arguments and comments."""

import functools
import re
from collections.abc import Iterator

# The inside of a group, with others in it to a depth that no formula reaches.
INSIDE = functools.reduce(lambda inner, _: rf"(?:[^{{}}\\]++|\\.|\{{{inner}\}})*+", range(12), "")
GROUP = rf"\{{({INSIDE})\}}"
OPTIONAL = rf"\[((?:[^\[\]{{}}\\]++|\\.|\{{{INSIDE}\}}|\[[^\[\]]*\])*+)\]"
_ARGUMENT = re.compile(rf"\s*(?:\{{({INSIDE})\}}|(\\[a-zA-Z@]+|\\.|[^\s{{}}]))", re.DOTALL)
_OPTIONAL = re.compile(rf"\s*{OPTIONAL}", re.DOTALL)
_TOKEN = re.compile(r"\\[a-zA-Z@]+|\\.|[{}]", re.DOTALL)


class Cursor:
    def __init__(self, tex: str, at: int) -> None:
        self.tex = tex
        self.at = at

    def take(self, pattern: str | re.Pattern[str]) -> str | None:
        """What comes next, if it matches: the pattern's last group, or all of it."""
        if not (match := re.compile(pattern).match(self.tex, self.at)):
            return None
        self.at = match.end()
        return match[match.lastindex or 0]

    def argument(self) -> str:
        if (text := self.take(_ARGUMENT)) is None:
            raise ValueError("an argument is missing, or a brace is never closed")
        return text

    def optional(self) -> str | None:
        return self.take(_OPTIONAL)


def commands(tex: str) -> Iterator[tuple[str, int, Cursor]]:
    """Each command outside all groups, with its start. The search resumes where the cursor is left."""
    cursor, depth = Cursor(tex, 0), 0
    while token := _TOKEN.search(tex, cursor.at):
        cursor.at = token.end()
        depth = max(depth + {"{": 1, "}": -1}.get(token[0], 0), 0)
        if not depth and token[0] != "}":
            yield token[0][1:], token.start(), cursor


def uncommented(tex: str) -> str:
    """With as many lines as before."""
    return re.sub(r"(\\.)|%.*", r"\1", tex)
