"""Updates in every lab of the built pages, and the frame rate of a drag."""

from collections import defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from benchmarks.comparison import ESSAYS
from benchmarks.harness.report import table, verdict
from benchmarks.harness.server import Link
from benchmarks.harness.shell import BenchmarkError, note

PYTHON_MS, PAINT_MS, LONG_RUN_MS = 30, 50, 2000
USABLE_MS = 200  # for a million points: the most that Core Web Vitals calls a good response
FRAME_RATE = 59  # a 60 Hz clock, less the rounding of a three-second count
PROBE = "[data-lab=votes] [data-gesture=drag]"


class Update(NamedTuple):
    control: str
    python: float
    paint: float
    progress: bool
    redraws: bool
    ordinary: bool  # not a preset or a search, which may go far from the defaults


def updates(page, lab):
    note(f"Working lab {lab}")
    for control, seen in page.evaluate("labs.measure", lab).items():
        if samples := seen["samples"]:
            redraws = all(sample["changed"] == ["seed"] for sample in samples)
            yield Update(
                control,
                median(sample["python"] for sample in samples),
                median(sample["paint"] for sample in samples),
                any(sample["progress"] for sample in samples),
                redraws,
                ordinary=redraws or not seen["button"],
            )


def default_update(measured):
    """A long lab's new draw at its default size, or else the slowest step from the defaults."""
    ordinary = [update for update in measured if update.ordinary] or measured
    long_draws = [update for update in ordinary if update.progress and update.redraws]
    return max(long_draws or ordinary, key=lambda update: update.paint)


def typical(visits):
    """Each control's median over the visits."""
    return [
        same[0]._replace(
            python=median(update.python for update in same),
            paint=median(update.paint for update in same),
            progress=all(update.progress for update in same),
        )
        for same in zip(*visits, strict=True)
    ]


def lab_rows(page_name, lab, visits, each_control):
    if not each_control:
        slowest = max(default_update(measured).paint for measured in visits)
        return [row(page_name, lab, default_update(typical(visits)), slowest)]
    return [
        row(page_name, lab, update, max(measured[k].paint for measured in visits))
        for k, update in enumerate(typical(visits))
    ]


def row(page_name, lab, update, slowest):
    if page_name == "million":
        must = [verdict(f"paint in {USABLE_MS} ms", update.paint <= USABLE_MS)]
    elif lab == "draws":
        must = [verdict(f"Python in {LONG_RUN_MS} ms", update.python <= LONG_RUN_MS)]
        must.append(verdict("shows progress", update.progress))
    else:
        must = [verdict(f"Python in {PYTHON_MS} ms", update.python <= PYTHON_MS)]
        must.append(verdict(f"paint in {PAINT_MS} ms", update.paint <= PAINT_MS))
    times = [f"{update.python:.1f}", f"{update.paint:.1f}", f"{slowest:.0f}"]
    return [
        page_name,
        f"`{lab}`",
        update.control,
        *times,
        "; ".join(must) if update.ordinary else "",
    ]


def settled_labs(sites, name, page):
    """The page's labs, once Python is live and the page has stored the site for offline use."""
    labs = page.evaluate("labs.names")
    # Storing goes on after the last request, and would compete with whichever lab came first.
    page.wait_for_selector(".el-offline[data-offline]", state="attached")
    sites.server(name).link.wait_for_quiet()
    return labs


def report(sites, options):
    visits = defaultdict(list)
    for name in [name for name in options.only if name in (*ESSAYS, "million")] * options.runs:
        sites.server(name).link = Link()
        with sites.visit(name) as page:
            for lab in settled_labs(sites, name, page):
                if options.lab in (None, lab) and (measured := list(updates(page, lab))):
                    visits[name, lab].append(measured)
    rows = [row for key, seen in visits.items() for row in lab_rows(*key, seen, options.lab)]
    if options.lab and not rows:
        raise BenchmarkError(f"--lab {options.lab}: none of the chosen pages has such a lab.")
    headings = [
        "page",
        "lab",
        "control",
        "Python, ms",
        "input to paint, ms",
        "slowest visit",
        "must",
    ]
    about = (
        "\nEach control moves up to three steps from the defaults, to values that the page has not "
        f"had. The median is kept, and then that of {options.runs} cold visits. A lab's row is its "
        "slowest control, presets and searches apart, and its slowest visit is that of any control. "
        "Python's time is the worker's, with the encoding of results.\n"
    )
    return table("Updates", headings, rows) + about if rows else ""


def report_drag(sites, options):
    if "median" not in options.only:
        return ""
    rates, gaps = [], []
    sites.server("median").link = Link()
    with sites.visit("median") as page:
        page.evaluate("labs.approachDrag", PROBE)
        settled_labs(sites, "median", page)
        for _ in range(options.runs):
            page.locator(PROBE).first.hover()
            page.mouse.down()
            frames = page.evaluate("labs.drag", PROBE)
            page.mouse.up()
            if len(frames) < 2:
                raise BenchmarkError("Dragging the probe of lab `votes` painted nothing.")
            rates.append(1000 * (len(frames) - 1) / (frames[-1] - frames[0]))
            gaps.append(max(later - earlier for earlier, later in pairwise(frames)))
    rate = median(rates)
    cells = [
        f"{rate:.1f}",
        f"{median(gaps):.0f}",
        verdict(f"{FRAME_RATE} or more", rate >= FRAME_RATE),
    ]
    return table("Dragging the probe", ["new frames a second", "longest gap, ms", "must"], [cells])
