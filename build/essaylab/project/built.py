"""One lab at build time: what pages need of it, cached by all that it depends on."""

import functools
import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from essaylab.errors import BuildError, log
from essaylab.pack import cache, toolchain
from essaylab.project.copies import Copy, Reply, Runners
from essaylab.project.outline import Outline
from essaylab.project.reads import Reads, unchanged
from essaylab.project.sources import LabSource, choices


@functools.cache
def _generator_key() -> str:
    folders = ("declare", "session", "pack", "project", "render")
    own = cache.own_files("__init__.py", *(f"{name}/**/*.py" for name in folders))
    own += cache.own_files("render/templates/**/*", "pack/pins/*")
    scripts = toolchain.script_key("compile"), toolchain.script_key("engine")
    # Natively, a lab or its figures may use any installed package.
    places = [place for place in sys.path if os.path.isdir(place)]
    installed = {name for each in places for name in os.listdir(each) if name.endswith("-info")}
    return cache.key(*own, sorted(installed), *scripts, cache.host())


class BuiltLab:
    def __init__(self, source: LabSource, runners: Runners) -> None:
        self.source = source
        self.name = source.name
        self.runners = runners
        self.copy = Copy(source, runners)
        self.shown: list[Mapping[str, Any]] = []  # the request for each frame that a page has
        self.key = self._fingerprint()  # of its code alone, until that has named its data
        self.outline: Outline = self.cached(
            "outline",
            lambda: self.require(self.copy.job("essaylab.project.outline:outline"))["made"],
        )
        self.long = self.outline["long"]
        source.declare_data(self.outline["data"])
        self.key = self._fingerprint()

    def _fingerprint(self) -> str:
        files = self.source.files()
        wheels = [wheel.name for wheel in self.runners.packages.wheels]
        makers = _generator_key(), wheels, self.runners.engine.awaited
        return cache.key(*makers, self.name, list(files), *files.values())

    def is_current(self) -> bool:
        """Whether none of its files has been saved since it was found."""
        return self._fingerprint() == self.key

    def cached(
        self, what: Any, make: Callable[[], Any], reads: Callable[[], Reads] | None = None
    ) -> Any:
        """`make()`, kept until the lab changes, or any other file that it `reads` natively does."""
        folder = str(self.source.folder)

        def entry() -> dict[str, Any]:
            made = make()
            own = set(map(str, self.source.files().values()))
            read = reads() if reads else self.copy.reads
            others = {path: found for path, found in read.items() if path not in own}
            return {"made": made, "reads": others, "folder": folder, "sound": self.is_current()}

        def valid(kept: dict[str, Any]) -> bool:
            here = kept["folder"] == folder or not kept["reads"]
            return kept["sound"] and here and unchanged(kept["reads"])

        kept = cache.value(cache.key(self.key, what), entry, valid=valid)
        self.source.finder.tried.update(map(Path, kept["reads"]))
        return kept["made"]

    def require(self, reply: Reply, where: str = "") -> Reply:
        if "error" in reply:
            raise BuildError(self.source.explain(reply["error"], where))
        for problem in reply.get("problems", {}).values():
            fix = "Set a value that the control allows, or widen it."
            raise BuildError(self.source.say(f"{problem} {fix}", where=where))
        return reply

    def job(self, function: str, /, **arguments: Any) -> Reply:
        """`Copy.job`, with the lab's values at its defaults."""
        self.cached("survey", self.survey)  # first, since a reader's error matters most
        self.require(self.copy.natively({}), ", run natively")
        return self.copy.job(function, **arguments)

    def survey(self) -> None:
        """Run the actions and the defaults in Pyodide, which notes the files that they open."""
        engine = self.runners.engine
        if self.key in engine.surveyed:
            return
        log.info("essaylab: running lab %s", self.name)
        self.require(self.copy.in_pyodide({"compute": False}))
        for action in self.outline["actions"]:
            request = {"input": {"action": action}, "compute": not self.long}
            self.require(self.copy.in_pyodide(request), f", after `{action}`")
        self.require(self.copy.in_pyodide({}))
        engine.surveyed.add(self.key)

    def retrace(self) -> None:
        """Do in Pyodide all that a build with nothing cached does, so that it opens the same files."""
        self.survey()
        for request in self.shown:
            if cache.key(self.key, request) not in self.runners.engine.surveyed:
                self._first_reply(request)

    def _first_reply(self, request: Mapping[str, Any]) -> Reply:
        where = f", at {request['state']}" if request["state"] else ""
        # Finished first, so that the frame is one reply.
        self.require(self.copy.in_pyodide({**request, "wants": {}}), where)
        self.runners.engine.surveyed.add(cache.key(self.key, request))
        reply = self.require(self.copy.in_pyodide(request), where)
        del reply["steps"]
        return reply

    @functools.cached_property
    def kinds(self) -> dict[str, str]:
        """The kind of each parameter and result."""
        kinds = self.cached(
            "kinds", lambda: self.require(self.job("essaylab.project.outline:kinds"))["made"]
        )
        columns = [name for name, each in kinds.items() if each == "columns"]
        self._require_names(
            "table", self.outline["tables"], columns, "a dict of columns that it returns"
        )
        if isinstance(tolerance := self.outline["tolerance"], dict):
            known = [*kinds, *self.outline["actions"]]
            names = [name if name in known else name.partition(".")[0] for name in tolerance]
            self._require_names("tolerance", names, known, "one of its results or actions")
        return dict(kinds)

    def _require_names(self, option: str, names: Any, known: list[str], what: str) -> None:
        for name in names:
            if name not in known:
                problem = f"`{option}` names `{name}`, which isn't {what}. {choices(name, known)}"
                raise BuildError(self.source.say(problem))

    def frame(self, wants: Mapping[str, Any], state: Mapping[str, str]) -> dict[str, Any]:
        """The first reply that a page with these `wants` would get at `state`."""
        self.shown.append(request := {"wants": wants, "state": state})
        return dict(self.cached(["frame", request], lambda: self._first_reply(request)))

    def settle(self, state: Mapping[str, str], changes: Mapping[str, str]) -> Reply:
        """The `state` that follows, and the `problems` with any of the changes."""
        request = {"state": state, "input": {"set": changes}, "compute": False}

        def make() -> Reply:
            reply = self.copy.natively(request)
            self.require(reply | {"problems": {}}, f", at {changes}")
            return {"state": reply["state"], "problems": reply["problems"]}

        return dict(self.cached(["settle", request], make))
