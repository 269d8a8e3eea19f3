"""Markdown tables, verdicts and the description of the machine."""

import os
import platform
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from benchmarks.harness.browser import chromium_version


def verdict(target, met):
    return f"{target}: {'met' if met else '**missed**'}"


def table(title, headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    body = "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)
    return f"## {title}\n\n{body}\n"


def processor():
    with suppress(OSError):
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def machine():
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{processor()}, {os.cpu_count()} cores, {memory:.0f} GiB, {platform.system()}; "
        f"load {os.getloadavg()[0]:.1f} at the start. Headless Chromium {chromium_version()}, "
        f"Python {platform.python_version()}, Deno {version('deno')}, "
        f"essaylab {version('essaylab')} with Bokeh {version('bokeh')}.\n"
    )
