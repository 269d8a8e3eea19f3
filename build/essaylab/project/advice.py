"""What to tell an author whose lab gives different numbers in two runs."""

import json
import os
from pathlib import Path

from essaylab.project.built import BuiltLab
from essaylab.project.compare import Difference
from essaylab.project.reads import Reads

IMPURE = (
    "One link would show different numbers. Make each random generator inside the lab, from a seed; "
    "copy a cached or module-level array before changing it; and read neither the clock nor the "
    "local time zone."
)
_WIDEN = "Give the array `dtype=np.int64`, or use floats."
_WRAP = "numpy's default integer has 32 bits in the browser"


def remedy(lab: BuiltLab, difference: Difference, cause: str, reads: Reads) -> str:
    allow = f"`@lab({_allowance(lab, difference.name)})`"
    if cause == "wrap":
        return f"An integer has wrapped: {_WRAP}. {_WIDEN}"
    if cause == "drift":
        return (
            "This is drift: the result moves as much when only the rounding changes, as in a chaotic "
            f"system or at an exact tie. If any such outcome will do, allow it with {allow}."
        )
    if unsent := _unsent(lab, reads):
        return (
            f"Natively the lab reads {unsent}, which the browser doesn't get. Declare each file that "
            'it reads, by name or pattern: `@lab(data="*.csv")`.'
        )
    return (
        f"Rounding doesn't explain it, so an integer has probably wrapped on the way: {_WRAP}. "
        f"{_WIDEN}\n    Draws from `binomial`, the signs of singular vectors and the order of ties "
        f"differ too. If either outcome will do, allow it with {allow}."
    )


def _allowance(lab: BuiltLab, entry: str) -> str:
    """The lab's `tolerance`, with the result that holds `entry` excused."""
    before = lab.outline["tolerance"]
    result = entry if entry in lab.kinds else entry.partition(".")[0]
    allowed = (before if isinstance(before, dict) else {}) | {result: float("inf")}
    written = json.dumps(allowed, ensure_ascii=False).replace(": Infinity", ': float("inf")')
    return f"tolerance={written}"


def _unsent(lab: BuiltLab, reads: Reads) -> str:
    source = lab.source
    sent = {*source.data.values(), *(module.path for module in source.modules.values())}
    found = [Path(path) for path in reads if reads[path] and source.finder.label(Path(path))]
    unsent = sorted((path for path in found if path not in sent), key=Path.is_dir)
    names = [Path(os.path.relpath(path, source.folder)).as_posix() for path in unsent]
    return f"{'the folder ' * unsent[0].is_dir()}`{names[0]}`" if unsent else ""
