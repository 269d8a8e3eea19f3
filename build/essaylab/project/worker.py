"""Serves project/native.py: one JSON message a line in, one JSON answer a line out."""

import base64
import ctypes
import faulthandler
import functools
import io
import json
import os
import pkgutil
import queue
import signal
import site
import sys
import sysconfig
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import IO, Any

from essaylab.declare.controls import call_with
from essaylab.pack import cache
from essaylab.project.reads import Reads, fingerprint, listen
from essaylab.session import faults
from essaylab.session.session import Session

# C's FE_DOWNWARD and FE_UPWARD on x86, on Arm and on Windows. Each system refuses the others'.
_ROUNDINGS = {"down": (0x400, 0x800000, 0x100), "up": (0x800, 0x400000, 0x200)}
_LIBRARIES = tuple(
    os.path.join(str(folder), "")
    for folder in (
        *(sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()),
        *(os.path.join(sys.base_prefix, "DLLs"), cache.PACKAGE, cache.root()),
    )
)


class Worker:
    def __init__(self) -> None:
        self._reads: Reads | None = None
        self._modules = set(sys.modules)
        listen(self._note)
        stat = os.stat

        def noted_stat(path: Any, **options: Any) -> os.stat_result:
            """Asking whether a file exists raises no audit event."""
            if not isinstance(path, int) and self._reads is not None:
                self._note(os.path.abspath(os.fsdecode(path)))
            return stat(path, **options)

        os.stat = noted_stat

    def _note(self, path: str) -> None:
        reads = self._reads
        if reads is not None and path not in reads and not path.startswith(_LIBRARIES):
            reads[path] = None  # so that taking the fingerprint isn't noted in turn
            reads[path] = fingerprint(path)

    def answer(self, message: Mapping[str, Any]) -> dict[str, Any]:
        if folder := message.get("packages"):
            sys.path.append(folder)  # after whatever this Python already has
        if name := message.get("load"):
            pkgutil.resolve_name(name)
        if "open" not in message:
            return {}
        session = _session(message["copy"], json.dumps(message["open"]))
        job = "job" in message and pkgutil.resolve_name(message["job"])
        reads = self._reads = {}
        sink = io.TextIOWrapper(io.BytesIO())
        out, err = (sink, sink) if message["quiet"] else (sys.stdout, sys.stderr)
        with redirect_stdout(out), redirect_stderr(err), _rounding(message.get("rounding")):
            if job:
                reply, blob = _do(job, session, message["lab"], message["arguments"]), bytearray()
            else:
                reply, blob = session.answer(message["request"])
        self._reads = None
        answer = [reply, base64.b64encode(blob).decode()]
        return {"answer": answer, "reads": reads, "imported": self._imported()}

    def _imported(self) -> Reads:
        """The new modules from outside the libraries, such as a package installed as editable."""
        new = sys.modules.keys() - self._modules
        self._modules |= new
        files = (getattr(sys.modules[name], "__dict__", {}).get("__file__") for name in new)
        return {f: fingerprint(f) for f in files if f and not f.startswith(_LIBRARIES)}


@functools.lru_cache(maxsize=32)
def _session(_copy: int, opening: str) -> Session:
    session = Session()
    session.open(**json.loads(opening))
    return session


def _do(job: Any, session: Session, lab: str, arguments: Mapping[str, Any]) -> str:
    """A job takes what it names of `arguments`, the `lab`, and the `values` of its last run."""
    try:
        with session.workspace:
            runner = session.runner(lab)
            made = call_with(job, {"lab": runner.lab, "values": runner.values(), **arguments})
            return json.dumps({"made": made}, default=str)
    except (Exception, SystemExit) as error:
        return json.dumps({"error": faults.describe(error, session.workspace.labels)})


@contextmanager
def _rounding(direction: str | None) -> Iterator[None]:
    """Have the processor round every operation down or up, not to the nearest."""
    if direction is None:
        yield
        return
    library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    # Constants are folded as a module compiles, and those must not be kept.
    kept, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    any(library.fesetround(mode) == 0 for mode in _ROUNDINGS[direction])
    try:
        yield
    finally:
        library.fesetround(0)
        sys.dont_write_bytecode = kept


def _receive(stream: IO[bytes], lines: queue.SimpleQueue[bytes]) -> None:
    for line in stream:
        lines.put(line)
    os._exit(0)  # the build has ended, however that came about


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    # The messages get streams of their own, out of the reach of a lab's `print` and `input`.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(2, 1)
    lines: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(inbox, lines), daemon=True).start()
    worker = Worker()
    while message := json.loads(lines.get()):
        if seconds := message.get("seconds"):
            # A loop in C can keep `_receive` from running, but not this.
            faulthandler.dump_traceback_later(2 * seconds, exit=True, file=nowhere)
        outbox.write(json.dumps(worker.answer(message)).encode() + b"\n")
        outbox.flush()
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
