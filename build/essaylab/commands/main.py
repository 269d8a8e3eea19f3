"""The `essaylab` command: new, export, check and zensical."""

import importlib.util
import logging
from pathlib import Path

import click

from essaylab.errors import BuildError, log

config_option = click.option(
    "-f",
    "--config-file",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The site's mkdocs.yml. By default, the nearest one.",
)


def _config(given: Path | None, near: Path) -> Path:
    """The file `given`, or else the nearest mkdocs.yml in or above `near`."""
    folders = [near.absolute(), *near.absolute().parents]
    nearby = (folder / name for folder in folders for name in ("mkdocs.yml", "mkdocs.yaml"))
    if path := given or next((each for each in nearby if each.is_file()), None):
        return path
    raise BuildError(f"There is no mkdocs.yml in or above {near}. Name one with -f.")


@click.group()
@click.version_option(package_name="essaylab")
def main() -> None:
    """Interactive essays from Markdown and numpy. Build and preview them with `mkdocs`."""
    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    log.setLevel(logging.INFO)


# Each command imports its own module, so that `new` and `--help` don't wait for Bokeh.


@main.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
def new(folder: Path) -> None:
    """Start a site with one small essay in FOLDER. No file is ever overwritten."""
    from essaylab.commands.new import create

    create(folder)
    click.echo(f"Wrote an essay in {folder}. In that folder, run `mkdocs serve` or `mkdocs build`.")


@main.command()
@click.argument("page", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The HTML file to write.",
)
@config_option
def export(page: Path, output: Path | None, config_file: Path | None) -> None:
    """Write the essay PAGE, a Markdown file, as one HTML file that works by double-click."""
    from essaylab.commands.export import export_page

    written = export_page(page, output, _config(config_file, page.parent))
    click.echo(f"Wrote {written} ({written.stat().st_size / 1e6:.1f} MB).")


@main.command()
@click.argument("labs", nargs=-1)
@config_option
def check(labs: tuple[str, ...], config_file: Path | None) -> None:
    """Run LABS, or all, at their defaults, presets and extremes, in Pyodide and natively."""
    from essaylab.commands.check import check_site

    if not check_site(labs, _config(config_file, Path.cwd())):
        raise SystemExit(1)


@main.group()
def zensical() -> None:
    """Build or preview with Zensical in place of MkDocs, from the same mkdocs.yml."""
    if importlib.util.find_spec("zensical") is None:
        raise BuildError("Zensical isn't installed. Install essaylab with its extra, [zensical].")


@zensical.command()
@config_option
@click.option("-s", "--strict", is_flag=True, help="Fail on Zensical's warnings too.")
def build(config_file: Path | None, strict: bool) -> None:
    """Build the site."""
    from essaylab.hosts.zensical.build import Build

    Build(_config(config_file, Path.cwd())).run(strict=strict)


@zensical.command()
@config_option
@click.option("-a", "--dev-addr", metavar="IP:PORT", help="By default, localhost:8000.")
def serve(config_file: Path | None, dev_addr: str | None) -> None:
    """Preview the site, and rebuild it at every save."""
    from essaylab.hosts.zensical.serve import serve

    serve(_config(config_file, Path.cwd()), dev_addr)
