"""BokehJS's bundles, as the installed Bokeh has them."""

from pathlib import Path

import bokeh

from essaylab.errors import SetupError

_FOLDER = Path(bokeh.__file__).parent / "server" / "static" / "js"
_START = b"const main = require(entry);"


def bundle(name: str) -> bytes:
    """The main one, `bokeh`, doesn't start: browser/views/bokeh.js runs it, a part at a time."""
    code = (_FOLDER / f"{name}.min.js").read_bytes()
    if name != "bokeh":
        return code
    if code.count(_START) != 1:
        raise SetupError(
            f"essaylab doesn't know how Bokeh {bokeh.__version__} starts its JavaScript. "
            "Run `pip install` for essaylab again, which installs a Bokeh that it knows."
        )
    return code.replace(_START, b"const main={};")
