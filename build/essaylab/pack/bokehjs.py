"""BokehJS, cut down to the modules that a site's figures can reach: about half of them.

A bundle is a loader followed by a list of numbered modules, each starting a line, and their names.
"""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import bokeh

from essaylab.pack import cache

_FOLDER = Path(bokeh.__file__).parent / "server" / "static" / "js"
_ALWAYS = (
    "main",
    "models/plots/plot",
    "models/renderers/glyph_renderer",
)  # the page asks for these
_CLASS = re.compile(r'(?:\.__name__="|class )(\w+)')  # as Bokeh 3.9 and 3.10 name them
_LIST = re.compile(
    r"(?P<loader>.*?\(\[\n)(?P<modules>.*)(?P<end>\], 0, (?P<names>\{.*?\}).*)", re.S
)


def models_in(document: Any) -> Iterator[str]:
    """The class names of the models in Bokeh's JSON."""
    if isinstance(document, dict) and document.get("type") == "object":
        yield document["name"]
    if isinstance(document, dict | list):
        for part in document.values() if isinstance(document, dict) else document:
            yield from models_in(part)


def addon(name: str) -> bytes:
    """One of the further bundles, such as `bokeh-widgets`. These need the whole of the core."""
    return (_FOLDER / f"{name}.min.js").read_bytes()


def core(models: Collection[str] | None) -> bytes:
    """The main bundle, with all that these `models` need or, with None, whole."""
    path = _FOLDER / "bokeh.min.js"

    def make() -> bytes:
        # browser/views/bokeh.js runs the modules, a few at a time.
        code = path.read_text("utf-8").replace("const main = require(entry);", "const main={};", 1)
        # An author's own JavaScript, in CustomJS and its kin, may reach for any model.
        if models is None or any(name.startswith("Custom") for name in models):
            return code.encode()
        return _cut(code, set(models)).encode()

    return cache.blob(cache.key(Path(__file__), path, models and sorted(models)), make)


def _cut(code: str, models: set[str]) -> str:
    """`code` is returned whole unless every one of the `models` is found in it."""
    if (bundle := _LIST.match(code)) is None:
        return code
    numbers: dict[str, int] = json.loads(bundle["names"])
    modules = re.split(r"(?m)^(?=function _\()", bundle["modules"])[1:]
    defined = [models & set(_CLASS.findall(module)) for module in modules]
    if models - set().union(*defined):  # such as those that go by a dotted name
        return code
    homes = [number for number, names in enumerate(defined) if names]
    register = "".join(f"r({numbers['base']}).register_models(r({home}),true);" for home in homes)
    modules[numbers["models/main"]] = f"function _(r){{{register}}},\n"
    kept, waiting = set(), [numbers[name] for name in _ALWAYS]
    while waiting:
        if (number := waiting.pop()) not in kept and number < len(modules):
            kept.add(number)
            require = re.escape(re.split(r"[(,)]", modules[number], maxsplit=2)[1])
            waiting += map(int, re.findall(rf"(?<![\w$]){require}\((\d+)\)", modules[number]))
    listed = "".join(module if number in kept else "," for number, module in enumerate(modules))
    return bundle["loader"] + listed + bundle["end"]
