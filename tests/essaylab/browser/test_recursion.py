"""Browsers manage the recursion that a build refuses, and so all that it lets through."""

import pytest
from selenium.webdriver.support.wait import WebDriverWait

from support import other_browsers, projects
from support.pages import lab_file
from support.recursion import FORMS, recursive_lab

SETTLED = (
    "!document.querySelector('[data-status=ready], [data-status=static], [data-lab][aria-busy]')"
)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    files = {
        "docs/index.md": "`=one.a`\n\n/// controls | one\n///",
        "docs/labs.py": lab_file(recursive_lab("Number(1, 9999)", FORMS)),
    }
    site = projects.build(projects.write(tmp_path_factory.mktemp("recursion"), files))
    return (site / "index.html").as_uri()


@pytest.mark.full
def test_in_chromium(page, reader):
    reader.open(page)
    for form, depth in FORMS.items():
        reader.set("one", "depth", 1)
        reader.set("one", "form", form)
        reader.set("one", "depth", depth)
        assert (reader.value("one", "a"), reader.message("one")) == (str(depth), "")


@pytest.mark.full
@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_in_other_browsers(page, name):
    with getattr(other_browsers, name)() as driver:
        for form, depth in FORMS.items():
            driver.get(f"{page}?one.form={form}&one.depth={depth}")
            WebDriverWait(driver, 90, 0.1).until(
                lambda _: driver.execute_script(f"return {SETTLED}")
            )
            assert driver.find_element("css selector", ".el-value").text == str(depth)
