"""Runs inside Pyodide, so that the bytecode fits it whatever the host's Python is."""

import py_compile
import zipfile
from pathlib import Path
from typing import Literal

from pyodide_build.cli.py_compile import main


def compile_archive(archive: Path) -> None:
    main([str(archive), "--silent", "--compression-level", "0"], standalone_mode=False)


def compiles(source: bytes) -> bool:
    try:
        compile(source, "", "exec")
    except Exception:
        return False
    return True


def store(archive: Path, mode: Literal["w", "a"], files: dict[str, bytes]) -> None:
    with zipfile.ZipFile(archive, mode) as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)


def compile_the_rest(archive: Path) -> None:
    """Templates, samples and Python 2 stay as source, as pip leaves them: only their import fails."""
    with zipfile.ZipFile(archive) as zipped:
        files = {name: zipped.read(name) for name in zipped.namelist()}
    unfit = [name for name in files if name.endswith(".py") and not compiles(files[name])]
    sources = {name: files.pop(name) for name in unfit}
    store(archive, "w", files)
    compile_archive(archive)
    store(archive, "a", sources)


for each in sorted(Path("/archives").glob("*.zip")):
    try:
        compile_archive(each)
    except py_compile.PyCompileError:
        compile_the_rest(each)
