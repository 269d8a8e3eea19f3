"""Writing small projects, and building them as an author does."""

import base64
import contextlib
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

from essaylab.pack import archive, cache, library
from support import javascript

ROOT = Path(__file__).parents[2]
CONFIG = "site_name: Test\ntheme: material\nplugins: [essaylab]\n"


def write(folder, files):
    """Write `files`, a dict from relative path to text or bytes, with a minimal mkdocs.yml."""
    defaults = {} if (folder / "mkdocs.yml").exists() else {"mkdocs.yml": CONFIG}
    for name, content in (defaults | files).items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if text else content)
    return folder


def mkdocs(folder, *arguments, **options):
    command = [sys.executable, "-m", "mkdocs", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


def build(folder, site=None, **options):
    """Build strictly, and return the site's folder."""
    site = site or folder / "site"
    done = mkdocs(folder, "build", "--strict", "--site-dir", site, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return site


def essaylab(folder, *arguments, **options):
    command = [Path(sysconfig.get_path("scripts"), "essaylab"), *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


def contents(folder):
    """Every file under `folder`, by its relative path."""
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def carried(script):
    """The bytes in one of the scripts that carry a site's packs."""
    return base64.b64decode(script.read_bytes().split(b'"')[3])


def unbrotli(packed):
    script = """const { readFileSync, writeFileSync } = require("node:fs");
        writeFileSync(1, require("node:zlib").brotliDecompressSync(readFileSync(0)));"""
    return javascript.evaluate(script, stdin=packed)


def shipped(site):
    """The files in a built site's code packs, by their path in the browser."""
    files = {}
    for carrier in site.glob("assets/essaylab/code-*.js"):
        files |= archive.unpack(unbrotli(carried(carrier)))
    return files


def cache_without_results(folder):
    """A cache with the user's downloads and compressed runtime, but no lab's results or bytecode."""
    library.base()
    results = folder / cache.entries("results").relative_to(cache.root())
    results.mkdir(parents=True)
    for name in ("npm", "wheels", "library"):
        (folder / name).symlink_to(cache.root() / name)
    for entry in cache.entries("results").glob("*"):
        with contextlib.suppress(FileNotFoundError):  # another build's scratch folder
            if entry.stat().st_size > 200_000:
                (results / entry.name).symlink_to(entry)
    return folder
