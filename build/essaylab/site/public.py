"""Which of the author's files become public."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel, set_exclusions

from essaylab.errors import log
from essaylab.pack.assets import MOST_FILE_BYTES
from essaylab.project.built import BuiltLab
from essaylab.project.project import Project
from essaylab.project.sources import SOURCE_SUFFIXES, lab_files

# It starts with a literal, which `re` finds ten times as fast as a choice of names.
_LINK = r"""=(?:(?<=href=)|(?<=src=))["']?([^"'#?<>]+?(?i:{}))["'#?\s>]"""


def is_excluded(path: Path, config: MkDocsConfig) -> bool:
    """Whether the site's settings keep this file from readers, or it is those settings."""
    if not path.is_relative_to(config.docs_dir):
        return path == Path(config.config_file_path or "") or path.is_relative_to(config.site_dir)
    file = File(path.relative_to(config.docs_dir).as_posix(), config.docs_dir, "", False)
    set_exclusions([file], config)
    return file.inclusion in (InclusionLevel.EXCLUDED, InclusionLevel.DRAFT)


def withhold(files: Files, project: Project, config: MkDocsConfig) -> list[Path]:
    """Keep the site's sources out of it, but for those that it links to, which are returned."""
    sources = dict(_sources(files, project))
    link = _LINK.format("|".join({re.escape(path.suffix) for path in sources.values()}))
    linked = {target for file in files if sources for target in _links(file, link, config)}
    kept = []
    for file, path in sources.items():
        if "/" + file.dest_uri not in linked and repr(file.src_uri) not in repr(config.nav):
            files.remove(file)
        elif not is_excluded(path, config):
            kept.append(path)
    return kept


def _sources(files: Files, project: Project) -> Iterator[tuple[File, Path]]:
    """Bibliographies, labs' Python, and data that labs carry in parts since hosts refuse it whole."""
    paths = {file: Path(file.abs_src_path) for file in files if file.abs_src_path}
    python = {path.parent for path in paths.values() if path.suffix == ".py"}
    folders = {folder for folder in python if lab_files(folder)}
    for file, path in paths.items():
        used = path in project.files
        if path.suffix == ".py":
            ours = used or not folders.isdisjoint(path.parents)
        else:
            large = used and path.stat().st_size > MOST_FILE_BYTES
            ours = large or path.suffix.lower() in SOURCE_SUFFIXES
        if ours:
            yield file, path


def _links(file: File, link: str, config: MkDocsConfig) -> Iterator[str]:
    """What a page points at, as paths from the site's root."""
    site = config.site_url or "/"
    for address in re.findall(link, (file.page and file.page.content) or ""):
        target = urljoin(urljoin(site, file.url), address)
        yield "/" + unquote(target.removeprefix(site))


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
