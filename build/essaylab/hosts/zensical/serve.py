"""Previewing. Zensical's server can't wait for us to finish a site, so MkDocs' server shows it."""

import contextlib
import logging
import tempfile
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.livereload import LiveReloadServer

from essaylab.hosts.mkdocs.preview import Preview
from essaylab.hosts.zensical.build import Build


def serve(config_file: Path, address: str | None) -> None:
    logging.getLogger("mkdocs.livereload").setLevel(logging.INFO)  # which gives the address
    preview, build = Preview(), Build(config_file, preview=True)

    def rebuild() -> None:
        preview.background.stop()
        try:
            build.run(Path(root), faults=preview.faults)
        finally:
            if preview.watcher:
                preview.rest(build.builder.project)

    with tempfile.TemporaryDirectory(prefix="essaylab-") as root, contextlib.closing(preview):
        rebuild()
        config = build.config
        host, _, port = (address or config["dev_addr"]).rpartition(":")
        mount = urlsplit(config["site_url"] or "/").path
        server = LiveReloadServer(rebuild, host.strip("[]"), int(port), root, mount)
        sources = build.file, config["docs_dir"], config["theme"]["custom_dir"], *config["watch"]
        for name in filter(None, sources):
            server.watch(str(build.file.parent / name))
        preview.serve(server, build.builder.project)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve()  # type: ignore[no-untyped-call]
        server.shutdown()
