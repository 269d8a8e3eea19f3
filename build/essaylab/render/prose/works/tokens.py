"""What must pass unchanged through the BibTeX reader and the CSL processor, and safely to the page.

Each such piece travels as a number between two private characters.
"""

import html
import re
from urllib.parse import quote, unquote

from markupsafe import Markup, escape

OTHERS = "\ue000\ue001"  # stands for BibTeX's `and others`, as one more name
_TAG = re.compile(r"(<[^<>]*>)")
_ALLOWED = re.compile(
    r'</?(?:i|b|su[bp])>|</span>|<span style="(?:font-(?:variant|style|weight)|text-decoration):[a-z-]+;">'
)
_ADDRESS = re.compile(r"(?:(?:https?://)?(?:dx\.)?doi\.org/)?\ue000(\d+)\ue001")


class Tokens:
    def __init__(self) -> None:
        self.shown: list[str] = []  # plain text, or Markup
        self.links: dict[int, str] = {}
        self.formulas: dict[int, str] = {}  # the place of each one whose TeX is still to be set

    def text(self, shown: str) -> str:
        self.shown.append(shown)
        return f"\ue000{len(self.shown) - 1}\ue001"

    def formula(self, tex: str, place: str) -> str:
        self.formulas[len(self.shown)] = place
        return self.text(tex)

    def address(self, url: str, shown: str = "") -> str:
        """Only a web address becomes a link."""
        if re.match(r"(?:https?|ftp)://", url, re.IGNORECASE):
            self.links[len(self.shown)] = url
        return self.text(shown or url)

    def doi(self, written: str) -> str:
        name = re.sub(
            r"(?i)^(?:(?:https?://)?(?:dx\.|www\.)?doi\.org/|doi:\s*)+", "", written.strip()
        )
        name = unquote(name) if "://" in written else name
        return self.address("https://doi.org/" + quote(name, safe="/:;()"), name)

    def markup(self, formatted: str, *, links: bool = True) -> Markup:
        """The CSL processor's HTML, with nothing left in it but type styles, and our own pieces."""

        def piece(match: re.Match[str]) -> str:
            index = int(match[1])
            shown = match[0].partition("\ue000")[0] + str(escape(self.shown[index]))
            url = self.links.get(index) if links else None
            return f'<a href="{escape(url)}">{shown}</a>' if url else shown

        formatted = re.sub(
            r"<span style=\"baseline\">", '<span style="font-style:normal;">', formatted
        )
        formatted = re.sub(r"\s*</?div[^<>]*>\s*", " ", formatted).strip()
        parts = [
            part if _ALLOWED.fullmatch(part) else str(escape(html.unescape(part)))
            for part in _TAG.split(formatted)
        ]
        text = re.sub(rf",? (?:\S{{1,5}} )?{OTHERS}\.?", " et al.", "".join(parts))
        return Markup(_ADDRESS.sub(piece, text))


def without_tokens(text: str) -> str:
    return re.sub("[\x02\x03\ue000-\ue008\ufdd0-\ufdd3]", "", text)
