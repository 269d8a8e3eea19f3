"""Pyodide under Deno: the same interpreter and files as a reader gets. See tools/engine.js."""

import base64
import contextlib
import importlib.util
import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from essaylab.errors import BuildError
from essaylab.pack import cache, library, runtime, toolchain
from essaylab.project.child import Child


def own_modules() -> dict[str, Path]:
    """The part of essaylab that runs in the browser, by its path there."""
    files = cache.own_files("__init__.py", "declare/*.py", "session/*.py")
    home = library.SITE_PACKAGES + "essaylab/"
    return {home + path.relative_to(cache.PACKAGE).as_posix(): path for path in files}


class Engine(Child):
    unstarted = f"Pyodide didn't start. Delete essaylab's cache, {cache.root()}, and build again."
    crashed = "Pyodide crashed, as it can on very deep recursion."

    def __init__(self, wheels: Sequence[Path] = ()) -> None:
        super().__init__()
        self.wheels = wheels
        self.surveyed: set[str] = set()  # the labs that have run in this process
        self.current: object = None  # whoever's files are installed
        self.awaited = False  # whether this build goes without it, and asks the native Python
        self._preview = self._prepared = False
        self._compiled: dict[tuple[str, int], tuple[bytes, bytes]] = {}  # source and bytecode

    def libraries(self) -> list[Path]:
        return [library.base(), *([library.extra(self.wheels)] if self.wheels else [])]

    def begin(self, preview: bool) -> None:
        """Start a build. A machine's first preview shows its pages before Pyodide is ready."""
        self._preview = preview
        self.awaited = preview and not (self._prepared or library.is_made())

    def prepare(self) -> None:
        """Do what such a preview left out. After a failure, the next build tries again and says why."""
        with contextlib.suppress(BuildError):
            self.libraries()
        self._prepared = True

    def command(self) -> Sequence[str | Path]:
        if not (self._preview or library.is_made()):
            runtime.start_early()
        return toolchain.script("engine", *self.libraries())

    def environment(self) -> Mapping[str, str]:
        return toolchain.environment()

    def greeting(self) -> Mapping[str, Any]:
        own = {name: path.read_bytes() for name, path in own_modules().items()}
        return {"files": _encoded(own), "start": True}

    def install(self, files: Mapping[str, bytes], opening: Mapping[str, Any]) -> None:
        """Replace the project's files, so that one lab's data can't stand in for another's."""
        request = json.dumps({"open": opening})
        self.call({"clear": True, "files": _encoded(files), "request": request})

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
            compiler = cache.PACKAGE / "session" / "workspace.py"
            name = cache.key(
                "pyc", toolchain.script_key("engine"), compiler, source, label, optimize
            )
            self._compiled[label, optimize] = source, cache.blob(name, make)
        return self._compiled[label, optimize][1]

    def opened(self) -> dict[str, list[str]]:
        """The library's files that have been read so far, by stage of the boot."""
        return dict(self.call({"opened": True}))

    def close(self) -> None:
        super().close()
        self.current = None
        self.surveyed.clear()


def _encoded(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: base64.b64encode(content).decode() for path, content in files.items()}
