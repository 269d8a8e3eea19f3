"""Turning one input from the reader into changes of parameters."""

import inspect
from collections.abc import Generator, Mapping
from typing import Any, cast

from essaylab.declare.controls import call_with
from essaylab.declare.labs import Lab
from essaylab.declare.parameters import Settled
from essaylab.declare.points import Points
from essaylab.declare.types import LabError


def changes(lab: Lab, now: Settled, event: Mapping[str, Any]) -> dict[str, str]:
    """The texts that a reset or a gesture asks for."""
    if "reset" in event:
        return dict(lab.parameters.defaults)
    values = {}
    for name, position in event.get("move", {}).items():
        values[name] = now.controls[name].snap(position)
    for name, steps in event.get("nudge", {}).items():
        start = event.get("origin") if now.values[name] is None else now.values[name]
        values[name] = now.controls[name].nudge(start, steps)
    if name := event.get("rewind"):
        values[name] = now.controls[name].extremes()[0]
    if name := event.get("points"):
        values[name] = cast("Points", now.controls[name]).edit(now.values[name], event)
    return lab.parameters.texts(values)


def act(lab: Lab, now: Settled, name: str) -> Generator[Any, None, dict[str, str] | str]:
    """Run an action, passing on its progress. Returns texts to set, or its message."""
    outcome = call_with(lab.actions[name].function, now.values)
    if inspect.isgenerator(outcome):
        outcome = yield from outcome
    if isinstance(outcome, str):
        return outcome
    if not isinstance(outcome, Mapping):
        raise LabError(
            f"The action `{name}` returned {type(outcome).__name__}. "
            "Return a dict of parameter values, or a message."
        )
    return lab.parameters.texts(outcome)
