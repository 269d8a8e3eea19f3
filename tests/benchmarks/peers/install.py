"""Installing the pinned peers into the user's cache, through pip and Deno."""

import hashlib
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from deno import find_deno_bin
from platformdirs import user_cache_path

from benchmarks.harness.shell import BenchmarkError, note, run
from essaylab.pack import toolchain

HERE = Path(__file__).parent
REQUIREMENTS = HERE / "requirements.txt"
NPM = {"pyodide": "pyodide@314.0.8", "pyscript": "@pyscript/core@0.7.31"}
WASM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
PINS = dict(line.split("==") for line in REQUIREMENTS.read_text().splitlines() if "==" in line)


def cached(name, inputs, make):
    """The folder that `make(folder)` fills, remade when any of the input files changes."""
    folder = user_cache_path("essaylab-bench") / name
    stamp = folder.with_suffix(".done")
    key = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    if not (folder.is_dir() and stamp.is_file() and stamp.read_text() == key):
        note(f"Preparing {folder}")
        stamp.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        make(folder)
        stamp.write_text(key)
    return folder


def recent_python():
    """A Python that Panel supports: the one in the setting, else one on PATH or in pyenv."""
    chosen = os.environ.get("ESSAYLAB_BENCH_PYTHON")
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    names = ("python3.12", "python3.13", "python3.14", "python3")
    for python in [chosen] if chosen else [*names, *sorted(pyenv.glob("versions/3*/bin/python"))]:
        with suppress(BenchmarkError):  # absent, or a pyenv shim of an inactive version
            major, minor = run(python, "--version").split()[1].split(".")[:2]
            if (int(major), int(minor)) >= (3, 12):
                return python
    found = (
        f"ESSAYLAB_BENCH_PYTHON={chosen} is not one" if chosen else "none is on PATH or in pyenv"
    )
    raise BenchmarkError(
        f"The peers need Python 3.12 or newer, and {found}. Install one and set "
        "ESSAYLAB_BENCH_PYTHON to its path, or leave the peers out with `--only small`."
    )


def install(folder):
    run(recent_python(), "-m", "venv", folder / "venv")
    pip = folder / "venv" / "bin" / "pip"
    # micropip asks for Python 3.13, but it is only repacked here and runs in the browser.
    run(pip, "install", "--no-deps", "--ignore-requires-python", "-r", REQUIREMENTS)
    numpy = f"numpy=={PINS['numpy']}"
    run(pip, "download", "--only-binary=:all:", *WASM, "--dest", folder, numpy)
    needs = dict(package.rsplit("@", 1) for package in NPM.values())
    (folder / "package.json").write_text(json.dumps({"dependencies": needs}))
    layout = ("--node-modules-dir=manual", "--node-modules-linker=hoisted")
    run(find_deno_bin(), "install", *layout, cwd=folder, env=toolchain.environment())
    for name, package in zip(NPM, needs, strict=True):
        (folder / "node_modules" / package).rename(folder / name)


def installed():
    """A folder with `venv/`, `pyodide/`, `pyscript/` and numpy's wasm wheel."""
    return cached("installed", [REQUIREMENTS, Path(__file__)], install)


def site_packages():
    return next(installed().glob("venv/lib/python*/site-packages"))
