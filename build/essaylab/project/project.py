"""All the labs of one build, and the code and runtime that their pages need."""

from collections.abc import Sequence
from pathlib import Path

from essaylab.pack import archive, cache
from essaylab.pack.assets import Assets
from essaylab.pack.library import SITE_PACKAGES
from essaylab.pack.runtime import pack_runtime
from essaylab.project.built import BuiltLab
from essaylab.project.copies import Runners
from essaylab.project.engine import own_modules
from essaylab.project.imports import Finder
from essaylab.project.manuscript import Manuscript
from essaylab.project.sources import Excluded, Folder


class Project:
    """`paths` are further folders to import from. A `preview` is built fast, not small."""

    def __init__(
        self,
        root: Path,
        docs: Path,
        runners: Runners,
        paths: Sequence[Path] = (),
        preview: bool = False,
        excluded: Excluded = lambda _: False,
        manuscript: Manuscript | None = None,
    ) -> None:
        self.root = root
        self.docs = docs
        self.runners = runners
        self.engine = runners.engine
        self.excluded = excluded
        self.manuscript = manuscript or Manuscript()
        self.papers = self.manuscript.files()  # those, and any like them that pages name
        self.paths = paths
        self.preview = preview
        self.labs: dict[tuple[Path, str], BuiltLab] = {}
        self.files: set[Path] = set()  # every file that a lab is made of
        self._folders: dict[Path, Folder] = {}
        runners.native.refresh()
        self.engine.begin(preview)

    def folder(self, path: Path) -> Folder:
        if path not in self._folders:
            finder = Finder([path, self.root, *self.paths], [self.root, self.docs.parent])
            self._folders[path] = Folder(path, finder, self.excluded)
        return self._folders[path]

    def lab(self, folder: Path, name: str) -> BuiltLab | None:
        if (folder, name) not in self.labs:
            if (source := self.folder(folder).source(name)) is None:
                return None
            self.files.update(source.files().values())  # first, in case it is broken
            self.labs[folder, name] = BuiltLab(source, self.runners)
            self.files.update(source.files().values())
        return self.labs[folder, name]

    def inputs(self) -> set[Path]:
        """The paths whose change or arrival could alter a page, even one that is broken now."""
        tried = (folder.finder.tried for folder in self._folders.values())
        return self.files.union(self.papers, *tried)

    def pack_code(self, assets: Assets, labs: Sequence[BuiltLab]) -> str:
        """One page's labs, what they import and read, and essaylab's own part."""
        if self.engine.awaited:
            return assets.payload("code", b"")
        files = {}
        for name, path in own_modules().items():
            label = name.removeprefix(SITE_PACKAGES)
            files[name + "c"] = self.engine.bytecode(path.read_bytes(), label, optimize=2)
        for lab in labs:
            files |= lab.copy.browser_files()
        if self.preview:
            return assets.payload("code", archive.stored(files))
        quick = sum(map(len, files.values())) > 2**20
        return assets.payload("code", archive.compress(files, 5 if quick else 11))

    def pack_runtime(self, assets: Assets) -> dict[str, str]:
        """A preview's pages load every pack, so that an edit never has to wait for new ones."""
        if self.engine.awaited:
            return {}
        labs = [] if self.preview else list(self.labs.values())

        def trace() -> dict[str, list[str]]:
            for lab in labs:
                lab.retrace()
            return self.engine.opened() | ({"site": []} if self.preview else {})

        libraries = self.engine.libraries()
        key = cache.key(
            "opened",
            [library.name for library in libraries],
            sorted(cache.key(lab.key, lab.shown) for lab in labs),
            *cache.own_files("browser/python/*.js", "tools/*.js"),
            *own_modules().values(),
        )
        return pack_runtime(assets, libraries, cache.value(key, trace), self.preview)
