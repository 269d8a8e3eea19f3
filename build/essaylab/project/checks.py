"""Checking many labs, in batches that are cached once they pass."""

import collections
import contextlib
import functools
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError

from essaylab.errors import BuildError, SetupError
from essaylab.project.cases import at_steps
from essaylab.project.copies import Copy, Runners
from essaylab.project.crew import Crew, Task
from essaylab.project.trial import Trial
from essaylab.project.turns import take_turns
from essaylab.project.verdict import Verdict


class _FailedError(Exception):
    """Keeps a failure out of the cache, since it may be the machine's."""


def check(verdicts: Sequence[Verdict], crew: Crew) -> None:
    """Fill in the `verdicts`."""
    crew.do(list(_tasks(verdicts, crew)))
    if crew.helping:  # a step may have been slow only because it shared the machine
        stalled = {each.lab.source.folder for each in verdicts if each.stalled}
        crew.do(
            list(_tasks([each for each in verdicts if each.lab.source.folder in stalled], crew))
        )


def _tasks(verdicts: Sequence[Verdict], crew: Crew) -> Iterator[Task]:
    folders = collections.defaultdict(list)
    for verdict in verdicts:
        _plan(verdict, crew)
        folders[verdict.lab.source.folder].append(verdict)
        for number in range(len(verdict.batches)):
            yield Task(verdict.lab.name, functools.partial(_try_batch, verdict, number, crew))
    for folder, group in folders.items():
        if len(group) > 1:
            yield Task(f"the labs in {folder.name}", functools.partial(_try_together, group, crew))


def _plan(verdict: Verdict, crew: Crew) -> None:
    if crew.stop.is_set():
        raise CancelledError
    lab, copy = verdict.lab, Copy(verdict.lab.source, crew.first, quiet=True)

    def batches() -> object:
        return lab.require(copy.job("essaylab.project.cases:batches"), ", at an extreme")["made"]

    verdict.stalled, verdict.by_batch = False, {}
    try:
        verdict.batches = lab.cached("batches", batches, lambda: copy.reads)
        verdict.batches += at_steps([request["state"] for request in lab.shown])
    except SetupError:
        raise
    except BuildError as error:
        verdict.by_batch[0] = {"error": error.message}


def _try_batch(verdict: Verdict, number: int, crew: Crew, runners: Runners) -> None:
    if verdict.stalled:
        return  # each further stall would cost as long again
    trial, cases = Trial(verdict, runners, crew.stop), verdict.batches[number]

    def timings() -> dict[str, float]:
        trial.run(cases)
        if trial.findings:
            raise _FailedError
        return trial.timings

    try:
        found = verdict.lab.cached(["check", verdict.wants, cases], timings, trial.reads)
    except _FailedError:
        found, verdict.by_batch[number] = trial.timings, trial.findings
    verdict.timings.update(found)


def _try_together(group: Sequence[Verdict], crew: Crew, runners: Runners) -> None:
    def agree() -> None:
        faults = list(take_turns(group, runners, crew.stop))
        for verdict, message in faults:
            verdict.by_batch[len(verdict.batches)] = {"impure": message}
        if faults or not all(each.lab.is_current() for each in group):
            raise _FailedError

    if not any(each.findings for each in group):
        with contextlib.suppress(_FailedError):
            group[0].lab.cached(
                ["turns", [[each.lab.key, each.wants] for each in group]], agree, dict
            )
