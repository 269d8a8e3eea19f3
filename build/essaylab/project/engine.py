"""Pyodide under Deno: the same interpreter and files as a reader gets. See tools/engine.js."""

import base64
import contextlib
import functools
import json
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from essaylab.errors import BuildError
from essaylab.pack import cache, library, runtime, toolchain
from essaylab.project.child import Child, Launch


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
        self.bytecode = functools.lru_cache(maxsize=1024)(self._bytecode)

    def libraries(self) -> list[Path]:
        return [library.base(), *([library.extra(self.wheels)] if self.wheels else [])]

    def begin(self, preview: bool) -> None:
        """Start a build. A machine's first preview shows its pages before Pyodide is ready."""
        self._preview = preview
        self.awaited = preview and not (self._prepared or library.is_made())

    def prepare(self, then: Callable[[], None]) -> None:
        """Do what such a preview left out. After a failure, the next build tries again and says why."""
        with contextlib.suppress(BuildError):
            self.libraries()
        self._prepared = True
        then()

    def launch(self) -> Launch:
        if not (self._preview or library.is_made()):
            runtime.start_early()
        own = {name: path.read_bytes() for name, path in own_modules().items()}
        command = toolchain.script("engine", *self.libraries())
        return command, toolchain.environment(), {"files": _encoded(own), "start": True}

    def install(self, files: Mapping[str, bytes], opening: Mapping[str, Any]) -> None:
        """Replace the project's files, so that one lab's data can't stand in for another's."""
        request = json.dumps({"open": opening})
        self.call({"clear": True, "files": _encoded(files), "request": request})

    def _bytecode(self, source: bytes, label: str, optimize: int = 0) -> bytes:
        def make() -> bytes:
            files = {"/source.py": source} | library.compiling([("/source.py", label, optimize)])
            [answer] = json.loads(self.call({"files": _encoded(files), "script": True}))
            if "error" in answer:
                raise BuildError(f"{label}: Python 3.14 can't compile it. {answer['error']}")
            return bytes.fromhex(answer["hex"])

        makers = toolchain.script_key("engine"), library.COMPILER
        return cache.blob(cache.key("pyc", *makers, source, label, optimize), make)

    def opened(self) -> dict[str, list[str]]:
        """The library's files that have been read so far, by stage of the boot."""
        return dict(self.call({"opened": True}))

    def close(self) -> None:
        super().close()
        self.current = None
        self.surveyed.clear()


def _encoded(files: Mapping[str, bytes]) -> dict[str, str]:
    return {path: base64.b64encode(content).decode() for path, content in files.items()}
