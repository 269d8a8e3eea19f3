"""One build of a site: the steps behind the plugin's hooks, in the order that they run."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page as MkDocsPage
from mkdocs.utils import get_relative_url

from essaylab.errors import BuildError, log
from essaylab.hosts import material
from essaylab.pack import bokehjs, cache
from essaylab.pack.assets import FOLDER, MOST_FILE_BYTES, Assets, gzipped
from essaylab.pack.notices import notices
from essaylab.project.project import Project
from essaylab.render.html import macro
from essaylab.render.page import Page
from essaylab.render.views.listing import listing
from essaylab.site.offline import SERVICE_WORKER, write_service_worker
from essaylab.site.single_file import Shell, Whole, export_name, shell_name, single_file

NOTICES = f"{FOLDER}/licences.txt"
_PAGE_DATA = re.compile(r"(?<=<div hidden data-essaylab=')[^']*")
_OUR_ELEMENT = re.compile(r'<\w+ [^<>]*?class="el-')
_ACCENTED = re.compile("[À-ÖØ-öø-ɏ]")


class Rendered(NamedTuple):
    page: MkDocsPage
    content: str
    styles: list[str]
    packs: dict[str, str]  # this page's own; empty if it has no labs
    bundles: list[str]  # the parts of BokehJS that it needs
    exported: bool
    language: str  # which mkdocs-static-i18n changes as it goes
    ours: bool  # whether anything on it needs our script and style


class Builder:
    def __init__(
        self, config: MkDocsConfig, project: Project, *, offline: bool, export: bool
    ) -> None:
        self.config = config
        self.project = project
        self.offline = offline and not project.preview
        self.export = export and not project.preview
        self.assets = Assets()
        self.script = self.assets.script()
        self.style = self.assets.style()
        self.pages: dict[str, Rendered] = {}  # by built file, as languages can share a source
        self.runtime: dict[str, str] = {}
        self._on_every_page = project.preview or material.navigates_instantly(config)
        self._written: set[str] = set()
        self._math_style = ""
        self._models: set[str] = set()
        self._bokeh: dict[str, str] = {}

    def add_page(self, source: Page, page: MkDocsPage, content: str) -> str:
        """Pack what a converted page needs, and return its content."""
        wanted = source.switch("export", True)
        if source.errors and not self.project.preview:
            raise BuildError("\n".join(source.errors))
        if source.errors:
            log.error("\n".join(source.errors))
            content = str(macro("page", "errors", messages=source.errors))
        labs = [] if source.errors else list(source.labs.values())
        material.drop_subtitle(page, content)
        if source.has_math:
            self._math_style = self._math_style or self.assets.math_style()
        packs, bundles = {}, []
        if labs:
            listings = json.dumps({lab.name: listing(lab) for lab in labs})
            packs["code"] = self.project.pack_code(self.assets, labs)
            packs["listings"] = self.assets.payload("listings", gzipped(listings.encode()))
            if len(content) > MOST_FILE_BYTES // 2 and (data := _PAGE_DATA.search(content)):
                # Unlike a page, a payload can be split.
                packs["page"] = self.assets.payload("page", gzipped(data[0].encode()))
                content = content[: data.start()] + content[data.end() :]
            figures = [figure for each in source.figures.values() for figure in each.values()]
            needs = (name for figure in figures for name in ["bokeh", *figure["bundles"]])
            bundles = list(dict.fromkeys(needs))
            self._models.update(bokehjs.models_in([figure["doc"] for figure in figures]))
        styles = [self._math_style, self.style] if source.has_math else [self.style]
        exported = bool(labs and self.export and wanted)
        ours = bool(labs or _OUR_ELEMENT.search(content))
        if ours and material.has_search(self.config) and _ACCENTED.search(content):
            self._on_every_page = True  # our script has search overlook accents, from any page
        language = self.config.theme.get("language", "en")
        self.pages[page.file.dest_uri] = Rendered(
            page, content, styles, packs, bundles, exported, language, ours
        )
        if not labs:
            return content
        colophon = macro(
            "page",
            "colophon",
            shell=shell_name(page) if exported else "",
            name=export_name(page),
            notices=get_relative_url(NOTICES, page.url),
        )
        return content + str(colophon)

    def pack_runtime(self) -> None:
        if any(rendered.packs for rendered in self.pages.values()):
            self.runtime = self.project.pack_runtime(self.assets)
        bundles = {name for rendered in self.pages.values() for name in rendered.bundles}
        for name in sorted(bundles):
            models = self._models if len(bundles) == 1 else None
            code = bokehjs.core(models) if name == "bokeh" else bokehjs.addon(name)
            self._bokeh[name] = self.assets.add(f"{name}.js", code)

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

    def finish_page(self, html: str, page: MkDocsPage | None, assets_url: str) -> str:
        rendered = self.pages.get(page.file.dest_uri) if page else None
        if not (self._on_every_page or (rendered and rendered.ours)):
            return material.adapt(html)
        sheets = [
            f"{assets_url}/{name}" for name in (rendered.styles if rendered else [self.style])
        ]
        head = macro(
            "page", "head", manifest=self._manifest(rendered), script=f"{assets_url}/{self.script}"
        )
        # The script goes before the style sheets, which would hold it back while they load.
        html = _insert(html, r"<link |</head>", head)
        # Ours go after the theme's, and before the author's own.
        extra = "|".join(re.escape(str(name)) for name in self.config.extra_css) or "(?!)"
        html = _insert(
            html,
            rf'<link [^>]*href="[^"]*(?:{extra})"|</head>',
            macro("page", "styles", sheets=sheets),
        )
        return material.adapt(html)

    def single_file(self, dest_uri: str) -> bytes:
        whole = Whole(self.assets, Path(self.config.site_dir))
        return self._single_file(self.pages[dest_uri], whole).encode()

    def _single_file(self, rendered: Rendered, parts: Whole) -> str:
        text = notices(self.project.engine.wheels)
        manifest = self._manifest(rendered)
        return single_file(
            rendered.page,
            rendered.content,
            self.config,
            manifest,
            rendered.styles,
            rendered.language,
            text,
            parts,
        )

    def write(self) -> None:
        """Write what the pages so far need. Those of another language may follow."""
        site = Path(self.config.site_dir)
        self._write_assets(site)
        (site / NOTICES).write_text(notices(self.project.engine.wheels), "utf-8-sig")
        # What the browser makes each page's download from. It embeds files written before it.
        shell = Shell(self.assets, site)
        for rendered in self.pages.values():
            if rendered.exported and (name := shell_name(rendered.page)) not in self._written:
                self.assets.carry(name, "shell", shell.pack(self._single_file(rendered, shell)))
        self._write_assets(site)

    def _write_assets(self, site: Path) -> None:
        for name, content in self.assets.files.items():
            if name not in self._written:
                (path := site / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                self._written.add(name)

    def finish(self) -> None:
        if self.offline and self.runtime:
            write_service_worker(
                Path(self.config.site_dir), self.assets.bundles["service-worker.js"]
            )
        if not self.project.preview:
            cache.prune()


def _insert(html: str, before: str, addition: Markup) -> str:
    match = re.search(before, html)
    return html[: match.start()] + str(addition) + html[match.start() :] if match else html
