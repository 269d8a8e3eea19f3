"""Each essay's action links on a phone, in reading order and shuffled."""

import random

import pytest

from support.sight import SEEN, centre, wait_to_see

FULL = pytest.mark.full
LINKS = "[data-lab] > .el-inline-action"
FALSE = """() => [...document.querySelectorAll(".el-unmet:not([hidden]), [data-status=error]")]
    .map((each) => each.parentElement.textContent)"""


@pytest.mark.parametrize("essay", ["median", pytest.param("learning-theory", marks=FULL)])
@pytest.mark.parametrize("seed", [None, pytest.param(0, marks=FULL), pytest.param(1, marks=FULL)])
def test_claims_stay_true_and_the_changed_view_is_on_screen(new_reader, hosted, essay, seed):
    reader = new_reader(viewport={"width": 360, "height": 700}, has_touch=True)
    page = reader.open(f"{hosted}/{essay}/").page
    reader.open_closeups()
    links = page.locator(LINKS).all()
    assert len(links) >= 3
    if seed is not None:
        random.Random(seed).shuffle(links)
    for link in links:
        lab = link.evaluate("(link) => link.parentElement.dataset.lab")
        centre(link).tap()
        reader.settle()
        assert page.evaluate(FALSE) == [], link.text_content()
        said = reader.message(lab)
        plots = f"[data-lab={lab}].el-drawn .el-plot, [data-lab={lab}] > [data-pinned]"
        wait_to_see(page, f"[data-lab={lab}] > .el-message, .el-toast" if said else plots)
        assert said or link.evaluate(SEEN), link.text_content()
        page.keyboard.press("Escape")
