"""essaylab's own settings in a site's configuration."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from essaylab.errors import BuildError
from essaylab.project.manuscript import Manuscript, style_named
from essaylab.project.sources import choices


class Options(NamedTuple):
    packages: Sequence[str] = ()
    paths: Sequence[Path] = ()
    offline: bool = True
    export: bool = True
    math: bool | None = None
    macros: Path | None = None
    bibliography: Sequence[Path] = ()
    csl: Path | str = ""

    @property
    def manuscript(self) -> Manuscript:
        return Manuscript(self.macros, self.bibliography, self.csl)


def read_options(given: Mapping[str, Any], config_file: Path) -> Options:
    where = f"{config_file.name}: essaylab"
    given = {name: value for name, value in given.items() if value is not None}
    if isinstance(given.get("bibliography"), str):
        given["bibliography"] = [given["bibliography"]]
    for name, value in given.items():
        if name not in Options._fields:
            raise BuildError(f"{where} has no option `{name}`. {choices(name, Options._fields)}")
        if Options._field_defaults[name] == ():
            if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
                raise BuildError(f"{where}'s `{name}` is {value!r}. Write a list of names: [a, b].")
        elif name in ("macros", "csl"):
            if not isinstance(value, str):
                raise BuildError(f"{where}'s `{name}` is {value!r}. Write one name.")
        elif not isinstance(value, bool):
            raise BuildError(f"{where}'s `{name}` is {value!r}. Write true or false.")
    root = Path(os.path.abspath(config_file.parent))

    def found(option: str, name: str | Path) -> Path:
        path, folder = Path(os.path.abspath(root / name)), option == "paths"
        if not (path.is_dir() if folder else path.is_file()):
            raise BuildError(
                f"{where}'s `{option}` has {path}, which is no {'folder' if folder else 'file'}. "
                f"Correct its name, which starts from the folder of {config_file.name}."
            )
        return path

    for option in ("paths", "bibliography"):
        given[option] = [found(option, each) for each in given.get(option, ())]
    if "macros" in given:
        given["macros"] = found("macros", given["macros"])
    if given.get("csl") and isinstance(style_named(given["csl"], root), Path):
        given["csl"] = found("csl", given["csl"])
    return Options(**given)
