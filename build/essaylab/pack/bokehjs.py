"""BokehJS's bundles. The main one is cut down to the modules that a site's figures can reach."""

import json
import re
from pathlib import Path

import bokeh

from essaylab.errors import SetupError
from essaylab.pack import cache
from essaylab.pack.assets import eager

FOLDER = Path(bokeh.__file__).parent / "server" / "static" / "js"
_START = "const main = require(entry);"
_ALWAYS = "main", "models/plots/plot", "models/renderers/glyph_renderer"  # the page asks for these
_CLASS = re.compile(r'(?:\.__name__="|class )(\w+)')  # as Bokeh 3.9 and 3.10 name them
# A loader, then numbered modules that each start a line, then their names.
_PARTS = re.compile(r"(.*?\(\[\n)(.*)(\], 0, (\{.*?\}).*)", re.DOTALL)


def bundle(name: str, models: list[str]) -> bytes:
    """With no `models`, it is whole. The main one, `bokeh`, is left for the page to start."""
    path = FOLDER / f"{name}.min.js"
    if name != "bokeh":
        return path.read_bytes()
    key = cache.key(Path(__file__), path, models)
    return eager(cache.blob(key, lambda: _cut(path, {*models}).encode()))


def _cut(path: Path, models: set[str]) -> str:
    code = path.read_text("utf-8")
    if _START not in code or not (parts := _PARTS.match(code.replace(_START, "const main={};"))):
        raise SetupError(
            f"essaylab doesn't know Bokeh {bokeh.__version__}. Run `pip install` again."
        )
    loader, listed, end, names = parts.groups()
    numbers, modules = json.loads(names), re.split(r"(?m)^(?=function _\()", listed)[1:]
    defined = [models.intersection(_CLASS.findall(module)) for module in modules]
    # An author's own JavaScript may reach for any model, and those with dotted names can't be found.
    if not models or models - set().union(*defined) or any("Custom" in name for name in models):
        return parts[0]
    homes = [number for number, found in enumerate(defined) if found]
    register = "".join(f"r({numbers['base']}).register_models(r({home}),true);" for home in homes)
    modules[numbers["models/main"]] = f"function _(r){{{register}}},\n"
    kept = [numbers[name] for name in _ALWAYS]
    for module in (modules[number] for number in kept if number < len(modules)):  # `kept` grows
        require = re.escape(re.split(r"[(,)]", module, maxsplit=2)[1])
        kept += {*map(int, re.findall(rf"(?<![\w$]){require}\((\d+)\)", module))} - {*kept}
    return loader + "".join(each if k in kept else "," for k, each in enumerate(modules)) + end
