"""Which of the author's files become public."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urljoin

from essaylab.errors import log
from essaylab.pack.assets import MOST_FILE_BYTES
from essaylab.project.built import BuiltLab
from essaylab.project.project import Project
from essaylab.project.sources import SOURCE_SUFFIXES, lab_files
from essaylab.site.host import Site

# It starts with a literal, which `re` finds ten times as fast as a choice of names.
_LINK = r"""=(?:(?<=href=)|(?<=src=))["']?([^"'#?<>]+?(?i:{}))["'#?\s>]"""


def sort_sources(
    files: Mapping[str, Path], pages: Mapping[str, str], nav: str, site: Site, project: Project
) -> tuple[list[str], list[Path]]:
    """The names of the site's sources that must be withheld, and the paths of those that it links to.

    `files` are what the host would publish, and `pages` have its HTML by address.
    """
    sources = dict(_sources(files, project))
    link = _LINK.format("|".join({re.escape(path.suffix) for path in sources.values()}))
    root = site.url or "/"
    linked = {
        unquote(urljoin(urljoin(root, url), address).removeprefix(root))
        for url, html in (pages.items() if sources else ())
        for address in re.findall(link, html)
    }
    withheld = [name for name in sources if name not in linked and repr(name) not in nav]
    kept = (path for name, path in sources.items() if name not in withheld)
    return withheld, [path for path in kept if not site.is_private(path)]


def _sources(files: Mapping[str, Path], project: Project) -> Iterator[tuple[str, Path]]:
    """A manuscript's files, labs' Python, and data that labs carry in parts since hosts refuse it whole."""
    python = {path.parent for path in files.values() if path.suffix == ".py"}
    folders = {folder for folder in python if lab_files(folder)}
    for name, path in files.items():
        used = path in project.files
        if path.suffix == ".py":
            ours = used or not folders.isdisjoint(path.parents)
        else:
            large = used and path.stat().st_size > MOST_FILE_BYTES
            ours = large or path in project.papers or path.suffix.lower() in SOURCE_SUFFIXES
        if ours:
            yield name, path


def report(labs: Iterable[BuiltLab], linked: Iterable[Path], project: Project) -> None:
    sources = [lab.source for lab in labs]
    code = {
        each.label for source in sources for each in source.shipped.values() if each.path.is_file()
    }
    data = {label for source in sources for label in source.data}
    downloads = {project.folder(path.parent).finder.label(path) or path.name for path in linked}
    for what, labels in (("code", code), ("data", data), ("linked sources", downloads)):
        if labels:
            log.info("essaylab: made public as %s: %s", what, ", ".join(sorted(labels)))
