"""The MkDocs plugin: thin hooks over the Markdown extension and the Builder."""

import contextlib
import gc
import os
import threading
from pathlib import Path
from typing import Any

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import get_relative_url

from essaylab.errors import BuildError
from essaylab.pack import packages
from essaylab.pack.assets import FOLDER
from essaylab.render.extension import EssayExtension
from essaylab.render.page import Page
from essaylab.run.engine import Engine
from essaylab.run.project import Project, importable
from essaylab.site import material, public
from essaylab.site.builder import Builder
from essaylab.site.caching import allow_caching
from essaylab.site.conversions import Conversions
from essaylab.site.search import SearchEntries, searchable
from essaylab.site.templates import Templates
from essaylab.site.watch import Watcher

_RELOAD_SECONDS = 1.5  # by when a browser shows a rebuilt page


class Options(Config):  # type: ignore[no-untyped-call]
    packages = config_options.ListOfItems(config_options.Type(str), default=[])
    paths = config_options.ListOfItems(config_options.Dir(exists=True), default=[])
    offline = config_options.Type(bool, default=True)
    export = config_options.Type(bool, default=True)
    math = config_options.Optional(config_options.Type(bool))


class EssaylabPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self.preview = False
        self._templates = Templates()
        self._search = SearchEntries()
        self._conversions = Conversions()
        self._content: str | None = None
        self.engine = Engine()
        self.extension = EssayExtension()
        self.builder: Builder
        self._page: Page | None = None
        self._watcher: Watcher | None = None
        self._cleanup = contextlib.ExitStack()

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.preview = command == "serve"
        if dirty:
            raise BuildError(
                "With --dirty, pages would keep old results after their labs change. "
                "Leave it out: essaylab caches whatever hasn't changed."
            )

    def open_project(self, config: MkDocsConfig) -> Project:
        """Under `mkdocs serve`, Pyodide stays up from one build to the next."""
        self._cleanup.close()
        root = Path(os.path.abspath(config.config_file_path or "mkdocs.yml")).parent
        extra = packages.resolve(self.config.packages, root)
        self._cleanup.enter_context(importable(extra))
        if list(extra.wheels) != list(self.engine.wheels):
            self.engine.close()
            self.engine = Engine(extra.wheels)
        paths = [Path(path) for path in self.config.paths]
        return Project(root, Path(config.docs_dir), self.engine, paths, self.preview)

    @event_priority(50)  # before Material's offline plugin looks for its polyfill
    def on_config(self, config: MkDocsConfig) -> None:
        project = self.open_project(config)
        self.builder = Builder(
            config, project, offline=self.config.offline, export=self.config.export
        )
        material.keep_local(config, self.builder.assets)
        self.extension.join(config.markdown_extensions)
        if self.preview:
            self._templates.serve(config.theme)

    def on_nav(self, _nav: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._conversions.begin(config, files, self.config)

    @event_priority(-100)  # after other plugins have rewritten the Markdown
    def on_page_markdown(
        self, markdown: str, /, *, page: MkDocsPage, config: MkDocsConfig, **_: Any
    ) -> None:
        path = Path(page.file.abs_src_path or Path(config.docs_dir, page.file.src_uri))
        self._page = Page(path, page.file.content_string, page.meta, self.builder.project)
        self.extension.expect(self._page, self.config.math)
        if self.preview:
            self._conversions.serve(page, self._page)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: MkDocsPage, **_: Any) -> str:
        source, self._page = self._page, None
        self.extension.expect(None)
        return self.builder.add_page(source, page, html) if source else html

    def on_env(self, _env: Any, /, *, config: MkDocsConfig, files: Files, **_: Any) -> None:
        """Every page is converted by now, and no file is copied yet."""
        public.withhold(files, self.builder.project)
        self.builder.pack_runtime()
        if self.preview:
            self._search.serve(config)
        self._watch()

    @event_priority(1)  # just before the search plugin reads the page
    def _trim_for_search(self, context: Any, /, *, page: MkDocsPage, **_: Any) -> None:
        self._content, page.content = page.content, searchable(page.content or "")

    @event_priority(-1)
    def _restore(self, context: Any, /, *, page: MkDocsPage, **_: Any) -> None:
        page.content = self._content

    on_page_context = CombinedEvent(_trim_for_search, _restore)

    def on_post_page(self, output: str, /, *, page: MkDocsPage, **_: Any) -> str:
        return self.builder.finish_page(output, page, get_relative_url(FOLDER, page.url))

    @event_priority(-200)  # after every file that the service worker must list is written
    def on_post_build(self, **_: Any) -> None:
        self.builder.write()
        self.close()

    def on_build_error(self, **_: Any) -> None:
        self.extension.expect(None)
        self.close()

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        self._watcher = Watcher(server, self.builder.project.docs)
        self._watch()
        allow_caching(server)
        self.engine.start()  # so that the first edit of a lab shows as soon as later ones
        # Or a tenth of each rebuild goes on searching for garbage. `close` has that done later.
        gc.freeze()
        gc.set_threshold(1_000_000)

    def _watch(self) -> None:
        """MkDocs watches the docs folder; labs may also import and read files outside it."""
        if self._watcher:
            project = self.builder.project
            inputs = (Path(os.path.normpath(path)) for path in project.inputs())
            self._watcher.add(path for path in inputs if not path.is_relative_to(project.docs))

    def close(self) -> None:
        self._cleanup.close()
        if not self.preview:
            self.engine.close()
        elif self._watcher:
            collection = threading.Timer(_RELOAD_SECONDS, gc.collect)
            collection.daemon = True
            collection.start()

    def on_shutdown(self) -> None:
        self.engine.close()
        if self._watcher:
            self._watcher.close()
