"""`essaylab export`: build the site out of sight, and keep one page as one file."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

import click

from essaylab.errors import writing
from essaylab.hosts.mkdocs.loading import build_aside
from essaylab.pack import cache, disk
from essaylab.project.reads import recording
from essaylab.site.single_file import Whole, export_name

_EXPORTED = re.compile(rb'<body [^>]*class="el-single"')


def export_page(page: Path, output: Path | None, config_file: Path) -> Path:
    if output is not None and output.suffix.lower() not in (".html", ".htm"):
        raise click.ClickException(f"{output} isn't an HTML file's name. End it with .html.")
    read: set[Path] = set()
    with cache.scratch("exports") as scratch, recording(read):
        builder, folders = build_aside(config_file, scratch)
        docs = builder.site.docs
        for rendered in builder.pages.values():
            if (source := rendered.source.path).is_file() and page.samefile(source):
                target = output or Path(f"{export_name(source, docs)}.html")
                content = builder.single_file(rendered, Whole(builder.assets, scratch)).encode()
                break
        else:
            raise click.ClickException(
                f"{page} isn't a page of this site. Name a Markdown file in {docs}."
            )
    if _is_source(target, folders, read):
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
