"""Pyodide's `sitecustomize`. It spares each boot about seventy modules that labs don't need.

Labs are plain functions whose packages come in packs, so they get neither Pyodide's event loop nor
its installer. What `traceback` and numpy import for rare uses loads only if something uses it.
numpy's compiled functions and types go without docstrings, like the rest of the library.
"""

import importlib
import site
import sys
from collections import UserString
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def _stand_in(name: str, **attributes: Any) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(attributes)
    return module


def _postpone(name: str) -> None:
    def load(attribute: str) -> Any:
        if sys.modules.get(name) is stand_in:
            del sys.modules[name]
        real = importlib.import_module(name)
        vars(stand_in).update(vars(real))  # for `import *`, which asks for `__all__` first
        return getattr(real, attribute)

    stand_in = _stand_in(name, __getattr__=load, __file__=None, __spec__=ModuleSpec(name, None))


for _name in ("asyncio", "_colorize", "ctypes", "pickle", "platform"):
    _postpone(_name)
_stand_in("numpy._core._add_newdocs")
_stand_in("numpy._core._add_newdocs_scalars")
_stand_in("pyodide.webloop", _initialize_event_loop=lambda: None)
_stand_in(
    "pyodide._package_loader",
    # Pyodide calls `__str__` on these from JavaScript, where a plain string would have none.
    SITE_PACKAGES=UserString(site.getsitepackages()[0]),
    DSO_DIR=UserString("/usr/lib"),
    init_loaded_packages=lambda: None,
)
