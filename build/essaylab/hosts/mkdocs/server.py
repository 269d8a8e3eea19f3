"""What a preview's server answers that MkDocs' own wouldn't.

It shows why a rebuild failed, where MkDocs would leave the browser waiting, and lets the browser
keep scripts, compiled, from one reload to the next.
"""

import logging
import re
from typing import Any

from mkdocs.livereload import LiveReloadServer

from essaylab.errors import log
from essaylab.hosts.material import HASHED
from essaylab.hosts.mkdocs import overhearing
from essaylab.pack.assets import FOLDER
from essaylab.render.html import macro

_NAMED_BY_CONTENT = re.compile(rf"/(?:{FOLDER}/[\w-]+-[0-9a-f]{{12}}\.\w+|{HASHED})$")


def adapt_server(server: LiveReloadServer) -> None:
    build = server.builder
    serve: Any = server.get_app()
    messages: list[str] = []

    def rebuild() -> None:
        # MkDocs logs what is wrong, and then raises an error that says only that something is.
        with overhearing(logging.WARNING) as complaints:
            try:
                build()
                messages.clear()
            except Exception as error:
                log.error(str(error) or repr(error), exc_info=not hasattr(error, "show"))
                messages[:] = [each.getMessage() for each in complaints]

    def app(environ: dict[str, Any], start_response: Any) -> Any:
        def start(status: str, headers: list[tuple[str, str]]) -> Any:
            if status.startswith("200") and _NAMED_BY_CONTENT.search(environ["PATH_INFO"]):
                headers = [*headers, ("Cache-Control", "max-age=86400, immutable")]
            return start_response(status, headers)

        if environ["PATH_INFO"].endswith(("/", ".html")):
            with server._epoch_cond:  # as MkDocs does, for a rebuild to end
                server._epoch_cond.wait_for(lambda: server._visible_epoch == server._wanted_epoch)
                epoch, shown = server._visible_epoch, list(messages)
            if shown:
                page = macro("preview", "failure", messages=shown).encode()
                start_response("200 OK", [("Content-Type", "text/html; charset=utf-8")])
                return [server._inject_js_into_html(page, epoch)]  # type: ignore[no-untyped-call]
        return serve(environ, start)

    server.builder = rebuild
    server.set_app(app)
