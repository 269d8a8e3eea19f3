"""The Python files that a browser may need, compiled to bytecode in Pyodide."""

import json
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from essaylab.pack import archive, cache, toolchain

STDLIB = "/lib/python3.14/"
SITE_PACKAGES = STDLIB + "site-packages/"
_STARTUP = cache.PACKAGE / "pack" / "startup.py"
COMPILER = cache.PACKAGE / "pack" / "compile_inside.py"
_UNUSED = re.compile(r"^numpy/(.*/)?(tests|f2py|include|_examples)/|\.(pyi|pxd|a)$|-info/RECORD$")
# Less can go from other packages: some load by their .pyi stubs, or import their tests' helpers.
_NEVER_READ = re.compile(r"/tests/(.*/)?test_[^/]*\.py$|\.(pxd|a)$|-info/RECORD$")


def base() -> Path:
    """A folder whose `files.pack` holds the standard library and numpy, without docstrings."""

    def fill(into: Path) -> None:
        numpy = _unzip([toolchain.numpy_wheel()], SITE_PACKAGES, _UNUSED)
        with toolchain.step("compiling Python and numpy to bytecode"):
            files = _compile(_stdlib() | numpy, optimize=2)
        (into / "files.pack").write_bytes(archive.pack(files))

    return cache.folder("library", key(), fill)


def is_made() -> bool:
    return (cache.entries("library") / key()).exists()


def extra(wheels: Sequence[Path]) -> Path:
    """The same for an author's packages, which keep their docstrings since some read them."""

    def fill(into: Path) -> None:
        with toolchain.step(f"compiling {', '.join(wheel.name for wheel in wheels)}"):
            files = _compile(_unzip(wheels, SITE_PACKAGES, _NEVER_READ), optimize=0)
        (into / "files.pack").write_bytes(archive.pack(files))

    return cache.folder("library", cache.key(key(), *wheels), fill)


def key() -> str:
    """A digest of all the code that compiles and packs a library."""
    code = Path(__file__), Path(archive.__file__), COMPILER, _STARTUP
    return cache.key(*code, toolchain.PINS / "wheels.txt", toolchain.script_key("compile"))


def _unzip(archives: Sequence[Path], home: str, unused: re.Pattern[str]) -> dict[str, bytes]:
    files = {}
    for source in archives:
        with zipfile.ZipFile(source) as zipped:
            for name in zipped.namelist():
                if not name.endswith(("/", ".pyc")) and not unused.search(name):
                    path = home + re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", name)
                    files[path] = zipped.read(name)
    return files


def _stdlib() -> dict[str, bytes]:
    files = _unzip([toolchain.node_modules() / "pyodide" / "python_stdlib.zip"], STDLIB, _UNUSED)
    return files | {STDLIB + "sitecustomize.py": _STARTUP.read_bytes()}


def compiling(jobs: Sequence[tuple[str, str, int]]) -> dict[str, bytes]:
    """The files with which Pyodide compiles each job: a path there, a label and an `optimize`."""
    return {"/script.py": COMPILER.read_bytes(), "/jobs.json": json.dumps(jobs).encode()}


def _compile(files: dict[str, bytes], optimize: int) -> dict[str, bytes]:
    """Templates, samples and Python 2 stay as source, as pip leaves them: only their import fails."""
    paths = sorted(path for path in files if path.endswith(".py"))
    jobs = [(p, p.removeprefix(SITE_PACKAGES).removeprefix(STDLIB), optimize) for p in paths]
    answers = toolchain.tool("compile", stdin=archive.pack(_stdlib() | files | compiling(jobs)))
    made = zip(paths, json.loads(answers), strict=True)
    compiled = {path + "c": bytes.fromhex(each["hex"]) for path, each in made if "hex" in each}
    return {path: files[path] for path in files if path + "c" not in compiled} | compiled
