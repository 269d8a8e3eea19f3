"""Remembered defaults are Bokeh's own."""

import subprocess
import sys

# In a process of its own, since there is no way back.
COMPARE = """
import re, warnings
from bokeh import models
from bokeh.model import Model
from essaylab.render.views.figure.bokeh_patch import remember_defaults
from essaylab.render.views.figure.theme import THEME

def defaults():
    for name, kind in sorted(Model.model_class_reverse_map.items()):
        for themed in (False, True, False):
            try:
                model = kind()
            except (TypeError, ValueError):
                continue
            if themed:
                THEME.apply_to_model(model)
            values = model.properties_with_values(include_undefined=True)
            yield name, re.sub("id='[^']*'|0x[0-9a-f]+", "", repr(values))

warnings.simplefilter("ignore")
before = list(defaults())
remember_defaults()
assert before == list(defaults()) == list(defaults())
assert models.Plot().renderers is not models.Plot().renderers
assert models.Plot().x_range is not models.Plot().x_range
print(len(before))
"""


def test_every_model_has_the_defaults_that_it_had_with_or_without_the_theme():
    done = subprocess.run([sys.executable, "-c", COMPARE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) > 600
