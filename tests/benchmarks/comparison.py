"""essaylab against its peers and against stock Pyodide, and the essays against the small page."""

from typing import NamedTuple

from benchmarks.harness.report import table, verdict
from benchmarks.peers.install import NPM, PINS
from benchmarks.visits import measure

PEERS = ("pyscript-pyc", "panel-pyc", "pyscript", "panel")
ESSAYS = ("median", "learning-theory")
SLOW = 20  # Mbit/s
SLOWDOWN = 4
LONG_TASK = 50  # ms: the browser reports no shorter freeze


class Row(NamedTuple):
    title: str
    key: str
    unit: float
    digits: int
    must: float
    aim: float | None

    def cell(self, figures):
        if self.key not in figures:
            return "—"
        if self.key == "freeze" and figures["freeze"] < LONG_TASK:
            return f"< {LONG_TASK}"
        return f"{figures[self.key] / self.unit:.{self.digits}f}"


ROWS = (
    Row("first figure on screen, s", "first", 1000, 2, 3, 5),
    Row("first figure that takes input, s", "input", 1000, 2, 1, 2),
    Row("Python live, s", "live", 1000, 2, 2.7, 4),
    Row(f"the same at {SLOW} Mbit/s, s", "slow", 1000, 2, 2.3, 3),
    Row(f"the same on a CPU {SLOWDOWN} times slower, s", "weak", 1000, 2, 2, 4),
    Row("the same on a return visit, s", "return", 1000, 2, 2, 4),
    Row("gzipped until live, MB", "bytes", 1e6, 2, 2.4, 3),
    Row("redraw by keyboard, ms", "key", 1, 1, 1.5, 2),
    Row("the same by mouse, with our head start, ms", "redraw", 1, 1, 1, 2),
    Row("longest freeze, ms", "freeze", 1, 0, 2.9, None),
)


def judgement(row, ours, peers):
    """The ratio to the best of the peers in this row, and both verdicts."""
    if not peers or row.key not in ours:
        return ["—"] * 3
    value = max(ours[row.key], LONG_TASK) if row.key == "freeze" else ours[row.key]
    ratio = min(peer[row.key] for peer in peers if row.key in peer) / value
    if row.aim:
        aim = verdict(f"{row.aim}×", ratio >= row.aim)
    else:
        aim = verdict(f"under {LONG_TASK} ms", ours[row.key] < LONG_TASK)
    return [f"{ratio:.2f}×", verdict(f"{row.must}×", ratio >= row.must), aim]


def contest(figures, names):
    ours, rivals = figures.get("small", {}), [figures[name] for name in PEERS if name in figures]
    rows = [
        [row.title, *(row.cell(figures[name]) for name in names), *judgement(row, ours, rivals)]
        for row in ROWS
        if any(row.key in figures[name] for name in names)
    ]
    return table("Cold visits", ["", *names, "best peer ÷ small", "must", "aim"], rows)


def limits(figures):
    """The rows that set one page against another."""
    for title, key, top, bottom, low, high in (
        ("time to live", "live", "stock", "small", 2, None),
        ("time to live", "live", "median", "small", None, 1.2),
        ("time to live", "live", "learning-theory", "small", None, 1.2),
        ("first figure", "first", "learning-theory", "median", None, 1.2),
    ):
        if key in figures.get(top, ()) and key in figures.get(bottom, ()):
            ratio = figures[top][key] / figures[bottom][key]
            target = f"at least {low}×" if low else f"at most {high}×"
            met = ratio >= low if low else ratio <= high
            yield [f"{title}, {top} ÷ {bottom}", f"{ratio:.2f}×", verdict(target, met)]
    for name in ("small", "median"):
        if size := figures.get(name, {}).get("bytes"):
            cell = f"{size / 1e6:.2f} MB"
            yield [f"gzipped until live, {name}", cell, verdict("at most 9 MB", size <= 9e6)]


def report(sites, options):
    names = [name for name in options.only if name != "million"]
    if not names:
        return ""
    figures = {name: {} for name in names}
    if "cold" in options.parts:
        figures |= measure(sites, names, options.runs, clicks=options.clicks)
    # The stock page and the essays have no target in these conditions, so they run there only alone.
    judged = [name for name in names if name not in ("stock", *ESSAYS)] or names
    for part, conditions in (("slow", {"megabits": SLOW}), ("weak", {"slowdown": SLOWDOWN})):
        if part in options.parts:
            for name, seen in measure(sites, judged, options.runs, **conditions).items():
                figures[name][part] = seen["live"]

    sections = [contest(figures, names)]
    if rows := list(limits(figures)):
        sections.append(table("Page against page", ["", "measured", "must"], rows))
    sections.append(
        f"Medians; visits to each page: {options.runs}; clicks in each: {options.clicks}. `small` is "
        "essaylab on the peers' five curves, and `stock` is that page on stock Pyodide. The peers "
        f"are {NPM['pyscript']} and Panel {PINS['panel']}, on {NPM['pyodide']} with Bokeh "
        f"{PINS['bokeh']}; `-pyc` is on bytecode. In their favour, "
        "pillow and nh3 are empty, PyYAML and MarkupSafe are "
        "pure Python, and the wheels of Bokeh and Panel carry no JavaScript.\n"
    )
    return "\n".join(sections)
