"""Trying a lab at some settings: that it works, repeats itself, and agrees with a native run."""

import functools
import re
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import CancelledError
from typing import Any, NamedTuple

from essaylab.errors import BuildError
from essaylab.project import advice, compare
from essaylab.project.cases import Case
from essaylab.project.copies import Copy, Reply, Runners
from essaylab.project.reads import Reads
from essaylab.project.verdict import Verdict

PATIENCE = 2.0  # seconds for a tentative case, which may well be too much for the lab
_REPEATS = 8  # presses that must all come out alike before an action is held to be predictable


class Seen(NamedTuple):
    where: str
    request: Mapping[str, Any]
    digest: compare.Digest


def ask(
    run: Callable[..., Reply], request: Mapping[str, Any], stop: threading.Event, **how: Any
) -> Reply:
    """A reply with its digest. One that comes after `stop` may only show the interruption."""
    if not stop.is_set():
        reply = run({**request, "audit": True}, **how)
    if stop.is_set():
        raise CancelledError
    return reply


class Trial:
    def __init__(self, verdict: Verdict, runners: Runners, stop: threading.Event) -> None:
        self.verdict = verdict
        self.lab = verdict.lab
        self.runners = runners
        self.findings: dict[str, str] = {}  # the first of each kind, since one fault fails many
        self.timings: dict[str, float] = {}
        self.tentative = False
        self._stalled = False
        self._stop = stop
        self._copies: list[Copy] = []

    def run(self, cases: Sequence[Case]) -> None:
        """Tentative cases come one at a time, and count only if they give a wrong number."""
        self.tentative = any(case["tentative"] for case in cases)
        browser = self._copy()
        seen = [each for case in cases for each in self._first_run(browser, case)]
        states = [each for each in seen if "input" not in each.request]
        if not self.tentative:
            self._replay(browser, states[::-1])  # for what runs leave behind
            self._replay(self._copy(), states[-1:] + states[:1])  # and for what imports do
        if not any(kind.startswith("impure") for kind in self.findings):
            self._compare(seen)

    def reads(self) -> Reads:
        return {path: found for copy in self._copies for path, found in copy.reads.items()}

    def _copy(self) -> Copy:
        patience = PATIENCE if self.tentative else 0
        self._copies.append(Copy(self.lab.source, self.runners, quiet=True, patience=patience))
        return self._copies[-1]

    def _ask(self, run: Callable[..., Reply], request: Mapping[str, Any], **how: Any) -> Reply:
        return ask(run, {**request, "wants": self.verdict.wants}, self._stop, **how)

    def _works(
        self, run: Callable[..., Reply], request: Mapping[str, Any], where: str, **how: Any
    ) -> Reply | None:
        if self._stalled:
            return None
        reply = self._ask(run, request, **how)
        try:
            return self.lab.require(reply, where)
        except BuildError as error:
            if not self.tentative:
                if reply.get("stalled"):
                    self._stalled = self.verdict.stalled = True
                kind = re.sub(r"\d", "", str(reply.get("error", {}).get("message")))
                self.findings.setdefault(f"error {kind}", error.message)
            return None

    def _first_run(self, browser: Copy, case: Case) -> list[Seen]:
        """An action may draw lots, so what it chose is told apart from the results of that."""
        where, state, seen = f", at {case['title']}", case["state"], []
        steps = []
        if action := case["action"]:
            where, request = f", after `{action}`", {"input": {"action": action}, "compute": False}
            if not (reply := self._works(browser.in_pyodide, request, where)):
                return []
            state, steps = reply["state"], reply["steps"]
            seen.append(Seen(where, request, _digest(reply, request)))
        request = {"state": state}
        if reply := self._works(browser.in_pyodide, request, where):
            if not self.tentative:
                self.timings[case["title"]] = max(steps + reply["steps"])
            seen.append(Seen(where, request, _digest(reply, request)))
        return seen

    def _replay(self, browser: Copy, states: Sequence[Seen]) -> None:
        for where, request, first in states:
            if reply := self._works(
                browser.in_pyodide, request, f"{where}, run again", elsewhen=True
            ):
                for change in compare.changes(first, _digest(reply, request)):
                    sentence = change.sentence("in one run", "in another")
                    self._report("impure", where, sentence, advice.IMPURE)

    def _compare(self, seen: Sequence[Seen]) -> None:
        native, probes = self._copy(), {"down": self._copy(), "up": self._copy()}
        for where, request, browser in seen:
            if not (reply := self._works(native.natively, request, f"{where}, run natively")):
                continue
            digest = _digest(reply, request)
            found = list(compare.differences(browser, digest, self.lab.outline["tolerance"]))
            if not found or ("input" in request and self._draws_lots(request, browser, digest)):
                continue
            rounded = [
                self._ask(copy.natively, request, rounding=way) for way, copy in probes.items()
            ]
            moved = [None if "error" in each else _digest(each, request) for each in rounded]
            for difference in found:
                cause = difference.cause(moved)
                if cause != "noise" and not (self.tentative and cause == "drift"):
                    sentence = difference.sentence("in the browser", "natively")
                    fix = advice.remedy(self.lab, difference, cause, native.reads)
                    self._report(f"disagreement {difference.name}", where, sentence, fix)

    def _draws_lots(self, request: Mapping[str, Any], *firsts: compare.Digest) -> bool:
        copy = self._copy()
        runs = functools.partial(copy.in_pyodide, elsewhen=True), functools.partial(copy.natively)
        return any(
            any(compare.changes(first, _digest(self._ask(run, request), request)))
            for _ in range(_REPEATS)
            for run, first in zip(runs, firsts, strict=True)
        )

    def _report(self, kind: str, where: str, sentence: str, fix: str) -> None:
        self.findings.setdefault(kind, self.lab.source.say(sentence, fix, where))


def _digest(reply: Reply, request: Mapping[str, Any]) -> compare.Digest:
    """The results that the page shows or, for an action, what it set and said."""
    if "input" not in request:
        return compare.read(reply["audit"], reply["blob"])
    action = request["input"]["action"]
    texts = {f"{action}.{name}": now["text"] for name, now in reply.get("controls", {}).items()}
    texts[action] = reply.get("message", "")
    return {name: compare.Entry(1, texts=[text]) for name, text in texts.items()}
