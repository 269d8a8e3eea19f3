"""Reading MkDocs' configuration, and changing what would make a site ask other hosts."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, InclusionLevel, set_exclusions
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from essaylab.hosts import material
from essaylab.pack.assets import Assets
from essaylab.site.host import Site
from essaylab.site.options import read_options


def site_of(config: MkDocsConfig, options: Mapping[str, Any]) -> Site:
    def hides(name: str) -> bool:
        set_exclusions([file := File(name, config.docs_dir, "", False)], config)
        return file.inclusion in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)

    file = Path(config.config_file_path or "mkdocs.yml")
    respelt = "material/search" in config.plugins
    return Site(
        file,
        Path(config.docs_dir),
        Path(config.site_dir),
        config.site_name,
        config.site_url,
        config.extra_css,
        hides,
        material.theme("mkdocs-material", config.theme, "", respelt=respelt),
        read_options(options, file),
    )


def keep_local(config: MkDocsConfig, assets: Assets) -> None:
    """Stop the requests to other hosts that Material makes unless it is told not to."""
    if "font" in config.theme and not _chose_font(config):
        config.theme["font"] = False
    offline = config.plugins.get("material/offline")
    if offline is not None and offline.config["enabled"]:
        polyfills = config.extra.get("polyfills", [])
        if not any("iframe-worker" in str(script) for script in polyfills):
            config.extra["polyfills"] = [*polyfills, material.search_shim(assets)]


def _chose_font(config: MkDocsConfig) -> bool:
    if not config.config_file_path:
        return False
    with open(config.config_file_path, "rb") as file:
        theme = yaml_load(file, get_yaml_loader(config=config)).get("theme")
    return isinstance(theme, dict) and "font" in theme
