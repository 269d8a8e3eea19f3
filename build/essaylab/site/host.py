"""What a host tells essaylab of a site: its settings, its theme, and where each page goes."""

import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from essaylab.pack import packages
from essaylab.project.copies import Runners
from essaylab.project.project import Project
from essaylab.site.options import Options


class Theme(NamedTuple):
    package: str  # whose licences a site carries
    swaps_pages: bool  # whether one page may replace another, whose scripts then don't run
    respelt: bool  # whether our script has its search overlook accents
    frame: Mapping[str, Mapping[str, str]]  # what its styles need on `body`, `main` and `article`
    style_sheets: Sequence[str]  # patterns for its own, in the built site
    script: str  # and for its script
    adapt: Callable[[str], str]  # mends a finished page for reading without a network
    as_essay: Callable[[str], str]  # takes the menus from a page, and marks its article `el-essay`


class Place(NamedTuple):
    file: str  # from the site's root
    url: str
    title: str
    language: str


class Site(NamedTuple):
    config_file: Path
    docs: Path
    output: Path
    name: str
    url: str | None
    extra_css: Sequence[str]
    hides: Callable[[str], bool]  # whether the settings exclude a file, by its path in `docs`
    theme: Theme
    options: Options

    def is_private(self, path: Path) -> bool:
        """Whether the settings keep this file from readers, or it is those settings."""
        if path.is_relative_to(self.docs):
            return self.hides(path.relative_to(self.docs).as_posix())
        return path == self.config_file or path.is_relative_to(self.output)

    def open(self, runners: Runners, preview: bool = False) -> Project:
        """The `runners` stay up from one build to the next, unless the packages have changed."""
        root = Path(os.path.abspath(self.config_file)).parent
        if (extra := packages.resolve(self.options.packages, root)) != runners.packages:
            runners.close()
            runners = Runners(extra)
        paths, manuscript = self.options.paths, self.options.manuscript
        return Project(root, self.docs, runners, paths, preview, self.is_private, manuscript)
