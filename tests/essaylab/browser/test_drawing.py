"""Our BokehJS is cut down and tuned. It must still draw what the published one draws."""

import random

import bokeh.models
import pytest
from playwright.sync_api import expect

from essaylab.pack import bokehjs
from support import projects
from support.pages import lab_file
from support.stock_bokeh import differing_pixels, open_stock


def differences(reader, stock, lab=None):
    """The figures that stock BokehJS would draw otherwise, with their counts of wrong pixels."""
    figures = reader.page.locator("figure[data-figure]").evaluate_all(
        "(all) => all.map(({dataset}) => [dataset.lab, dataset.figure])"
    )
    counts = {
        f"{owner}.{name}": differing_pixels(reader.figure(owner, name), stock)
        for owner, name in figures
        if lab in (None, owner)
    }
    assert counts
    return {name: panels for name, panels in counts.items() if any(panels)}


@pytest.mark.full
def test_updates_draw_as_stock_bokeh_draws_afresh(reader, host):
    stock = open_stock(reader.context)
    reader.open(f"{host.url}/gallery.html")
    assert differences(reader, stock) == {}
    for name, value in [("seed", 2), ("scale", 5000), ("count", 3000), ("seed", 1), ("count", 7)]:
        reader.set("cloud", name, value)
        assert differences(reader, stock) == {}, (name, value)


PATCHED = [
    ("models/glyphs/glyph", "GlyphView", "paint"),
    ("models/glyphs/glyph", "GlyphView", "index_data"),
    ("models/glyphs/glyph", "GlyphView", "index"),
    ("models/glyphs/glyph", "GlyphView", "mask_data"),
    ("models/renderers/glyph_renderer", "GlyphRendererView", "update_position"),
    ("models/renderers/glyph_renderer", "GlyphRendererView", "build_glyph_view"),
    ("models/plots/range_manager", "RangeManager", "_update_dataranges"),
    ("core/dom", "InlineStyleSheet", "_update"),
]
# Returns the source of each member, and from then on notes its use.
SPY = """(members) => {
    window.used = new Set();
    window.spy = (owner, name) => {
        const lookUp = (at) => Object.getOwnPropertyDescriptor(at, name) ?? lookUp(at.__proto__);
        const found = lookUp(owner);
        const part = found.get ? "get" : "value";
        function noted(...details) {
            used.add(name);
            return found[part].apply(this, details);
        }
        Object.defineProperty(owner, name, {...found, [part]: Object.assign(noted, found[part])});
        return String(found[part]);
    };
    return members.map(([module, kind, name]) => spy(Bokeh.require(module)[kind].prototype, name));
}"""
OWN_PAINTERS = """() => [...Bokeh.index].map((view) => spy(view, "throttled_paint"))"""


def test_each_patch_replaces_something_that_bokeh_has_and_uses(reader, host):
    published = open_stock(reader.context).evaluate(SPY, PATCHED)
    reader.open(f"{host.url}/gallery.html").figure("cloud", "automatic")
    ours = reader.page.evaluate(SPY, PATCHED)
    assert not set(ours) & set(published)
    assert any(".request(" in source for source in reader.page.evaluate(OWN_PAINTERS))
    reader.set("cloud", "seed", 2)
    reader.figure("cloud", "automatic")
    reader.page.evaluate("document.body.dataset.mdColorScheme = 'slate'")  # which draws afresh
    reader.page.wait_for_function("used.has('build_glyph_view')")
    names = {name for _, _, name in PATCHED}
    assert set(reader.page.evaluate("[...used]")) == {*names, "throttled_paint"}


def test_a_panel_without_tools_shows_its_neighbours_selection_after_an_update(reader, host):
    reader.open(f"{host.url}/gallery.html")
    reader.drag(*(reader.pixels("cloud", "linked", at, at) for at in (-1, 1)))
    chosen = """Bokeh.documents.find((d) => d.roots()[0].id.startsWith("cloud-linked"))
        .get_model_by_name("dots").selected.indices.length"""
    assert 0 < reader.page.evaluate(chosen) < 40
    reader.set("cloud", "seed", 3)
    assert differing_pixels(reader.figure("cloud", "linked"), open_stock(reader.context))[1] == 0


@pytest.mark.full
@pytest.mark.parametrize("essay", ["median", "learning-theory"])
def test_the_essays_draw_as_stock_bokeh_draws_after_every_action(reader, hosted, essay):
    reader.page.set_viewport_size({"width": 1280, "height": 1200})  # so that no story is squeezed
    stock = open_stock(reader.context)
    reader.open(f"{hosted}/{essay}/").open_closeups()
    assert differences(reader, stock) == {}
    actions = reader.page.locator("figure button[name]").evaluate_all(
        "(all) => all.map((button) => [button.closest('[data-lab]').dataset.lab, button.name])"
    )
    for lab, action in actions:
        reader.press(lab, action)
        assert differences(reader, stock, lab) == {}, action


WIDGET = """
    @lab
    def one(n: int = 2):
        return {"line": {"x": [0, 1], "y": [0, n]}}

    @one.figure("A note over a line.")
    def noted(fig, view):
        from bokeh.layouts import column
        from bokeh.models import Div

        fig.line("x", "y", source=view["line"])
        return column(Div(text="A widget"), fig)
"""


@pytest.mark.full
def test_a_widget_gets_the_whole_bundle_that_it_builds_on(reader, tmp_path):
    files = {"docs/index.md": "/// figure | one.noted\n///", "docs/labs.py": lab_file(WIDGET)}
    reader.open((projects.build(projects.write(tmp_path, files)) / "index.html").as_uri())
    reader.set("one", "n", 5)
    assert reader.source("one", "noted", "line")["y"] == [0, 5]
    expect(reader.page.get_by_text("A widget")).to_be_visible()


MODELS = sorted(
    model.__qualified_model__
    for model in vars(bokeh.models).values()
    if isinstance(model, type) and issubclass(model, bokeh.models.Model)
)


@pytest.mark.parametrize("count", [12, pytest.param(None, marks=pytest.mark.full)])
def test_any_model_loads_from_a_bundle_cut_for_it_alone(reader, count, tmp_path, monkeypatch):
    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path))
    known = open_stock(reader.context).evaluate("Object.keys(Bokeh.Models)")
    names = [name for name in MODELS if name in known]
    assert len(names) > 200
    for name in random.Random(0).sample(names, count or len(names)):
        reader.page.goto("about:blank")
        reader.page.add_script_tag(content=bokehjs.bundle("bokeh", [name]).decode())
        assert reader.page.evaluate("(name) => name in Bokeh.require('bokehjs').Models", name), name
