"""Pyodide under Node: the same interpreter and files as a reader gets."""

import base64
import contextlib
import importlib.util
import json
import queue
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from essaylab.errors import BuildError, SetupError
from essaylab.pack import cache, library, toolchain

STEP_SECONDS = 30.0  # readers wait 10 s; a build machine may be busy with other work
_BOOT_SECONDS = 120.0


class StalledError(BuildError):
    """Pyodide stopped answering, or died."""


def own_modules() -> dict[str, Path]:
    """The part of essaylab that runs in the browser, by its path there."""
    files = cache.own_files("__init__.py", "declare/*.py", "compute/*.py")
    home = library.SITE_PACKAGES + "essaylab/"
    return {home + path.relative_to(cache.PACKAGE).as_posix(): path for path in files}


class Engine:
    """Starts on first use, so a build that finds everything cached never starts it."""

    def __init__(self, wheels: Sequence[Path] = ()) -> None:
        self.wheels = wheels
        self.surveyed: set[str] = set()  # the labs that have run in this process
        self.current: object = None  # whoever's files are installed
        self._compiled: dict[tuple[str, int], tuple[bytes, bytes]] = {}  # source and bytecode
        self._process: subprocess.Popen[bytes] | None = None
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def libraries(self) -> list[Path]:
        return [library.base(), *([library.extra(self.wheels)] if self.wheels else [])]

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is not None:
            return self._process
        command = [*toolchain.script("engine"), *self.libraries()]
        process = self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(process.stdout, self._lines), daemon=True).start()
        own = {name: path.read_bytes() for name, path in own_modules().items()}
        try:
            self.call({"files": _encoded(own), "start": True}, _BOOT_SECONDS)
        except StalledError:
            raise SetupError(
                "Pyodide didn't start under Node. Check that `node --version` is 20 or newer; "
                f"if it is, delete essaylab's cache, {cache.root()}, and build again."
            ) from None
        return process

    def call(self, message: Mapping[str, Any], seconds: float | None = None) -> Any:
        """Send one message to browser/node/engine.js and return its answer."""
        process = self.start()
        seconds = seconds or STEP_SECONDS
        assert process.stdin is not None
        try:
            process.stdin.write(json.dumps(message).encode() + b"\n")
            process.stdin.flush()
            line = self._lines.get(timeout=seconds)
        except queue.Empty:
            self.close()
            raise StalledError(f"Python gave no answer for {seconds:g} s.") from None
        except OSError:
            line = b""
        if not line:
            self.close()
            raise StalledError("Pyodide crashed, as it does on very deep recursion.")
        return json.loads(line)

    def install(self, files: Mapping[str, bytes]) -> None:
        """Replace the project's files, so that one lab's data can't stand in for another's."""
        self.call({"clear": True, "files": _encoded(files)})

    def answer(self, request: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
        """Session.answer's reply, and its blob in base64."""
        reply, blob = self.call({"request": json.dumps(request)})
        return json.loads(reply), blob

    def bytecode(self, path: Path, label: str, optimize: int = 0) -> bytes:
        source = path.read_bytes()

        def make() -> bytes:
            answer = self.call({"compile": [importlib.util.decode_source(source), label, optimize]})
            if "error" in answer:
                raise BuildError(
                    f"{label}: the browser's Python 3.14 can't compile it. {answer['error']}"
                )
            return bytes.fromhex(answer["hex"])

        if self._compiled.get((label, optimize), [None])[0] != source:
            name = cache.key("pyc", toolchain.node_key(), source, label, optimize)
            self._compiled[label, optimize] = source, cache.blob(name, make)
        return self._compiled[label, optimize][1]

    def opened(self) -> dict[str, list[str]]:
        """The library's files that have been read so far, by stage of the boot."""
        return dict(self.call({"opened": True}))

    def close(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process.wait()
            with contextlib.suppress(OSError):
                assert self._process.stdin is not None
                self._process.stdin.close()
        self._process = self.current = None
        self.surveyed.clear()


def _relay(stream: IO[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")


def _encoded(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: base64.b64encode(content).decode() for path, content in files.items()}
