from typing import Annotated

import pytest

from essaylab import Number, Slider, lab
from essaylab.declare.types import LabError
from essaylab.session.inputs import act, changes


@lab
def probe(
    n: Annotated[int, Slider(2, 20, 2)] = 4,
    x: Annotated[float | None, Number(0, 1, 0.1, blank="")] = None,
):
    return {}


@probe.action("Double")
def double(n):
    yield 0.5
    return {"n": 2 * n} if n <= 10 else "Too large."


@probe.action("Forget to return")
def forgetful(): ...


def finished(steps):
    try:
        while True:
            next(steps)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize(
    ("event", "texts"),
    [
        ({"move": {"n": 7.2, "x": 0.33}}, {"n": "8", "x": "0.3"}),
        ({"nudge": {"n": -5}}, {"n": "2"}),
        ({"nudge": {"x": 1}, "origin": 0.5}, {"x": "0.6"}),
        ({"rewind": "n"}, {"n": "2"}),
        ({"reset": True}, {"n": "4", "x": ""}),
    ],
)
def test_gestures_become_texts(event, texts):
    assert changes(probe, probe.parameters.settle({}, {}), event) == texts


def test_an_action_gives_values_or_a_message_and_nothing_else():
    settle = probe.parameters.settle
    assert finished(act(probe, settle({}, {}), "double")) == {"n": "8"}
    assert finished(act(probe, settle({"n": "12"}, {}), "double")) == "Too large."
    with pytest.raises(LabError, match="`forgetful` returned NoneType"):
        finished(act(probe, settle({}, {}), "forgetful"))
