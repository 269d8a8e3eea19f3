"""Every lab draws and says something finite at every corner of its controls."""

import itertools
import re

import numpy as np
import pytest

from essaylab.session.results import normalise
from support.labs import ROOT, load_lab

PAGE = ROOT / "docs/learning-theory/index.md"
LABS = sorted(
    set(re.findall(r"^/+ (?:figure|story) \| (\w+)", PAGE.read_text("utf-8"), re.MULTILINE))
)
AWKWARD_SITES = {
    "neighbours": [((0, 0, 1), (0, 0, -1)), ((1, 1, -1),) * 24, ((0, 0, 1), (1, 1, -1))],
    "kernel": [((0, 0),), ((1, 1.2), (1, -1.2)) * 10, ((0.5, 1.2), (0.501, -1.2))],
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", LABS)
def test_every_corner_is_finite(name):
    lab = load_lab("learning-theory", name)
    settled = lab.parameters.settle({}, {})
    choices = {key: list(control.extremes()) for key, control in settled.controls.items()}
    if name in AWKWARD_SITES:
        choices["sites"] += [settled.values["sites"], *AWKWARD_SITES[name]]
    names = lab.run().keys()
    for values in itertools.product(*choices.values()):
        results = normalise(lab.run(**dict(zip(choices, values, strict=True))))
        assert results.keys() == names
        for key, result in results.items():
            for column in result.values() if isinstance(result, dict) else [result]:
                array = np.asarray(column)
                if array.dtype.kind in "OU":
                    assert not {"nan", "inf"} & set(str(column).split()), (key, values)
                else:
                    assert np.isfinite(array).all(), (key, values)
