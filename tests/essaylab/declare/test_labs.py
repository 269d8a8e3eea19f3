from typing import Annotated, Literal

import pytest

from essaylab import Menu, Number, Slider, lab
from essaylab.declare.types import BadValueError, LabError


def sample():
    @lab
    def pick(
        size: Annotated[int, Slider(1, 20, resets=["shown"])] = 10,
        index: Annotated[int, Slider(0, lambda size: size - 1)] = 8,
        shown: bool = True,
        order: Literal["up", "down"] = "up",
    ):
        yield 0.5
        return {"left": size - index, "shown": shown, "order": order}

    return pick


def test_run_validates_and_finishes_a_long_lab():
    assert sample().run(index=3, order="down") == {"left": 7, "shown": True, "order": "down"}
    with pytest.raises(BadValueError, match="Index must be a whole number from 0 to 9, not “10”"):
        sample().run(index=10)


def test_a_value_follows_its_shrinking_range_and_others_reset():
    settled = sample().parameters.settle({"shown": "false"}, {"size": "4"})
    assert settled.state == {"size": "4", "index": "3"}


def test_a_bad_change_is_refused_alone():
    settled = sample().parameters.settle({}, {"size": "x", "index": "2", "colour": "red"})
    assert settled.state == {"index": "2"}
    assert set(settled.problems) == {"size", "colour"}


@pytest.mark.parametrize(
    ("control", "seed", "following"),
    [
        (Number(), 7, 8),
        (Number(0, 2**32 - 1), 2**32 - 2, 2**32 - 1),
        (Number(0, 2**32 - 1), 2**32 - 1, 0),
        (Slider(1, 9, 2), 7, 9),
        (Slider(1, 9, 2), 9, 1),
        (Menu([3, 7, 42]), 7, 42),
        (Menu([3, 7, 42]), 42, 3),
    ],
)
def test_reseeding_goes_round_the_seeds_and_sets_other_values(control, seed, following):
    @lab
    def draw(seed: Annotated[int, control] = 7, even=True): ...

    draw.reseed("again", "Again", even=False)
    assert draw.actions["again"].function(seed) == {"seed": following, "even": False}


def no_default(a): ...
def starred(*a): ...
def wordy(a="text"): ...
def control_as_default(a=Slider(0, 1)): ...  # noqa: B008
def control_as_type(a: Slider(0, 1) = 0): ...
def control_not_called(a: Annotated[float, Slider] = 0): ...
def out_of_range(a: Annotated[float, Slider(0, 1)] = 2): ...
def not_an_option(a: Annotated[str, Menu(["x"])] = "y"): ...
def looks_ahead(a: Annotated[int, Slider(0, lambda b: b)] = 0, b=1): ...
def moving_seed(n=1, seed: Annotated[int, Number(0, lambda n: n)] = 0): ...
async def awaited(): ...


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (no_default, "`a` has no default"),
        (starred, "by name"),
        (wordy, "`a` has no control"),
        (control_as_default, "misplaced or not called"),
        (control_as_type, "misplaced or not called"),
        (control_not_called, "misplaced or not called"),
        (out_of_range, "from 0 to 1, not “2”"),
        (not_an_option, "one of x, not “y”"),
        (looks_ahead, "only earlier parameters"),
        (awaited, "can't be `async`"),
        ("prices.csv", r"@lab\(data='prices.csv'\)"),
    ],
)
def test_a_bad_signature_says_how_to_mend_it(function, message):
    with pytest.raises(LabError, match=message):
        lab(function)


@pytest.mark.parametrize(
    ("declare", "message"),
    [
        (lambda pick: pick.preset("big", "Big", sise=20), "`sise`, which isn't a parameter"),
        (lambda pick: pick.preset("big", "Big", size="large"), "can't hold 'large'"),
        (lambda pick: pick.preset("size", "Big"), "already has an action or parameter"),
        (lambda pick: pick.preset("Very big", "big"), "one word"),
        (lambda pick: pick.reseed("again", "Again"), "needs a parameter `seed`"),
        (lambda _: lab(lambda seed=0.5: {}).reseed("again", "Again"), "`int` with a fixed range"),
        (lambda _: lab(moving_seed).reseed("again", "Again"), "`int` with a fixed range"),
        (lambda _: lab(lambda seed=0: {}).reseed("again", "Again", n=1), "`n`, which isn't"),
        (lambda pick: pick.action(no_default), "needs a label"),
        (lambda pick: pick.action("Go")(no_default), "takes `a`, which isn't a parameter"),
        (lambda pick: pick.figure(no_default), r"def no_default\(fig, view\)"),
        (lambda pick: pick.table("rows", select="row"), "selects `row`"),
        (lambda pick: lab(tolerance=-1)(pick.function), "`tolerance` must be"),
    ],
)
def test_a_bad_addition_says_how_to_mend_it(declare, message):
    with pytest.raises(LabError, match=message):
        declare(sample())
