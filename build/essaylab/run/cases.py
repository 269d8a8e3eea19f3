"""The settings at which a lab is checked."""

import random
from collections.abc import Iterable, Iterator
from typing import TypedDict

from essaylab.declare.labs import Lab

CORNERS = 24  # random draws, so that the cost doesn't double with each control
_BATCH = 16


class Case(TypedDict):
    title: str
    state: dict[str, str]
    action: str | None
    tentative: bool  # the author never promised that the lab works there


def batches(lab: Lab) -> list[list[Case]]:
    """Each batch is tried on fresh modules, and starts at the defaults as a visit does."""
    first, *others = cases(lab)
    firm = [case for case in others if not case["tentative"]]
    grouped = [[first, *firm[at : at + _BATCH]] for at in range(0, len(firm) or 1, _BATCH)]
    return grouped + [[case] for case in others if case["tentative"]]


def cases(lab: Lab) -> Iterator[Case]:
    """The defaults, each button, each extreme alone, some corners, and far along each open range."""
    yield Case(title="the defaults", state={}, action=None, tentative=False)
    for name in lab.actions:
        yield Case(title=f"`{name}`", state={}, action=name, tentative=False)
    parameters = lab.parameters
    start = parameters.settle({}, {})
    states, far = [], []
    for name, control in start.controls.items():
        states += [{name: control.text(value)} for value in control.extremes()]
        far += [{name: control.text(value)} for value in control.far_values()]
    chance = random.Random(0)
    for corner in range(CORNERS):
        state: dict[str, str] = {}
        for name in parameters.controls:  # in order, since earlier values set later ranges
            control = parameters.settle(state, {}).controls[name]
            if ends := control.extremes():
                state[name] = control.text(ends[-corner] if corner < 2 else chance.choice(ends))
        states.append(state)
    yield from _distinct(lab, states, tentative=False)
    yield from _distinct(lab, far, tentative=True)


def _distinct(lab: Lab, states: Iterable[dict[str, str]], *, tentative: bool) -> Iterator[Case]:
    settled = (lab.parameters.settle(state, {}).state for state in states)
    for state in {tuple(state.items()): state for state in settled if state}.values():
        title = ", ".join(f"{name}={text[:30]}" for name, text in state.items())
        yield Case(title=title, state=state, action=None, tentative=tentative)
