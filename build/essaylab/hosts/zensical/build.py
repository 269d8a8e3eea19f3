"""Zensical converts and lays out the pages in a folder aside, and we finish them."""

import contextlib
import datetime
import json
import shutil
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any
from unittest.mock import patch
from urllib.parse import unquote

import zensical
import zensical.config
import zensical.markdown.render

from essaylab.errors import BuildError, writing
from essaylab.hosts import material
from essaylab.hosts.zensical import settings
from essaylab.pack import cache
from essaylab.project.copies import Runners
from essaylab.render.extension import PageExtension
from essaylab.render.page import Page
from essaylab.site.builder import Builder
from essaylab.site.host import Place

_EDGE = "<!--essaylab-->"  # around a page's content, whose links Zensical rewrites after us


class Build:
    def __init__(self, config_file: Path, preview: bool = False) -> None:
        self.file = config_file.absolute()
        self.runners = Runners()
        self.preview = preview
        self.config: dict[str, Any] = {}
        self._turn = threading.Lock()  # Zensical may convert several pages at once
        self.builder: Builder

    def run(
        self,
        output: Path | None = None,
        strict: bool = False,
        faults: Callable[[Builder], Mapping[str, str]] = lambda _: {},
    ) -> None:
        """`output` changes only if all goes well, so no lab's source is ever left in it."""
        self._pages: dict[Place, Page] = {}
        self._failure: BuildError | None = None
        with cache.scratch("sites") as aside:
            self._convert(aside, strict)
            self._finish(aside, faults)
            output = output or self.file.parent / self.config["site_dir"]
            with writing(output):
                for old in output.glob("[!.]*"):
                    shutil.rmtree(old) if old.is_dir() and not old.is_symlink() else old.unlink()
                shutil.copytree(aside, output, dirs_exist_ok=True)

    def _convert(self, aside: Path, strict: bool) -> None:
        """Zensical has no hooks, so we stand before the two functions that its engine calls."""
        complete, render = zensical.config._apply_defaults, zensical.markdown.render.render

        def configure(written: dict[str, Any], path: str) -> dict[str, Any]:
            options = settings.own_options(written.get("plugins"), self.file)
            config = self.config = complete(written, path)
            site = settings.site_of(config, options, self.file, aside)
            self.builder = Builder(site, self.runners, self.preview)
            self.runners = self.builder.project.runners
            settings.adjust(config, self.builder.assets)
            return config | {"site_dir": str(aside)}

        def convert(text: str, path: str, url: str, meta: str, title: str, *rest: Any) -> Any:
            with self._turn:
                if self._failure:
                    raise self._failure
                page = self._open(path, json.loads(meta))
                ours = (PageExtension(page, self.builder.site.options.math),)
                try:
                    made = render(text, path, url, meta, title, *rest, extra_extensions=ours)
                except BuildError as error:
                    self._failure = error  # Zensical would pass on only a traceback
                    raise
            file = unquote(url if url.endswith(".html") else f"{url}index.html")
            title = made["title"] or page.meta.get("title") or title
            self._pages[Place(file, url, str(title), self.config["theme"]["language"])] = page
            material.drop_subtitle(made["meta"], made["content"])
            return made | {"content": _EDGE + made["content"] + _EDGE}

        settings.allow_relative(self.file.parent)
        with (
            patch.object(zensical.config, "_apply_defaults", configure),
            patch.object(zensical.markdown.render, "render", convert),
        ):
            try:
                zensical.build(str(self.file), {"clean": False, "strict": strict})
            except RuntimeError as error:
                raise self._failure or BuildError(f"Zensical failed. {error}") from None

    def _open(self, name: str, meta: dict[str, Any]) -> Page:
        with contextlib.suppress(KeyError, TypeError, ValueError):  # Zensical makes dates text
            meta["date"] = datetime.datetime.fromisoformat(meta["date"])
        path = self.builder.site.docs / name
        source = path.read_text("utf-8-sig") if path.is_file() else ""
        return Page(path, source, meta, self.builder.project)

    def _finish(self, aside: Path, faults: Callable[[Builder], Mapping[str, str]]) -> None:
        builder, docs = self.builder, self.builder.site.docs
        names = [p.relative_to(aside).as_posix() for p in sorted(aside.rglob("*")) if p.is_file()]
        copied = {name: docs / name for name in names if (docs / name).is_file()}
        made = [name for name in names if name.endswith(".html") and name not in copied]
        pages = {name: (aside / name).read_text("utf-8") for name in made}
        for place, source in sorted(self._pages.items()):
            if len(parts := pages.get(place.file, "").split(_EDGE)) == 3:
                parts[1] = builder.add_page(source, place, parts[1])
                pages[place.file] = _EDGE.join(parts)
            elif source.labs or source.errors:
                raise BuildError(f"{source.label}: its template must show it once. Mend that.")
        complete = builder.link()
        for name, html in pages.items():
            if len(parts := html.split(_EDGE)) == 3:
                pages[name] = _EDGE.join([parts[0], complete(name, parts[1]), parts[2]])
        for name in builder.withhold(copied, pages):
            (aside / name).unlink()
        builder.pack()
        notes = faults(builder)
        for name, html in pages.items():
            html = html.replace(_EDGE, notes.get(name, ""), 1).replace(_EDGE, "")
            (aside / name).write_bytes(builder.finish_page(html, name).encode())
        builder.write()
        builder.finish()
