"""Cold and warm builds, export, check, edits under `mkdocs serve`, and growth with size."""

import socket
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.harness.browser import fresh_page
from benchmarks.harness.report import table, verdict
from benchmarks.harness.shell import note
from benchmarks.site_copy import Copy, edit
from benchmarks.sites import MKDOCS

ESSAYLAB = Path(sys.executable).with_name("essaylab")
BUILD = (*MKDOCS, "build")
PATIENCE = 300
SCALE = 10
REST = 3  # seconds for a page's own start to stop competing with the next build
SHOWN = """async () => {
    const figure = await bench.paints[0].shown;
    const [text] = performance.getEntriesByName("first-contentful-paint");
    return [text.startTime, figure].map((time) => performance.timeOrigin + time);
}"""
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def row(title, cost, limit=None):
    seconds, megabytes = cost
    must = verdict(f"at most {limit} s", seconds <= limit) if limit else ""
    return [title, f"{seconds:.2f}", f"{megabytes:.0f}" if megabytes else "—", must]


def typical(copy, runs, *command):
    costs = [copy.cost(*command) for _ in range(runs)]
    return [median(column) for column in zip(*costs, strict=True)]


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return f"127.0.0.1:{spare.getsockname()[1]}"


def await_server(copy, server, url):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), DIRECT.open(url, timeout=PATIENCE) as response:
            return response.read()
        time.sleep(0.05)
    raise copy.failure("mkdocs serve")


def edit_times(page, path, number):
    """Seconds from a save until the reloaded page shows its text, and its first figure."""
    page.wait_for_selector("[data-status=live]")
    time.sleep(REST)
    page.evaluate("window.outdated = true")
    began = time.time()
    edit(path, number)
    page.wait_for_function("() => !window.outdated && bench.paints.length", polling=50)
    return [moment / 1000 - began for moment in page.evaluate(SHOWN)]


def edit_rows(copy, runs):
    note("Timing edits under mkdocs serve")
    address = free_address()
    essay, origin = copy.docs / "median", f"http://{address}"
    lab = next(path for path in essay.glob("*.py") if "def votes(" in path.read_text())
    with copy.running(*MKDOCS, "serve", "--dev-addr", address) as server:
        await_server(copy, server, origin)
        with sync_playwright() as playwright, fresh_page(playwright, origin, "/median/") as page:
            for title, path in (("Markdown", essay / "index.md"), ("lab `votes`", lab)):
                times = [edit_times(page, path, number) for number in range(runs)]
                for part, each in zip(("text", "figure"), zip(*times, strict=True), strict=True):
                    yield row(f"an edit to {title}, to the {part}", (median(each), None), limit=2)


def starter_rows(copy):
    """The commands on a small input: a new project, built once."""
    config = ("--config-file", "starter/mkdocs.yml")
    copy.cost(ESSAYLAB, "new", "starter")
    copy.cost(*BUILD, *config)
    export = ("export", "starter/docs/index.md", "-o", "essay.html")
    yield row("`export`, a new project", copy.cost(ESSAYLAB, *export))
    yield row("`check`, a new project", copy.cost(ESSAYLAB, "check", *config))


def scale_rows(folder, once):
    copy = Copy(folder, SCALE)
    for title, base in once.items():
        cost = copy.cost(*BUILD)
        growth = [big / small for big, small in zip(cost, base, strict=True)]
        measured = f"{growth[0]:.1f}× the time, {growth[1]:.1f}× the memory"
        cells = row(f"{title}, {SCALE}× the essays", cost)[:-1]
        yield [*cells, verdict(f"at most linear ({measured})", max(growth) <= SCALE)]


def report(options):
    parts, rows = set(options.parts), []
    with tempfile.TemporaryDirectory() as scratch:
        copy = Copy(Path(scratch) / "once")
        if parts & {"build", "scale"}:
            cold, warm = copy.cost(*BUILD), typical(copy, options.runs, *BUILD)
            rows += [row("cold build", cold), row("warm build", warm, limit=10)]
        if "build" in parts:
            for essay in ("median", "learning-theory"):
                export = ("export", f"docs/{essay}/index.md", "-o", "essay.html")
                rows.append(row(f"`export`, {essay}", copy.cost(ESSAYLAB, *export)))
            rows.append(row("`check`", copy.cost(ESSAYLAB, "check")))
            rows += starter_rows(copy)
        if "serve" in parts:
            rows += edit_rows(copy, options.runs)
        if "scale" in parts:
            rows += scale_rows(Path(scratch) / "many", {"cold build": cold, "warm build": warm})
    return table("Builds", ["", "s", "peak MB", "must"], rows) + (
        "\nA cold build has the downloaded and compiled toolchain, and no other cached result. "
        "Memory is summed over all of a command's processes.\n"
    )
