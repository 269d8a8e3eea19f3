"""`essaylab check`: every lab at its defaults, presets and extremes, in Pyodide and natively."""

import re
from collections.abc import Collection
from pathlib import Path

import click

from essaylab.commands.config import load_site
from essaylab.errors import BuildError, SetupError
from essaylab.render.views import figure_of
from essaylab.render.wants import Wants
from essaylab.run import compare
from essaylab.run.built import BuiltLab
from essaylab.run.cases import cases
from essaylab.run.sources import choices

SLOW_MS = 100  # where a control stops feeling direct
READER_SECONDS = 10  # ANSWER_SECONDS in browser/python/runtime.js


def check_site(names: Collection[str], config_file: Path | None) -> bool:
    """Print a report, and return whether it has no errors or disagreements."""
    config, plugin = load_site(config_file, Path.cwd())
    project = plugin.open_project(config)
    folders = sorted({page.parent for page in project.docs.rglob("*.md")})
    labs = [(folder, name) for folder in folders for name in project.folder(folder).names()]
    for name in names:
        if name not in (known := {lab for _, lab in labs}):
            raise click.ClickException(f"There is no lab `{name}`. {choices(name, known)}")
    failures = [error.message for folder in folders for error in project.folder(folder).broken]
    for message in failures:
        click.echo(f"error: {message}")
    chosen = [(folder, name) for folder, name in labs if name in names or not names]
    try:
        for folder, name in chosen:
            try:
                built = project.lab(folder, name)
                assert built is not None
                failures += _check_lab(built)
            except SetupError:
                raise
            except BuildError as error:
                failures.append(error.message)
                click.echo(f"error: {error.message}")
    finally:
        plugin.close()
    click.echo(f"Labs checked: {len(chosen)}. Errors and disagreements: {len(failures)}.")
    return not failures


def _check_lab(built: BuiltLab) -> list[str]:
    wants = _everything(built)
    findings: dict[str, str] = {}  # the first case of each kind, since one fault fails many
    timings = {}
    for title, request in cases(built.lab):
        browser = built.in_pyodide({**request, "wants": wants, "audit": True})
        try:
            built.require(browser, f", at {title}")
            native = built.require(
                built.natively({**request, "audit": True}), f", natively at {title}"
            )
        except BuildError as error:
            kind = re.sub(r"\d", "", str(browser.get("error", {}).get("message")))
            findings.setdefault(kind, f"error: {error.message}")
            if browser.get("stalled"):
                break  # each further stall would cost as long again
            continue
        timings[title] = max(browser["steps"])
        if timings[title] > 1000 * READER_SECONDS:
            findings["late"] = (
                f"error: {built.source.place}: lab `{built.name}`, at {title}: one step took "
                f"{timings[title] / 1000:.0f} s, and a browser gives up after {READER_SECONDS} s. "
                "Make it `yield` its progress."
            )
        for name, sentence in compare.differences(
            browser["audit"], native["audit"], built.lab.tolerance
        ):
            place = f"{built.source.place}: lab `{built.name}`, at {title}"
            findings.setdefault(name, f"disagreement: {place}: {sentence}\n    {compare.FIX}")
    summary = f"{built.source.place}: {built.name}: {len(timings)} settings ran"
    if timings:
        worst = max(timings, key=timings.__getitem__)
        summary += f", median {sorted(timings.values())[len(timings) // 2]:.0f} ms in Pyodide"
        if timings[worst] > SLOW_MS:
            summary += f"\nslow: {timings[worst]:.0f} ms without a `yield`, at {worst}"
    click.echo("\n".join([summary, *findings.values()]))
    return list(findings.values())


def _everything(built: BuiltLab) -> dict[str, object]:
    """What a page that showed all the lab's figures, declared tables and values would want."""
    plain = [name for name, kind in built.kinds.items() if kind in ("value", "boolean")]
    wants = Wants()
    wants.add(
        texts=[f"{{{name}}}" for name in plain if name.isidentifier()], tables=built.lab.tables
    )
    for name in built.lab.figures:
        wants.add(**figure_of(built, name)["wants"])
    return wants.groups
