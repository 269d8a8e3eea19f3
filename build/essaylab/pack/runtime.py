"""Packing one runtime for the site: the files that its labs opened first, and the rest apart.

The packs come in the order in which a boot needs them, so each stage runs while the next downloads.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from essaylab.pack import archive, cache, toolchain
from essaylab.pack.assets import Assets

_WASM = "pyodide.asm.wasm"
_PYODIDE = (_WASM, "pyodide.asm.mjs", "pyodide.mjs")
# At 11, a first build would wait twice as long for the largest pack, to make it 3% smaller. No boot
# waits for the rest, which 9 would shrink by 2% in three times as long.
_QUALITY = {"wasm": 10, "rest": 7}


def pack_runtime(
    assets: Assets, libraries: Sequence[Path], opened: Mapping[str, Collection[str]], quick: bool
) -> dict[str, str]:
    """Add the packs to `assets` and return their names by stage.

    `opened` lists the files read by Python's start (`stdlib`), by numpy's import (`numpy`) and by
    the labs (`site`). `quick` trades size for build time.
    """
    tools = toolchain.node_modules()
    makers = Path(__file__), Path(archive.__file__), toolchain.tools_key()
    identity = cache.key(*makers, [each.name for each in libraries], opened, quick)

    def compress() -> bytes:
        rest = {}
        for library in libraries:
            rest.update(archive.unpack((library / "files.pack").read_bytes()))
        packs = {"wasm": {name: (tools / "pyodide" / name).read_bytes() for name in _PYODIDE}}
        packs["wasm"][_WASM] = toolchain.tool("relay", stdin=packs["wasm"][_WASM])
        for stage, paths in opened.items():
            packs[stage] = {path: rest.pop(path) for path in paths if path in rest}
        lock = json.loads((tools / "pyodide" / "pyodide-lock.json").read_bytes())
        packs["wasm"]["lock.json"] = json.dumps({"info": lock["info"], "packages": {}}).encode()
        packs["site"]["/deferred.json"] = json.dumps(sorted(rest)).encode()
        packs["rest"] = rest

        def one(stage: str) -> bytes:
            return archive.compress(packs[stage], 4 if quick else _QUALITY.get(stage, 11))

        with toolchain.step("compressing the runtime"), ThreadPoolExecutor() as pool:
            return archive.pack(dict(zip(packs, pool.map(one, packs), strict=True)))

    packs = archive.unpack(cache.blob(identity, compress))
    packs["decoder"] = (tools / "brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm").read_bytes()
    return {stage: assets.payload(stage, content) for stage, content in packs.items()}
