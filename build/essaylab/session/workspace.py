"""Importing one page's code, apart from every other page's and without writing bytecode."""

import importlib
import marshal
import os
import sys
import time
from collections.abc import Iterable, Mapping
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Self

from essaylab.declare.labs import Lab
from essaylab.declare.types import LabError


class Workspace:
    """While entered, serves `modules` to `import` and works in `folder`.

    `modules` maps a name to its file's label and path. The label is what tracebacks show, and the
    path holds source or, in the browser, has bytecode beside it. A folder is a namespace package.
    """

    def __init__(self, folder: str, modules: Mapping[str, Any]) -> None:
        self.folder = folder
        self.modules = modules
        self.labels = {label for label, _ in modules.values()}
        self._roots = {name.partition(".")[0] for name in modules}
        self.last_import = 0.0  # when any module was last looked for
        self._loaded: dict[str, ModuleType] = {}

    def __enter__(self) -> Self:
        clash = not sys.modules.keys().isdisjoint(self._roots)  # rare, and the search is slow
        hidden = [n for n in sys.modules if n.partition(".")[0] in self._roots] if clash else []
        self._outside = os.getcwd(), _swap(hidden, self._loaded)
        sys.meta_path.insert(0, self)
        os.chdir(self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        os.chdir(self._outside[0])
        self._loaded = _swap(self.modules, self._outside[1])

    def find_spec(self, name: str, *_: Any) -> ModuleSpec | None:
        self.last_import = time.perf_counter()
        if name not in self.modules:
            return None
        path = self.modules[name][1]
        package = not path.endswith(".py") or path.endswith("__init__.py")
        spec = ModuleSpec(name, self, origin=path, is_package=package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        label, path = self.modules[module.__name__]
        if not path.endswith(".py"):
            return
        compiled = sys.platform == "emscripten"
        with open(path + "c" if compiled else path, "rb") as file:
            body = file.read()
        code = marshal.loads(body[16:]) if compiled else compile(body, label, "exec")
        exec(code, vars(module))

    def lab(self, module: str, name: str) -> Lab:
        found = getattr(importlib.import_module(module), name, None)
        if not isinstance(found, Lab):
            raise LabError(
                f"`{name}` isn't a lab once its file has run. Make `@lab` its topmost decorator, "
                f"and give anything else called `{name}` another name."
            )
        return found


def _swap(names: Iterable[str], modules: Mapping[str, ModuleType]) -> dict[str, ModuleType]:
    """Take `names` out of sys.modules and return them, and put `modules` in."""
    removed = {name: sys.modules.pop(name) for name in names if name in sys.modules}
    sys.modules.update(modules)
    return removed
