import pytest

from essaylab.errors import SetupError
from essaylab.pack import bokehjs


def test_the_main_bundle_is_left_for_the_page_to_start():
    code = bokehjs.bundle("bokeh", [])
    assert b"const main={};" in code
    assert b"require(entry)" not in code


def test_a_bundle_that_starts_otherwise_fails_the_build(tmp_path, monkeypatch):
    (tmp_path / "bokeh.min.js").write_text("let main = require(entry);")
    monkeypatch.setattr(bokehjs, "FOLDER", tmp_path)
    with pytest.raises(SetupError, match=r"doesn't know Bokeh 3\..* Run `pip install`"):
        bokehjs.bundle("bokeh", [])


def test_a_cut_keeps_what_its_models_need_and_drops_a_third():
    whole, cut = (bokehjs.bundle("bokeh", models) for models in ([], ["Line", "LinearAxis"]))
    assert len(cut) < 0.67 * len(whole)
    assert b"LinearAxis" in cut
    assert b"WMTSTileSource" in whole
    assert b"WMTSTileSource" not in cut


@pytest.mark.parametrize("other", ["CustomJS", "bokeh.models.dom.Span"])
def test_a_model_that_may_need_any_other_keeps_it_whole(other):
    assert bokehjs.bundle("bokeh", ["Line", other]) == bokehjs.bundle("bokeh", [])
