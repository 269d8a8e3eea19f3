"""Choosing what to send to a page: what its views show, less what it already has."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from essaylab.declare.labs import Lab
from essaylab.declare.types import LabError
from essaylab.session import forms, text, wire
from essaylab.session.results import kind
from essaylab.session.tables import tabulate
from essaylab.session.thin import thin


class Publisher:
    """`wants` lists the page's `texts`, `tables`, `values` and `sources`."""

    def __init__(self, lab: Lab, wants: Mapping[str, Any]) -> None:
        self.lab = lab
        self.wants = wants
        self._sent: dict[tuple[str, str], Any] = {}
        self._inputs: dict[tuple[str, str], Any] = {}

    def forget(self) -> None:
        """Send everything next time, since the last reply never reached the page."""
        self._sent.clear()
        self._inputs.clear()

    def publish(self, values: Mapping[str, Any], *, partial: bool) -> dict[str, dict[str, Any]]:
        def has(name: str, columns: bool) -> bool:
            found = name in values and (kind(values[name]) == "columns") == columns
            if not (found or partial):
                shape = "a dict of columns" if columns else "a value"
                raise LabError(f"The page shows `{name}`. Return {shape} for it at every setting.")
            return found

        reply: dict[str, dict[str, Any]] = {"texts": {}, "values": {}, "tables": {}, "sources": {}}

        def send(group: str, name: str, content: Any) -> None:
            if self._sent.get((group, name), self) != content:
                reply[group][name] = self._sent[group, name] = content

        def send_columns(group: str, name: str, make: Callable[[str, Any], Any]) -> None:
            if has(name, True) and not _frozen_and_same(
                self._inputs.get((group, name)), values[name]
            ):
                send(group, name, make(name, values[name]))
                self._inputs[group, name] = values[name]

        for template in self.wants.get("texts", ()):
            if all(has(name, False) for name in text.fields(template)):
                send("texts", template, text.fill(template, values))
        for name in self.wants.get("values", ()):
            if has(name, False):
                send("values", name, wire.encode(forms.truths(values[name])))
        for name in self.wants.get("tables", ()):
            send_columns("tables", name, lambda name, columns: tabulate(self.lab, name, columns))
        for name in self.wants.get("sources", ()):
            send_columns("sources", name, self._source)
        return reply

    def _source(self, name: str, columns: Any) -> Any:
        wanted = self.wants["sources"][name]
        if missing := [column for column in wanted["columns"] if column not in columns]:
            raise LabError(f"`{name}` lacks the column `{missing[0]}`. Return it at every setting.")
        columns = forms.fit(name, columns, wanted["forms"])
        return wire.encode(thin(columns, wanted["thin"]) if wanted["thin"] else columns)


def _frozen_and_same(before: Mapping[str, Any] | None, now: Mapping[str, Any]) -> bool:
    """Whether these are the very arrays sent last time, and can't have been changed since."""
    if before is None or list(before) != list(now):
        return False
    return all(column is before[name] and _frozen(column) for name, column in now.items())


def _frozen(array: Any) -> bool:
    if not isinstance(array, np.ndarray) or array.flags.writeable:
        return False
    return array.base is None or _frozen(array.base)
