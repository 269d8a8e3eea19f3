"""What a page's views need from one lab, in the form that session.publish reads.

A source names the `columns` that figures read, any `forms` for session.forms, and a `thin` plan.
"""

from collections.abc import Iterable, Mapping
from typing import Any


class Wants:
    def __init__(self) -> None:
        self.groups: dict[str, Any] = {"texts": [], "values": [], "tables": [], "sources": {}}

    def add(self, sources: Mapping[str, Any] | None = None, **named: Iterable[str]) -> None:
        for group, names in named.items():
            self.groups[group] = sorted({*self.groups[group], *names})
        for name, need in (sources or {}).items():
            old = self.groups["sources"].get(name, need)
            forms = [*old.get("forms", ()), *need.get("forms", ())]
            self.groups["sources"][name] = {
                "columns": sorted({*old["columns"], *need["columns"]}),
                "forms": [form for k, form in enumerate(forms) if form not in forms[:k]],
                "thin": need["thin"] if need["thin"] == old["thin"] else None,
            }
