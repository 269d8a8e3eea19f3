"""The pack format, which browser/python/archive.js reads, and its compression."""

import json
from collections.abc import Mapping

from essaylab.pack import cache, toolchain


def pack(files: Mapping[str, bytes]) -> bytes:
    """Four bytes of index length, a JSON index of [path, size], then the contents end to end."""
    paths = sorted(files)
    index = json.dumps([[path, len(files[path])] for path in paths], separators=(",", ":"))
    return b"".join(
        [len(index).to_bytes(4, "little"), index.encode(), *map(files.__getitem__, paths)]
    )


def unpack(packed: bytes) -> dict[str, bytes]:
    start = 4 + int.from_bytes(packed[:4], "little")
    files = {}
    for path, size in json.loads(packed[4:start]):
        files[path] = packed[start : start + size]
        start += size
    return files


def compress(files: Mapping[str, bytes], quality: int) -> bytes:
    """Brotli at `quality` 11 is a quarter smaller than gzip, but takes 3 s a megabyte."""
    packed = pack(files)
    return cache.blob(
        cache.key("brotli", toolchain.script_key("compress"), packed, quality),
        lambda: toolchain.tool("compress", str(quality), stdin=packed),
    )


def stored(files: Mapping[str, bytes]) -> bytes:
    """A brotli stream that leaves the pack uncompressed, which needs no tool (RFC 7932, 9.2)."""
    packed = pack(files)
    blocks = (packed[start : start + 2**16] for start in range(0, len(packed), 2**16))
    headed = (((len(block) - 1) << 3 | 1 << 19).to_bytes(3, "little") + block for block in blocks)
    return b"".join([b"\x0c", *headed, b"\x03"])  # the window's size, and an empty last block
