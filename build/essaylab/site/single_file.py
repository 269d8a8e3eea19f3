"""One built page as one HTML file, with all that it loads inside it."""

import base64
import html
import json
import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, urljoin

from markupsafe import Markup

from essaylab.pack import cache
from essaylab.pack.assets import FOLDER, Assets, carrier, gzipped
from essaylab.render.html import macro
from essaylab.site.addresses import Document
from essaylab.site.host import Place, Site

PAGE_DATA = re.compile(r"(?<=<div hidden data-essaylab=')[^']+")
COPY = "copy"  # the stem of the payloads that repeat a site's other files


def export_name(source: Path, docs: Path) -> str:
    if source.name.partition(".")[0] not in ("index", "README"):
        return source.stem
    return "essay" if source.parent == docs else source.parent.name


def shell_name(place: Place) -> str:
    """Outside the assets folder, since the page names its shell before the content is known."""
    return f"../essaylab-downloads/{cache.key(place.file)}.js"


class Whole:
    """Puts each part in the file itself."""

    def __init__(self, assets: Assets, site: Path) -> None:
        self.assets = assets
        self.site = site

    def text(self, text: str) -> str:
        return text

    def payload(self, name: str) -> str:
        return base64.b64encode(self.assets.payloads[name]).decode()

    def packed(self, content: bytes) -> str:
        return base64.b64encode(gzipped(content)).decode()

    def file(self, path: Path) -> str:
        return base64.b64encode(path.read_bytes()).decode()


class Shell(Whole):
    """Leaves a hole for each part, so that a site has it once. browser/page/download.js fills them."""

    def __init__(self, assets: Assets, site: Path) -> None:
        super().__init__(assets, site)
        self._holes: list[dict[str, str]] = []
        self._mark = secrets.token_hex()  # which no author writes, and no escaping alters

    def text(self, text: str) -> str:
        return self._hole(text=self.assets.payload("text", self.pack(text)))

    def payload(self, name: str) -> str:
        return self._hole(base64=name)

    def packed(self, content: bytes) -> str:
        return self.payload(self.assets.payload("packed", gzipped(content)))

    def file(self, path: Path) -> str:
        """Only a page opened from a folder needs the copy: it may not read the file itself."""
        original = "../../" + quote(path.relative_to(self.site).as_posix())
        return self._hole(base64=self.assets.payload(COPY, path.read_bytes()), original=original)

    def pack(self, text: str) -> bytes:
        """`text` as a list of its literal stretches and its holes."""
        pieces = text.split(self._mark)
        listed = [self._holes[int(each)] if k % 2 else each for k, each in enumerate(pieces)]
        return gzipped(json.dumps(listed).encode())

    def _hole(self, **source: str) -> str:
        self._holes.append(source)
        return f"{self._mark}{len(self._holes) - 1}{self._mark}"


def single_file(
    place: Place,
    content: str,
    site: Site,
    manifest: Mapping[str, Any],
    styles: Sequence[str],
    notices: str,
    parts: Whole,
) -> str:
    root, assets = site.output, site.output / FOLDER
    extras = [root / name for name in site.extra_css if (root / name).is_file()]
    themed = (path for pattern in site.theme.style_sheets for path in root.glob(pattern))
    sheets = [*themed, *(assets / name for name in styles), *extras]

    def style(path: Path) -> Markup:
        sheet = Document(root, site.url, quote(path.relative_to(root).as_posix()), parts.file)
        css = sheet.css(path.read_text("utf-8-sig"))
        return Markup(parts.text(css.replace("</style", r"<\/style")))

    # BokehJS travels compressed, since no server will compress this file.
    payloads = {name: parts.packed(parts.assets.files[name]) for name in manifest.get("bokeh", [])}
    payloads |= {name: parts.payload(name) for name in manifest.get("packs", {}).values()}
    if data := PAGE_DATA.search(content):  # and so do the labs' first results
        payloads["page"] = parts.packed(data[0].encode())
        manifest = {**manifest, "packs": {**manifest["packs"], "page": "page"}}
        content = content[: data.start()] + content[data.end() :]
    whole = macro(
        "page",
        "single_file",
        title=html.unescape(place.title),
        language=place.language,
        canonical=site.url and urljoin(site.url, place.url),
        frame=site.theme.frame,
        styles=[style(sheet) for sheet in sheets],
        manifest={**manifest, "single": True, "offline": None},
        script=Markup(parts.text(_script(assets / manifest["script"]))),
        payloads=[Markup(carrier(name, text)) for name, text in payloads.items()],
        content=Markup(Document(root, site.url, place.url, parts.file).html(content)),
        notices=Markup(parts.text(html.escape(notices))),
    )
    return str(whole)


def _script(path: Path) -> str:
    """Both sequences would end or derail an inline script; they occur only in strings."""
    return re.sub(r"<(?=/script|!--)", r"\\x3C", path.read_text("utf-8"), flags=re.IGNORECASE)
