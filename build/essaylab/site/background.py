"""Checking labs behind a preview, so that a save shows at once and its faults a moment later."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError

from essaylab.errors import BuildError, log
from essaylab.pack import cache
from essaylab.project.checks import check
from essaylab.project.copies import Runners
from essaylab.project.crew import Crew, cores
from essaylab.project.verdict import Verdict


class Background:
    def __init__(self) -> None:
        self._subject = ""  # the labs of the last check to end, and what was shown of them
        self._faults: dict[str, list[str]] = {}
        self._running: tuple[Crew, threading.Timer] | None = None

    def faults(self, verdicts: Sequence[Verdict]) -> dict[str, list[str]]:
        """By each lab's key, if these very labs have been checked. One may spoil another's results."""
        return self._faults if self._subject == _subject(verdicts) else {}

    def start(
        self, verdicts: Sequence[Verdict], delay: float, on_faults: Callable[[], None]
    ) -> None:
        if not verdicts or self.faults(verdicts):
            return
        runners = Runners(verdicts[0].lab.runners.packages)
        crew = Crew(runners, max(1, cores() - 1))  # a core is left for the browser

        def work() -> None:
            with contextlib.closing(runners), contextlib.suppress(CancelledError):
                try:
                    check(verdicts, crew)
                except BuildError as error:
                    if self._running:  # or else `stop` caused it
                        log.error(error.message)
                    return
                self._faults = {v.lab.key: [*v.findings.values()] for v in verdicts if v.findings}
                self._subject = _subject(verdicts)
                if self._faults:
                    on_faults()

        self._running = crew, (timer := threading.Timer(delay, work))
        timer.daemon = True
        timer.start()

    def stop(self) -> None:
        """What has passed so far stays cached."""
        if self._running:
            (crew, timer), self._running = self._running, None
            timer.cancel()
            crew.cancel()
            timer.join()


def _subject(verdicts: Sequence[Verdict]) -> str:
    return cache.key([[each.lab.key, each.wants] for each in verdicts])
