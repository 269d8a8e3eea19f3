"""Files for the site's assets folder. A name holds its content's digest, so it never goes stale."""

import base64
import gzip
import json

from essaylab.declare.colors import PALETTE
from essaylab.pack import cache, toolchain

FOLDER = "assets/essaylab"
MOST_FILE_BYTES = 25 * 2**20  # Cloudflare Pages refuses a larger file
_PART_BYTES = 15 * 2**20  # a multiple of three, so that the parts' base64 can be joined
# After KaTeX's inline block, a line could start with a formula's comma.
_JOINED = ".el-math .katex .katex-base:last-child{display:inline}"


def carrier(name: str, text: str | list[str]) -> str:
    """A classic script, the only kind of file that `file://` lets a page load.

    It holds a payload's base64, or else the names of its parts.
    """
    held = f'"{text}"' if isinstance(text, str) else json.dumps(text)
    return f'essaylab.receive("{name}",{held})'


def eager(script: bytes) -> bytes:
    """A script that Chromium compiles as it downloads, and not later on the page's thread."""
    hint = b"//# allFunctionsCalledOnLoad\n"
    return hint + script.removeprefix(hint)


def gzipped(content: bytes) -> bytes:
    return cache.blob(cache.key("gzip", content), lambda: gzip.compress(content, mtime=0))


class Assets:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.payloads: dict[str, bytes] = {}
        sources = cache.own_files("browser/**/*.js", "browser/**/*.css")
        self.bundles: dict[str, str] = cache.value(
            cache.key("bundle", toolchain.script_key("bundle"), *sources),
            lambda: json.loads(toolchain.tool("bundle")),
        )

    def add(self, name: str, content: bytes) -> str:
        stem, _, suffix = name.rpartition(".")
        hashed = f"{stem}-{cache.key(content)[:12]}.{suffix}"
        self.files[hashed] = content
        return hashed

    def payload(self, stem: str, content: bytes) -> str:
        name = f"{stem}-{cache.key(content)[:12]}.js"
        if name not in self.payloads:
            self.payloads[name] = content
            self.carry(name, stem, content)
        return name

    def carry(self, name: str, stem: str, content: bytes) -> None:
        """Make the script `name` deliver `content`, in several parts if it is large."""
        starts = range(0, len(content), _PART_BYTES)
        text = (
            [self.payload(stem, content[start : start + _PART_BYTES]) for start in starts]
            if len(starts) > 1
            else base64.b64encode(content).decode()
        )
        self.files[name] = carrier(name, text).encode()

    def style(self) -> str:
        css = self.bundles["index.css"]
        for side, palette in enumerate(["light", "dark"]):
            colors = ";".join(f"--el-{name}:{shades[side]}" for name, shades in PALETTE.items())
            css = css.replace(f"--el-palette: {palette}", colors)
        return self.add("essaylab.css", css.encode())

    def math_style(self) -> str:
        """KaTeX's style sheet, with its fonts in the one format that every current browser reads."""
        folder = toolchain.node_modules() / "katex" / "dist"
        css = (folder / "katex.min.css").read_text("utf-8")
        for font in sorted(folder.glob("fonts/*.woff2")):
            start = css.index(f"url(fonts/{font.name})")
            source = f'url({self.add(font.name, font.read_bytes())}) format("woff2")'
            css = css[:start] + source + css[css.index("}", start) :]
        return self.add("katex.css", (css + _JOINED).encode())
