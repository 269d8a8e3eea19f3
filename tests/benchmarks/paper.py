"""How a build's time grows with a page's formulas and citations, and with its bibliography."""

import random
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.harness.report import table
from benchmarks.sites import MKDOCS
from support.projects import write

# Formulas, citations, entries in the bibliography, and the style.
SIZES = [
    (1, 1, 10, ""),
    (1, 1, 10_000, ""),
    (500, 50, 1000, ""),
    (5000, 500, 1000, ""),
    (10_000, 1000, 1000, ""),
    (5000, 500, 1000, "apa"),
    (10_000, 1000, 1000, "apa"),
]


def files(formulas, citations, entries, style):
    """Salted, so that the cache has none of it."""
    salt = random.randrange(10**9)
    parts = []
    for k in range(formulas):
        if k % 10:
            parts.append(rf"Let $x_{{{k}}} = \frac{{{salt}}}{{n}}$, as in \eqref{{e{k - k % 10}}}.")
        else:
            parts.append(rf"\begin{{align}} a &= {salt} \label{{e{k}}} \\ b &= {k} \end{{align}}")
        if k % (formulas // citations) == 0:
            parts.append(f"See [@w{k * citations // formulas}, p. 3].\n")
    works = (
        f'@article{{w{k}, author={{Name{k}, A. and M{{\\"u}}ller, B.}}, title={{On {salt} and {k}}}, '
        f"journal={{Annals}}, volume={k}, pages={{1--9}}, year={1900 + k % 120}}}"
        for k in range(entries)
    )
    front = f"---\ncsl: {style}\n---\n" if style else ""
    return {"docs/index.md": front + "\n".join(parts), "docs/works.bib": "\n".join(works)}


def seconds(folder):
    began = time.perf_counter()
    subprocess.run([*MKDOCS, "build", "--quiet"], cwd=folder, check=True)
    return f"{time.perf_counter() - began:.1f}"


def report(_options):
    rows = []
    for *counts, style in SIZES:
        with tempfile.TemporaryDirectory() as name:
            folder = write(Path(name), files(*counts, style))
            rows.append(
                [*(f"{n:,}" for n in counts), style or "numbered", seconds(folder), seconds(folder)]
            )
    head = ["formulas", "citations", "entries", "style", "first build, s", "next, s"]
    return table("A paper", head, rows)
