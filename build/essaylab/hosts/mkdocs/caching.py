"""Letting the browser keep a preview's scripts, compiled, from one reload to the next."""

import re
from collections.abc import Iterable
from typing import Any

from mkdocs.livereload import LiveReloadServer

from essaylab.hosts.material import HASHED
from essaylab.pack.assets import FOLDER

_NAMED_BY_CONTENT = re.compile(rf"/(?:{FOLDER}/[\w-]+-[0-9a-f]{{12}}\.\w+|{HASHED})$")


def allow_caching(server: LiveReloadServer) -> None:
    serve: Any = server.get_app()

    def app(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:
            if status.startswith("200") and _NAMED_BY_CONTENT.search(environ["PATH_INFO"]):
                headers = [*headers, ("Cache-Control", "max-age=86400, immutable")]
            return start_response(status, headers, *rest)

        body: Iterable[bytes] = serve(environ, start)
        return body

    server.set_app(app)
