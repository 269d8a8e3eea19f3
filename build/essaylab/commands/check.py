"""`essaylab check`: every lab at its defaults, presets and extremes, in Pyodide and natively."""

import contextlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import click

from essaylab.errors import BuildError, SetupError
from essaylab.hosts.mkdocs.loading import load_site
from essaylab.project.built import BuiltLab
from essaylab.project.checks import check
from essaylab.project.copies import Runners
from essaylab.project.crew import Crew, cores
from essaylab.project.sources import choices
from essaylab.project.verdict import Verdict
from essaylab.project.wants import Wants
from essaylab.render.views.boxes import figure_of

SLOW_MS = 100  # where a control stops feeling direct


def check_site(names: Collection[str], config_file: Path) -> bool:
    """Print a report, and return whether it has no errors or disagreements."""
    project = load_site(config_file).open(Runners())
    folders = sorted({page.parent for page in project.docs.rglob("*.md")})
    labs = [(folder, name) for folder in folders for name in project.folder(folder).names()]
    for name in names:
        if name not in (known := {lab for _, lab in labs}):
            raise click.ClickException(f"There is no lab `{name}`. {choices(name, known)}")
    failures = [error.message for folder in folders for error in project.folder(folder).broken]
    chosen = [(folder, name) for folder, name in labs if name in names or not names]
    verdicts = []
    with contextlib.closing(project.runners):
        for folder, name in chosen:
            try:
                built = project.lab(folder, name)
                assert built is not None
                verdicts.append(Verdict(built, _everything(built)))
            except SetupError:
                raise
            except BuildError as error:
                failures.append(error.message)
        check(verdicts, Crew(project.runners, cores()))
    for message in failures:
        click.echo(f"error: {message}")
    for verdict in verdicts:
        click.echo(_summary(verdict))
        for kind, message in verdict.findings.items():
            click.echo(f"{kind.partition(' ')[0]}: {message}")
            failures.append(message)
    click.echo(f"Labs checked: {len(chosen)}. Errors and disagreements: {len(failures)}.")
    return not failures


def _summary(verdict: Verdict) -> str:
    timings = verdict.timings
    summary = f"{verdict.lab.source.place}: {verdict.lab.name}: {len(timings)} settings ran"
    if timings:
        worst = max(timings, key=timings.__getitem__)
        summary += f", median {sorted(timings.values())[len(timings) // 2]:.0f} ms in Pyodide"
        if timings[worst] > SLOW_MS:
            summary += f"\nslow: {timings[worst]:.0f} ms without a `yield`, at {worst}"
    return summary


def _everything(built: BuiltLab) -> dict[str, Any]:
    """What a page that showed all the lab's results, figures and declared tables would want."""
    wants = Wants()
    wants.add(tables=built.outline["tables"])
    for name in built.outline["figures"]:
        wants.add(**figure_of(built, name)["wants"])
    for name, kind in built.kinds.items():
        if kind != "columns":
            wants.add(values=[name])
        elif name not in wants.groups["sources"]:
            wants.add(sources={name: {"columns": [], "thin": None}})
    return wants.groups
