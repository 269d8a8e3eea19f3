"""An exception as an author needs it: the place in their code, the cause and the fix."""

import os
import sys
from collections.abc import Collection
from typing import Any

from essaylab.declare.types import LabError


def describe(error: BaseException, labels: Collection[str]) -> dict[str, Any]:
    """`trace` lists the [label, line] of each frame in the files `labels`, outermost first."""
    trace = []
    step = error.__traceback__
    while step is not None:
        if (label := step.tb_frame.f_code.co_filename) in labels:
            trace.append([label, step.tb_lineno])
        step = step.tb_next
    plain = isinstance(error, LabError)
    return {
        "message": str(error) if plain else f"{type(error).__name__}: {error}".removesuffix(": "),
        "fix": "" if plain else _fix(error),
        "trace": trace,
        "memory": isinstance(error, MemoryError),
    }


def _fix(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return _import_fix(error)
    if isinstance(error, FileNotFoundError):
        path = str(error.filename or str(error).removesuffix(" not found."))  # np.loadtxt's words
        name = os.path.basename(path) if os.path.isabs(path) else path
        return f'Name the file from the page\'s folder, and declare it: `@lab(data="{name}")`.'
    if isinstance(error, UnicodeDecodeError):
        return "Save the file as UTF-8, or pass its `encoding`."
    if isinstance(error, RecursionError):
        return "A browser's stack is small. Use a loop, or fill a cache from its smallest case up."
    if isinstance(error, MemoryError):
        return "A page's labs share 1 GB of memory. Use smaller arrays, or work in batches."
    return "Mend this line or the data that it reads, or narrow the controls to avoid this."


def _import_fix(error: ImportError) -> str:
    package = (error.name or "").partition(".")[0]
    missing = isinstance(error, ModuleNotFoundError)
    if "relative import" in str(error):
        return "Import a file beside the lab by its plain name: `import helper`, with no dot."
    if package == "bokeh" and missing:
        return "The browser has no Bokeh for Python. Import it inside the figure function."
    if package in sys.stdlib_module_names:
        if missing:
            return "The browser's Python lacks this part of the standard library. Do without it."
        return f"Check the name. If you mean your own {package}.py, rename it: Python has one too."
    if not missing:
        return "Check the name, and that the two modules don't import each other."
    return (
        f"The browser has numpy, most of the standard library and your own modules. If `{package}` "
        "is on PyPI, add it to `packages` under the essaylab plugin in mkdocs.yml; if it is yours, "
        "add the folder that holds it to `paths` there; otherwise remove the import."
    )
