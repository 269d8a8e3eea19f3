import pytest

from essaylab.errors import SetupError
from essaylab.pack import bokehjs


def test_the_main_bundle_is_left_for_the_page_to_start():
    code = bokehjs.bundle("bokeh")
    assert b"const main={};" in code
    assert b"require(entry)" not in code


def test_a_bundle_that_starts_otherwise_fails_the_build(tmp_path, monkeypatch):
    (tmp_path / "bokeh.min.js").write_text("let main = require(entry);")
    monkeypatch.setattr(bokehjs, "_FOLDER", tmp_path)
    with pytest.raises(SetupError, match=r"doesn't know how Bokeh 3\..* Run `pip install`"):
        bokehjs.bundle("bokeh")
