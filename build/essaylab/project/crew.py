"""Sharing tasks among the machine's cores, with progress, until they are done or cancelled."""

import collections
import contextlib
import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from typing import NamedTuple

from essaylab.errors import SetupError, log
from essaylab.project.copies import Runners

_HEAD_START = 1.5  # seconds: less work than this is done before another Pyodide could start
_REPORT_SECONDS = 3.0


class Task(NamedTuple):
    name: str
    run: Callable[[Runners], None]


def cores() -> int:
    known = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if known else os.cpu_count() or 1


class Crew:
    """The `first` runners do the work, helped by further ones up to `hands` in all."""

    def __init__(self, first: Runners, hands: int) -> None:
        self.first = first
        self.helping: set[Runners] = set()
        self.stop = threading.Event()
        self._helpers = [Runners(first.packages) for _ in range(hands - 1)]
        self._waiting: collections.deque[Task] = collections.deque()
        self._doing: dict[Runners, str] = {}
        self._drained = threading.Event()

    def do(self, tasks: Sequence[Task]) -> None:
        """Helpers join only the first call. Raises CancelledError after `cancel`."""
        self._waiting.extend(tasks)
        said = ""
        with ThreadPoolExecutor(1 + len(self._helpers)) as pool:
            try:
                hands = {pool.submit(self._work, self.first)}
                hands |= {pool.submit(self._help, runners) for runners in self._helpers}
                while hands:
                    ended, hands = wait(hands, _REPORT_SECONDS, FIRST_EXCEPTION)
                    for hand in ended:
                        hand.result()
                    if (news := self._progress(len(tasks))) not in ("", said):
                        log.info("essaylab: checking %s", said := news)
            except BaseException:
                self.cancel()
                raise

    def cancel(self) -> None:
        self.stop.set()
        self._drained.set()
        for runners in (self.first, *self._helpers):
            runners.interrupt()

    def _progress(self, total: int) -> str:
        if not (names := list(self._doing.values())):
            return ""
        share = 100 * (total - len(self._waiting) - len(names)) // total
        return f"{', '.join(sorted(set(names)))} ({share}% of all checks done)"

    def _help(self, runners: Runners) -> None:
        if self._drained.wait(_HEAD_START) or self._helpers.index(runners) >= len(self._waiting):
            return
        with contextlib.closing(runners):
            try:
                runners.engine.start()
            except SetupError:
                return  # it was interrupted, or there is no room for it
            self.helping.add(runners)
            self._work(runners)

    def _work(self, runners: Runners) -> None:
        while not self.stop.is_set():
            try:
                self._doing[runners], run = self._waiting.popleft()
            except IndexError:
                self._drained.set()
                for late in set(self._helpers) - self.helping:
                    late.interrupt()
                return
            run(runners)
            del self._doing[runners]
        raise CancelledError
