"""All that the Python side knows about Material's markup, which Zensical's theme shares.

browser/host is its twin.
"""

import re
from collections.abc import Mapping, MutableMapping
from typing import Any

from essaylab.pack import toolchain
from essaylab.pack.assets import FOLDER, Assets
from essaylab.site.host import Theme

HASHED = r"assets/[a-z/]+\.[0-9a-f]{8}\.min\.(?:js|css)"  # its files that are named by content
_SCRIPT = "assets/javascripts/bundle.*.min.js"
_FRAME = {
    "body": {"data-md-color-scheme": "default", "data-md-color-primary": "white"},
    "main": {"class": "md-content"},
    "article": {"class": "md-content__inner md-typeset"},
}


def theme(package: str, settings: Mapping[str, Any], variant: str, *, respelt: bool) -> Theme:
    swaps_pages = "navigation.instant" in (settings.get("features") or [])
    sheets = [f"assets/stylesheets/{variant}/{name}.*.min.css" for name in ("main", "palette")]
    return Theme(package, swaps_pages, respelt, _FRAME, sheets, _SCRIPT, adapt, as_essay)


def adapt(html: str) -> str:
    # This attribute makes the repository link ask its host for stars and releases. Each pattern
    # starts with a tag's bracket, which a code sample would have escaped.
    html = re.sub(
        r'(<a [^<>]*class="md-source[ "][^<>]*?) ?data-md-component="source"', r"\1", html
    )
    if re.search(r'<script id="__config"[^<]*"navigation\.instant"', html):
        bundle = r'(?=<script src="[^"]*assets/javascripts/bundle\.)'
        html = re.sub(bundle, "<script>essaylab.beforeTheme()</script>", html, count=1)
    return html


def as_essay(html: str) -> str:
    """As `hide: [navigation, toc]` would. On a phone, the menu still opens from the header."""
    html = re.sub(
        r'(<div class="md-sidebar md-sidebar--(?![^<>]* hidden)[^<>]*)>', r"\1 hidden>", html
    )
    return re.sub(r'(<article class="md-content__inner)', r"\1 el-essay", html, count=1)


def search_shim(assets: Assets) -> str:
    """The address of our copy of what the offline plugin would load from a CDN."""
    shim = toolchain.node_modules() / "iframe-worker" / "shim" / "index.js"
    return f"{FOLDER}/{assets.add('iframe-worker.js', shim.read_bytes())}"


def drop_subtitle(meta: MutableMapping[str, Any], content: str) -> None:
    """Once a subtitle is under the heading, keep the theme from repeating it in the navigation."""
    if '<p class="el-subtitle">' in content:
        meta.pop("subtitle", None)
