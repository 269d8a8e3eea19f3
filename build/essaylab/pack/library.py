"""The Python files that a browser may need, compiled to bytecode by pyodide-build in Pyodide."""

import re
import shutil
import zipfile
from collections.abc import Sequence
from pathlib import Path

from essaylab.errors import log
from essaylab.pack import archive, cache, toolchain

STDLIB = "/lib/python3.14/"
SITE_PACKAGES = STDLIB + "site-packages/"
_STARTUP = cache.PACKAGE / "pack" / "startup.py"
_COMPILER = cache.PACKAGE / "pack" / "compile_inside.py"
_UNUSED = re.compile(r"^numpy/(.*/)?(tests|f2py|include|_examples)/|\.(pyi|pxd|a)$|-info/RECORD$")
# Less can go from other packages: some load by their .pyi stubs, or import their tests' helpers.
_NEVER_READ = re.compile(r"/tests/(.*/)?test_[^/]*\.py$|\.(pxd|a)$|-info/RECORD$")


def base() -> Path:
    """A folder whose `files.pack` holds the standard library and numpy, without docstrings."""

    def fill(into: Path) -> None:
        stdlib = toolchain.node_modules() / "pyodide" / "python_stdlib.zip"
        (numpy,) = toolchain.wheels("numpy-*")
        log.info("essaylab: compiling Python and numpy to bytecode (first build only)")
        _compile([stdlib, numpy], into, _UNUSED, optimize=2)
        zipfile.ZipFile(into / "empty.zip", "w").close()  # Pyodide insists on a zipped library

    return cache.folder("library", cache.key(key(), _STARTUP), fill)


def extra(wheels: Sequence[Path]) -> Path:
    """The same for an author's packages, which keep their docstrings since some read them."""

    def fill(into: Path) -> None:
        log.info("essaylab: compiling %s", ", ".join(wheel.name for wheel in wheels))
        _compile(wheels, into, _NEVER_READ, optimize=0)

    return cache.folder("library", cache.key(key(), *wheels), fill)


def key() -> str:
    """A digest of all the code that compiles and packs a library."""
    code = Path(__file__), Path(archive.__file__), _COMPILER, toolchain.PINS / "wheels.txt"
    return cache.key(*code, toolchain.script_key("compile"))


def _compile(archives: Sequence[Path], into: Path, unused: re.Pattern[str], optimize: int) -> None:
    work = into / "work"
    work.mkdir()
    for index, source in enumerate(archives):
        prefix = "stdlib" if source.suffix == ".zip" else "wheel"
        with (
            zipfile.ZipFile(source) as old,
            zipfile.ZipFile(work / f"{prefix}{index}.zip", "w") as new,
        ):
            for name in dict.fromkeys(old.namelist()):
                if not name.endswith("/") and not unused.search(name):
                    new.writestr(re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", name), old.read(name))
            if prefix == "stdlib":
                new.writestr("sitecustomize.py", _STARTUP.read_bytes())
    compiler = [wheel for wheel in toolchain.wheels() if not wheel.match("numpy-*")]
    toolchain.tool("compile", _COMPILER, str(optimize), work, *compiler)
    files = {}
    for compiled in sorted(work.iterdir()):
        home = STDLIB if compiled.name.startswith("stdlib") else SITE_PACKAGES
        with zipfile.ZipFile(compiled) as bytecode:
            files.update({home + name: bytecode.read(name) for name in bytecode.namelist()})
    (into / "files.pack").write_bytes(archive.pack(files))
    shutil.rmtree(work)
