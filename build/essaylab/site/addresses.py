"""Rewriting the addresses in HTML and CSS, so that they work away from the site."""

import html
import mimetypes
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import quote, unquote, urljoin, urlsplit

from markupsafe import Markup

from essaylab.render.html import macro

_NOWHERE = "https://site.invalid/"  # stands in for a missing `site_url`
# Older Pythons don't know these.
_TYPES = {".woff2": "font/woff2", ".webp": "image/webp", ".m4a": "audio/mp4", ".ogg": "audio/ogg"}

_ATTRIBUTES = r"""(?:[^"'>]+|"[^"]*"|'[^']*')*+"""
_TAG = re.compile(
    r"<(?:!--.*?-->"
    rf"|(?P<raw>script|style|textarea)\b(?P<own>{_ATTRIBUTES})>(?P<text>.*?)</(?P=raw)\s*>"
    rf"|(?P<tag>[a-z][\w:-]*+)(?P<attributes>{_ATTRIBUTES})>)",
    re.S | re.I,
)
_ATTRIBUTE = re.compile(r"""([^\s"'=/]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_MAY_HOLD_ONE = re.compile(r"src|href|poster|data\s*=|url\(|image-set", re.I)
_LINKS = ("a", "area")
_SOURCES = ("src", "href", "xlink:href", "poster", "data")
_CANDIDATE = re.compile(r"([^\s,](?:\S*[^\s,])?)(,+|[^,]*)")  # an address and its width
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_CSS = re.compile(
    rf"(?P<map>/\*# sourceMappingURL.*?\*/)|/\*.*?\*/"
    rf"|url\(\s*(?P<url>{_STRING}|[^\s)]*)\s*\)"
    rf"|(?P<at>@import\s*)(?P<sheet>{_STRING})"
    rf"|(?P<option>{_STRING})(?=\s*(?:[\d.]+(?:x|dppx)\b|type\())"  # in image-set()
    rf"|{_STRING}",
    re.S | re.I,
)


@dataclass(frozen=True)
class Document:
    """The text at `path`, which is an address from the site's root.

    `encode` gives a file's base64. `within` are the files that this one is embedded in.
    """

    site: Path
    site_url: str | None
    path: str
    encode: Callable[[Path], str]
    within: tuple[Path, ...] = ()
    _sprites: dict[Path, None] = field(default_factory=dict, init=False)

    def html(self, text: str) -> str:
        """Embed what it loads. Point its links at the hosted site or, with none, unlink them."""
        text = _TAG.sub(self._element, text)
        drawings = [Markup(path.read_text("utf-8-sig")) for path in self._sprites]
        return text + str(macro("page", "sprites", drawings=drawings))

    def css(self, text: str) -> str:
        def rewrite(match: re.Match[str]) -> str:
            written = match["url"] or match["sheet"] or match["option"]
            if not written:
                return "" if match["map"] else match[0]
            address = re.sub(r"\\([^0-9a-fA-F])", r"\1", written.strip("\"'"))
            embedded = self._embed(address)
            return match[0] if embedded == address else f'{match["at"] or ""}url("{embedded}")'

        return _CSS.sub(rewrite, text)

    def _element(self, match: re.Match[str]) -> str:
        if tag := match["raw"]:
            text = self.css(match["text"]) if tag.lower() == "style" else match["text"]
            return f"<{tag}{self._attributes(tag.lower(), match['own'])}>{text}</{tag}>"
        if (tag := match["tag"]) and _MAY_HOLD_ONE.search(match["attributes"]):
            return f"<{tag}{self._attributes(tag.lower(), match['attributes'])}>"
        return match[0]

    def _attributes(self, tag: str, text: str) -> str:
        def rewrite(match: re.Match[str]) -> str:
            old = match[1], html.unescape(match[2] or match[3] or match[4] or "")
            name, value = new = self._attribute(tag, *old)
            return match[0] if new == old else f'{name}="{html.escape(value)}"'

        return _ATTRIBUTE.sub(rewrite, text)

    def _attribute(self, tag: str, name: str, value: str) -> tuple[str, str]:
        kind = name.lower()
        if kind == "style":
            return name, self.css(value)
        if kind == "srcset":
            return name, _CANDIDATE.sub(lambda match: self._embed(match[1]) + match[2], value)
        if kind not in _SOURCES:
            return name, value
        if tag in _LINKS:
            link = self._link(value)
            return ("data-unlinked", "") if link is None else (name, link)
        file = self._file(value)
        if file and tag == "use":  # which may not load a data: URL
            self._sprites[file] = None
            return name, "#" + urlsplit(value).fragment
        if file and tag == "iframe" and _type(file) == "text/html":
            return "srcdoc", self._inner(value, file)  # a frame's URL may not pass 2 MB
        return name, self._embed(value)

    @property
    def _root(self) -> str:
        return self.site_url or _NOWHERE

    def _absolute(self, address: str) -> str:
        return urljoin(urljoin(self._root, self.path), address.strip())

    def _target(self, address: str) -> Path | None:
        """Where in the site `address` points, whether or not a file is there."""
        try:
            absolute = self._absolute(address)
        except ValueError:
            return None
        if not absolute.startswith(self._root):
            return None
        path = unquote(re.split("[?#]", absolute.removeprefix(self._root))[0])
        if ".." in Path(path).parts or Path(path).anchor:
            return None
        return self.site / path / ("index.html" if (self.site / path).is_dir() else "")

    def _file(self, address: str) -> Path | None:
        file = self._target(address)
        is_other = file not in (self._target(""), *self.within)
        return file if file and is_other and file.is_file() else None

    def _link(self, address: str) -> str | None:
        """The address from anywhere, or None if there is no such thing."""
        if re.match(r"\s*(?:[a-z][\w+.-]*:|#)", address, re.I):
            return address
        if address.startswith("//"):
            return "https:" + address
        if self._target(address) == self._target(""):
            return re.sub(r"^[^?#]*", "", address) or "#"
        return self._absolute(address) if self.site_url else None

    def _embed(self, address: str) -> str:
        file = self._file(address)
        if file is None:
            return address and (self._link(address) or address)
        kind = _type(file)
        fragment = "".join(address.partition("#")[1:])
        if kind in ("text/css", "text/html"):
            text = quote(self._inner(address, file), safe="+/=")  # base64 passes unchanged
            return f"data:{kind};charset=utf-8,{text}{fragment}"
        return f"data:{kind};base64,{self.encode(file)}{fragment}"

    def _inner(self, address: str, file: Path) -> str:
        path = self._absolute(address).removeprefix(self._root)
        inner = replace(self, path=path, within=(*self.within, file))
        text = file.read_text("utf-8-sig", errors="replace")
        return inner.css(text) if _type(file) == "text/css" else inner.html(text)


def _type(file: Path) -> str:
    known = _TYPES.get(file.suffix.lower()) or mimetypes.guess_type(file)[0]
    return known or "application/octet-stream"
