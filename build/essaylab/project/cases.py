"""The settings at which a lab is checked."""

import operator
import random
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypedDict

from essaylab.declare.labs import Lab

CORNERS = 24  # random draws, so that the cost doesn't double with each control
_BATCH = 16


class Case(TypedDict):
    title: str
    state: dict[str, str]
    action: str | None
    tentative: bool  # only a wrong number counts there: an error or a long wait is no fault


_DEFAULTS = Case(title="the defaults", state={}, action=None, tentative=False)


def batches(lab: Lab) -> list[list[Case]]:
    """Each batch is tried on fresh modules, and starts at the defaults as a visit does."""
    first, *others = cases(lab)
    firm = [case for case in others if not case["tentative"]]
    grouped = [[first, *firm[at : at + _BATCH]] for at in range(0, len(firm) or 1, _BATCH)]
    return grouped + [[case] for case in others if case["tentative"]]


def at_steps(states: Iterable[dict[str, str]]) -> list[list[Case]]:
    """A batch of the `states` that stories set, if there are any."""
    found = list(_cases_at(states, tentative=False))
    return [[_DEFAULTS, *found]] if found else []


def cases(lab: Lab) -> Iterator[Case]:
    """The defaults, each button, each extreme alone, some corners, and then the tentative ones."""
    yield _DEFAULTS
    for name in lab.actions:
        yield Case(title=f"`{name}`", state={}, action=name, tentative=False)
    firm, tentative = [], []
    for name, control in lab.parameters.settle({}, {}).controls.items():
        firm += [{name: control.text(value)} for value in control.extremes()]
        tentative += [{name: control.text(value)} for value in control.far_values()]
        if control.middle():  # where the likes of a binomial coefficient are greatest
            tentative.append(_state(lab, operator.itemgetter(-1), halfway=name))
    chance = random.Random(0)
    picks: list[Callable[[list[Any]], Any]] = [operator.itemgetter(0), operator.itemgetter(-1)]
    firm += [_state(lab, pick) for pick in picks + [chance.choice] * (CORNERS - 2)]
    yield from _distinct(lab, firm, tentative=False)
    yield from _distinct(lab, tentative, tentative=True)


def _state(lab: Lab, pick: Callable[[list[Any]], Any], halfway: str = "") -> dict[str, str]:
    """Every control at an extreme, but for the one that is `halfway`."""
    state: dict[str, str] = {}
    for name in lab.parameters.controls:  # in order, since earlier values set later ranges
        control = lab.parameters.settle(state, {}).controls[name]
        if values := control.middle() if name == halfway else control.extremes():
            state[name] = control.text(pick(values))
    return state


def _distinct(lab: Lab, states: Iterable[dict[str, str]], *, tentative: bool) -> Iterator[Case]:
    settled = (lab.parameters.settle(state, {}).state for state in states)
    return _cases_at(settled, tentative=tentative)


def _cases_at(states: Iterable[dict[str, str]], *, tentative: bool) -> Iterator[Case]:
    for state in {tuple(state.items()): state for state in states if state}.values():
        title = ", ".join(f"{name}={text[:30]}" for name, text in state.items())
        yield Case(title=title, state=state, action=None, tentative=tentative)
