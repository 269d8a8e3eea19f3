"""What a page shows of a lab's results, in a form that project/compare.py can set beside another run's."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from essaylab.session import text
from essaylab.session.results import items

MOST_NUMBERS = 2**17


def digest(values: Mapping[str, Any], wants: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """An entry under `name` or `name.column`. One that only sentences use has those as `shown`."""
    whole = [name for group in ("values", "tables", "sources") for name in wants.get(group, ())]
    sentences: dict[str, list[str]] = {}
    for template in wants.get("texts", ()):
        for name in text.fields(template):
            sentences.setdefault(name, []).append(text.fill(template, values))
    brief = {name: _entry(values[name]) | {"shown": shown} for name, shown in sentences.items()}
    for name in whole:
        if isinstance(result := values[name], dict):
            brief |= {f"{name}.{key}": _entry(column) for key, column in result.items()}
        else:
            brief[name] = _entry(result)
    return brief


def _entry(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        alike = len({row.dtype.kind for row in value}) == 1
        rows = [row.ravel() if alike else row.ravel().astype(object) for row in value]
        value = np.concatenate(rows) if rows else np.empty(0)
    if not isinstance(value, np.ndarray):
        return {"size": 1, "texts": [str(value)]}
    if value.dtype.kind not in "fiubMm":
        return {"size": len(value), "texts": list(map(str, items(value)))}
    numbers = value.astype(np.float64)
    if len(numbers) > MOST_NUMBERS:  # then each stretch is known by its first, least and greatest
        starts = np.arange(0, len(numbers), 1 + 3 * len(numbers) // MOST_NUMBERS)
        ends = [extreme.reduceat(numbers, starts) for extreme in (np.fmin, np.fmax)]
        numbers = np.concatenate([numbers[starts], *ends])
    return {"size": len(value), "numbers": numbers.tobytes()}
