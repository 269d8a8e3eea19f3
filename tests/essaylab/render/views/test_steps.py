"""Stories, widths and controls in sentences, as the build reads them."""

import re

import pytest

from support.pages import WAVE, convert

LAB = WAVE.replace(
    "= 2.0):",
    "= 2.0, loud: bool = False, dots: Annotated[tuple, Points()] = ((0, 0),), "
    'at: Annotated[float | None, Number(blank="none")] = 1.0):',
)


def story(*steps):
    blocks = [f"/// step\n    set: {settings}\n\n{text}\n///" for settings, text in steps]
    return "//// story | wave.plot\nA caption.\n\n" + "\n\n".join(blocks) + "\n////"


def test_each_step_builds_on_the_last_and_shows_its_own_values(tmp_path):
    text = story(
        ("{frequency: 6, at: null}", "`=wave.half` [fast](claim:wave.fast)"),
        ("{loud: yes, dots: [[0.5, 1], [0, 1e-1]]}", "`=wave.half`"),
        ("{frequency: 2}", "`=wave.half`"),
    )
    converted = convert(tmp_path, f"{text}\n\n`=wave.half` @fig:wave.plot", LAB, preview=True)
    assert re.findall(r'"\{half\}">(.*?)<', converted.html) == ["3", "3", "1", "1"]
    assert '"state":{"loud":"true","dots":"0.5 1;0 0.1","at":""}' in converted.html
    assert converted.text.endswith("Figure\xa01")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            story(("{}", "A"), ("{frequency: 11}", "B")),
            "10: This step can't be set. Frequency must",
        ),
        (story(("{pitch: 1}", "A")), "4: This step can't be set. There is no setting “pitch”"),
        (story(("3", "A")), "4: `set` is 3."),
        (story(("{frequency: 6}", "[A](claim:wave.slow)")), "7: This claim is false"),
        ("//// story | wave\nA\n////", "1: This story has no steps"),
        ("/// step\nA\n///", "1: A step goes right inside a story"),
        ("/// figure | wave\n    width: huge\n///", "1: There is no width `huge`"),
        ("A\n[](control:wave.pitch)", "2: The lab `wave` has no parameter `pitch`"),
        ("[](control:wave.dots)", "1: `wave.dots` is too large for a sentence"),
        ("---\nlayout: esay\n---\n`=wave.half`", "2: `layout` is 'esay'. Write `layout: essay`"),
    ],
)
def test_a_mistake_is_placed_and_explained(tmp_path, text, message):
    assert f"docs/index.md:{message}" in convert(tmp_path, text, LAB, preview=True).error


@pytest.mark.parametrize(
    ("front", "body", "essay"),
    [
        ("title: A", "`=wave.half`", True),
        ("layout: post", "`=wave.half`", True),
        ("layout: docs", "`=wave.half`", False),
        ("title: A", "$x$", False),
        ("layout: essay", "Words.", True),
    ],
)
def test_the_layout_follows_the_labs_unless_the_page_asks(tmp_path, front, body, essay):
    text = f"---\n{front}\n---\n# A\n{body}[^1]\n\n## B & C\n## D\n\n[^1]: A *note*"
    converted = convert(tmp_path, text, LAB)
    assert converted.page.essay is essay
    assert ('<a href="#b-c">B &amp; C</a>' in converted.html) is essay
    assert ("<b>1</b> <span>A <em>note</em></span></span>" in converted.html) is essay
    assert ('class="footnote"' in converted.html) is not essay


def test_a_step_is_checked_like_a_button(tmp_path):
    lab = """
    @lab
    def wave(n: Annotated[int, Slider(0, 100)] = 1):
        return {"total": np.arange(100_000 * (n == 37)).sum()}

    @wave.figure
    def plot(fig, view):
        fig.line([0, 1], [0, 1])
    """
    text = story(("{n: 37}", "`=wave.total`"))
    assert "at n=37" in convert(tmp_path, text, lab, preview=True).checked()
