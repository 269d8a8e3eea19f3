"""Checking labs behind a preview, so that a save shows at once and its faults a moment later."""

import contextlib
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError

from essaylab.errors import BuildError, log
from essaylab.pack import cache
from essaylab.run.checks import Checks, Verdict, cores
from essaylab.run.copies import Runners


class Background:
    def __init__(self) -> None:
        self._faults: dict[str, list[str]] = {}
        self._running: tuple[Checks, threading.Timer] | None = None

    def faults(self, verdict: Verdict) -> list[str]:
        """What an earlier check found in this very lab."""
        return self._faults.get(_name(verdict), [])

    def start(
        self, verdicts: Sequence[Verdict], delay: float, on_faults: Callable[[], None]
    ) -> None:
        if not (unknown := [each for each in verdicts if not self.faults(each)]):
            return
        runners = Runners(unknown[0].lab.runners.packages)
        checks = Checks(unknown, runners, max(1, cores() - 1))  # a core is left for the browser

        def work() -> None:
            with contextlib.closing(runners), contextlib.suppress(CancelledError):
                try:
                    checks.run()
                except BuildError as error:
                    log.error(error.message)
                    return
                found = {
                    _name(each): [*each.findings.values()] for each in unknown if each.findings
                }
                self._faults |= found
                if found:
                    on_faults()

        self._running = checks, threading.Timer(delay, work)
        self._running[1].daemon = True
        self._running[1].start()

    def stop(self) -> None:
        """What has passed so far stays cached."""
        if self._running:
            (checks, timer), self._running = self._running, None
            timer.cancel()
            checks.cancel()
            timer.join()


def _name(verdict: Verdict) -> str:
    return cache.key(verdict.lab.key, verdict.wants)
