"""A Pyodide distribution for the peers: the stock runtime, and a lock file of local wheels.

PyPI has no wasm wheels of pillow, nh3, PyYAML or MarkupSafe, so the first two are empty and the
others are their pure-Python fallbacks. Bokeh and Panel lose their JavaScript, tests and type
stubs, and nothing is looked up in an index. Every one of these changes favours the peers.
"""

import hashlib
import json
import shutil
import zipfile
from importlib.metadata import distributions

from deno import find_deno_bin
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from benchmarks.harness.shell import run
from benchmarks.peers.install import HERE, PINS, installed, site_packages

RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
EMPTY = {"pillow", "nh3"}
DROPPED_FOLDERS = {"..", "__pycache__", "tests", "static", "bundled"}
DROPPED_SUFFIXES = {".so", ".c", ".pyi", ".ts", ".map", ".jsx", ".png", ".woff", ".woff2"}
BROWSER = {"sys_platform": "emscripten", "python_version": "3.14", "extra": ""}
CDNS = ("cdn.holoviz.org", "cdn.bokeh.org", "cdn.jsdelivr.net")


def localized(content):
    """The bytes with each https://CDN/path turned into /CDN/path."""
    for host in CDNS:
        content = content.replace(f"https://{host}".encode(), f"/{host}".encode())
    return content


def is_shipped(path, name):
    if path.parts[0].endswith(".dist-info"):
        return path.name in ("METADATA", "top_level.txt")
    if "_sri" in path.parts:
        return path.stem == PINS["bokeh"]
    is_bundle = "dist" in path.parts and path.suffix not in (".css", ".svg")
    is_dropped = DROPPED_FOLDERS & set(path.parts) or path.suffix in DROPPED_SUFFIXES
    return not (name in EMPTY or is_bundle or is_dropped)


def repack(package, name, folder):
    """Write an installed package as a pure-Python wheel."""
    stem = f"{name.replace('-', '_')}-{package.version}"
    wheel = folder / f"{stem}-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in package.files:
            if is_shipped(path, name):
                archive.writestr(str(path), localized(path.read_binary()))
            if path.name == "METADATA":
                tags = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
                archive.writestr(str(path.with_name("WHEEL")), tags)
    return wheel


def lock_entry(package, name, wheel):
    needs = [Requirement(line) for line in package.requires or []]
    needs = [need for need in needs if need.name != "panel"]  # a cycle would hang loadPackage
    return {
        "name": name,
        "version": package.version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "depends": [
            canonicalize_name(need.name)
            for need in needs
            if need.marker is None or need.marker.evaluate(BROWSER)
        ],
        "imports": [],
        "install_dir": "site",
        "package_type": "package",
    }


def write_distribution(folder, compiled):
    """With `compiled`, as Pyodide's "pyc" distribution: all that Pyodide ships is bytecode."""
    stock = installed() / "pyodide"
    for name in RUNTIME:
        shutil.copy(stock / name, folder)
    lock = json.loads((stock / "pyodide-lock.json").read_text())
    packages = {
        canonicalize_name(package.name): package
        for package in distributions(path=[str(site_packages())])
        if package.name not in ("pip", "tornado")
    }
    numpy = next(installed().glob("numpy-*.whl"))
    shutil.copy(numpy, folder)
    wheels = {
        name: folder / numpy.name if name == "numpy" else repack(package, name, folder)
        for name, package in packages.items()
    }
    if compiled:
        # Pyodide's own Bokeh is older and needs pandas, so the peers' Bokeh stays as released.
        theirs = [wheels[name] for name in wheels.keys() & lock["packages"].keys() - {"bokeh"}]
        archives = ["python_stdlib.zip", *(wheel.name for wheel in theirs)]
        run(
            find_deno_bin(),
            "run",
            "-A",
            "--no-config",
            HERE / "bytecode.mjs",
            stock,
            folder,
            *archives,
        )
    lock["packages"] = {name: lock_entry(packages[name], name, wheels[name]) for name in wheels}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
