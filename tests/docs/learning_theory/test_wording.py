"""The essay's words stay true and tidy wherever its links, steps and controls lead."""

import random
import re

import numpy as np
import pytest
import yaml

from essaylab.session.results import normalise
from essaylab.session.text import fill
from support.labs import ROOT, load_lab

FOLDER = ROOT / "docs/learning-theory"
PAGE = (FOLDER / "index.md").read_text("utf-8")
LABS = sorted(set(re.findall(r"^/+ (?:figure|story) \| (\w+)", PAGE, re.MULTILINE)))
PHONE_LINE = 36  # letters of a title


def named(kind, name):
    return re.findall(rf"\]\({kind}:{name}\.(\w+)\)", PAGE)


def steps(name):
    """The values at each step of a lab's story."""
    values = {}
    for story in re.findall(rf"^//// story \| {name}\b.*?^////$", PAGE, re.MULTILINE | re.DOTALL):
        for setting in re.findall(r"^/// step\n(?:    set: (.*))?", story, re.MULTILINE):
            values = values | (yaml.safe_load(setting) or {})
            yield values


def follow(lab, link, values):
    function = lab.actions[link].function
    current = lab.parameters.settle({}, lab.parameters.texts(values)).values
    taken = function.__code__.co_varnames[: function.__code__.co_argcount]
    answer = function(**{each: current[each] for each in taken})
    return values if isinstance(answer, str) else values | answer


def settings(lab, count):
    """Random values of every control, two in three of them at an end of its range."""
    rng = random.Random(0)
    controls = lab.parameters.settle({}, {}).controls
    for _ in range(count):
        values = {}
        for name, control in controls.items():
            values[name] = rng.choice(ends := list(control.extremes()))
            if hasattr(control, "snap") and control.kind == "slider" and rng.random() < 1 / 3:
                values[name] = control.snap(rng.uniform(*ends))
        yield values


@pytest.mark.parametrize("name", [name for name in LABS if named("claim", name)])
def test_no_sequence_of_links_and_steps_strikes_out_a_claim(name):
    lab, rng, values = load_lab("learning-theory", name), random.Random(0), {}
    for move in rng.choices([{}, *named("action", name), *steps(name)], k=150):
        values = follow(lab, move, values) if isinstance(move, str) else move
        results = lab.run(**values)
        assert all(results[claim] for claim in named("claim", name)), values


@pytest.mark.parametrize(
    ("name", "link", "result", "words"),
    [
        ("kernel", "short", "verdict", "12 features: fits are 0.57 apart"),
        ("kernel", "enough", "verdict", "128 features: fits are the same"),
        ("kernel", "cubic", "verdict", "4 features: fits are the same"),
        ("kernel", "box", "diagnosis", "A negative eigenvalue proves"),
        ("kernel", "repeat", "outcome", "stays in the frame"),
        ("kernel", "cancel", "outcome", "swings out to 68"),
        ("descent", "diverge", "verdict", "It diverges"),
        ("convexity", "wells", "tangent_verdict", "fails"),
        ("neighbours", "stray", "vote_misses", "1"),
        ("double_descent", "interpolate", "test", "2010."),
    ],
)
def test_a_link_shows_its_point_whatever_came_before(name, link, result, words):
    lab = load_lab("learning-theory", name)
    earlier = [follow(lab, other, {}) for other in named("action", name)]
    for values in [*earlier, *settings(lab, 5)]:
        kept = {key: value for key, value in values.items() if key != "sites"}
        assert words in str(lab.run(**follow(lab, link, kept))[result]), values


@pytest.mark.parametrize("count", [12, pytest.param(300, marks=pytest.mark.full)])
@pytest.mark.parametrize("name", LABS)
def test_live_text_has_no_exponents_or_wrong_plurals_and_titles_keep_to_a_line(name, count):
    lab = load_lab("learning-theory", name)
    titles = re.findall(r'title ?= ?"(.*?\{.*?)"', (FOLDER / f"{name}.py").read_text("utf-8"))
    templates = [f"{{{each}}}" for each in re.findall(rf"`={name}\.(.*?)`", PAGE)]
    templates += [figure.description for figure in lab.figures.values()]
    for values in [{}, *settings(lab, count)]:
        known = lab.parameters.settle({}, lab.parameters.texts(values)).values
        known |= normalise(lab.run(**values))
        for template in titles + templates:
            text = fill(template, known)
            assert not re.search(r"\de[+-]\d", text), text
            assert not re.search(
                r"(?<![\d.,])1 (\w+ )?(point|strip|piece|term|feature|classifier)s", text
            )
            assert template not in titles or len(text) <= PHONE_LINE, text


def test_errors_are_capped_only_where_the_captions_say():
    run = load_lab("learning-theory", "double_descent").run(n=22, noise=0.5)
    assert run["monomial_test"] > 1e8
    assert (run["errors"]["training"].min(), np.max(run["bases"]["monomial"])) == (1e-4, 1e8)
    assert " ".join(PAGE.split()).count("below $10^{-4}$ or above $10^8$ are drawn at") == 2


@pytest.mark.parametrize(
    ("name", "values", "result", "column", "label"),
    [
        ("kernel", {"kind": "box"}, "explicit", "y", "from features"),
        ("relu", {"target": "root"}, "bounds", "error", "bound M/(8N²)"),
        ("sgd", {"rate": 2.2}, "floor", "y", "floor"),
    ],
)
def test_a_curve_that_can_vanish_is_named_in_a_key_which_hides_it(
    name, values, result, column, label
):
    assert len(load_lab("learning-theory", name).run(**values)[result][column]) == 0
    source = (FOLDER / f"{name}.py").read_text("utf-8")
    assert re.search(rf'legend_label(=|": )"{re.escape(label)}"', source)
