"""The MkDocs plugin: thin hooks over the Markdown extension and the Builder."""

import functools
import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from mkdocs.config import Config, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import get_relative_url, is_error_template

from essaylab.errors import BuildError, raise_if_full
from essaylab.hosts import material
from essaylab.hosts.mkdocs.preview import Preview
from essaylab.pack import packages
from essaylab.pack.assets import FOLDER
from essaylab.project.copies import Runners
from essaylab.project.project import Project
from essaylab.render.extension import EssayExtension
from essaylab.render.page import Page
from essaylab.site import public, shown
from essaylab.site.builder import Builder
from essaylab.site.search import searchable


class Options(Config):  # type: ignore[no-untyped-call]
    packages = config_options.ListOfItems(config_options.Type(str), default=[])
    paths = config_options.ListOfItems(config_options.Dir(exists=True), default=[])
    offline = config_options.Type(bool, default=True)
    export = config_options.Type(bool, default=True)
    math = config_options.Optional(config_options.Type(bool))


class EssaylabPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self.previewing = False
        self.preview = Preview()
        self.runners = Runners()
        self.extension = EssayExtension()
        self.builder: Builder
        self._page: Page | None = None
        self._pages: dict[Page, MkDocsPage] = {}  # those that were converted without a fault
        self._content: str | None = None
        self._linked: list[Path] = []
        self._site_dir = "the site's folder"
        # mkdocs-static-i18n builds each further language inside the first one's last event.
        self._unfinished = 0

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.previewing = command == "serve"
        if dirty:
            raise BuildError(
                "With --dirty, pages would keep old results after their labs change. "
                "Leave it out: essaylab caches whatever hasn't changed."
            )

    def open_project(self, config: MkDocsConfig) -> Project:
        """Under `mkdocs serve`, the runners stay up from one build to the next."""
        root = Path(os.path.abspath(config.config_file_path or "mkdocs.yml")).parent
        extra = packages.resolve(self.config.packages, root)
        if extra != self.runners.packages:
            self.runners.close()
            self.runners = Runners(extra)
        paths = [Path(path) for path in self.config.paths]
        excluded = functools.partial(public.is_excluded, config=config)
        return Project(root, Path(config.docs_dir), self.runners, paths, self.previewing, excluded)

    @event_priority(50)  # before Material's offline plugin looks for its polyfill
    def on_config(self, config: MkDocsConfig) -> None:
        if self._unfinished:
            return
        self.preview.background.stop()
        if self.previewing:
            self.preview.templates.serve(config.theme)
        self._pages, self._linked, self._site_dir = {}, [], config.site_dir
        project = self.open_project(config)
        self.builder = Builder(
            config, project, offline=self.config.offline, export=self.config.export
        )
        material.keep_local(config, self.builder.assets)
        self.extension.join(config.markdown_extensions)

    def on_nav(self, _nav: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        if self.previewing:
            self.preview.conversions.begin(config, files, self.config)

    @event_priority(-100)  # after other plugins have rewritten the Markdown
    def on_page_markdown(
        self, markdown: str, /, *, page: MkDocsPage, config: MkDocsConfig, **_: Any
    ) -> None:
        path = Path(page.file.abs_src_path or Path(config.docs_dir, page.file.src_uri))
        self._page = Page(path, page.file.content_string, page.meta, self.builder.project)
        self.extension.expect(self._page, self.config.math)
        if self.previewing:
            self.preview.conversions.serve(page, self._page)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: MkDocsPage, **_: Any) -> str:
        source, self._page = self._page, None
        self.extension.expect(None)
        if source and not source.errors:
            self._pages[source] = page
        return self.builder.add_page(source, page, html) if source else html

    def on_env(self, _env: Any, /, *, config: MkDocsConfig, files: Files, **_: Any) -> None:
        """Every page is converted by now, and no file is copied yet."""
        self._linked += public.withhold(files, self.builder.project, config)
        self.builder.pack_runtime()
        if self.previewing:
            self.preview.search.serve(config)
            self.preview.show_faults(self._pages)
        else:
            shown.check(self._pages, self.runners)

    @event_priority(1)  # just before the search plugin reads the page
    def _trim_for_search(self, context: Any, /, *, page: MkDocsPage, **_: Any) -> None:
        self._content, page.content = page.content, searchable(page.content or "")

    @event_priority(-1)
    def _restore(self, context: Any, /, *, page: MkDocsPage, **_: Any) -> None:
        page.content = self._content

    on_page_context = CombinedEvent(_trim_for_search, _restore)

    @event_priority(50)  # before a minifier changes the theme's markup
    def on_post_page(self, output: str, /, *, page: MkDocsPage, **_: Any) -> str:
        return self.builder.finish_page(output, page, get_relative_url(FOLDER, page.url))

    @event_priority(50)
    def on_post_template(
        self, output: str, /, *, template_name: str, config: MkDocsConfig, **_: Any
    ) -> str:
        """Instant navigation runs no script in the head of a page that 404.html leads to."""
        if not template_name.endswith(".html"):
            return output
        anywhere = is_error_template(template_name)  # a host serves it at any address
        root = urlsplit(config.site_url or "/").path
        assets = f"{root}{FOLDER}" if anywhere else get_relative_url(FOLDER, template_name)
        return self.builder.finish_page(output, None, assets)

    @event_priority(-99)  # after styles are minified, before mkdocs-static-i18n goes on (-100)
    def _write(self, /, **_: Any) -> None:
        self.builder.write()
        self._unfinished += 1

    @event_priority(-200)  # after every file that the service worker must list is written
    def _finish(self, /, **_: Any) -> None:
        self._unfinished -= 1
        if self._unfinished:
            return
        self.builder.finish()
        if not self.previewing:
            labs = [lab for page in self._pages for lab in page.labs.values()]
            public.report(labs, self._linked, self.builder.project)
        self._rest()

    on_post_build = CombinedEvent(_write, _finish)

    def on_build_error(self, *, error: Exception, **_: Any) -> None:
        self._unfinished = 0
        self.extension.expect(None)
        self._rest()
        raise_if_full(error, self._site_dir)

    def _rest(self) -> None:
        if not self.previewing:
            self.runners.close()
        if self.preview.watcher:
            self.preview.rest(self.builder.project)

    def on_serve(self, server: LiveReloadServer, /, **_: Any) -> None:
        self.preview.serve(server, self.builder.project)

    def on_shutdown(self) -> None:
        self.preview.close()
        self.runners.close()
