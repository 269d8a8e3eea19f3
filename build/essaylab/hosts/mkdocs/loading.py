"""Loading and building a site for essaylab's own commands."""

from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from essaylab.errors import BuildError
from essaylab.hosts.mkdocs.plugin import EssaylabPlugin
from essaylab.hosts.mkdocs.settings import site_of
from essaylab.site.builder import Builder
from essaylab.site.host import Site


def load_site(config_file: Path) -> Site:
    config, plugin = _load(config_file)
    return site_of(config, plugin.config)


def build_aside(config_file: Path, output: Path) -> tuple[Builder, list[str]]:
    """Build without what only a hosted site wants. Also returns the folders that it is made from."""
    config, plugin = _load(config_file, site_dir=str(output))
    plugin.config |= {"export": False, "offline": False}
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()
    return plugin.builder, [config.docs_dir, *config.theme.dirs]


def _load(config_file: Path, **overrides: Any) -> tuple[MkDocsConfig, EssaylabPlugin]:
    config = load_config(str(config_file), **overrides)
    for plugin in config.plugins.values():
        if isinstance(plugin, EssaylabPlugin):
            return config, plugin
    raise BuildError(f"{config_file} doesn't use essaylab. Add `- essaylab` under `plugins`.")
