"""The Python that a reader can open: a lab's file, and the functions of other files behind it."""

import ast
import functools
import importlib.util
import inspect
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from essaylab.declare.labs import Lab
from essaylab.project.built import BuiltLab
from essaylab.project.imports import Module, syntax
from essaylab.render.html import macro


def listing(built: BuiltLab) -> str:
    def make() -> Any:
        modules = built.source.native()["modules"]
        shipped = {name: modules[name] for name in built.source.shipped}
        reply = built.copy.job(f"{__name__}:render", home=built.source.module, shipped=shipped)
        return built.require(reply)["made"]

    return str(built.cached("listing", make))


def render(lab: Lab, home: str, shipped: Mapping[str, Sequence[str]]) -> str:
    """`home` is the lab's module, and `shipped` has the label and path of each that readers get."""
    starts = [lab.function, *(action.function for action in lab.actions.values())]
    used = _reachable(starts, set(shipped))
    files = []
    for name in sorted({home, *used}, key=lambda name: (name != home, name)):
        module = Module(shipped[name][0], Path(shipped[name][1]))
        source = importlib.util.decode_source(module.path.read_bytes())
        parts = [source] if name == home else _definitions(source, syntax(module), used[name])
        files.append((module.label, Markup("\n\n".join(map(_highlighted, parts)))))
    return macro("page", "listing", files=files)


def _definitions(source: str, tree: ast.Module, names: set[str]) -> Iterator[str]:
    lines = source.split("\n")
    for node in tree.body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and node.name in names:
            first = min(each.lineno for each in [node, *node.decorator_list])
            yield "\n".join(lines[first - 1 : node.end_lineno])


@functools.lru_cache(maxsize=4096)
def _highlighted(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True))


def _reachable(starts: list[Any], modules: set[str]) -> dict[str, set[str]]:
    """The names of the functions and classes that `starts` refer to, at any depth, by module."""
    used: dict[str, set[str]] = {}
    seen: set[int] = set()
    waiting = list(starts)
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen or not callable(thing):
            continue
        seen.add(id(thing))
        thing = inspect.unwrap(thing)
        if getattr(thing, "__module__", None) not in modules:
            continue
        if inspect.isclass(thing):
            waiting += [getattr(each, "fget", each) for each in vars(thing).values()]
        elif inspect.isfunction(thing):
            names = set(_names(thing.__code__))
            found = [thing.__globals__[name] for name in names if name in thing.__globals__]
            for each in found:  # grows, to follow `package.module.function`
                if isinstance(each, ModuleType) and each.__name__ in modules:
                    inside = [vars(each)[name] for name in names if name in vars(each)]
                    found += [new for new in inside if all(new is not old for old in found)]
            waiting += found
        else:
            continue
        used.setdefault(thing.__module__, set()).add(thing.__qualname__.partition(".")[0])
    return used


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
