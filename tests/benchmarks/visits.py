"""Cold visits: a new browser opens a page, asks for a new state, and waits to see it."""

import random
import time
from collections import defaultdict
from statistics import median

from benchmarks.harness.browser import SETTLE
from benchmarks.harness.server import Link
from benchmarks.harness.shell import BenchmarkError, note

REDRAW = "button[name=redraw]"
FRAME = 1 / 60

# For each page of the five curves: what matches once a click would be honoured, and the button.
CONTESTANTS = {
    "small": ("figure:is([data-status=ready], [data-status=live])", REDRAW),
    "stock": (f"{REDRAW}:enabled", REDRAW),
    "pyscript": ("button:enabled", "button"),
    "panel": ("#loader[style*=none]", "button.bk-btn"),
}


def redraw_times(page, button, clicks):
    """Real clicks, each on an idle page and at a random phase of the frame clock."""
    page.locator(button).hover()
    times = []
    for _ in range(clicks):
        page.mouse.down()
        page.evaluate("bench.expectCurves")
        time.sleep(0.1 + random.random() * FRAME)
        page.mouse.up()
        times.append(page.evaluate("bench.latency"))
    return times


def key_times(page, button, clicks):
    """The same by the Enter key, which gives a page no notice of the click."""
    page.locator(button).focus()
    times = []
    for _ in range(clicks):
        page.evaluate("bench.expectCurves")
        time.sleep(0.1 + random.random() * FRAME)
        page.keyboard.press("Enter")
        times.append(page.evaluate("bench.latency"))
    return times


def answered(page, name):
    if selectors := CONTESTANTS.get(name.removesuffix("-pyc")):
        return page.evaluate("bench.coldVisit", selectors)
    return page.evaluate("labs.coldVisit")


def return_time(page, name):
    """Until the page is live in a new tab, with all that the first visit has left in the browser."""
    again = page.context.new_page()
    address = page.url.partition("?")[0]
    page.close()
    time.sleep(SETTLE)
    again.goto(address, wait_until="commit")
    return answered(again, name)["live"]


def visit(sites, name, megabits, clicks, slowdown):
    """Times in ms from the start of navigation, and bytes sent until the answer showed."""
    link = sites.server(name).link = Link(megabits)
    with sites.visit(name, slowdown) as page:
        seen = answered(page, name)
        if clicks and (selectors := CONTESTANTS.get(name.removesuffix("-pyc"))):
            link.wait_for_quiet()
            seen["key"] = key_times(page, selectors[1], clicks)
            seen["redraw"] = redraw_times(page, selectors[1], clicks)
            seen["return"] = [return_time(page, name)]
    return seen | {"bytes": link.bytes_until((seen["origin"] + seen["live"]) / 1000)}


def require_same_work(visits):
    """Every contestant must have painted the same answer on a canvas of the same size."""
    (first, ours), *others = [(name, seen[0]) for name, seen in visits.items()]
    for name, theirs in others:
        peaks = zip(ours["peaks"], theirs["peaks"], strict=False)
        same = len(ours["peaks"]) == len(theirs["peaks"]) and all(
            abs(a - b) < 0.005 for a, b in peaks
        )
        if not same or ours["size"] != theirs["size"]:
            raise BenchmarkError(
                f"{first} drew peaks at {ours['peaks']} on a canvas of {ours['size']}, but {name} "
                f"drew {theirs['peaks']} on {theirs['size']}. Make peers/chart.py match the page."
            )


def measure(sites, names, runs, megabits=None, clicks=0, slowdown=1):
    """Each page's medians over `runs` rounds. A round visits every page, starting one later."""
    for name in names:
        sites.server(name)
    visits = defaultdict(list)
    for turn in range(runs):
        start = turn % len(names)
        for name in names[start:] + names[:start]:
            visits[name].append(seen := visit(sites, name, megabits, clicks, slowdown))
            link = f"{megabits} Mbit/s" if megabits else "loopback"
            note(f"{name}, {link}: figure at {seen['first']:.0f} ms, live at {seen['live']:.0f} ms")
    if contest := {name: seen for name, seen in visits.items() if "peaks" in seen[0]}:
        require_same_work(contest)
    medians = {}
    for name, seen in visits.items():
        keys = ("first", "input", "live", "bytes", "freeze")
        medians[name] = {key: median(each[key] for each in seen) for key in keys}
        for key in ("redraw", "key", "return"):
            if times := [ms for each in seen for ms in each.get(key, ())]:
                medians[name][key] = median(times)
    return medians
