"""Finding citations and references in running text, and leaving handles and addresses alone."""

import json
import re
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import InlineProcessor

from essaylab.render.prose.dollars import NOT_PROSE
from essaylab.render.prose.inline import mark
from essaylab.render.prose.references import Form
from essaylab.render.prose.works import syntax
from essaylab.render.prose.works.syntax import Cite, Mode

if TYPE_CHECKING:
    from essaylab.render.survey import Survey

PART = "\ue007{}\ue008"  # where a mark's child goes in its HTML
_FORMS: dict[str, Form] = {"ref": "number", "eqref": "bracketed"}
_ESCAPED = r"\\@(?P<escaped>\w[\w:.-]*\w|\w)"


class Mentions(InlineProcessor):
    def __init__(self, md: Markdown, survey: "Survey") -> None:
        forms = (syntax.BRACKETED, syntax.BARE, syntax.CITE, syntax.REF, _ESCAPED, NOT_PROSE)
        super().__init__(rf"(?=[\[@\\<h\]])(?:{'|'.join(forms)})", md)
        self.survey = survey

    def handleMatch(self, m: re.Match[str], data: str) -> Any:  # type: ignore[override]
        end = m.end()
        if m["items"]:
            found = self._bracketed(m)
            end = end if found is not None else m.start() + 1  # it may hold one without brackets
        elif m["bare"]:
            found, end = self._bare(m)
        elif m["cite"] and self.survey.cites:
            found = _citation(m[0], *syntax.latex(m))
        elif m["ref"] and self.survey.refers("eq:"):
            form = _FORMS.get(m["ref"], "noun")
            names = m["names"].split(",") if m["ref"].lower() == "cref" else [m["names"]]
            found = _reference(m[0], [("", name.strip(), form, "") for name in names])
        elif m["escaped"] and (self.survey.cites or self.survey.means(m["escaped"])):
            return m[0][1:].replace("@", self.md.htmlStash.store("@")), m.start(), end
        else:
            found = None
        return found, m.start(), end

    def _bracketed(self, m: re.Match[str]) -> Element | None:
        cites = syntax.bracketed(m["items"])
        if not cites or (self.md is not None and m["items"].lower() in self.md.references):
            return None  # the latter is an ordinary link, as to someone's profile
        if all(self.survey.refers(each.key) for each in cites):
            if any(each.prefix for each in cites):
                return None
            return _reference(m[0], [_wish(each) for each in cites])
        if cites[0].prefix or cites[0].suffix.startswith(" "):  # as in [thanks to @someone]
            meant = any(self.survey.means(each.key) for each in cites)
        else:
            meant = self.survey.cites
        escape = r" If this is no citation, write \[ for its bracket."
        return _citation(m[0], "usual", cites, escape) if meant else None

    def _bare(self, m: re.Match[str]) -> tuple[Element | None, int]:
        key = m["bare"].strip("{}")
        if self.survey.refers(key):
            return _reference(f"@{m['bare']}", [_wish(Cite(key))]), m.end("bare")
        if not self.survey.means(key):
            return None, m.end("bare")
        cite = Cite(key, suffix=f", {m['place']}" if m["place"] else "")
        return _citation(m[0], "noun", [cite], r" If this is no citation, write \@."), m.end()


def _wish(cite: Cite) -> tuple[str, str, Form, str]:
    kind, name = re.split("[:-]", cite.key, maxsplit=1)
    return kind.lower(), name, "number" if cite.bare else "noun", cite.suffix


def _reference(written: str, wishes: list[tuple[str, str, Form, str]]) -> Element:
    element = mark("reference", written, "")
    listed = [(*wish, _part(element, after)) for *wish, after in wishes]
    element.set("wishes", json.dumps(listed))
    return element


def _citation(written: str, mode: Mode, cites: list[Cite], escape: str = "") -> Element:
    element = mark("citation", written, "", mode=mode, escape=escape)
    cites = [
        each._replace(prefix=_part(element, each.prefix), suffix=_part(element, each.suffix))
        for each in cites
    ]
    element.set("cites", json.dumps(cites))
    return element


def _part(element: Element, text: str) -> str:
    """`text`, of which any markup becomes a child, for Markdown to go on reading."""
    if not (found := re.search(r"(?s)\S*[\x02*_<\\].*", text)):
        return text
    element.text = None
    SubElement(element, "span").text = found[0]
    return text[: found.start()] + PART.format(len(element) - 1)
