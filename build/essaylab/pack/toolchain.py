"""Fetching the pinned tools through npm and pip, so that mirrors and proxies work, and running them."""

import functools
import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from essaylab.errors import SetupError, log
from essaylab.pack import cache

PINS = cache.PACKAGE / "pack" / "pins"
NUMPY = "numpy==2.6.0"
WASM_WHEELS = (
    *("--only-binary=:all:", "--platform", "pyemscripten_2026_0_wasm32"),
    *("--python-version", "3.14"),
)
RETRY = "Check your network and proxy settings, then build again; later builds need no network."
_NEEDS_NODE = "Install Node.js 20 or newer, with npm (https://nodejs.org), and build again."


def program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise SetupError(f"essaylab needs `{name}`, which isn't on PATH. {_NEEDS_NODE}")


def run(
    command: Sequence[str | Path], failure: str, *, cwd: Path | None = None, stdin: bytes = b""
) -> bytes:
    """The command's output. If it fails, the error is `failure` and the end of what it said."""
    try:
        done = subprocess.run(command, cwd=cwd, input=stdin, capture_output=True, check=False)
    except OSError as error:
        raise SetupError(f"{failure}\n    {error}") from None
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace").strip().splitlines()
        raise SetupError("\n    ".join([failure, *said[-8:]]))
    return done.stdout


def pip(*arguments: str | Path, failure: str) -> None:
    run([sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments], failure)


@functools.cache
def node_key() -> str:
    return cache.key(PINS / "package-lock.json", cache.host()[-1])


def node_modules() -> Path:
    def install(into: Path) -> None:
        version = run([program("node"), "--version"], f"Node doesn't start. {_NEEDS_NODE}").decode()
        if int(version.lstrip("v").partition(".")[0]) < 20:
            raise SetupError(f"Node {version.strip()} is too old for essaylab. {_NEEDS_NODE}")
        log.info("essaylab: downloading Pyodide, KaTeX and build tools (first build only)")
        for name in ("package.json", "package-lock.json"):
            shutil.copy(PINS / name, into)
        command = [program("npm"), "ci", "--ignore-scripts", "--no-audit", "--include=optional"]
        run(command, f"npm couldn't download essaylab's tools. {RETRY}", cwd=into)

    return cache.folder("node", node_key(), install) / "node_modules"


def wheels() -> Path:
    def download(into: Path) -> None:
        log.info("essaylab: downloading numpy for the browser (first build only)")
        pip(
            *("download", *WASM_WHEELS, "--no-deps", "--require-hashes"),
            *("-r", PINS / "wheels.txt", "-d", into),
            failure=f"pip couldn't download numpy's WebAssembly wheel. {RETRY}",
        )

    return cache.folder("wheels", cache.key(PINS / "wheels.txt"), download)


def script(name: str) -> list[str | Path]:
    """The command that runs one of the scripts in browser/node, given the installed tools."""
    return [program("node"), cache.PACKAGE / "browser" / "node" / f"{name}.js", node_modules()]


def tool(name: str, *arguments: str | Path, stdin: bytes = b"") -> bytes:
    return run([*script(name), *arguments], f"essaylab's {name} step failed.", stdin=stdin)


def versions() -> dict[str, str]:
    return dict(json.loads((PINS / "package.json").read_bytes())["dependencies"])
