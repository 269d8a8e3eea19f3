"""Checking many labs at once: in batches that are cached, and shared among the machine's cores."""

import collections
import contextlib
import os
import threading
from collections.abc import Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

from essaylab.errors import BuildError, SetupError, log
from essaylab.run.built import BuiltLab
from essaylab.run.cases import Case
from essaylab.run.copies import Copy, Runners
from essaylab.run.trial import Trial

_HEAD_START = 1.5  # seconds: less work than this is done before another Pyodide could start
_REPORT_SECONDS = 3.0


class Verdict:
    """A lab, what is shown of it, and what checking that has found."""

    def __init__(self, lab: BuiltLab, wants: Mapping[str, Any]) -> None:
        self.lab = lab
        self.wants = wants
        self.timings: dict[str, float] = {}
        self.stalled = False
        self.by_batch: dict[int, dict[str, str]] = {}

    @property
    def findings(self) -> dict[str, str]:
        """The first message of each kind, whichever batch was done first."""
        found: dict[str, str] = {}
        for _, findings in sorted(self.by_batch.items()):
            found |= {kind: message for kind, message in findings.items() if kind not in found}
        return found


class _Batch(NamedTuple):
    verdict: Verdict
    number: int
    cases: Sequence[Case]


class _FailedError(Exception):
    """Keeps a failure out of the cache, since it may be the machine's."""


def cores() -> int:
    known = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if known else os.cpu_count() or 1


class Checks:
    """`runners` do the work, helped by further ones up to `hands` in all."""

    def __init__(self, verdicts: Sequence[Verdict], runners: Runners, hands: int) -> None:
        self.verdicts = verdicts
        self._first = runners
        self._helpers = [Runners(runners.packages) for _ in range(hands - 1)]
        self._helping: set[Runners] = set()
        self._waiting: collections.deque[_Batch] = collections.deque()
        self._trying: dict[Runners, _Batch] = {}
        self._done: list[_Batch] = []
        self._drained = threading.Event()
        self._stop = threading.Event()

    def run(self) -> None:
        """Fill in the verdicts. Raises CancelledError after `cancel`."""
        self._share(self.verdicts, self._helpers)
        if self._helping:  # a step may have been slow only because it shared the machine
            self._share([verdict for verdict in self.verdicts if verdict.stalled], [])

    def cancel(self) -> None:
        self._stop.set()
        self._drained.set()
        for runners in (self._first, *self._helpers):
            runners.interrupt()

    def _share(self, verdicts: Sequence[Verdict], helpers: Sequence[Runners]) -> None:
        self._done = []
        self._waiting.extend(batch for verdict in verdicts for batch in self._plan(verdict))
        total, said = len(self._waiting), ""
        with ThreadPoolExecutor(1 + len(helpers)) as pool:
            try:
                hands = {pool.submit(self._work, self._first)}
                hands |= {pool.submit(self._help, runners) for runners in helpers}
                while hands:
                    ended, hands = wait(hands, _REPORT_SECONDS, FIRST_EXCEPTION)
                    for hand in ended:
                        hand.result()
                    names = ", ".join(
                        sorted({each.verdict.lab.name for each in [*self._trying.values()]})
                    )
                    news = f"{names} ({100 * len(self._done) // max(total, 1)}% of all checks done)"
                    if hands and news != said:
                        log.info("essaylab: checking %s", said := news)
            except BaseException:
                self.cancel()
                raise

    def _plan(self, verdict: Verdict) -> list[_Batch]:
        if self._stop.is_set():
            raise CancelledError
        lab = verdict.lab
        copy = Copy(lab.source, self._first, quiet=True)
        verdict.stalled, verdict.by_batch = False, {}
        try:
            batches = lab.cached(
                "batches",
                lambda: lab.require(copy.job("essaylab.run.cases:batches"), ", at an extreme")[
                    "made"
                ],
                lambda: copy.reads,
            )
        except SetupError:
            raise
        except BuildError as error:
            verdict.by_batch[0], batches = {"error": error.message}, []
        return [_Batch(verdict, *each) for each in enumerate(batches)]

    def _help(self, runners: Runners) -> None:
        if self._drained.wait(_HEAD_START) or self._helpers.index(runners) >= len(self._waiting):
            return
        with contextlib.closing(runners):
            try:
                runners.engine.start()
            except SetupError:
                return  # it was interrupted, or there is no room for it
            self._helping.add(runners)
            self._work(runners)

    def _work(self, runners: Runners) -> None:
        while not self._stop.is_set():
            try:
                batch = self._trying[runners] = self._waiting.popleft()
            except IndexError:
                self._trying.pop(runners, None)
                break
            if not batch.verdict.stalled:
                self._try(batch, runners)
            self._done.append(batch)
        else:
            raise CancelledError
        self._drained.set()
        for late in set(self._helpers) - self._helping:
            late.interrupt()

    def _try(self, batch: _Batch, runners: Runners) -> None:
        verdict = batch.verdict
        trial = Trial(verdict.lab, verdict.wants, runners, self._stop)

        def timings() -> dict[str, float]:
            trial.run(batch.cases)
            if trial.findings:
                raise _FailedError
            return trial.timings

        try:
            found = verdict.lab.cached(["check", verdict.wants, batch.cases], timings, trial.reads)
        except _FailedError:
            found, verdict.by_batch[batch.number] = trial.timings, trial.findings
            if trial.stalled:
                verdict.stalled = True
        verdict.timings.update(found)
