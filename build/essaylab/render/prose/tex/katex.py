"""Running KaTeX on a page's formulas, under its macros."""

import html
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from markupsafe import Markup

from essaylab.errors import BuildError, MarkupError
from essaylab.pack import cache, toolchain
from essaylab.render.page import Page
from essaylab.render.prose.dollars import source_of
from essaylab.render.prose.tex import macros
from essaylab.render.prose.tex.reading import uncommented

_LIVE = re.compile(
    r"(?P<before>(?:[-+]|\\cdot|\\times)\s*)?\\live\s*\{([^{}]*)\}(?P<after>\s*[\^!])?"
)
_SOURCE = re.compile(r'(?<=<annotation encoding="application/x-tex">).*?(?=</annotation>)', re.S)


@dataclass
class Typeset:
    """Its `html` has a mark for each of its `slots`: see tools/math.js."""

    html: str = ""
    slots: list[list[str]] = field(default_factory=list)
    error: str = ""

    def checked(self, written: str) -> Markup:
        if self.error:
            tex = " ".join(written.split())[:80]
            fix = r"Mend it, or write \$ for a plain dollar sign."
            if "Undefined control sequence" in self.error:
                fix = r"Mend it, or define it with \newcommand, here or in the `macros` file."
            raise MarkupError(f"Bad TeX in {tex}: {self.error}. {fix}")
        source = html.escape(source_of(written))  # which a reader who copies it expects
        return Markup(_SOURCE.sub(lambda _: source, self.html, 1))


def cleaned(tex: str) -> str:
    """Without comments. A live value that is an operand becomes `\\liveterm`, to get brackets."""

    def live(match: re.Match[str]) -> str:
        name = "liveterm" if match["before"] or match["after"] else "live"
        inside = re.sub(r"\\?%", r"\\%", match[2])
        return f"{match['before'] or ''}\\{name}{{{inside}}}{match['after'] or ''}"

    return uncommented(_LIVE.sub(live, tex))


def preamble_of(page: Page) -> macros.Preamble:
    path = page.project.manuscript.macros
    if path is None:
        return macros.Preamble([], {})
    source = _LIVE.sub(lambda live: cleaned(live[0]), page.read(path))
    return macros.read_preamble(source, page.label_of(path))


class Typesetter:
    """A definition holds from its formula on, in later calls too."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._defined: list[str] = []

    def render(self, formulas: Sequence[tuple[str, bool]]) -> list[Typeset]:
        """For each (cleaned TeX, is it displayed?). One of definitions alone has no `html`."""
        if not formulas:
            return []
        self.page.has_math = True
        shared = preamble_of(self.page).definitions
        before = [macros.BUILT_IN, *(tex for tex, _ in shared), *self._defined]
        asked = [(tex, "define") for tex in before]
        made, owners = [Typeset() for _ in formulas], []
        for (tex, display), typeset in zip(formulas, made, strict=True):
            try:
                defined, rest = macros.apart(tex)
            except ValueError as error:
                typeset.error = str(error)
                continue
            self._defined += defined
            own = [(each, "define") for each in defined]
            if rest.strip() or not defined:
                own.append((rest, "display" if display else "inline"))
            asked += own
            owners += [typeset] * len(own)
        answers = run_katex(asked)
        for (_, place), answer in zip(shared, answers[1:], strict=False):
            if "error" in answer:
                raise BuildError(f"{place}: Bad TeX: {answer['error']}. Mend or remove it.")
        for typeset, answer in zip(owners, answers[len(before) :], strict=True):
            if not typeset.error:
                vars(typeset).update(answer)
        return made


def run_katex(asked: Sequence[tuple[str, str]]) -> list[dict[str, Any]]:
    request = json.dumps(asked).encode()
    name = cache.key("math", toolchain.script_key("math"), request)
    return list(json.loads(cache.blob(name, lambda: toolchain.tool("math", stdin=request))))
