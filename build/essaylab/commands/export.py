"""`essaylab export`: build the site out of sight, and keep one page as one file."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import click
from mkdocs.commands.build import build

from essaylab.commands.config import load_site
from essaylab.errors import writing
from essaylab.pack import cache, disk
from essaylab.site.reads import recording
from essaylab.site.single_file import export_name

_EXPORTED = re.compile(rb'<body [^>]*class="el-single"')


def export_page(page: Path, output: Path | None, config_file: Path | None) -> Path:
    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        raise click.ClickException(f"{output} isn't an HTML file's name. End it with .html.")
    read: set[Path] = set()
    with cache.scratch("exports") as scratch, recording(read):
        config, plugin = load_site(config_file, page.parent, site_dir=str(scratch))
        plugin.config.export = plugin.config.offline = False  # wanted by the hosted site alone
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
        for uri, rendered in plugin.builder.pages.items():
            if (source := rendered.page.file.abs_src_path) and page.samefile(source):
                target = output or Path(f"{export_name(rendered.page)}.html")
                content = plugin.builder.single_file(uri)
                break
        else:
            raise click.ClickException(
                f"{page} isn't a page of this site. Name a Markdown file in {config.docs_dir}."
            )
    if _is_source(target, [config.docs_dir, *config.theme.dirs], read):
        raise click.ClickException(
            f"{target} is one of the site's sources, so nothing was written. Name another with -o."
        )
    with writing(target, "Name another file with -o if need be."):
        target.parent.mkdir(parents=True, exist_ok=True)
        disk.write_whole(target, content)
    return target


def _is_source(target: Path, folders: Iterable[str], read: Iterable[Path]) -> bool:
    """Whether it is, by any name, in `folders` or among the files `read`, and no earlier export."""
    if not target.is_file():
        return False
    walks = (step for folder in folders for step in os.walk(folder, followlinks=True))
    held = (Path(folder, name) for folder, _, names in walks for name in names)
    listed = any(path.is_file() and path.samefile(target) for path in [*held, *read])
    return listed and not _EXPORTED.search(target.read_bytes())
