"""A host's `serve` on a small project, edited as an author would."""

import contextlib
import html
import os
import re
import socket
import subprocess
import sys
import sysconfig
import time
from urllib.request import ProxyHandler, build_opener

from support import projects


class Preview:
    def __init__(self, folder, files, host="mkdocs"):
        self.folder = projects.write(folder, files)
        with socket.socket() as free:
            free.bind(("127.0.0.1", 0))
            address = f"127.0.0.1:{free.getsockname()[1]}"
        self.url = f"http://{address}/"
        self.log = folder.with_suffix(".log")
        program = ["mkdocs"] if host == "mkdocs" else ["essaylab", host]
        program[0] = os.path.join(sysconfig.get_path("scripts"), program[0])
        command = [sys.executable, "-u", *program, "serve", "-a", address]
        scratch = {"TMPDIR": str(folder.parent)}  # which a terminated server doesn't clear
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                command, cwd=folder, env=os.environ | scratch, stdout=log, stderr=log
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait()
        print(self.log.read_text())  # pytest shows it if the test fails

    def open(self, path=""):
        return build_opener(ProxyHandler({})).open(self.url + path)

    def read(self, path=""):
        with self.open(path) as response:
            return response.read().decode()

    def shows(self, wanted, saved=None, at=""):
        """Save files, and wait until the text of the page `at` has `wanted`."""
        projects.write(self.folder, saved or {})
        text, deadline = "", time.monotonic() + 120
        while wanted not in text and time.monotonic() < deadline and self.process.poll() is None:
            time.sleep(0.1)
            with contextlib.suppress(OSError):
                text = html.unescape(re.sub("<[^>]*>", "", self.read(at)))
        return wanted in text
