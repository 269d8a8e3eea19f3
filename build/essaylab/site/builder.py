"""One build of a site: the steps that a host takes us through, in the order that they run."""

import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from markupsafe import Markup

from essaylab.errors import BuildError, log
from essaylab.pack import bokehjs, cache
from essaylab.pack.assets import FOLDER, MOST_FILE_BYTES, Assets, eager, gzipped
from essaylab.pack.notices import notices
from essaylab.project.copies import Runners
from essaylab.render.html import macro
from essaylab.render.page import Page
from essaylab.render.views.listing import listing
from essaylab.site import pictures, public, shown
from essaylab.site.chapters import Chapter, settle
from essaylab.site.citation import citation
from essaylab.site.host import Place, Site
from essaylab.site.offline import SERVICE_WORKER, write_service_worker
from essaylab.site.single_file import PAGE_DATA, Shell, Whole, export_name, shell_name, single_file

NOTICES = f"{FOLDER}/licences.txt"
_OUR_ELEMENT = re.compile(r'<\w+ [^<>]*?class="el-')
_FIRST_CAPTION = re.compile(r'<figcaption id="([\w-]+)"')
_ACCENTED = re.compile("[À-ÖØ-öø-ɏ]")


class Rendered(NamedTuple):
    source: Page
    place: Place
    content: str
    styles: list[str]
    packs: dict[str, str]  # this page's own; empty if it has no labs
    bundles: list[str]  # the parts of BokehJS that it needs
    exported: bool
    ours: bool  # whether anything on it needs our script and style


class Builder:
    def __init__(self, site: Site, runners: Runners, preview: bool) -> None:
        self.site = site
        self.project = site.open(runners, preview)
        self.offline = site.options.offline and not preview
        self.export = site.options.export and not preview
        self.assets = Assets()
        self.script = self.assets.add("essaylab.js", self.assets.bundles["main.js"].encode())
        self.style = self.assets.style()
        self.pages: dict[str, Rendered] = {}  # by built file, as languages can share a source
        self.runtime: dict[str, str] = {}
        self._on_every_page = preview or site.theme.swaps_pages
        self._errors: list[str] = []
        self._unlinked: list[
            str
        ] = []  # the pages added since the last `link`: those of one language
        self._linked: list[Path] = []
        self._written: set[str] = set()
        self._math_style = ""
        self._models: set[str] = set()  # the classes that the figures are made of
        self._bokeh: dict[str, str] = {}

    def add_page(self, source: Page, place: Place, content: str) -> str:
        """Pack what a converted page needs, and return its content."""
        wanted = source.switch("export", True)
        self._errors += source.errors
        if source.errors:
            content = str(macro("page", "errors", messages=source.errors))
        labs = [] if source.errors else list(source.labs.values())
        self.project.papers |= source.papers
        packs, bundles = {}, []
        if labs:
            listings = json.dumps({lab.name: listing(lab) for lab in labs})
            packs["code"] = self.project.pack_code(self.assets, labs)
            packs["listings"] = self.assets.payload("listings", gzipped(listings.encode()))
            if len(content) > MOST_FILE_BYTES // 2 and (data := PAGE_DATA.search(content)):
                # Unlike a page, a payload can be split.
                packs["page"] = self.assets.payload("page", gzipped(data[0].encode()))
                content = content[: data.start()] + content[data.end() :]
            figures = [figure for each in source.figures.values() for figure in each.values()]
            needs = (name for figure in figures for name in ["bokeh", *figure["bundles"]])
            bundles = list(dict.fromkeys(needs))
            self._models.update(re.findall(r'"object", "name": "(.+?)"', json.dumps(figures)))
        styles = self._styles(source.has_math)
        exported = bool(labs and self.export and wanted)
        ours = bool(labs or source.essay or source.wishes or _OUR_ELEMENT.search(content))
        if ours and self.site.theme.respelt and _ACCENTED.search(content):
            self._on_every_page = True  # our script has search overlook accents, from any page
        self.pages[place.file] = Rendered(
            source, place, content, styles, packs, bundles, exported, ours
        )
        self._unlinked.append(place.file)
        if source.essay:
            content += str(macro("page", "cite", **citation(source, place, self.site)))
        if not labs:
            return content
        colophon = macro(
            "page",
            "colophon",
            shell=shell_name(place) if exported else "",
            name=export_name(source.path, self.site.docs),
            notices="../" * place.file.count("/") + NOTICES,
        )
        return content + str(colophon)

    def _styles(self, math: bool) -> list[str]:
        if math:
            self._math_style = self._math_style or self.assets.math_style()
        return [self._math_style, self.style] if math else [self.style]

    def link(self) -> Callable[[str, str], str]:
        """Once every page is added: settle the references between them.

        What it returns takes a page's file and its content, as the host now has it, and completes that.
        """
        pages = {file: self.pages[file] for file in self._unlinked}
        self._unlinked.clear()
        links = settle({file: Chapter(*rendered[:3]) for file, rendered in pages.items()})
        for file, each in links.items():
            self._errors += each.errors
            content, styles = each.complete(pages[file].content), pages[file].styles
            styles = self._styles(True) if 'class="katex' in content else styles
            self.pages[file] = pages[file]._replace(content=content, styles=styles)
        return lambda file, content: links[file].complete(content) if file in links else content

    @property
    def sources(self) -> list[Page]:
        """The pages that show labs."""
        return [rendered.source for rendered in self.pages.values() if rendered.packs]

    def withhold(
        self, files: Mapping[str, Path], pages: Mapping[str, str], nav: str = ""
    ) -> list[str]:
        """Which of the `files` the host must leave out. See `public.sort_sources`."""
        withheld, linked = public.sort_sources(files, pages, nav, self.site, self.project)
        self._linked += linked
        return withheld

    def pack(self) -> None:
        """Once every page is added: fail for their faults, pack the runtime, and check the labs."""
        if errors := "\n".join(dict.fromkeys(self._errors)):
            if not self.project.preview:
                raise BuildError(errors)
            log.error(errors)
        if self.sources:
            self.runtime = self.project.pack_runtime(self.assets)
        bundles = {name for rendered in self.pages.values() for name in rendered.bundles}
        models = sorted(self._models) if len(bundles) == 1 else []  # further bundles need them all
        for name in sorted(bundles):
            self._bokeh[name] = self.assets.add(f"{name}.js", bokehjs.bundle(name, models))
        if not self.project.preview:
            shown.check(self.sources, self.project.runners)

    def _manifest(self, rendered: Rendered | None) -> dict[str, Any]:
        """What browser/base/manifest.js reads."""
        manifest = {
            "script": self.script,
            "offline": f"../../{SERVICE_WORKER}" if self.offline else None,
            "preview": self.project.preview,
        }
        if rendered is None or not rendered.packs:
            return manifest
        bokeh = [self._bokeh[name] for name in rendered.bundles]
        return manifest | {"packs": self.runtime | rendered.packs, "bokeh": bokeh}

    def _source_at(self, file: str) -> Page | None:
        return rendered.source if (rendered := self.pages.get(file)) and rendered.packs else None

    def finish_page(self, html: str, file: str) -> str:
        rendered = self.pages.get(file)
        plain, html = html, pictures.show_essays(html, file, self._source_at)
        if rendered and rendered.source.essay:
            html = self.site.theme.as_essay(html)
            if opening := _FIRST_CAPTION.search(re.split("<h2|<template", rendered.content)[0]):
                html = _insert(html, "</head>", macro("page", "expect", anchor=opening[1]))
            if not self.project.preview and 'property="og:image"' not in html:
                card = pictures.social_card(rendered.source, rendered.place, self.site, self.assets)
                html = _insert(html, "</head>", card)
        if not (self._on_every_page or (rendered and rendered.ours) or html != plain):
            return self.site.theme.adapt(html)
        anywhere = re.fullmatch(r"\d{3}\.html", file)  # an error's page is served at any address
        root = urlsplit(self.site.url or "/").path if anywhere else "../" * file.count("/")
        assets_url = root + FOLDER
        sheets = [
            f"{assets_url}/{name}" for name in (rendered.styles if rendered else [self.style])
        ]
        head = macro(
            "page", "head", manifest=self._manifest(rendered), script=f"{assets_url}/{self.script}"
        )
        # The script goes before the style sheets, which would hold it back while they load.
        html = _insert(html, r"<link |</head>", head)
        # Ours go after the theme's, and before the author's own.
        extra = "|".join(re.escape(str(name)) for name in self.site.extra_css) or "(?!)"
        html = _insert(
            html,
            rf'<link [^>]*href="[^"]*(?:{extra})"|</head>',
            macro("page", "styles", sheets=sheets),
        )
        return self.site.theme.adapt(html)

    def single_file(self, rendered: Rendered, parts: Whole) -> str:
        source, place, content, styles, *_ = rendered
        manifest, notices = self._manifest(rendered), self._notices()
        content = pictures.show_essays(content, place.file, self._source_at)
        whole = single_file(place, content, self.site, manifest, styles, notices, parts)
        return self.site.theme.as_essay(whole) if source.essay else whole

    def _notices(self) -> str:
        return notices(self.project.engine.wheels, self.site.theme.package)

    def write(self) -> None:
        """Write what the pages so far need. Those of another language may follow."""
        site = self.site.output
        self._write_assets(site)
        if not self.project.engine.awaited:  # numpy's licence comes with its download
            (site / NOTICES).write_text(self._notices(), "utf-8-sig")
        # What the browser makes each page's download from. It embeds files written before it.
        shell = Shell(self.assets, site)
        for rendered in self.pages.values():
            if rendered.exported and (name := shell_name(rendered.place)) not in self._written:
                self.assets.carry(name, "shell", shell.pack(self.single_file(rendered, shell)))
        self._write_assets(site)

    def _write_assets(self, site: Path) -> None:
        for name, content in self.assets.files.items():
            if name not in self._written:
                (path := site / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                self._written.add(name)

    def finish(self) -> None:
        for script in self.site.output.glob(self.site.theme.script) if self.runtime else ():
            script.write_bytes(eager(script.read_bytes()))
        if self.offline and self.runtime:
            write_service_worker(self.site.output, self.assets.bundles["service-worker.js"])
        if not self.project.preview:
            labs = [lab for page in self.sources for lab in page.labs.values()]
            public.report(labs, self._linked, self.project)
            cache.prune()


def _insert(html: str, before: str, addition: Markup) -> str:
    match = re.search(before, html)
    return html[: match.start()] + str(addition) + html[match.start() :] if match else html
