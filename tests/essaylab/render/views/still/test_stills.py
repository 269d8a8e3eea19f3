"""First frames as the build makes them."""

import html
import re

import numpy as np
import pytest

from essaylab.pack import cache
from essaylab.render.views.still import drawing
from essaylab.render.views.still.paths import shorten
from support.pages import WAVE, convert

FIGURE = "/// figure | wave\n///"


def stills(converted):
    assert not converted.page.errors
    return re.findall(r'<span class="el-still".*?</span>', converted.html)


def traced(path):
    """The points of a path of relative lines."""
    numbers = re.findall(r"-?(?:\d+\.?\d*|\.\d+)", path)
    return np.cumsum(np.array(numbers, dtype=float).reshape(-1, 2), axis=0)


@pytest.mark.parametrize("seed", range(20))
def test_a_shortened_line_stays_within_a_fifth_of_a_pixel(seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(2, 600)
    points = np.cumsum(rng.normal(rng.normal(size=2), 10 ** rng.uniform(-2, 1), (count, 2)), axis=0)
    kept = traced(shorten("M " + " L ".join(f"{x} {y}" for x, y in points)))
    assert kept[[0, -1]] == pytest.approx(points[[0, -1]], abs=0.051)
    starts, chords = kept[:-1], np.diff(kept, axis=0)
    offsets = points[:, None] - starts
    along = ((offsets * chords).sum(-1) / (chords**2).sum(-1).clip(1e-9)).clip(0, 1)
    assert np.linalg.norm(offsets - along[..., None] * chords, axis=-1).min(axis=1).max() < 0.2


@pytest.mark.parametrize(
    ("path", "short"),
    [
        ("M 1 1 L 2 2 L 3 3 M 0 1e-7 L 10.04 0", "m1 1 2 2m-3-3 10 0"),
        ("M 5 5 L 9 5 L 9 9 Z M 6 6 L 7 6", "m5 5 4 0 0 4zm1 1 1 0"),
        ("M 1 1 C 2 2 3 2 4 1 Q 5 0 6 1 L 7 7", "m1 1c1 1 2 1 3 0q1-1 2 0l1 6"),
        ("M 10 0 A 10 10 0 0 1 0 10", "m10 0a10 10 0 0 1-10 10"),
    ],
)
def test_every_command_becomes_relative(path, short):
    assert shorten(path) == short


def test_an_unchanged_figure_comes_from_the_cache_and_a_new_drawing_is_the_same(
    tmp_path, monkeypatch
):
    first = stills(convert(tmp_path, FIGURE, WAVE))
    with monkeypatch.context() as patch:
        patch.setattr(drawing, "_ask", lambda shots, **_: pytest.fail("drawn") if shots else [])
        reworded = f"It is `=wave.half`.\n\n{FIGURE}"
        assert stills(convert(tmp_path, reworded, WAVE + "\n# A comment.")) == first
    monkeypatch.setattr(drawing, "_tools_key", lambda: cache.key(str(tmp_path)))
    assert stills(convert(tmp_path, FIGURE, WAVE)) == first
    assert stills(convert(tmp_path, FIGURE, WAVE.replace("frequency * x", "x**2"))) != first


HEAVY = """
@lab
def wave():
    x, y = np.random.default_rng(0).standard_normal((2, 25_000))
    return {"dots": {"x": x, "y": y}, "few": {"x": x[:1900], "y": y[:1900], "text": "<b>&</b>"}}

@wave.figure("Heavy.")
def plot(fig, view):
    fig.scatter("x", "y", source=view["dots"], size=2)
    view.panel().line("x", "y", source=view["dots"])
    panel = view.panel(x_axis_label="</svg><script>1</script>")
    panel.scatter("x", "y", source=view["few"], marker="star")
"""


@pytest.mark.full
def test_heavy_figures_stay_small_and_their_text_stays_text(tmp_path):
    found = stills(convert(tmp_path, FIGURE, HEAVY))
    assert len(found) == 3
    assert max(map(len, found)) < 2 * drawing.MOST_BYTES
    assert "</svg><script>1</script>" in map(html.unescape, re.findall(">([^<]+)</text>", found[2]))


def test_text_is_measured_with_arials_widths(tmp_path):
    lab = WAVE + '    fig.xaxis.axis_label = "l" * 20'
    before = re.search(r'dx="(-[\d.]+)"[^>]*>l{20}<', stills(convert(tmp_path, FIGURE, lab))[0])
    assert -float(before[1]) == pytest.approx(20 * 13 * 0.222 / 2, abs=0.2)  # half its length


def test_tex_widgets_and_layouts_have_first_frames(tmp_path):
    lab = (
        WAVE
        + r"""
    from bokeh.layouts import row
    from bokeh.models import DataTable, Div, TabPanel, Tabs
    fig.xaxis.axis_label = r"$$\alpha^2$$"
    return Tabs(tabs=[TabPanel(child=row(fig, Div(), DataTable()), title="A")])"""
    )
    (still,) = stills(convert(tmp_path, FIGURE, lab))
    assert "data:image/svg+xml" in still
    assert "stroke:var(--el-blue)" in still


def test_a_figure_that_needs_a_browser_is_built_without_a_first_frame(tmp_path):
    code = "return document.querySelector('main').id"
    lab = (
        WAVE
        + f"""
    from bokeh.models import CustomJSTickFormatter
    fig.xaxis.formatter = CustomJSTickFormatter(code="{code}")"""
    )
    converted = convert(tmp_path, FIGURE, lab)
    assert stills(converted) == []
    assert "el-bare" in converted.html


def test_a_preview_and_a_page_without_figures_draw_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(drawing, "_ask", lambda shots, **_: pytest.fail("drawn") if shots else [])
    lab = WAVE.replace("1, 5)", "1, 7)")
    assert stills(convert(tmp_path, "`=wave.half`", lab)) == []
    assert stills(convert(tmp_path, FIGURE, lab, preview=True)) == []
