"""A process that answers one line of JSON with another, and is ended if it takes too long."""

import contextlib
import json
import queue
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import IO, Any, ClassVar, TypeAlias

from essaylab.errors import BuildError, SetupError

Launch: TypeAlias = tuple[Sequence[str | Path], Mapping[str, str], Mapping[str, Any]]

_BOOT_SECONDS = 120.0


class StalledError(BuildError):
    """The process stopped answering, or died."""


class Child:
    """Starts on first use, so a build that finds everything cached never starts it."""

    unstarted: ClassVar[str]  # what to tell the author if it doesn't start
    crashed: ClassVar[str]  # and if it dies

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def launch(self) -> Launch:
        """Its command, its environment, and a first message whose answer says that it is ready."""
        raise NotImplementedError

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is not None:
            return self._process
        command, environment, greeting = self.launch()
        process = self._process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._lines = queue.SimpleQueue()
        threading.Thread(target=_relay, args=(process.stdout, self._lines), daemon=True).start()
        try:
            self.call(greeting)
        except StalledError:
            raise SetupError(self.unstarted) from None
        return process

    def call(self, message: Mapping[str, Any], seconds: float = _BOOT_SECONDS) -> Any:
        process = self.start()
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
        if not line.endswith(b"\n"):
            self.close()
            raise StalledError(self.crashed)
        return json.loads(line)

    def interrupt(self) -> None:
        """End the call that another thread is waiting for."""
        if process := self._process:
            process.kill()

    def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            process.kill()
            process.wait()
            with contextlib.suppress(OSError):
                assert process.stdin is not None
                process.stdin.close()


def _relay(stream: IO[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    with stream:
        for line in stream:
            lines.put(line)
    lines.put(b"")
