"""essaylab's own settings in a site's configuration."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from essaylab.errors import BuildError
from essaylab.project.sources import choices


class Options(NamedTuple):
    packages: Sequence[str] = ()
    paths: Sequence[Path] = ()
    offline: bool = True
    export: bool = True
    math: bool | None = None


def read_options(given: Mapping[str, Any], config_file: Path) -> Options:
    where = f"{config_file.name}: essaylab"
    given = {name: value for name, value in given.items() if value is not None}
    for name, value in given.items():
        if name not in Options._fields:
            raise BuildError(f"{where} has no option `{name}`. {choices(name, Options._fields)}")
        if Options._field_defaults[name] == ():
            if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
                raise BuildError(f"{where}'s `{name}` is {value!r}. Write a list of names: [a, b].")
        elif not isinstance(value, bool):
            raise BuildError(f"{where}'s `{name}` is {value!r}. Write true or false.")
    paths = [Path(os.path.abspath(config_file.parent / each)) for each in given.pop("paths", ())]
    for path in paths:
        if not path.is_dir():
            raise BuildError(f"{where}'s `paths` has {path}, which is no folder. Correct its name.")
    return Options(**given, paths=paths)
