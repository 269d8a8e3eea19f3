"""One page's conversation with Python. Requests and replies are described in browser/types.d.ts.

The page holds each lab's state and sends it with every input, so a fresh session can take over from
a lost one at any time. A session keeps only running jobs and what spares it work.
"""

import gc
import inspect
import json
import time
import warnings
from collections.abc import Generator, Mapping
from typing import Any, TypeAlias

from essaylab.declare.labs import Lab
from essaylab.declare.parameters import Settled
from essaylab.declare.types import LabError
from essaylab.session import audit, faults, inputs, wire
from essaylab.session.publish import Publisher
from essaylab.session.results import normalise
from essaylab.session.tables import figure_csv
from essaylab.session.workspace import Workspace

Reply: TypeAlias = dict[str, Any]

_SLICE = 0.03  # seconds of work before a long run reports and gives way


class Runner:
    """Runs one lab for one page."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.publisher = Publisher(lab, {})
        self.job: Generator[None, None, None] | None = None
        self.reply: Reply = {}
        self._last: tuple[Settled, dict[str, Any]] | None = None

    def start(self, request: Mapping[str, Any]) -> None:
        if "wants" in request and request["wants"] != self.publisher.wants:
            self.publisher = Publisher(self.lab, request["wants"])
        self.job = self._work(request)

    def _work(self, request: Mapping[str, Any]) -> Generator[None, None, None]:
        event = request.get("input") or {}
        now = yield from self._settle(request.get("state", {}), event)
        controls = {name: each.describe(now.values[name]) for name, each in now.controls.items()}
        for name, each in now.controls.items():
            if each.unless in now.state:
                controls[name]["text"] = None
        self.reply.update(state=now.state, problems=now.problems, controls=controls)
        if not request.get("compute", True):
            return
        results = yield from self._results(now)
        self.reply.update(self.publisher.publish(now.values | results, partial=False), fresh=True)
        if "data" in event:
            self.reply["csv"] = figure_csv({name: results[name] for name in event["data"]})
        if "audit" in request:
            self.reply["audit"] = audit.digest(self.values(), self.publisher.wants)
            self._last = None  # so that a check of the same state runs the lab again

    def _settle(
        self, state: Mapping[str, str], event: Mapping[str, Any]
    ) -> Generator[None, None, Settled]:
        settle = self.lab.parameters.settle
        if "set" in event:
            return settle({} if "reset" in event else state, event["set"])
        now = settle(state, {})
        if "action" not in event:
            return settle(now.state, inputs.changes(self.lab, now, event)) if event else now
        outcome = yield from self._follow(inputs.act(self.lab, now, event["action"]), None)
        if isinstance(outcome, str):
            self.reply["message"] = outcome
            return now
        return settle(now.state, outcome)

    def values(self) -> dict[str, Any]:
        """The parameters and results of the last finished run."""
        return self._last[0].values | self._last[1] if self._last else {}

    def _results(self, now: Settled) -> Generator[None, None, dict[str, Any]]:
        if self._last is None or self._last[0].state != now.state:
            self._last = None
            outcome = self.lab.function(**now.values)
            if inspect.isgenerator(outcome):
                outcome = yield from self._follow(outcome, now.values)
            self._last = now, normalise(outcome)
        return self._last[1]

    def _follow(
        self, steps: Generator[Any, Any, Any], values: dict[str, Any] | None
    ) -> Generator[None, None, Any]:
        """Drive the author's generator, pausing once a slice. `values` is None for an action."""
        since = time.perf_counter()
        while True:
            try:
                step = next(steps)
            except StopIteration as end:
                return end.value
            done, partial = step if isinstance(step, tuple) and len(step) == 2 else (step, None)
            if not hasattr(done, "__float__"):
                raise LabError(
                    f"A step yielded {type(step).__name__}. Yield the fraction done, or "
                    "`(fraction, results)`, and `return` the final outcome."
                )
            if time.perf_counter() - since >= _SLICE:
                if partial is not None and values is not None:
                    shown = values | normalise(partial)
                    self.reply.update(self.publisher.publish(shown, partial=True))
                running = "action" if values is None else "lab"
                self.reply.update(running=running, progress=min(1.0, max(0.0, float(done))))
                yield
                since = time.perf_counter()


class Session:
    def __init__(self) -> None:
        self.workspace = Workspace(".", {})
        self._modules: Mapping[str, str] = {}
        self._runners: dict[str, Runner] = {}

    def open(self, folder: str, modules: Mapping[str, Any], labs: Mapping[str, str]) -> None:
        """Turn to a page. `labs` maps each lab's name to its module."""
        self.workspace = Workspace(folder, modules)
        self._modules = labs
        self._runners = {}

    def runner(self, name: str) -> Runner:
        if name not in self._runners:
            self._runners[name] = Runner(self.workspace.lab(self._modules[name], name))
        return self._runners[name]

    def _rehearse(self, request: Mapping[str, Any]) -> tuple[str, bytearray]:
        spare = Session()
        spare.open(self.workspace.folder, self.workspace.modules, self._modules)
        return spare.answer(json.dumps(request))

    def answer(self, message: str) -> tuple[str, bytearray]:
        """Answer one JSON request with JSON and the bytes of its arrays. Never raises."""
        began = time.perf_counter()
        request = json.loads(message)
        if "open" in request:
            self.open(**request["open"])
        if unseen := self._runners.get(request.get("unseen")):
            unseen.publisher.forget()
        if request.pop("rehearse", False):
            answer = self._rehearse(request)
            gc.collect()  # of its modules, now and not during a reader's update
            return answer
        if "lab" not in request:
            return wire.dump({})
        reply: Reply = {}
        try:
            # A lab shows its own infinities; numpy's warnings about them would fill the console.
            with self.workspace, warnings.catch_warnings(action="ignore"):
                runner = self.runner(request["lab"])
                runner.reply = reply
                if not request.get("resume"):
                    runner.start(request)
                if runner.job is not None:
                    next(runner.job, None)
            now, ready = time.perf_counter(), max(began, self.workspace.last_import)
            return wire.dump(reply | {"ms": 1000 * (now - began), "work": 1000 * (now - ready)})
        except (Exception, SystemExit) as error:
            if request["lab"] in self._runners:
                self._runners[request["lab"]].publisher.forget()
            kept = {key: reply[key] for key in ("state", "problems", "controls") if key in reply}
            return wire.dump(kept | {"error": faults.describe(error, self.workspace.labels)})
