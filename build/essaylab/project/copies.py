"""A lab's modules, freshly imported in Pyodide and natively, and the requests put to them."""

import itertools
import json
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias

from essaylab.pack.packages import Packages
from essaylab.project.child import StalledError
from essaylab.project.engine import Engine
from essaylab.project.native import Native
from essaylab.project.reads import Reads
from essaylab.project.sources import BROWSER_ROOT, LabSource, in_browser

Reply: TypeAlias = dict[str, Any]

STEP_SECONDS = 10.0  # ANSWER_SECONDS in browser/python/runtime.js
NATIVE_SECONDS = 60.0  # for a step or a figure function, which may import large libraries
RUN_SECONDS = 300.0  # for the whole of a run that yields
_SHORTEN = (
    "Look for an endless loop or deep recursion. A lab must `yield` its progress, since a browser "
    "gives up on a step after {:g} s, and must end."
)
_numbers = itertools.count()


class Runners:
    """One Pyodide and one native Python, which together keep one core busy."""

    def __init__(self, packages: Packages | None = None) -> None:
        self.packages = packages or Packages()
        self.engine = Engine(self.packages.wheels)
        self.native = Native(self.packages.native)

    def interrupt(self) -> None:
        self.engine.interrupt()
        self.native.interrupt()

    def close(self) -> None:
        self.engine.close()
        self.native.close()


class Copy:
    """A `quiet` copy's printing is dropped, and `patience` replaces every limit on its time.

    In Pyodide, it shares its modules with the labs `beside` it, which a request may name.
    """

    def __init__(
        self,
        source: LabSource,
        runners: Runners,
        *,
        quiet: bool = False,
        patience: float = 0,
        beside: Sequence[LabSource] = (),
    ) -> None:
        self._sources = [source, *beside]
        self.source = source
        self.runners = runners
        self.quiet = quiet
        self.patience = patience
        self.reads: Reads = {}  # all that its native side has read
        self._number = next(_numbers)

    def browser_files(self) -> dict[str, bytes]:
        bytecode = self.runners.engine.bytecode
        code = {each for source in self._sources for each in source.shipped.values()}
        files = {label + "c": bytecode(p.read_bytes(), label) for label, p in code if p.is_file()}
        for source in self._sources:
            files |= {label: path.read_bytes() for label, path in source.data.items()}
        return {BROWSER_ROOT + label: content for label, content in files.items()}

    def in_pyodide(self, request: Mapping[str, Any], *, elsewhen: bool = False) -> Reply:
        """With `elsewhen`, the clock shows another date, in another time zone."""
        engine = self.runners.engine
        if engine.awaited:
            return self.natively(request)
        if engine.current is not self:
            engine.install(self.browser_files(), in_browser(self._sources))
            engine.current = self

        def answer(text: str) -> Any:
            message = {"request": text, "quiet": self.quiet, "elsewhen": elsewhen}
            return engine.call(message, self.patience or STEP_SECONDS)

        return self._finish(answer, request)

    def natively(self, request: Mapping[str, Any], *, rounding: str | None = None) -> Reply:
        return self._finish(lambda text: self._native(request=text, rounding=rounding), request)

    def job(self, function: str, /, **arguments: Any) -> Reply:
        """What `function`, named as "module:name", has `made` natively, or its `error`."""
        try:
            return dict(json.loads(self._native(job=function, arguments=arguments)[0]))
        except StalledError as error:
            return _stalled(error.message, "Look for an endless loop, or do less work here.")

    def _native(self, **message: Any) -> Any:
        native, seconds = self.runners.native, self.patience or NATIVE_SECONDS
        message |= {"copy": self._number, "open": self.source.native(), "lab": self.source.name}
        outcome = native.call(message | {"quiet": self.quiet, "seconds": seconds}, seconds)
        native.imported |= outcome["imported"]
        self.reads = outcome["reads"] | native.imported | self.reads
        return outcome["answer"]

    def _finish(self, answer: Callable[[str], Any], request: Mapping[str, Any]) -> Reply:
        """The replies to `request` as one, with the last one's blob and the time of each."""
        lab, seconds = request.get("lab", self.source.name), self.patience or RUN_SECONDS
        whole: Reply = {"steps": []}
        deadline = None
        try:
            while deadline is None or whole.pop("running", None):
                if deadline is not None and time.monotonic() > deadline:
                    raise StalledError(f"It was still running after {seconds:g} s.")
                reply, whole["blob"] = answer(json.dumps({"lab": lab, **request}))
                whole |= json.loads(reply)
                whole["steps"].append(whole.pop("ms", 0))
                whole.pop("work", None)
                request, deadline = {"resume": True}, deadline or time.monotonic() + seconds
        except StalledError as error:
            return _stalled(error.message, _SHORTEN.format(STEP_SECONDS))
        return whole


def _stalled(message: str, fix: str) -> Reply:
    return {"error": {"message": message, "fix": fix, "trace": []}, "stalled": True}
