"""Which of the files in the docs folder become public."""

import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urljoin

from mkdocs.structure.files import File, Files

from essaylab.run.project import Project
from essaylab.run.sources import lab_files

# It starts with a literal, which `re` finds ten times as fast as a choice of names.
_PYTHON_LINK = r"""=(?:(?<=href=)|(?<=src=))["']([^"'#?:]+\.py)["'#?]"""


def withhold(files: Files, project: Project) -> None:
    """Keep Python out of the site, unless a page links to it as a download."""
    sources = [(file, Path(file.abs_src_path)) for file in files if file.abs_src_path]
    python = [(file, path) for file, path in sources if path.suffix in (".py", ".pyc")]
    folders = {folder for folder in {path.parent for _, path in python} if lab_files(folder)}
    linked = {target for file in files for target in _links(file)}
    for file, path in python:
        ours = path in project.files or not folders.isdisjoint(path.parents)
        if path.suffix == ".pyc" or (ours and "/" + file.dest_uri not in linked):
            files.remove(file)


def _links(file: File) -> Iterator[str]:
    """The Python files that a page points at, as paths from the site's root."""
    for address in re.findall(_PYTHON_LINK, (file.page and file.page.content) or ""):
        yield unquote(urljoin("/" + file.url, address))
