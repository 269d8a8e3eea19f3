"""What a figure function may do. The browser's tests show that what passes here is drawn."""

import re

import numpy as np
import pytest
from bokeh import layouts, models, plotting, transform

from essaylab import INK, lab
from essaylab.declare.types import LabError
from essaylab.render.views.figure.draw import draw
from essaylab.session.results import normalise

RESULTS = {
    "rows": {"x": [1, 2], "y": [3.0, 4.0], "word": ["a", "b"], "shade": ["red", "C1"]},
    "grid": {"z": np.eye(2)},
    "half": 0.5,
    "name": "a",
    "years": [2020, 2021],
}


class Chart:
    """Another library's figure."""


def drawn(code, **options):
    """The figure made by the expression `code`, in which `dots` draws a result."""
    one = lab(lambda n=1: RESULTS)

    @one.figure(**options)
    def plot(fig, view):
        def dots(x="x", y="y", **more):
            return fig.scatter(x, y, source=view["rows"], **more)

        names = {"fig": fig, "view": view, "rows": view["rows"], "dots": dots, "plotting": plotting}
        return eval(code, vars(models) | vars(transform) | vars(layouts) | globals() | names)

    return draw(one, "plot", {"n": 1} | normalise(RESULTS))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("Chart()", "test_figure.Chart, which a page can't show"),
        ("dots() and (Chart(), Chart())", "returned a tuple"),
        ("dots() and [fig, plotting.figure()]", "returned a list"),
        ("None", "Nothing is drawn on one of its panels"),
        ("plotting.figure().line([0], [0])", "Nothing is drawn"),
        ("dots(), view.panel()", "Nothing is drawn"),
        ("dots(muted=True, muted_color='tone')", "`rows` has no column `tone`"),
        ("fig.text(source=rows)", "`rows` has no column `text`"),
        ("fig.line('x', 'y')", "no column `x`. Say where it is"),
        ("fig.line('x', 'z', source={'x': [1]})", "own data has no column `z`"),
        ("fig.add_layout(LabelSet(x='x', y='y', text='words', source=rows))", "mean `word`?"),
        ("fig.add_layout(Band(base='x', lower='y', upper='top', source=rows))", "column `top`"),
        ("fig.add_layout(Whisker(base='word', lower='x', upper='y', source=rows))", "text 'a'"),
        ("fig.add_layout(Arrow(x_start=0, y_start=0, x_end='x', source=rows))", "column `y_end`"),
        ("fig.vbar_stack(['y', 'w'], x='x', source=rows)", "no column `w`"),
        ("dots(angle=cumsum('w'))", "no column `w`"),
        ("dots(legend_field='w')", "no column `w`"),
        ("dots(), fig.add_tools(HoverTool(tooltips=[('W', '@{w w}{0.0}')]))", "no column `w w`"),
        ("dots(view=CDSView(filter=~GroupFilter(column_name='w', group='a')))", "no column `w`"),
        ("DataTable(source=rows, columns=[TableColumn(field='w')])", "no column `w`"),
        ("dots(view=CDSView(filter=BooleanFilter([True, False])))", "keep the same rows of `rows`"),
        ("dots(y_range_name='right')", "no y range `right`"),
        ("dots(x='word')", "Column `word` of `rows` holds the text 'a'"),
        ("fig.vbar(['a'], 1, 1)", "holds the text 'a'"),
        (
            "view.panel(x_range=['a']).scatter('word', source=rows), dots()",
            "'b', which isn't a cat",
        ),
        ("view.panel(x_range=['1', '2']).scatter('x', source=rows), dots()", "categories are text"),
        ("dots(color=factor_cmap('x', ['red'], ['1']))", "categories are text"),
        ("dots(color=linear_cmap('word', 'Greys3', 0, 1))", "holds the text 'a'"),
        ("dots(color='y')", "holds numbers where the figure needs colours"),
        ("dots(color='shade')", "holds 'C1', which Bokeh doesn't know"),
        ("dots(marker='word')", "holds 'a', which Bokeh doesn't know as a `marker`"),
        ("fig.image('z', 0, 0, 1, 1, source=view['grid'])", "as in `[z]`"),
        ("fig.multi_line('x', 'y', source=rows)", "has one value in each row"),
        ("fig.multi_polygons('z', 'z', source=view['grid'])", "can't follow `grid`"),
        ("dots(), rows.data.update(y=2 * rows.data['y'])", "sets the column `y` of `rows`"),
        ("view.bind(dots(), visible='half')", "`visible` of a GlyphRenderer can't be `half`"),
        ("view.bind(dots().glyph, size='years')", "`size` of a Scatter can't be `years`"),
        ("view.bind(dots().glyph, fill_color='name')", "can't be `name`, which is 'a'"),
        ("view.bind(FactorRange(), factors='years')", "`factors` of a FactorRange can't be"),
        ("dots(), view.drag(plotting.figure(), 'n')", "`view.drag` is on a plot that"),
        ("dots(legend_field='word'), fig.legend[0].update(click_policy='hide')", "whole glyphs"),
        ("dots(), fig.on_event('tap', lambda event: 0)", "has a Python callback"),
        ("dots(), rows.selected.on_change('indices', lambda a, b, c: 0)", "has a Python callback"),
        ("fig.add_tools(PointDrawTool(renderers=[dots()]))", "would never reach the lab"),
        ("fig.add_tile(WMTSTileSource(url='https://tiles.example/{Z}'))", "https://tiles.example"),
        ("fig.image_url(['//pictures.example/a.png'], 0, 0, 1, 1)", "asks no other host"),
        ("fig.line(source=AjaxDataSource(data_url='http://data.example'))", "asks no other host"),
    ],
)
def test_what_would_come_out_blank_or_wrong_is_refused_by_name(code, message):
    with pytest.raises(LabError, match=re.escape(message)):
        drawn(code)


@pytest.mark.parametrize(
    "code",
    [
        "fig.vbar_stack(['x', 'y'], x='x', source=rows)",
        "dots(x=jitter('x', 0.1), color=factor_cmap('word', ['red'], ['a']))",
        "fig.contour([0, 1], [0, 1], np.eye(2), [0.2, 0.7], fill_color='red', line_color='blue')",
        "fig.hexbin(np.arange(3.0), np.arange(3.0), 1)",
        "fig.add_layout(Arrow(x_start=0, y_start=0, x_end=1, y_end=1))",
        "fig.scatter([1, 2], [1, 2], color=['hsl(0 50% 50%)', 'DarkRed'])",
        "fig.multi_line([[0, 1], [2]], [[0, 1], [2]], line_dash=['dashed', '2 2'])",
        "dots(), fig.add_tools(HoverTool(tooltips='@word, $x'))",
        "view.handle(fig, x='n', y=0)",
        "dots() and gridplot([[fig, None]])",
    ],
)
def test_sound_figures_pass(code):
    assert drawn(code)["panels"]


def test_a_layouts_tabs_and_legend_take_clicks():
    code = "dots(legend_label='Dots'), fig.legend[0].update(click_policy='hide')"
    (panel,) = drawn(f"({code}) and Tabs(tabs=[TabPanel(child=fig, title='One')])")["panels"]
    assert panel["tools"]
    assert [(item["label"], item["policy"]) for item in panel["key"]] == [("Dots", "hide")]


@pytest.mark.parametrize(
    ("more", "thinned"),
    [
        ("None", True),
        ("fig.x_range.update(start=1.99)", False),
        ("view.panel(x_range=fig.x_range, tools='xpan').line([0], [0])", False),
        ("fig.js_on_event('tap', CustomJS(code='', args={'rows': rows}))", False),
        ("fig.line('x', 'y', source=rows, legend_field='word')", False),
    ],
)
def test_a_curve_is_thinned_only_if_nothing_can_show_it(more, thinned):
    wants = drawn(f"fig.line('x', 'y', source=rows), {more}")["wants"]
    assert bool(wants["sources"]["rows"]["thin"]) == thinned


@pytest.mark.parametrize(
    "code",
    [
        "fig.add_layout(Arrow(x_start=0, y_start=0, x_end=1, y_end=1, end=VeeHead()))",
        "fig.add_layout(Whisker(base='x', lower='x', upper='y', source=rows))",
        "fig.add_layout(Slope(gradient=1, y_intercept=0))",
        "fig.add_glyph(rows, Line(x='x', y='y'))",
        "fig.tex('x', 'y', 'word', source=rows)",
    ],
)
def test_marks_that_bokeh_leaves_black_follow_the_palette(code):
    def parts(node):
        if isinstance(node, dict):
            yield node
        for child in node.values() if isinstance(node, dict) else node:
            yield from parts(child) if isinstance(child, dict | list) else ()

    kinds = {"Arrow", "VeeHead", "Whisker", "TeeHead", "Slope", "Line", "TeXGlyph"}
    marks = [part for part in parts(drawn(code)["live"]["doc"]) if part.get("name") in kinds]
    assert marks
    assert all(INK in str(mark["attributes"]) for mark in marks)
