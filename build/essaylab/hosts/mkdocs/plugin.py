"""The MkDocs plugin: thin hooks over the Markdown extension and the Builder."""

from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page as MkDocsPage

from essaylab.errors import BuildError, raise_if_full
from essaylab.hosts import material
from essaylab.hosts.mkdocs.conversions import Conversions
from essaylab.hosts.mkdocs.preview import Preview
from essaylab.hosts.mkdocs.settings import keep_local, site_of
from essaylab.hosts.mkdocs.templates import keep_templates
from essaylab.project.copies import Runners
from essaylab.render.extension import PageExtension
from essaylab.render.page import Page
from essaylab.site.builder import Builder
from essaylab.site.host import Place
from essaylab.site.search import searchable


class NextPage(Extension):
    """Hands over one conversion, since other plugins convert texts that are no page of ours."""

    waiting: PageExtension | None = None

    def extendMarkdown(self, md: Markdown) -> None:
        extension, self.waiting = self.waiting, None
        if extension:
            extension.extendMarkdown(md)


class EssaylabPlugin(BasePlugin):  # type: ignore[type-arg,no-untyped-call]
    def __init__(self) -> None:
        self.previewing = False
        self.preview = Preview()
        self.conversions = Conversions()
        self.runners = Runners()
        self.extension = NextPage()
        self.builder: Builder
        self._page: Page | None = None
        self._content: str | None = None
        self._site_dir = "the site's folder"
        # mkdocs-static-i18n builds each further language inside the first one's last event.
        self._unfinished = 0

    def load_config(self, options: dict[str, Any], config_file_path: str | None = None) -> Any:
        self.config = options  # `read_options` checks them, for every host alike
        return [], []

    def on_startup(self, *, command: str, dirty: bool) -> None:
        self.previewing = command == "serve"
        if dirty:
            raise BuildError(
                "With --dirty, pages would keep old results after their labs change. "
                "Leave it out: essaylab caches whatever hasn't changed."
            )

    @event_priority(50)  # before Material's offline plugin looks for its polyfill
    def on_config(self, config: MkDocsConfig) -> None:
        if self._unfinished:
            return
        self.preview.background.stop()
        if self.previewing:
            keep_templates(config.theme)
        self._site_dir = config.site_dir
        self.builder = Builder(site_of(config, self.config), self.runners, self.previewing)
        self.runners = self.builder.project.runners
        keep_local(config, self.builder.assets)
        others = [e for e in config.markdown_extensions if e not in ("essaylab", self.extension)]
        config.markdown_extensions[:] = [*others, self.extension]  # type: ignore[list-item]

    def on_nav(self, _nav: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        if self.previewing:
            self.conversions.begin(config, files, self.config)

    @event_priority(-100)  # after other plugins have rewritten the Markdown
    def on_page_markdown(
        self, markdown: str, /, *, page: MkDocsPage, config: MkDocsConfig, **_: Any
    ) -> None:
        path = Path(page.file.abs_src_path or Path(config.docs_dir, page.file.src_uri))
        self._page = Page(path, page.file.content_string, page.meta, self.builder.project)
        self.extension.waiting = PageExtension(self._page, self.builder.site.options.math)
        if self.previewing:
            self.conversions.serve(page, self._page)

    @event_priority(100)
    def on_page_content(
        self, html: str, /, *, page: MkDocsPage, config: MkDocsConfig, **_: Any
    ) -> str:
        source, self._page, self.extension.waiting = self._page, None, None
        if source is None:
            return html
        material.drop_subtitle(page.meta, html)
        title, language = page.title or config.site_name, config.theme.get("language", "en")
        place = Place(page.file.dest_uri, page.url, title, language)
        return self.builder.add_page(source, place, html)

    def on_env(self, _env: Any, /, *, config: MkDocsConfig, files: Files, **_: Any) -> None:
        """Every page is converted by now, and no file is copied yet."""
        complete = self.builder.link()
        for file in files:
            if file.page and file.page.content:
                file.page.content = complete(file.dest_uri, file.page.content)
        copied = {file.dest_uri: Path(file.abs_src_path) for file in files if file.abs_src_path}
        pages = {file.url: file.page.content or "" for file in files if file.page}
        withheld = self.builder.withhold(copied, pages, repr(config.nav))
        for file in [file for file in files if file.dest_uri in withheld]:
            files.remove(file)
        self.builder.pack()
        if self.previewing:
            faults = self.preview.faults(self.builder)
            for file in files:
                if file.page and file.dest_uri in faults:
                    file.page.content = faults[file.dest_uri] + (file.page.content or "")

    @event_priority(1)  # just before the search plugin reads the page
    def _trim_for_search(self, context: Any, /, *, page: MkDocsPage, **_: Any) -> None:
        self._content, page.content = page.content, searchable(page.content or "")

    @event_priority(-1)
    def _restore(self, context: Any, /, *, page: MkDocsPage, **_: Any) -> None:
        page.content = self._content

    on_page_context = CombinedEvent(_trim_for_search, _restore)

    @event_priority(50)  # before a minifier changes the theme's markup
    def on_post_page(self, output: str, /, *, page: MkDocsPage, **_: Any) -> str:
        return self.builder.finish_page(output, page.file.dest_uri)

    @event_priority(50)
    def on_post_template(self, output: str, /, *, template_name: str, **_: Any) -> str:
        """Instant navigation runs no script in the head of a page that 404.html leads to."""
        is_page = template_name.endswith(".html")
        return self.builder.finish_page(output, template_name) if is_page else output

    @event_priority(-99)  # after styles are minified, before mkdocs-static-i18n goes on (-100)
    def _write(self, /, **_: Any) -> None:
        self.builder.write()
        self._unfinished += 1

    @event_priority(-200)  # after every file that the service worker must list is written
    def _finish(self, /, **_: Any) -> None:
        self._unfinished -= 1
        if not self._unfinished:
            self.builder.finish()
            self._rest()

    on_post_build = CombinedEvent(_write, _finish)

    def on_build_error(self, *, error: Exception, **_: Any) -> None:
        self._unfinished, self.extension.waiting = 0, None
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
