"""The licence notices of the software that a built site passes on."""

import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import distribution
from pathlib import Path

from essaylab.pack import cache, toolchain

_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_UNSHIPPED = ("esbuild", "wasmparser")


def notices(wheels: Sequence[Path], theme: str) -> str:
    """The text of licences.txt, for a site with the further packages `wheels` and a `theme`."""
    hosts = [distribution(name) for name in ("bokeh", theme)]
    preface = cache.PACKAGE / "pack" / "notices.txt"
    python = cache.PACKAGE / "pack" / "python-licence.txt"  # Pyodide's package has no copy

    def sections() -> Iterator[tuple[str, Iterable[bytes]]]:
        yield "CPython 3.14", [python.read_bytes()]
        for name, version in toolchain.versions().items():
            if name not in (*_UNSHIPPED, "pyodide"):  # the preface covers Pyodide
                folder = toolchain.node_modules() / name
                yield f"{name} {version}", (p.read_bytes() for p in sorted(folder.glob("LICENSE*")))
        for host in hosts:
            files = sorted(
                f for f in host.files or () if _NOTICE.match(f.name) and f.suffix != ".svg"
            )
            yield f"{host.name} {host.version}", (Path(f.locate()).read_bytes() for f in files)
        for wheel in [toolchain.numpy_wheel(), *wheels]:
            with zipfile.ZipFile(wheel) as archive:
                names = [n for n in sorted(archive.namelist()) if ".dist-info/" in n]
                found = [n for n in names if _NOTICE.search(n) and not n.endswith("/")]
                texts = [
                    archive.read(n) for n in found or [n for n in names if n.endswith("/METADATA")]
                ]
            yield " ".join(wheel.name.split("-")[:2]), texts

    def make() -> bytes:
        parts = [preface.read_text("utf-8").format(**toolchain.versions())]
        for title, texts in sections():
            unique = dict.fromkeys(text.decode(errors="replace").strip() for text in texts)
            parts += [f"{'=' * 72}\n{title}\n{'=' * 72}", *unique]
        return "\n\n".join(parts).encode()

    # A wheel's folder is named by the lock's hashes.
    names = [wheel.parts[-2:] for wheel in wheels], [host.version for host in hosts]
    makers = Path(__file__), preface, python, *cache.own_files("pack/pins/*")
    return cache.blob(cache.key(*makers, names), make).decode()
