"""TeX in what a lab names: its controls, titles, axes, legends and table headings."""

import html
import json
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from markupsafe import Markup

from essaylab.render.html import AS_HTML, AS_TEXT, macro
from essaylab.render.prose.dollars import source_of, split_formulas
from essaylab.render.prose.tex.katex import cleaned
from essaylab.render.prose.tex.mathml import as_plain_text
from essaylab.render.views import formulas
from essaylab.render.views.planning import Views

_MARK = re.compile(f"([{AS_HTML}{AS_TEXT}])(.*?)\\1", re.DOTALL)
# As an f-string would have it. TeX's own braces follow a command or a script sign, and hold no format.
_FIELD = re.compile(r"(?<![\\{])(?<!\\live)\{(\w+:[^{}]*)\}|(?<=[=<>≈])\s*\{(\w+)\}")


class Labels:
    """Templates mark each formula, and `typeset` then sets all of a page's in one run."""

    def __init__(self, views: Views) -> None:
        self.views = views
        self._made = views.labels

    def prepare(self, texts: list[str]) -> None:
        marked = (html.unescape(match[2]) for text in texts for match in _MARK.finditer(text))
        self._render([*marked, *(each for lab in self.views.page.labs for each in self._of(lab))])

    def _render(self, written: list[str]) -> None:
        new = [each for each in dict.fromkeys(written) if each not in self._made]
        if self.views.dollars:
            made = self.views.typesetter.render([(cleaned(source_of(e)), False) for e in new])
            self._made.update(zip(new, made, strict=True))

    def typeset(self, text: str) -> str:
        def one(match: re.Match[str]) -> str:
            if (written := html.unescape(match[2])) not in self._made:
                return match[2]
            plain, rich = self._both(written)
            return html.escape(plain) if match[1] == AS_TEXT else rich

        return _MARK.sub(one, text)

    def _both(self, written: str) -> tuple[str, str]:
        rich = formulas.whole(self._made[written], written)
        return as_plain_text(rich), str(rich)

    def _of(self, lab: str) -> Iterator[str]:
        page = self.views.page
        frame = page.frames[lab]
        for text in _texts([page.labs[lab].outline["controls"], frame["controls"]]):
            yield from split_formulas(text)[1::2]
        for table in frame["tables"].values():
            rows = macro("table", "rows", html=table["html"])
            yield from (html.unescape(match[2]) for match in _MARK.finditer(rows))

    def for_script(self, lab: str) -> dict[str, tuple[str, str]]:
        """Each formula that the lab may send while the page is read, as text and as HTML."""
        return {each: self._both(each) for each in self._of(lab) if each in self._made}

    def in_canvas(self, live: Mapping[str, Any]) -> Any:
        """A figure's document, with the formulas that stay in its canvas as plain text."""
        document = json.dumps(live, ensure_ascii=False)
        marked = {m[0]: json.loads(f'"{m[2]}"') for m in _MARK.finditer(document)}
        self._render(list(marked.values()))
        for mark, written in marked.items():
            document = document.replace(mark, json.dumps(self._both(written)[0])[1:-1])
        return json.loads(document) if marked else live

    def title(self, text: str, lab: str) -> Callable[[Mapping[str, Any], bool], Markup]:
        """What gives a title with TeX at a frame, either following its lab or not."""
        known = self.views.page.lab(lab).kinds

        def as_live(match: re.Match[str]) -> str:
            field = match[1] or match[2]
            return rf"\live{{{field}}}" if field.partition(":")[0] in known else match[0]

        parts = split_formulas(text)
        parts[1::2] = [_FIELD.sub(as_live, each) for each in parts[1::2]]
        self._render(parts[1::2])
        made = {each: self._made[each] for each in parts[1::2]}
        templates = {
            each: [formulas.live(self.views, name, text, lab)[1] for name, text in typeset.slots]
            for each, typeset in made.items()
        }

        def piece(part: str, frame: Mapping[str, Any], follows: bool) -> Markup:
            if part not in made:
                template = part if follows else ""
                return macro("views", "in_title", template=template, text=frame["texts"][part])
            values = [formulas.value(each, frame, "", follows=follows) for each in templates[part]]
            return formulas.whole(made[part], part, values)

        return lambda frame, follows: Markup().join(piece(p, frame, follows) for p in parts if p)


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for each in data.values() if isinstance(data, dict) else data:
            yield from _texts(each)
