"""Measure essaylab and print a Markdown report. Progress goes to standard error."""

import argparse
import sys
from pathlib import Path

from benchmarks import builds, comparison, core, first, labs, paper
from benchmarks.harness.report import machine
from benchmarks.harness.shell import BenchmarkError
from benchmarks.sites import PAGES, Sites

PARTS = {
    "cold": "cold visits and redraws, beside the peers",
    "slow": "cold visits at 20 Mbit/s",
    "weak": "cold visits on a CPU slowed fourfold",
    "labs": "every control of every lab, and a million points",
    "drag": "the frame rate while the median essay's probe is dragged",
    "first": "a new project's first serve and build, from empty caches",
    "build": "cold and warm builds, export and check",
    "serve": "edits under mkdocs serve",
    "scale": "builds of ten times the pages and labs",
    "paper": "builds of a page with thousands of formulas and citations",
    "core": "essay_core on small and large inputs",
}


def names_among(known):
    def parse(text):
        if unknown := set(text.split(",")) - set(known):
            raise argparse.ArgumentTypeError(f"{min(unknown)!r} is not one of {', '.join(known)}")
        return list(dict.fromkeys(text.split(",")))

    return parse


def count(text):
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least 1")
    return int(text)


def built_site(text):
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a folder: run `make site` first")
    return Path(text)


def checkout(text):
    if not Path(text, "build", "essaylab").is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is not a checkout of essaylab")
    return Path(text).resolve()


def parse_options():
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description=__doc__,
        epilog="parts:\n" + "\n".join(f"  {name:6} {about}" for name, about in PARTS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--parts", type=names_among(PARTS), default=list(PARTS), help="with commas; default all")
    add(
        "--only",
        type=names_among(PAGES),
        default=list(PAGES),
        metavar="PAGES",
        help=f"with commas, from {', '.join(PAGES)}; default all",
    )
    add("--runs", type=count, default=3, help="visits or repeats behind each median; default 3")
    add("--clicks", type=count, default=20, help="redraws timed in each visit; default 20")
    add("--lab", help="in the part `labs`, only this lab, with a row for each of its controls")
    add("--site", type=built_site, help="measure the essays built in this folder, not a new build")
    add("--against", type=checkout, help="in the part `first`, another checkout to compare with")
    return parser.parse_args()


def sections(options):
    parts = set(options.parts)
    yield machine()
    with Sites(options.site) as sites:
        if parts & {"cold", "slow", "weak"}:
            yield comparison.report(sites, options)
        if "labs" in parts:
            yield labs.report(sites, options)
        if "drag" in parts:
            yield labs.report_drag(sites, options)
    if "first" in parts:
        yield first.report(options)
    if parts & {"build", "serve", "scale"}:
        yield builds.report(options)
    if "paper" in parts:
        yield paper.report(options)
    if "core" in parts:
        yield core.report(options)


def main():
    try:
        for section in sections(parse_options()):
            print(section, flush=True)
    except BenchmarkError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
