"""Finding and loading the site that a command works on."""

from pathlib import Path
from typing import Any

import click
from mkdocs.config import load_config
from mkdocs.config.defaults import MkDocsConfig

from essaylab.hosts.mkdocs.plugin import EssaylabPlugin


def load_site(
    config_file: Path | None, near: Path, **overrides: Any
) -> tuple[MkDocsConfig, EssaylabPlugin]:
    """The site of `config_file`, or else of the nearest mkdocs.yml in or above `near`."""
    folders = [near.absolute(), *near.absolute().parents]
    nearby = (folder / name for folder in folders for name in ("mkdocs.yml", "mkdocs.yaml"))
    path = config_file or next((each for each in nearby if each.is_file()), None)
    if path is None:
        raise click.ClickException(f"There is no mkdocs.yml in or above {near}. Name one with -f.")
    config = load_config(str(path), **overrides)
    for plugin in config.plugins.values():
        if isinstance(plugin, EssaylabPlugin):
            return config, plugin
    raise click.ClickException(f"{path} doesn't use essaylab. Add `- essaylab` under `plugins`.")
