"""What a lab declares and returns, as plain data: a build never imports an author's code itself."""

import inspect
from collections.abc import Mapping
from typing import Any, TypedDict

from essaylab.declare.labs import Lab, Tolerance
from essaylab.session.results import kind


class Outline(TypedDict):
    data: list[str]
    tolerance: Tolerance
    long: bool
    controls: dict[str, dict[str, Any]]
    actions: dict[str, dict[str, Any]]
    tables: list[str]
    figures: dict[str, tuple[str, int]]  # the file and line of each


def outline(lab: Lab) -> Outline:
    codes = {name: inspect.unwrap(each.function).__code__ for name, each in lab.figures.items()}
    return {
        "data": lab.data,
        "tolerance": lab.tolerance,
        "long": inspect.isgeneratorfunction(lab.function),
        "controls": {name: each.outline() for name, each in lab.parameters.controls.items()},
        "actions": {name: {"label": each.label} for name, each in lab.actions.items()},
        "tables": list(lab.tables),
        "figures": {name: (code.co_filename, code.co_firstlineno) for name, code in codes.items()},
    }


def kinds(values: Mapping[str, Any]) -> dict[str, str]:
    return {name: kind(value) for name, value in values.items()}
