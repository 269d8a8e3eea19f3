"""A new project's first `mkdocs serve` and `mkdocs build`, with every cache empty."""

import configparser
import os
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from statistics import median

from benchmarks.builds import BUILD, await_server, free_address
from benchmarks.harness.report import table, verdict
from benchmarks.harness.shell import ROOT, note, run
from benchmarks.site_copy import Project
from benchmarks.sites import MKDOCS

CACHES = ("ESSAYLAB_CACHE", "PIP_CACHE_DIR", "DENO_DIR", "npm_config_cache")


def new_project(checkout, scratch):
    """Each checkout's own entry points come first on the path, so one environment runs any."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    project = tomllib.loads((checkout / "pyproject.toml").read_text("utf-8"))["project"]
    groups = project["entry-points"] | {"console_scripts": project["scripts"]}
    (info := folder / "essaylab-0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: essaylab\nVersion: 0\n")
    with (info / "entry_points.txt").open("w") as file:
        points = configparser.ConfigParser()
        points.read_dict(groups)
        points.write(file)
    variables = {name: str(folder / name) for name in CACHES}
    variables["PYTHONPATH"] = os.pathsep.join(map(str, [folder, checkout / "build", checkout]))
    module, function = project["scripts"]["essaylab"].split(":")
    command = f"from {module} import {function}; {function}()"
    run(sys.executable, "-c", command, "new", folder / "new", env=os.environ | variables)
    return Project(folder / "new", variables)


def serve_seconds(project):
    address, began = free_address(), time.perf_counter()
    with project.running(*MKDOCS, "serve", "--dev-addr", address) as server:
        page = await_server(project, server, f"http://{address}")
        seconds = time.perf_counter() - began
    if b'class="el-value"' not in page:
        raise project.failure("The first page")
    note(f"mkdocs serve: {seconds:.1f} s")
    return seconds


def build_seconds(project):
    return project.cost(*BUILD)[0]


def report(options):
    checkouts, rows = [ROOT, *filter(None, [options.against])], []
    with tempfile.TemporaryDirectory() as scratch:
        for title, seconds, share in (
            ("`mkdocs serve`, until it gives the page", serve_seconds, 1 / 3),
            ("`mkdocs build`", build_seconds, 1 / 2),
        ):
            turns = [
                [seconds(new_project(checkout, scratch)) for checkout in checkouts]
                for _ in range(options.runs)
            ]
            ours, *theirs = map(median, zip(*turns, strict=True))
            rows.append([title, f"{ours:.1f}"])
            for other in theirs:
                must = verdict(f"at most {share:.2f}", ours / other <= share)
                rows[-1] += [f"{other:.1f}", f"{ours / other:.2f}", must]
    beside = [f"{options.against.name}, s", "ratio", "must"] if options.against else []
    return table("First minutes", ["", "s", *beside], rows) + (
        "\nEach run starts with empty caches for essaylab, pip, Deno and npm, so it includes the "
        "downloads. The checkouts take turns.\n"
    )
