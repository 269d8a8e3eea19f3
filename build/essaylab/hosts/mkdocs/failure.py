"""Showing why a preview couldn't be rebuilt, where MkDocs would leave the browser waiting."""

import logging
from collections.abc import Iterable
from typing import Any

from mkdocs.livereload import LiveReloadServer

from essaylab.errors import log
from essaylab.render.html import macro


class _Complaints(logging.Handler):
    """MkDocs logs what is wrong, and then raises an error that says only that something is."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.messages.append(record.getMessage())


def show_failures(server: LiveReloadServer) -> None:
    build = server.builder
    serve: Any = server.get_app()
    messages: list[str] = []

    def rebuild() -> None:
        logging.getLogger("mkdocs").addHandler(complaints := _Complaints())
        try:
            build()
            messages.clear()
        except Exception as error:
            log.error(str(error) or repr(error), exc_info=not hasattr(error, "show"))
            messages[:] = complaints.messages
        finally:
            logging.getLogger("mkdocs").removeHandler(complaints)

    def app(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        if environ["PATH_INFO"].endswith(("/", ".html")):
            with server._epoch_cond:  # as MkDocs does, for a rebuild to end
                server._epoch_cond.wait_for(lambda: server._visible_epoch == server._wanted_epoch)
                epoch, shown = server._visible_epoch, list(messages)
            if shown:
                page = macro("preview", "failure", messages=shown).encode()
                start_response("200 OK", [("Content-Type", "text/html; charset=utf-8")])
                return [server._inject_js_into_html(page, epoch)]  # type: ignore[no-untyped-call]
        body: Iterable[bytes] = serve(environ, start_response)
        return body

    server.builder = rebuild
    server.set_app(app)
