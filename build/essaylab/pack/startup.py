"""Pyodide's `sitecustomize`. It spares each boot about seventy modules that labs don't need.

Labs are plain functions whose packages come in packs, so they get neither Pyodide's event loop nor
its installer. What `traceback` and numpy import for some uses only, LAPACK too, loads on demand.
numpy's compiled functions and types go without docstrings, like the rest of the library.
"""

import importlib
import site
import sys
from collections import UserString
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, cast


def _stand_in(name: str, **attributes: Any) -> None:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(attributes)


class _Postponed:
    """Finds and loads stand-ins, each of which imports the real module when it is first used.

    They go through `import`, so that a package gets its submodule as an attribute.
    """

    def __init__(self, *names: str) -> None:
        self._names = set(names)

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        return ModuleSpec(name, cast(Any, self)) if name in self._names else None

    def create_module(self, _: ModuleSpec) -> None:
        return None

    def exec_module(self, stand_in: ModuleType) -> None:
        name = stand_in.__name__

        def load(attribute: str) -> Any:
            if name in self._names:
                self._names.remove(name)
                sys.modules.pop(name, None)
            real = importlib.import_module(name)
            vars(stand_in).update(vars(real))  # for `import *`, which asks for `__all__` first
            return getattr(real, attribute)

        vars(stand_in).update(__getattr__=load, __file__=None)


sys.meta_path.insert(
    0,
    _Postponed(
        "asyncio", "_colorize", "ctypes", "pickle", "platform", "numpy.linalg._umath_linalg"
    ),
)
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
