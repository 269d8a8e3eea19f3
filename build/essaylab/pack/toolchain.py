"""Fetching the pinned tools through npm and pip, so that mirrors and proxies work, and running them."""

import errno
import functools
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from essaylab.errors import NO_SPACE, SetupError, log, raise_if_full
from essaylab.pack import cache

PINS = cache.PACKAGE / "pack" / "pins"
SCRIPTS = cache.PACKAGE / "tools"
NUMPY = "numpy==2.6.0"
MARKERS = {  # the pinned Pyodide's values of the names in a requirement's environment marker
    "implementation_name": "cpython",
    "implementation_version": "3.14.2",
    "os_name": "posix",
    "platform_machine": "wasm32",
    "platform_python_implementation": "CPython",
    "platform_release": "5.0.3",
    "platform_system": "Emscripten",
    "platform_version": "#1",
    "python_full_version": "3.14.2",
    "python_version": "3.14",
    "sys_platform": "emscripten",
}
WASM_WHEELS = (
    *("--only-binary=:all:", "--platform", "pyemscripten_2026_0_wasm32"),
    *("--python-version", MARKERS["python_full_version"]),
)
RETRY = "Check your network and proxy settings, then build again; later builds need no network."
_NPM_CI = ("ci", "--ignore-scripts", "--no-audit", "--include=optional")
_IMPORT = re.compile(r'(?:from|import) ?\(?"(\.\.?/[^"]+)"')
_NEEDS_NODE = "Install Node.js 20 or newer, with npm (https://nodejs.org), and build again."


class ToolError(SetupError):
    """A program ran, with room to work, and said that it failed."""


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
    _refuse_full_disk(done.stderr.decode(errors="replace"))
    if done.returncode:
        said = (done.stderr or done.stdout).decode(errors="replace").strip().splitlines()
        raise ToolError("\n    ".join([failure, *said[-8:]]))
    return done.stdout


def _refuse_full_disk(said: str) -> None:
    """Even after a success: npm only warns of a file that it couldn't finish."""
    for code in NO_SPACE:
        if errno.errorcode[code] in said or f"[Errno {code}]" in said:
            places = f"{cache.root()}, the temporary folder, or npm's or pip's own cache"
            raise_if_full(OSError(code, os.strerror(code)), places, cache.ELSEWHERE)


def pip(*arguments: str | Path, failure: str) -> None:
    run([sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments], failure)


def download_for_browser(into: Path, *arguments: str | Path, failure: str) -> None:
    """`pip download`, as if it ran in Pyodide."""
    script, markers = cache.PACKAGE / "pack" / "browser_pip.py", json.dumps(MARKERS)
    command = ["download", "--disable-pip-version-check", *WASM_WHEELS, "-d", str(into)]
    run([sys.executable, "-P", script, markers, *command, *arguments], failure)


@functools.cache
def _installed_key() -> str:
    return cache.key(PINS / "package-lock.json", _NPM_CI, cache.host()[-1])


@functools.cache
def script_key(name: str) -> str:
    """A digest of the installed tools, one script, and all that it imports."""
    files = [SCRIPTS / f"{name}.js"]
    for file in files:  # which grows as imports are found
        imported = ((file.parent / to).resolve() for to in _IMPORT.findall(file.read_text("utf-8")))
        files += (path for path in imported if path not in files)
    return cache.key(_installed_key(), *files)


@functools.cache
def node_key() -> str:
    """A digest of all the code that `tool` can run. The engine's script has only its own key."""
    names = sorted(path.stem for path in SCRIPTS.glob("*.js") if path.stem != "engine")
    return cache.key(*map(script_key, names))


def node_modules() -> Path:
    def install(into: Path) -> None:
        version = run([program("node"), "--version"], f"Node doesn't start. {_NEEDS_NODE}").decode()
        if int(version.lstrip("v").partition(".")[0]) < 20:
            raise SetupError(f"Node {version.strip()} is too old for essaylab. {_NEEDS_NODE}")
        log.info("essaylab: downloading Pyodide, KaTeX and build tools (first build only)")
        for name in ("package.json", "package-lock.json"):
            shutil.copy(PINS / name, into)
        command = [program("npm"), *_NPM_CI]
        run(command, f"npm couldn't download essaylab's tools. {RETRY}", cwd=into)

    return cache.folder("node", _installed_key(), install) / "node_modules"


def wheels(pattern: str = "*") -> list[Path]:
    """The pinned wheels whose names match `pattern`."""

    def download(into: Path) -> None:
        log.info("essaylab: downloading numpy for the browser (first build only)")
        download_for_browser(
            into,
            *("--no-deps", "--require-hashes", "-r", PINS / "wheels.txt"),
            failure=f"pip couldn't download numpy's WebAssembly wheel. {RETRY}",
        )

    folder = cache.folder("wheels", cache.key(PINS / "wheels.txt", WASM_WHEELS), download)
    return sorted(folder.glob(f"{pattern}.whl"))


def script(name: str) -> list[str | Path]:
    """The command that runs one of the scripts in tools, given the installed tools."""
    return [program("node"), SCRIPTS / f"{name}.js", node_modules()]


def tool(name: str, *arguments: str | Path, stdin: bytes = b"") -> bytes:
    return run([*script(name), *arguments], f"essaylab's {name} step failed.", stdin=stdin)


def versions() -> dict[str, str]:
    return dict(json.loads((PINS / "package.json").read_bytes())["dependencies"])
