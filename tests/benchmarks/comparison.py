"""essaylab against its peers and against stock Pyodide, and the essays against the small page."""

from typing import NamedTuple

from benchmarks.harness.report import table, verdict
from benchmarks.peers.install import NPM, PINS
from benchmarks.visits import measure

PEERS = ("pyscript", "panel")
COMPILED_PEERS = ("pyscript-pyc", "panel-pyc")
ESSAYS = ("median", "learning-theory")
SLOW = 20  # Mbit/s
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
    Row("Python live, s", "live", 1000, 2, 3, 4),
    Row(f"the same at {SLOW} Mbit/s, s", "slow", 1000, 2, 2.3, 3),
    Row("first figure, s", "first", 1000, 2, 1, 2),
    Row("gzipped until live, MB", "bytes", 1e6, 2, 2, 2.5),
    Row("redraw, click to paint, ms", "redraw", 1, 1, 1, 2),
    Row("the same by keyboard, ms", "key", 1, 1, 1, 2),
    Row("longest freeze, ms", "freeze", 1, 0, 1.5, None),
)


def judgement(row, ours, peers):
    """The ratio to the best of the peers in this row, and both verdicts."""
    if not peers or row.key not in ours:
        return ["—"] * 3
    value = max(ours[row.key], LONG_TASK) if row.key == "freeze" else ours[row.key]
    ratio = min(peer[row.key] for peer in peers) / value
    if row.aim:
        aim = verdict(f"{row.aim}×", ratio >= row.aim)
    else:
        aim = verdict(f"under {LONG_TASK} ms", ours[row.key] < LONG_TASK)
    return [f"{ratio:.2f}×", verdict(f"{row.must}×", ratio >= row.must), aim]


def contest(title, figures, names, peers):
    ours, rivals = figures.get("small", {}), [figures[name] for name in peers if name in figures]
    rows = [
        [row.title, *(row.cell(figures[name]) for name in names), *judgement(row, ours, rivals)]
        for row in ROWS
        if any(row.key in figures[name] for name in names)
    ]
    return table(title, ["", *names, "best peer ÷ small", "must", "aim"], rows)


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
    if "slow" in options.parts:
        # These two have no target on a slow link, so they are measured there only alone.
        judged = [name for name in names if name not in ("stock", "learning-theory")]
        for name, seen in measure(sites, judged or names, options.runs, SLOW).items():
            figures[name]["slow"] = seen["live"]

    compiled = [name for name in names if name in COMPILED_PEERS]
    plain = [name for name in names if name not in compiled]
    sections = [contest("Cold visits", figures, plain, PEERS)] if plain else []
    if compiled:
        columns = [name for name in names if name == "small"] + compiled
        title = "Cold visits, with the peers on Pyodide's bytecode distribution"
        sections.append(contest(title, figures, columns, compiled))
    if rows := list(limits(figures)):
        sections.append(table("Page against page", ["", "measured", "must"], rows))
    sections.append(
        f"Medians; visits to each page: {options.runs}; clicks in each: {options.clicks}. `small` is "
        "essaylab on the peers' five curves, and `stock` is that page on stock Pyodide. The peers "
        f"are {NPM['pyscript']} and Panel {PINS['panel']}, on {NPM['pyodide']} with Bokeh "
        f"{PINS['bokeh']}. In their favour, pillow and nh3 are empty, PyYAML and MarkupSafe are "
        "pure Python, and the wheels of Bokeh and Panel carry no JavaScript.\n"
    )
    return "\n".join(sections)
