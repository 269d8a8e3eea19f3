"""All that the plugin does only under `mkdocs serve`."""

import gc
import os
import threading
from collections.abc import Mapping
from pathlib import Path

from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.pages import Page as MkDocsPage

from essaylab.errors import log
from essaylab.hosts.mkdocs.caching import allow_caching
from essaylab.hosts.mkdocs.conversions import Conversions
from essaylab.hosts.mkdocs.failure import show_failures
from essaylab.hosts.mkdocs.templates import Templates
from essaylab.hosts.mkdocs.watch import Watcher
from essaylab.project.project import Project
from essaylab.project.verdict import Verdict
from essaylab.render.html import macro
from essaylab.render.page import Page
from essaylab.render.views.planning import DRAW
from essaylab.site import shown
from essaylab.site.background import Background
from essaylab.site.search import SearchEntries

_RELOAD_SECONDS = 1.5  # by when a browser shows a rebuilt page


class Preview:
    def __init__(self) -> None:
        self.templates = Templates()
        self.search = SearchEntries()
        self.conversions = Conversions()
        self.background = Background()
        self._verdicts: list[Verdict] = []
        self.watcher: Watcher | None = None

    def show_faults(self, pages: Mapping[Page, MkDocsPage]) -> None:
        """Put what is known to be wrong with a lab at the top of its pages."""
        self._verdicts = shown.verdicts(pages)
        faults = self.background.faults(self._verdicts)
        for messages in faults.values():
            log.error("\n".join(messages))
        for source, page in pages.items():
            if messages := [
                text for lab in source.labs.values() for text in faults.get(lab.key, [])
            ]:
                page.content = str(macro("preview", "faults", messages=messages)) + (
                    page.content or ""
                )

    def serve(self, server: LiveReloadServer, project: Project) -> None:
        self.watcher = Watcher(server, project.docs)
        allow_caching(server)
        show_failures(server)
        # So that the first edit of a lab shows as soon as later ones.
        project.runners.engine.start()
        project.runners.native.call({"load": DRAW})
        # Or a tenth of each rebuild goes on searching for garbage. `rest` has that done later.
        gc.freeze()
        gc.set_threshold(1_000_000)
        self.rest(project)

    def rest(self, project: Project) -> None:
        """After a build: watch what its labs use outside the docs folder, and check them."""
        assert self.watcher is not None
        inputs = (Path(os.path.normpath(path)) for path in project.inputs())
        self.watcher.add(path for path in inputs if not path.is_relative_to(project.docs))
        verdicts, self._verdicts = self._verdicts, []
        self.background.start(verdicts, _RELOAD_SECONDS, self.watcher.rebuild)
        collection = threading.Timer(_RELOAD_SECONDS, gc.collect)
        collection.daemon = True
        collection.start()

    def close(self) -> None:
        self.background.stop()
        if self.watcher:
            self.watcher.close()
