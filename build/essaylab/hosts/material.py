"""All that the Python side knows about Material for MkDocs. browser/host/material.js is its twin."""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from essaylab.pack.assets import FOLDER, Assets

HASHED = r"assets/[a-z/]+\.[0-9a-f]{8}\.min\.(?:js|css)"  # its files that are named by content


def keep_local(config: MkDocsConfig, assets: Assets) -> None:
    """Stop the requests to other hosts that Material makes unless it is told not to."""
    if "font" in config.theme and not _chose_font(config):
        config.theme["font"] = False
    offline = config.plugins.get("material/offline")
    if offline is not None and offline.config["enabled"]:
        # Without a file of this name, the offline plugin loads one from a CDN.
        polyfills = config.extra.get("polyfills", [])
        if not any("iframe-worker" in str(script) for script in polyfills):
            config.extra["polyfills"] = [*polyfills, f"{FOLDER}/{assets.search_shim()}"]


def _chose_font(config: MkDocsConfig) -> bool:
    if not config.config_file_path:
        return False
    with open(config.config_file_path, "rb") as file:
        theme = yaml_load(file, get_yaml_loader(config=config)).get("theme")
    return isinstance(theme, dict) and "font" in theme


def navigates_instantly(config: MkDocsConfig) -> bool:
    """Whether one page may be swapped for another, whose scripts then don't run."""
    return "navigation.instant" in (config.theme.get("features") or [])


def has_search(config: MkDocsConfig) -> bool:
    return "material/search" in config.plugins


def drop_subtitle(page: Page, content: str) -> None:
    """Once a subtitle is under the heading, keep Material from repeating it in the navigation."""
    if '<p class="el-subtitle">' in content:
        page.meta.pop("subtitle", None)


def adapt(html: str) -> str:
    """A finished page, mended for reading without a network."""
    # This attribute makes the repository link ask its host for stars and releases. Each pattern
    # starts with a tag's bracket, which a code sample would have escaped.
    html = re.sub(
        r'(<a [^<>]*class="md-source[ "][^<>]*?) ?data-md-component="source"', r"\1", html
    )
    if re.search(r'<script id="__config"[^<]*"navigation\.instant"', html):
        bundle = r'(?=<script src="[^"]*assets/javascripts/bundle\.)'
        html = re.sub(bundle, "<script>essaylab.beforeTheme()</script>", html, count=1)
    return html


def style_sheets(site: Path) -> list[Path]:
    folder = site / "assets" / "stylesheets"
    return [*folder.glob("main.*.min.css"), *folder.glob("palette.*.min.css")]
