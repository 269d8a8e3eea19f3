"""Which of the author's files a lab needs, found by reading its imports."""

import ast
import functools
import importlib.metadata
import importlib.util
import re
import sys
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec
from pathlib import Path
from typing import NamedTuple

from essaylab.errors import BuildError

_NEVER_LOCAL = {*sys.stdlib_module_names, "numpy", "essaylab", "bokeh"}
_NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")
_FILE_NAME = re.compile(r"[\w ./-]{1,200}\.[A-Za-z]\w{0,7}")


class Module(NamedTuple):
    label: str  # the path that readers and errors see, with nothing of this machine in it
    path: Path  # a file, or a namespace package's folder


def syntax(module: Module) -> ast.Module:
    try:
        return _parse(module.path.read_bytes())
    except SyntaxError as error:
        raise BuildError(
            f"{module.label}:{error.lineno or 1}: {error.msg}. Mend the syntax of this line, "
            "and save the file as UTF-8."
        ) from None


@functools.lru_cache(maxsize=2048)
def _parse(source: bytes) -> ast.Module:
    return ast.parse(source)


@functools.lru_cache(maxsize=2048)
def file_names(tree: ast.Module) -> list[str]:
    """The strings in a module that look like the names of files."""
    texts = (node.value for node in ast.walk(tree) if isinstance(node, ast.Constant))
    return [text for text in texts if isinstance(text, str) and _FILE_NAME.fullmatch(text)]


def decorators(node: ast.AST) -> list[str]:
    """The last name in each decorator: `figure` for `@wave.figure(...)`."""
    called = [getattr(each, "func", each) for each in getattr(node, "decorator_list", [])]
    return [getattr(each, "attr", None) or getattr(each, "id", "") for each in called]


@functools.lru_cache(maxsize=4096)
def _statements(tree: ast.Module, figures: bool) -> list[ast.Import | ast.ImportFrom]:
    def walk(node: ast.AST) -> Iterator[ast.Import | ast.ImportFrom]:
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield node
        elif isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_TRUE:
            for child in node.orelse:
                yield from walk(child)
        elif not isinstance(node, ast.expr) and (figures or "figure" not in decorators(node)):
            for part in ast.iter_child_nodes(node):
                yield from walk(part)

    return list(walk(tree))


class Finder:
    """Resolves imports in `roots`, and labels files relative to the first of `homes` to hold them."""

    def __init__(self, roots: Sequence[Path], homes: Sequence[Path]) -> None:
        self.roots = roots
        self.homes = homes
        self.tried: set[Path] = set()  # every path that mattered, whether or not it exists
        self._find = functools.cache(self._search)

    def label(self, path: Path) -> str | None:
        homes = [home for home in self.homes if path.is_relative_to(home)]
        return path.relative_to(homes[0]).as_posix() if homes else None

    def entry(self, path: Path) -> tuple[str, Module]:
        """A lab file as a module. One called `wave.py` or `my lab.py` gets a name of its own."""
        usable = path.stem.isidentifier() and path.stem not in _NEVER_LOCAL
        name = path.stem if usable else "_lab_" + path.stem.encode().hex()
        return name, Module(self.label(path) or path.name, path)

    def closure(self, path: Path, *, figures: bool) -> dict[str, Module]:
        """The lab file and all that it imports, with or without its figure functions' imports."""
        modules = dict([self.entry(path)])
        waiting = list(modules)
        while waiting:
            importer = waiting.pop()
            for name in self._imports(importer, modules[importer], figures):
                if name not in modules and (module := self._find(name)):
                    modules[name] = module
                    waiting.append(name)
        return dict(sorted(modules.items()))

    def _imports(self, name: str, module: Module, figures: bool) -> Iterator[str]:
        if module.path.is_dir():
            return
        package = name.split(".") if module.path.stem == "__init__" else name.split(".")[:-1]
        for node in _statements(syntax(module), figures):
            base = []
            if isinstance(node, ast.ImportFrom):
                if node.level > len(package):
                    continue  # it can't be imported, and running it says so
                base = package[: len(package) - node.level + 1] if node.level else []
                base += node.module.split(".") if node.module else []
            for alias in self._names(node, ".".join(base)):
                parts = base + alias.split(".")
                yield from (".".join(parts[:end]) for end in range(1, len(parts) + 1))

    def _names(self, node: ast.Import | ast.ImportFrom, base: str) -> list[str]:
        """What a statement imports. For a package, `*` brings the modules in its `__all__`."""
        names = [alias.name for alias in node.names]
        if names == ["*"] and (package := self._find(base)) and package.path.stem == "__init__":
            for part in syntax(package).body:
                if isinstance(part, ast.Assign) and ast.unparse(part.targets[0]) == "__all__":
                    listed = [each for each in ast.walk(part) if isinstance(each, ast.Constant)]
                    names += [str(each.value) for each in listed]
        return names

    def _search(self, name: str) -> Module | None:
        parent, _, last = name.rpartition(".")
        if parent:
            above = self._find(parent)
            if above is None or not (above.path.is_dir() or above.path.stem == "__init__"):
                return None
            places = [above.path if above.path.is_dir() else above.path.parent]
        else:
            places = [] if name in _NEVER_LOCAL else [*self.roots, *_library(name)]
        candidates = [
            place / tail for place in places for tail in (f"{last}/__init__.py", f"{last}.py")
        ]
        self.tried.update(candidates)
        found = [path for path in candidates if path.is_file()]
        # As in Python, a real package beats a plain folder of its name.
        if not found and (parent or not getattr(_spec(name), "origin", None)):
            found = [place / last for place in places if (place / last).is_dir()]
        if not found:
            self.tried.update(place / last for place in places)
            return None
        inside = "/".join(found[0].parts[-(name.count(".") + 1 + (found[0].stem == "__init__")) :])
        installed = _library(name.partition(".")[0])  # perhaps in the project's own environment
        return Module(inside if installed else self.label(found[0]) or inside, found[0])


def _spec(name: str) -> ModuleSpec | None:
    return importlib.util.find_spec(name) if name.isidentifier() and name != "__main__" else None


def _library(name: str) -> list[Path]:
    """The folders that hold `name`, if it is installed and offers itself to labs."""
    if (spec := _spec(name)) is None or name not in _offered():
        return []
    return [Path(each).parent for each in spec.submodule_search_locations or [str(spec.origin)]]


@functools.cache
def _offered() -> set[str]:
    """Asked last and once, since it reads a file of every installed distribution."""
    return {each.module for each in importlib.metadata.entry_points(group="essaylab.libraries")}
