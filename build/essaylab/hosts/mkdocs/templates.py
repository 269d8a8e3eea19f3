"""Sparing a preview the work of listing and compiling the theme's templates at every save."""

import os
from pathlib import Path
from types import SimpleNamespace

import jinja2
from mkdocs.theme import Theme

_compiled: dict[str, bytes] = {}  # Jinja checks each against its source
_CACHE = jinja2.MemcachedBytecodeCache(
    SimpleNamespace(get=_compiled.get, set=_compiled.__setitem__)
)


def keep_templates(theme: Theme) -> None:
    make = theme.get_env

    def get_env() -> jinja2.Environment:
        environment = make()
        environment.bytecode_cache, environment.loader = _CACHE, _Loader(theme.dirs)
        return environment

    theme.get_env = get_env  # type: ignore[method-assign]


class _Loader(jinja2.FileSystemLoader):
    def list_templates(self) -> list[str]:
        """Less the hidden folders, which MkDocs ignores. Material's holds 14,000 icons."""
        found = set()
        for root in self.searchpath:
            for folder, inside, names in os.walk(root):
                inside[:] = [name for name in inside if not name.startswith(".")]
                found |= {Path(folder, name).relative_to(root).as_posix() for name in names}
        return sorted(found)
