"""Citations and references as Pandoc and LaTeX write them."""

import re
from typing import Literal, NamedTuple, TypeAlias

from essaylab.render.prose.tex.reading import OPTIONAL

# As usual; as a noun; with no author; and the author or the year alone; listed, but not shown.
Mode: TypeAlias = Literal["usual", "noun", "bare", "author", "year", "silent"]

KINDS = ("fig", "eq", "tbl", "sec", "thm")
LABEL = rf"(?i:{'|'.join(KINDS)})[:-]"
_CITING: dict[str, Mode] = {
    **dict.fromkeys(("cite", "citep", "citealp", "parencite", "autocite", "footcite"), "usual"),
    **dict.fromkeys(("citet", "citealt", "textcite"), "noun"),
    "citeyearpar": "bare",
    "citeauthor": "author",
    "citeyear": "year",
    "nocite": "silent",
}
_KEY = r"\w+(?:[:.#$%&+?~/-]+\w+)*+"
BRACKETED = r"(?<![\\!])\[(?P<items>(?:[^\[\]@]*?[\s;])?-?@[^\s\[\]][^\[\]]*)\](?!\(|\[(?!@))"
BARE = (
    rf"(?<![\w@/.\\=:])@(?P<bare>{_KEY}|\{{[^{{}}\s]+\}})(?![@/])"
    r"(?: \[(?P<place>[^\[\]@^\x02][^\[\]@]*)\](?![(\[]))?"
)
CITE = (
    rf"\\(?P<cite>(?i:{'|'.join(_CITING)}))\*?"
    rf"(?P<notes>(?:\s*{OPTIONAL}){{0,2}})\s*\{{(?P<keys>[^{{}}]*)\}}"
)
REF = r"\\(?P<ref>(?:eq|auto|[cC])?ref)\*?\{(?P<names>[^{}]*)\}"
_ITEM = re.compile(r"(?s)(.*?)(?<!\S)(-?)@(\{[^{}\s]+\}|[^\s;,]+)(.*)")

_PLACES = {
    "page": "p. pp. page pages",
    "chapter": "ch. chap. chaps. chapter chapters",
    "section": "sec. secs. section sections § §§",
    "figure": "fig. figs. figure figures",
    "volume": "vol. vols. volume volumes",
    "paragraph": "para. paras. paragraph paragraphs",
    "line": "l. ll. line lines",
    "note": "n. nn. note notes",
    "part": "pt. pts. part parts",
}
_PLACE_OF = {word: name for name, words in _PLACES.items() for word in words.split()}
_NUMBER = r"(?:\w*\d\w*(?:\.\d+)*|[ivxlc]+\b)"
_LOCATOR = re.compile(rf",?\s*(?:([^\W\d]+\.?|§+)\s*)??({_NUMBER}(?:(?:[-–]+|,\s*){_NUMBER})*)")


class Cite(NamedTuple):
    key: str
    prefix: str = ""
    suffix: str = ""  # with any comma before it
    bare: bool = False  # without its author, or a reference without its noun


def bracketed(items: str) -> list[Cite]:
    """None, unless every part has a key."""
    matches = [_ITEM.fullmatch(each.strip()) for each in re.split(r";|,\s*(?=-?@)", items)]
    found = [match for match in matches if match]
    if len(found) < len(matches):
        return []
    return [Cite(m[3].strip("{}"), m[1].strip(), m[4].rstrip(), bool(m[2])) for m in found]


def latex(match: re.Match[str]) -> tuple[Mode, list[Cite]]:
    notes = [_text(each) for each in re.findall(OPTIONAL, match["notes"], re.DOTALL)]
    prefix, suffix = ["", "", *notes][-2:]
    cites = [Cite(key) for key in re.findall(r"[^\s,]+", match["keys"])] or [Cite("")]
    cites[0] = cites[0]._replace(prefix=prefix)
    cites[-1] = cites[-1]._replace(suffix=suffix and f", {suffix}")
    return _CITING[match["cite"].lower()], cites


def _text(tex: str) -> str:
    return re.sub(r"~|\\[ ,]", "\xa0", tex).replace("--", "–").replace(r"\S", "§").strip()


def locator(suffix: str) -> dict[str, str]:
    """A suffix as CSL has it, with any page or chapter apart, since styles write those their own way."""
    match = _LOCATOR.match(suffix)
    if match and (match[1] or "p.").lower() in _PLACE_OF and (match[1] or match[2][0].isdigit()):
        label = _PLACE_OF[(match[1] or "p.").lower()]
        return {"label": label, "locator": match[2], "suffix": suffix[match.end() :]}
    return {"suffix": suffix}
