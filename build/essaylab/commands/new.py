"""`essaylab new`: a copy of the starter project."""

import contextlib
import os
from pathlib import Path

import click

from essaylab.errors import writing

_STARTER = Path(__file__).parent / "starter"
_FILES = ("mkdocs.yml", "docs/index.md", "docs/labs.py")


def create(folder: Path) -> None:
    if taken := [name for name in _FILES if os.path.lexists(folder / name)]:
        raise click.ClickException(
            f"{folder} already has {', '.join(taken)}, so nothing was written. Choose another "
            "folder; to use an existing site, add `essaylab` to the plugins in its mkdocs.yml."
        )
    with writing(folder, "Choose another folder if need be."), contextlib.ExitStack() as undo:
        (folder / "docs").mkdir(parents=True, exist_ok=True)
        for name in _FILES:
            with (folder / name).open("xb") as file:
                undo.callback((folder / name).unlink)  # or half a project would block a second try
                file.write((_STARTER / name).read_bytes())
        undo.pop_all()
