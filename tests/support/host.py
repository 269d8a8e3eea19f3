"""A plain static host on loopback, which can serve several folders and misbehave on request."""

import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import ClassVar
from urllib.parse import urlsplit

CACHED = {"Cache-Control": "max-age=600"}  # as GitHub Pages sends


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # the default of 5 drops connections when a page loads


def like_github(handler):
    """An `intercept` that dates every file anew, as a deploy does. Add `CACHED` for the headers."""
    del handler.headers["If-Modified-Since"]


def like_cloudflare(handler):
    """An `intercept` that drops `.html` from addresses, hides its settings, and serves ranges."""
    address = urlsplit(handler.path)
    short = re.sub(r"((?<=/)index)?\.html$", "", address.path)
    file = Path(handler.translate_path(address.path))
    if file.name in ("_headers", "_redirects", "404.html"):
        return answer(handler, 404)
    if short != address.path:
        return answer(handler, 308, {"Location": address._replace(path=short).geturl()})
    if wanted := re.fullmatch(r"bytes=(\d+)-", handler.headers["Range"] or ""):
        whole, start = file.read_bytes(), int(wanted[1])
        span = f"bytes {start}-{len(whole) - 1}/{len(whole)}"
        return answer(handler, 206, {"Content-Range": span}, whole[start:])
    if Path(f"{file}.html").is_file():
        handler.path = f"{address.path}.html"
    return False


def answer(handler, status, headers=None, body=b""):
    handler.send_response(status)
    for name, value in {**(headers or {}), "Content-Length": len(body)}.items():
        handler.send_header(name, value)
    handler.end_headers()
    handler.wfile.write(body)
    return True


class Host:
    """Serves `folders`, a dict from URL prefix to folder, until `stop`.

    `intercept(handler)` sees each request first; it may block, and returns True if it answered.
    """

    running: ClassVar[set[str]] = set()

    def __init__(self, folders, headers=None):
        self.folders = dict(folders)
        self.headers = dict(headers or {})
        self.requests = []
        self.intercept = lambda handler: False
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                host.requests.append(urlsplit(self.path).path)
                if not host.intercept(self):
                    super().do_GET()

            def translate_path(self, path):
                prefix = max((p for p in host.folders if path.startswith(p)), key=len, default=None)
                if prefix is None:
                    return ""
                self.directory = str(host.folders[prefix])
                return super().translate_path("/" + path[len(prefix) :])

            def end_headers(self):
                for name, value in host.headers.items():
                    self.send_header(name, value)
                super().end_headers()

            def log_message(self, *_):
                pass

        self._server = _Server(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a closed tab drops its connections
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.running.add(self.url)
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.running.discard(self.url)
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
