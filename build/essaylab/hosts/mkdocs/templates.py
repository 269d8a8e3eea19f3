"""Sparing a preview the work of listing and compiling the theme's templates at every save."""

import os
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket
from mkdocs.theme import Theme


class Templates(jinja2.BytecodeCache):
    """Compiled templates, in memory. Jinja checks each against its source."""

    def __init__(self) -> None:
        self._compiled: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._compiled.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key] = bucket.bytecode_to_string()

    def serve(self, theme: Theme) -> None:
        """Have the environments that `theme` makes use this cache."""
        make = theme.get_env

        def get_env() -> jinja2.Environment:
            environment = make()
            environment.bytecode_cache = self
            environment.loader = _Loader(theme.dirs)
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
