"""One lab at build time: loaded natively, run in Pyodide, and cached by all that it depends on."""

import functools
import inspect
import json
import time
from collections.abc import Callable, Mapping
from importlib.metadata import version
from typing import Any

from essaylab.compute import text
from essaylab.compute.results import kind
from essaylab.compute.session import Session
from essaylab.errors import BuildError, log
from essaylab.pack import cache, toolchain
from essaylab.run import compare
from essaylab.run.engine import Engine, StalledError
from essaylab.run.sources import BROWSER_ROOT, LabSource, choices, in_browser

RUN_SECONDS = 300.0  # for the whole of a run that yields
_SHORTEN = "Look for an endless loop or recursion. A long lab must `yield` its progress, and end."


@functools.cache
def _generator_key() -> str:
    own = cache.own_files("declare/*.py", "compute/*.py", "run/*.py", "render/**/*.py")
    own += cache.own_files("render/templates/*", "browser/python/interpreter.js")
    return cache.key(*own, version("bokeh"), version("numpy"), toolchain.node_key(), cache.host())


class BuiltLab:
    def __init__(self, source: LabSource, engine: Engine) -> None:
        self.source = source
        self.name = source.name
        self.engine = engine
        self.session = Session()
        self.session.open(**source.native())
        self.require(self.natively({"compute": False}))
        self.lab = self.session.runner(self.name).lab
        source.declare_data(self.lab.data)
        files = {each.label: each.path for each in source.modules.values()} | source.data
        self.files = [path for path in files.values() if path.is_file()]
        wheels = [wheel.name for wheel in engine.wheels]
        self.key = cache.key(_generator_key(), wheels, self.name, list(files), *self.files)
        self.shown: list[Mapping[str, Any]] = []  # what each page has wanted of it

    def cached(self, what: Any, make: Callable[[], Any]) -> Any:
        return cache.value(cache.key(self.key, what), make)

    def require(self, reply: dict[str, Any], where: str = "") -> dict[str, Any]:
        if "error" in reply:
            raise BuildError(self.source.explain(reply["error"], where))
        for problem in reply["problems"].values():
            raise BuildError(
                f"{self.source.place}: lab `{self.name}`{where}: {problem} "
                "Set a value that the control allows, or widen it."
            )
        return reply

    def browser_files(self) -> dict[str, bytes]:
        code = [each for each in self.source.shipped.values() if each.path.is_file()]
        files = {each.label + "c": self.engine.bytecode(each.path, each.label) for each in code}
        files |= {label: path.read_bytes() for label, path in self.source.data.items()}
        return {BROWSER_ROOT + label: content for label, content in files.items()}

    def natively(self, request: Mapping[str, Any]) -> dict[str, Any]:
        def answer(message: Mapping[str, Any]) -> tuple[dict[str, Any], str]:
            return json.loads(self.session.answer(json.dumps(message))[0]), ""

        return self._finish(answer, request)

    def in_pyodide(self, request: Mapping[str, Any]) -> dict[str, Any]:
        try:
            if self.engine.current is not self:
                self.engine.install(self.browser_files())
                self.engine.answer({"open": in_browser([self.source])})
                self.engine.current = self
            return self._finish(self.engine.answer, request)
        except StalledError as error:
            return _stalled(error.message)

    def _finish(
        self,
        answer: Callable[[Mapping[str, Any]], tuple[dict[str, Any], str]],
        request: Mapping[str, Any],
    ) -> dict[str, Any]:
        """The replies to `request` as one, with the last one's blob and the time of them all."""
        deadline = time.monotonic() + RUN_SECONDS
        whole, blob = answer({"lab": self.name, **request})
        steps = [whole.get("ms", 0)]
        while whole.pop("running", None):
            if time.monotonic() > deadline:
                return _stalled(f"It was still running after {RUN_SECONDS:g} s.")
            reply, blob = answer({"lab": self.name, "resume": True})
            whole |= reply
            steps.append(reply.get("ms", 0))
        return whole | {"blob": blob, "steps": steps}

    def survey(self) -> None:
        """Run the actions and the defaults in Pyodide, which notes the files that they open."""
        if self.key in self.engine.surveyed:
            return
        log.info("essaylab: running lab %s", self.name)
        self.require(self.in_pyodide({"compute": False}))
        for action in self.lab.actions:
            request = {"input": {"action": action}, "compute": not self.long}
            self.require(self.in_pyodide(request), f", after `{action}`")
        self.require(self.in_pyodide({}))
        self.engine.surveyed.add(self.key)

    def rehearse(self) -> None:
        """Do in Pyodide all that a build with nothing cached does, so that it opens the same files."""
        self.survey()
        for wants in self.shown:
            if cache.key(self.key, wants) not in self.engine.surveyed:
                self._first_reply(wants)

    def _first_reply(self, wants: Mapping[str, Any]) -> dict[str, Any]:
        self.require(self.in_pyodide({"wants": {}}))  # finished, so the frame is one reply
        self.engine.surveyed.add(cache.key(self.key, wants))
        return self.require(self.in_pyodide({"wants": wants, "audit": _printed(wants)}))

    @property
    def long(self) -> bool:
        return inspect.isgeneratorfunction(self.lab.function)

    def values(self) -> dict[str, Any]:
        """The parameters and results at the defaults, from a native run."""
        self.cached("survey", self.survey)  # first, since only Pyodide can be stopped
        self.require(self.natively({}), ", run natively")
        return self.session.runner(self.name).values()

    @functools.cached_property
    def kinds(self) -> dict[str, str]:
        kinds = self.cached("kinds", lambda: {k: kind(v) for k, v in self.values().items()})
        columns = [name for name, each in kinds.items() if each == "columns"]
        for name in self.lab.tables:
            if name not in columns:
                raise BuildError(
                    f"{self.source.place}: lab `{self.name}`: `table` names `{name}`, which isn't "
                    f"a dict of columns that it returns. {choices(name, columns)}"
                )
        return dict(kinds)

    def frame(self, wants: Mapping[str, Any]) -> dict[str, Any]:
        """The first reply that a page with these `wants` would get, checked against a native run."""

        def make() -> dict[str, Any]:
            frame = self._first_reply(wants)
            native = self.require(self.natively({"audit": _printed(wants)}), ", run natively")
            digest = frame.pop("audit")
            for _, sentence in compare.differences(digest, native["audit"], self.lab.tolerance):
                raise BuildError(
                    f"{self.source.place}: lab `{self.name}`: {sentence}\n    {compare.FIX}"
                )
            return {key: part for key, part in frame.items() if key not in ("ms", "steps")}

        self.shown.append(wants)
        return dict(self.cached(["frame", wants], make))


def _printed(wants: Mapping[str, Any]) -> list[str]:
    """The values that a page shows other than as a figure's data."""
    fields = {name for template in wants["texts"] for name in text.fields(template)}
    return sorted({*fields, *wants["tables"], *wants["values"]})


def _stalled(message: str) -> dict[str, Any]:
    return {"error": {"message": message, "fix": _SHORTEN, "trace": []}, "stalled": True}
