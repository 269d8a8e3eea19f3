"""What a preview adds to MkDocs' server: checks behind it, faults on its pages, more to watch."""

import os
import threading
from pathlib import Path

from mkdocs.livereload import LiveReloadServer

from essaylab.errors import log
from essaylab.hosts.mkdocs.server import adapt_server
from essaylab.hosts.mkdocs.watch import Watcher
from essaylab.project.project import Project
from essaylab.project.verdict import Verdict
from essaylab.render.html import macro
from essaylab.render.views.boxes import DRAW
from essaylab.site import shown
from essaylab.site.background import Background
from essaylab.site.builder import Builder

_RELOAD_SECONDS = 1.5  # by when a browser shows a rebuilt page


class Preview:
    def __init__(self) -> None:
        self.background = Background()
        self._verdicts: list[Verdict] = []
        self.watcher: Watcher | None = None

    def faults(self, builder: Builder) -> dict[str, str]:
        """What is known to be wrong with labs, as HTML for the top of each of their pages."""
        self._verdicts = [] if builder.project.engine.awaited else shown.verdicts(builder.sources)
        faults = self.background.faults(self._verdicts)
        for messages in faults.values():
            log.error("\n".join(messages))
        notes = {}
        for file, page in builder.pages.items():
            keys = [lab.key for lab in page.source.labs.values()]
            if messages := [text for key in keys for text in faults.get(key, [])]:
                notes[file] = str(macro("preview", "faults", messages=messages))
        return notes

    def serve(self, server: LiveReloadServer, project: Project) -> None:
        self.watcher = ours = Watcher(server, project.docs)
        adapt_server(server)
        if project.engine.awaited:
            threading.Thread(
                target=project.engine.prepare, args=[ours.rebuild], daemon=True
            ).start()
        else:  # so that the first edit of a lab shows as soon as later ones
            project.engine.start()
            project.runners.native.call({"load": DRAW})
        self.rest(project)

    def rest(self, project: Project) -> None:
        """After a build: watch what its labs use outside the docs folder, and check them."""
        assert self.watcher is not None
        inputs = (Path(os.path.normpath(path)) for path in project.inputs())
        self.watcher.add(path for path in inputs if not path.is_relative_to(project.docs))
        verdicts, self._verdicts = self._verdicts, []
        self.background.start(verdicts, _RELOAD_SECONDS, self.watcher.rebuild)

    def close(self) -> None:
        self.background.stop()
        if self.watcher:
            self.watcher.stopped.set()
