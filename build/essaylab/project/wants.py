"""What a page's views need from one lab, in the form that session.publish reads.

A source names the `columns` that figures read, any `forms` for session.forms, and a `thin` plan.
"""

from collections.abc import Iterable, Mapping
from typing import Any


class Wants:
    def __init__(self) -> None:
        self.groups: dict[str, Any] = {"texts": [], "values": [], "tables": [], "sources": {}}

    def add(
        self, sources: Mapping[str, Any] | None = None, width: int = 0, **named: Iterable[str]
    ) -> None:
        """`width` is the pixels that the sources are drawn across."""
        for group, names in named.items():
            self.groups[group] = sorted({*self.groups[group], *names})
        for name, need in (sources or {}).items():
            old = self.groups["sources"].get(name, need)
            forms = [*old.get("forms", ()), *need.get("forms", ())]
            self.groups["sources"][name] = {
                "columns": sorted({*old["columns"], *need["columns"]}),
                "forms": [form for k, form in enumerate(forms) if form not in forms[:k]],
                "thin": _both(need["thin"], old["thin"], width),
            }


def _both(plan: Any, other: Any, width: int) -> dict[str, Any] | None:
    """A thinning that suits two figures: none, unless their plans differ in width alone."""
    if not (plan and other):
        return None
    widest = {"width": max(width, plan.get("width", 0), other.get("width", 0))}
    return plan | widest if plan | widest == other | widest else None
