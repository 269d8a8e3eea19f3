"""How to cite an essay, as a sentence and as BibTeX."""

import html
import re
import unicodedata
from urllib.parse import urljoin

from essaylab.render.front import credits_of
from essaylab.render.page import Page
from essaylab.site.host import Place, Site

_SPECIAL = {"\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}"} | {s: "\\" + s for s in "&%$#_"}
_SPECIAL |= {"{": r"\textbraceleft{}", "}": r"\textbraceright{}"}


def citation(page: Page, place: Place, site: Site) -> dict[str, str]:
    _, authors, date = credits_of(page)
    title, year = (
        page.title or html.unescape(place.title),
        "".join(re.findall(r"\b\d{4}\b", date)[:1]),
    )
    url = urljoin(site.url, place.url) if site.url else ""
    fields = {
        "author": " and ".join(map(_tex, authors)),
        "title": f"{{{_tex(title)}}}",
        "howpublished": _tex(site.name),
        "year": year,
        "url": url.replace("{", "%7B").replace("}", "%7D"),
    }
    words = [_words(" ".join(authors[:1]))[-1:], [year], sorted(_words(title), key=len)[-1:]]
    key = "".join(word for part in words for word in part) or "essay"
    lines = [f"  {name} = {{{text}}}" for name, text in fields.items() if text]
    parts = [", ".join(authors), f"“{title}”", site.name, year, url]
    return {
        "text": ", ".join(filter(None, parts)) + ".",
        "bibtex": ",\n".join([f"@misc{{{key}", *lines]) + "\n}",
    }


def _tex(text: str) -> str:
    return text.translate(str.maketrans(_SPECIAL))


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.findall("[a-z]+", plain.lower())
