"""Packing one runtime for the site: the files that its labs opened first, and the rest apart.

The packs come in the order in which a boot needs them, so each stage runs while the next downloads.
"""

import contextlib
import json
import os
import threading
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from essaylab.errors import BuildError
from essaylab.pack import archive, cache, toolchain
from essaylab.pack.assets import Assets

_WASM = "pyodide.asm.wasm"
# At 11, the two largest packs of a boot would more than double a first build, to make a visit 3%
# smaller. No boot waits for the rest, which 9 would shrink by 2% in three times as long.
_QUALITY = {"loader": 10, "wasm": 10, "numpy": 9, "rest": 7}
_making_wasm = threading.Lock()


def _key(*parts: object) -> str:
    scripts = map(toolchain.script_key, ("relay", "compress"))
    return cache.key(Path(__file__), Path(archive.__file__), *scripts, *parts)


def _compress(stage: str, files: Mapping[str, bytes], quick: bool) -> bytes:
    return archive.compress(files, 4 if quick else _QUALITY.get(stage, 11))


def _wasm(quick: bool) -> bytes:
    """Pyodide's interpreter, which is the same for every site."""

    def make() -> bytes:
        published = (toolchain.node_modules() / "pyodide" / _WASM).read_bytes()
        return _compress("wasm", {_WASM: toolchain.tool("relay", stdin=published)}, quick)

    with _making_wasm:
        return cache.blob(_key("wasm", quick), make)


def _loader() -> dict[str, bytes]:
    home = toolchain.node_modules() / "pyodide"
    files = {name: (home / name).read_bytes() for name in ("pyodide.asm.mjs", "pyodide.mjs")}
    lock = json.loads((home / "pyodide-lock.json").read_bytes())
    return files | {"lock.json": json.dumps({"info": lock["info"], "packages": {}}).encode()}


def start_early() -> None:
    """Begin the longest step of a first build, beside the others. `pack_runtime` reports a failure."""

    def work() -> None:
        with contextlib.suppress(BuildError):
            _wasm(quick=False)

    threading.Thread(target=work, daemon=True).start()


def pack_runtime(
    assets: Assets, libraries: Sequence[Path], opened: Mapping[str, Collection[str]], quick: bool
) -> dict[str, str]:
    """Add the packs to `assets` and return their names by stage.

    `opened` lists the files read by Python's start (`stdlib`), by numpy's import (`numpy`) and by
    the labs (`site`). `quick` trades size for build time.
    """

    def compress() -> bytes:
        rest, packs = {}, {"loader": _loader()}
        for library in libraries:
            rest.update(archive.unpack((library / "files.pack").read_bytes()))
        for stage, paths in opened.items():
            packs[stage] = {path: rest.pop(path) for path in paths if path in rest}
        packs["site"]["/deferred.json"] = json.dumps(sorted(rest)).encode()
        packs["rest"] = rest
        with toolchain.step("compressing the runtime"), ThreadPoolExecutor(os.cpu_count()) as pool:
            jobs = {"wasm": pool.submit(_wasm, quick)}
            jobs |= {stage: pool.submit(_compress, stage, packs[stage], quick) for stage in packs}
            return archive.pack({stage: job.result() for stage, job in jobs.items()})

    identity = _key([each.name for each in libraries], opened, quick)
    packs = archive.unpack(cache.blob(identity, compress))
    decoder = toolchain.node_modules() / "brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm"
    packs["decoder"] = decoder.read_bytes()
    return {stage: assets.payload(stage, content) for stage, content in packs.items()}
