"""Further packages named in mkdocs.yml: resolved once, pinned in a lock file, then fetched by hash."""

import contextlib
import hashlib
import json
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from essaylab.errors import BuildError, log, writing
from essaylab.pack import cache, disk, toolchain
from essaylab.pack.toolchain import ToolError

LOCK = "essaylab.lock"
_PIN = re.compile(r"\s*([\w.-]+)==([\w.!+-]+)(\s.*)?")


class Packages(NamedTuple):
    wheels: Sequence[Path] = ()  # for the browser
    native: Path | None = None  # importable on this machine, at the same versions if they run here


class Pin(NamedTuple):
    name: str  # in its canonical form
    version: str
    line: str  # of the lock file


def resolve(wanted: Sequence[str], project: Path) -> Packages:
    if not wanted:
        return Packages()
    for text in wanted:
        try:
            if Requirement(text).url:
                raise InvalidRequirement
        except InvalidRequirement:
            raise BuildError(
                f"mkdocs.yml: `{text}` in `packages` isn't a package's name. "
                "Write it as for pip, such as `sympy` or `sympy==1.14.0`."
            ) from None
    lock = project / LOCK
    heading = f"# Pinned by essaylab for {json.dumps(sorted(wanted))}. Delete this file to upgrade."
    lines = lock.read_text("utf-8-sig", "replace").splitlines() if lock.is_file() else []
    pins = _parse(lines)
    if lines[:1] != [heading]:
        pins = _update(pins, wanted)
        with writing(lock):
            disk.write_whole(lock, _listing([heading, *(pin.line for pin in pins)]))
    if not pins:
        return Packages()

    def download(into: Path) -> None:
        failure = f"pip couldn't download the packages in {LOCK}. {toolchain.RETRY}"
        toolchain.download_for_browser(into, "--no-deps", "-r", lock, failure=failure)

    wheels = cache.folder("wheels", cache.key(pins, toolchain.WASM_WHEELS), download)
    native = cache.key(Path(__file__), pins, sorted(wanted), cache.host())
    return Packages(
        sorted(wheels.glob("*.whl")),
        cache.folder("native", native, lambda into: _install(wanted, pins, into)),
    )


def _parse(lines: Iterable[str]) -> list[Pin]:
    pins = []
    for number, line in enumerate(lines, 1):
        if match := _PIN.fullmatch(line):
            pins.append(Pin(canonicalize_name(match[1]), match[2], line))
        elif line.partition("#")[0].strip():
            raise BuildError(
                f"{LOCK}:{number}: `{line}` isn't a pin such as `sympy==1.14.0 --hash=...`. "
                "Restore the file, or delete it to pin the newest versions."
            )
    return pins


def _listing(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


@contextlib.contextmanager
def _constraints(limits: Iterable[str]) -> Iterator[Path]:
    """A file for pip's `-c`, in a scratch folder."""
    with cache.scratch("wheels") as work:
        (work / "constraints.txt").write_bytes(_listing(limits))
        yield work / "constraints.txt"


def _update(old: Sequence[Pin], wanted: Sequence[str]) -> list[Pin]:
    """Pins for `wanted`. One of the `old` moves only if it stands in the way."""
    log.info("essaylab: resolving %s for the browser", ", ".join(wanted))
    try:
        pins = _solve(wanted, old)
    except ToolError:
        if not old:
            raise
        pins = _solve_moving_few(wanted, old)
    kept = {(pin.name, pin.version): pin for pin in old}  # with their hashes
    return [kept.get((pin.name, pin.version), pin) for pin in pins]


def _solve_moving_few(wanted: Sequence[str], old: Sequence[Pin]) -> list[Pin]:
    """Start from the newest versions, then take back each old pin that still fits."""
    pins = _solve(wanted, [])
    newest = {(pin.name, pin.version) for pin in pins}
    held = [pin for pin in old if (pin.name, pin.version) in newest]
    for pin in old:
        if pin not in held:
            try:
                pins = _solve(wanted, [*held, pin])
                held.append(pin)
            except ToolError:
                log.info("essaylab: `packages` can't keep %s at %s", pin.name, pin.version)
    return pins


def _solve(wanted: Sequence[str], held: Sequence[Pin]) -> list[Pin]:
    with _constraints(f"{pin.name}=={pin.version}" for pin in held) as limits:
        toolchain.download_for_browser(
            limits.parent,
            *("-c", str(limits), toolchain.NUMPY, *wanted),
            failure=f"mkdocs.yml: pip can't get `packages` ({', '.join(wanted)}) for the browser. "
            "Each one, and all that it needs, must be pure Python or have a WebAssembly wheel on "
            "PyPI. Remove the one that pip names below, or check its spelling and your network.",
        )
        return _parse(
            "{}=={} --hash=sha256:{}".format(
                *wheel.name.split("-")[:2], hashlib.sha256(wheel.read_bytes()).hexdigest()
            )
            for wheel in sorted(limits.parent.glob("*.whl"))
            if not wheel.match("numpy-*")
        )


def _install(wanted: Sequence[str], pins: Sequence[Pin], into: Path) -> None:
    """Install `wanted` with what it needs on this machine, which the lock may not list."""
    failure = (
        f"pip couldn't install `packages` ({', '.join(wanted)}) for this machine, where labs "
        "also run. Choose versions that support your Python, or check your network."
    )

    def attempt(limits: Iterable[str]) -> None:
        with _constraints(limits) as file:
            toolchain.run([*toolchain.PIP, "install", "-t", into, "-c", file, *wanted], failure)
        for numpy in [*into.glob("numpy"), *into.glob("numpy[.-]*/")]:  # essaylab's own comes first
            shutil.rmtree(numpy)

    # The pins suit the browser's Python, and this one may be older or newer.
    for relation in ("==", "<="):
        with contextlib.suppress(ToolError):
            return attempt(f"{pin.name}{relation}{pin.version}" for pin in pins)
    return attempt([])
