"""A new block or link is one row and its renderer; a new control, one class and one template."""

import jinja2
import pytest
from markupsafe import Markup

from essaylab.render import html as templates
from essaylab.render.kinds import BLOCKS, LINKS, Block, Link
from essaylab.render.views.planning import CONTENT, option
from support.pages import WAVE, convert, lab_file


def shout(views, element):
    title = element.attrib["target"] + "!" * option(element, "times")
    return lambda: Markup("<aside><b>{}</b>{}</aside>").format(title, CONTENT)


def gauge(views, element):
    views.page.lab(lab := element.attrib["target"])
    views.page.wants[lab].add(values=["half"])
    return lambda: Markup("<meter>{}</meter>").format(views.page.frames[lab]["values"]["half"])


@pytest.fixture(autouse=True)
def rows(monkeypatch):
    monkeypatch.setitem(BLOCKS, "shout", Block(shout, {"times": (1, int)}, lab="never"))
    monkeypatch.setitem(BLOCKS, "gauge", Block(gauge, {}, lab="always"))
    monkeypatch.setitem(LINKS, "gauge", Link(gauge))


@pytest.mark.parametrize(
    ("text", "labs", "html"),
    [
        ("/// shout | a<b\n    times: 2\n\n*C*\n///", None, "<b>a&lt;b!!</b><p><em>C</em></p>"),
        ("/// shout\nA[^1]\n///\n\n[^1]: B", None, 'href="#fn:1"'),
        ("/// gauge | wave\n///", WAVE, "<meter>1.0</meter>"),
        ("A [](gauge:wave)", WAVE, "<p>A <meter>1.0</meter></p>"),
        ("/// gauge\n///", None, "<p>/// gauge///</p>"),
        ("[A](gauge:wave)", None, '<a href="gauge:wave">A</a>'),
    ],
)
def test_a_new_row_is_rendered_where_it_can_be_meant(tmp_path, text, labs, html):
    converted = convert(tmp_path, text, labs)
    assert not converted.page.errors
    assert html in converted.html.replace("\n", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("/// shout | A\n    times: many\n///", "1: Can't read this block"),
        ("/// shout | A\n    time: 2\n///", "any options (times) as YAML"),
        ("/// shout | A\ntimes: 2\n///", "2: The option `times` reads as text here"),
        ("/// shout | A\nB", "1: This block never ends"),
        ("/// shot | A\n///", "no block `shot`. Did you mean `shout`?"),
        ("/// gauge wave\n///", "Write `/// gauge | ...`"),
        ("A\n[](gauge:wav)", "2: There is no lab `wav`"),
    ],
)
def test_a_slip_in_a_new_row_is_explained(tmp_path, text, message):
    assert message in convert(tmp_path, text, WAVE).error


def test_a_new_link_to_a_lab_in_another_folder_is_refused(tmp_path):
    converted = convert(tmp_path, "[](gauge:wave)", files={"docs/old/labs.py": lab_file(WAVE)})
    assert "There is no lab `wave`" in converted.error


WORD = """
from essaylab.declare.controls import Control

class Word(Control):
    kind = "word"
    bare = (bytes,)

    def text(self, value):
        return value.decode()

    def parse(self, text):
        return text.encode()

    def extremes(self):
        return [b"", b"w" * 99]

@lab
def spell(word: bytes = b"a<b"):
    return {"inverse": 3 / len(word)}

@spell.figure
def plot(fig, view):
    view.drag(fig, "word")
"""


def test_a_new_control_is_rendered_checked_and_kept_from_gestures(tmp_path, monkeypatch):
    own = {"controls/word.html": '<input type="search"{{ common }} value="{{ now.text }}">'}
    loader = jinja2.ChoiceLoader([jinja2.DictLoader(own), templates._environment.loader])
    monkeypatch.setattr(templates._environment, "loader", loader)
    converted = convert(tmp_path, "/// controls | spell\n`=spell.inverse`\n///", WORD)
    assert '<label for="controls-spell-word">Word</label>' in converted.html
    assert 'type="search" id="controls-spell-word" name="word"' in converted.html
    assert 'value="a&lt;b">' in converted.html
    assert "at word=: ZeroDivisionError" in converted.checked()
    error = convert(tmp_path, "/// figure | spell\n///", WORD).error
    assert "`word` is a Word; `view.drag` sets Menu or Number or Slider." in error
