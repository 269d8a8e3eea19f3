"""Each folder uses only those before it, and only one in each language knows the hosts."""

import ast
import graphlib
import os
import re
from pathlib import Path

import pytest

from essaylab.pack.cache import PACKAGE

PYTHON = ["declare", "session", "errors", "pack", "project", "render", "site", "hosts", "commands"]
JAVASCRIPT = {
    "browser/base": set(),
    "browser/python": {"browser/base"},
    "browser/views": {"browser/base"},
    "browser/host": {"browser/base"},
    "browser/page": {"browser/base", "browser/python", "browser/views", "browser/host"},
    "browser/styles": {"browser/host"},
    "tools": {"browser/base", "browser/python", "browser/views"},
}
HOSTS = r"(?i:mkdocs(?!\.ya?ml)|material|zensical)|(?<![\w.])\.md-|-md-|\"md-|tabbed-|document\$|__config"


def sources(*suffixes):
    paths = sorted(path for path in PACKAGE.rglob("*") if path.suffix in suffixes)
    return {path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in paths}


def imports(code):
    """The modules that `code` imports anywhere, or names for a child process to import."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
    yield from re.findall(r'"(essaylab\.[\w.]+):\w+"', code)


def test_each_python_folder_imports_only_those_before_it():
    for name, code in sources(".py").items():
        if name != "__init__.py" and "/starter/" not in name:
            allowed = PYTHON[: PYTHON.index(re.match(r"\w+", name)[0]) + 1]
            used = {each.split(".")[1] for each in imports(code) if each.startswith("essaylab.")}
            assert used <= set(allowed), name


def test_each_javascript_folder_imports_only_what_it_may():
    graph = {}
    for name, code in sources(".js", ".css").items():
        targets = re.findall(r'(?:from|import) ?\(?"(\.\.?/[^"]+\.(?:js|css))"', code)
        graph[name] = {Path(os.path.normpath(Path(name).parent / to)).as_posix() for to in targets}
    assert sum(map(len, graph.values())) > 50

    def folder(name):
        return next((each for each in JAVASCRIPT if name.startswith(each + "/")), None)

    for name, targets in graph.items():
        if folder(name) is None:
            assert name.count("/") == 1, name  # an entry point
        else:
            assert set(map(folder, targets)) <= {folder(name), *JAVASCRIPT[folder(name)]}, name
    graphlib.TopologicalSorter(graph).prepare()  # which refuses a circle of files


def test_only_hosts_import_a_host():
    for name, code in sources(".py").items():
        packages = {each.split(".")[0] for each in imports(code)}
        assert name.startswith("hosts/") or not packages & {"mkdocs", "material", "zensical"}, name


@pytest.mark.parametrize(
    ("words", "knowing"),
    [(HOSTS, ("hosts/", "browser/host/", "commands/")), ("essay_core", ())],
    ids=["hosts", "essays"],
)
def test_the_core_never_names(words, knowing):
    found = {
        name: match[0]
        for name, code in sources(".py", ".js", ".ts", ".css", ".html").items()
        if not name.startswith(knowing)
        and (match := re.search(words, re.sub(r'"[./]+host/[\w.]+"', "", code)))  # but to import it
    }
    assert found == {}
