"""The labs in a page's folder, each with the files that it is made of."""

import ast
import difflib
import glob
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

from essaylab.errors import BuildError
from essaylab.project.imports import Finder, decorators, file_names, syntax

MOST_DATA_BYTES = 50 * 2**20
BROWSER_ROOT = "/project/"
SOURCE_SUFFIXES = (".py", ".pyc", ".bib")  # what a site is made from, and doesn't show as it is
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)

Excluded: TypeAlias = Callable[[Path], bool]  # whether the author keeps a file out of the site


def choices(name: str, known: Iterable[str]) -> str:
    """The end of an error about an unknown `name`."""
    names = sorted(known)
    close = difflib.get_close_matches(name, names, 1)
    listed = f"Choose from: {', '.join(names)}." if names else "There are none yet."
    return f"Did you mean `{close[0]}`? {listed}" if close else listed


def require(error: type[Exception], name: str, known: Collection[str], problem: str) -> None:
    if name not in known:
        raise error(f"{problem} `{name}`. {choices(str(name), known)}")


class LabSource:
    def __init__(
        self, name: str, line: int, path: Path, finder: Finder, excluded: Excluded
    ) -> None:
        self.name = name
        self.folder = path.parent
        self.finder = finder
        self.module, entry = finder.entry(path)
        self.place = f"{entry.label}:{line}"
        self.shipped = finder.closure(path, figures=False)
        self.modules = finder.closure(path, figures=True)
        self.data: dict[str, Path] = {}
        self._excluded = excluded
        near = [each for each in self.modules.values() if each.path.parent == self.folder]
        trees = [syntax(each) for each in near if each.path.is_file()]
        self._named = [name for tree in trees for name in file_names(tree)]
        finder.tried.update(self.folder / name for name in self._named)

    def declare_data(self, patterns: Sequence[str]) -> None:
        """Find the files that the lab declares."""
        for pattern in patterns:
            if Path(pattern).is_absolute():
                raise BuildError(
                    f"{self.place}: `{pattern}` is absolute. Name it from the page's folder."
                )
            exact = self.folder / pattern
            self.finder.tried.add(exact.parent if glob.has_magic(pattern) else exact)
            for path in [exact] if exact.is_file() else self._matches(pattern):
                plain = Path(os.path.normpath(path))
                if (label := self.finder.label(plain)) is None:
                    raise BuildError(
                        f"{self.place}: `{pattern}` is outside the project. Move it in."
                    )
                self.data[label] = plain
        if (size := sum(path.stat().st_size for path in self.data.values())) > MOST_DATA_BYTES:
            raise BuildError(
                f"{self.place}: the lab's data take {size >> 20} MB, and every reader downloads "
                f"them. Reduce them to {MOST_DATA_BYTES >> 20} MB or less."
            )

    def _matches(self, pattern: str) -> list[Path]:
        names = sorted(glob.glob(pattern, root_dir=self.folder, recursive=True))
        reasons = {
            name: self._why_private(name, pattern)
            for name in names
            if (self.folder / name).is_file()
        }
        if found := [self.folder / name for name, reason in reasons.items() if not reason]:
            return found
        for name, reason in reasons.items():
            raise BuildError(
                f"{self.place}: `data={pattern!r}` matches only private files: `{name}` is {reason}. "
                "To publish such a file, give its exact name."
            )
        raise BuildError(
            f"{self.place}: no file matches `data={pattern!r}`. Put it beside the page, "
            "or correct the name; a folder's files are `folder/*`."
        )

    def _why_private(self, name: str, pattern: str) -> str:
        """Why a pattern doesn't take this file, if it doesn't."""
        path = Path(os.path.normpath(self.folder / name))
        if any(re.match(r"\.(?!\.$)|__pycache__$", part) for part in Path(name).parts):
            return "hidden"
        suffix = path.suffix.lower()
        if suffix in SOURCE_SUFFIXES and not pattern.lower().endswith(suffix):
            return f"a {suffix} file"
        homes = [home.resolve() for home in self.finder.homes]
        if self.finder.label(path) and not any(map(path.resolve().is_relative_to, homes)):
            return "a link that leaves the project"
        return "excluded from the site" if self._excluded(path) else ""

    def files(self) -> dict[str, Path]:
        """The lab's code and data, and the files that its code names, which C may read unnoticed."""
        code = {each.label: each.path for each in self.modules.values()}
        files = code | {f"./{name}": self.folder / name for name in self._named} | self.data
        return {label: path for label, path in files.items() if os.path.isfile(path)}

    def native(self) -> dict[str, Any]:
        """The arguments of Session.open on this machine."""
        modules = {name: [each.label, str(each.path)] for name, each in self.modules.items()}
        return {"folder": str(self.folder), "modules": modules, "labs": {self.name: self.module}}

    def say(self, sentence: str, fix: str = "", where: str = "") -> str:
        return self.explain({"message": sentence, "fix": fix, "trace": []}, where)

    def explain(self, fault: Mapping[str, Any], where: str = "") -> str:
        """A fault's message, led by the innermost line of the page's own code that it passed."""
        trace = [place for place, _ in groupby(f"{label}:{line}" for label, line in fault["trace"])]
        home = self.place.rpartition("/")[0]
        own = [place for place in trace if place.rpartition("/")[0] == home]
        place = (own or trace or [self.place])[-1]
        lines = [f"{place}: lab `{self.name}`{where}: {fault['message']}", fault["fix"]]
        if len(trace) > 1:
            lines.append("Called through " + " > ".join(trace[-8:]))
        return "\n    ".join(filter(None, lines))


def in_browser(sources: Sequence[LabSource]) -> dict[str, Any]:
    """The arguments of Session.open in Pyodide, for labs of one folder."""
    shipped = {name: each for source in sources for name, each in source.shipped.items()}
    return {
        "folder": BROWSER_ROOT + sources[0].place.rpartition("/")[0],
        "modules": {
            name: [each.label, BROWSER_ROOT + each.label] for name, each in shipped.items()
        },
        "labs": {source.name: source.module for source in sources},
    }


def lab_files(folder: Path) -> list[Path]:
    """The files that mention both essaylab and a decorator. Reading them runs nothing."""
    paths = [path for path in sorted(folder.glob("*.py")) if path.is_file() and path.name[0] != "."]
    return [path for path in paths if b"essaylab" in (text := path.read_bytes()) and b"@" in text]


class Folder:
    def __init__(self, path: Path, finder: Finder, excluded: Excluded = lambda _: False) -> None:
        self.finder = finder
        self._excluded = excluded
        self._labs: dict[str, list[tuple[int, Path]]] = {}
        self.broken: list[BuildError] = []
        for file in lab_files(path):
            try:
                tree = syntax(finder.entry(file)[1])
            except BuildError as error:
                self.broken.append(error)
                continue
            for node in tree.body:
                if isinstance(node, _FUNCTIONS) and "lab" in decorators(node):
                    self._labs.setdefault(node.name, []).append((node.lineno, file))

    def names(self) -> list[str]:
        return list(self._labs)

    def source(self, name: str) -> LabSource | None:
        found = [
            LabSource(name, *place, self.finder, self._excluded)
            for place in self._labs.get(name, [])
        ]
        if len(found) > 1:
            raise BuildError(
                f"{found[1].place}: `{name}` is also a lab at {found[0].place}. Rename one."
            )
        if not found and self.broken:
            raise self.broken[0]
        return found[0] if found else None
