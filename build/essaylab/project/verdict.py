"""A lab, what is shown of it, and what checking that has found."""

from collections.abc import Mapping
from typing import Any

from essaylab.project.built import BuiltLab
from essaylab.project.cases import Case


class Verdict:
    def __init__(self, lab: BuiltLab, wants: Mapping[str, Any]) -> None:
        self.lab = lab
        self.wants = wants
        self.batches: list[list[Case]] = []
        self.timings: dict[str, float] = {}  # each case's longest step, in ms
        self.stalled = False
        self.by_batch: dict[int, dict[str, str]] = {}

    @property
    def findings(self) -> dict[str, str]:
        """The first message of each kind, whichever batch was done first."""
        found: dict[str, str] = {}
        for _, findings in sorted(self.by_batch.items()):
            found |= {kind: message for kind, message in findings.items() if kind not in found}
        return found
