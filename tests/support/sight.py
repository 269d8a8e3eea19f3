"""Whether a reader can see something: in the window, with nothing over it."""

# An expression, for Playwright and Selenium alike.
SEEN = """((element) => {
    const {left, top, width, height} = element.getBoundingClientRect();
    const hit = (share) => document.elementFromPoint(left + width / 2, top + height * share);
    return height > 0 && [0.1, 0.5, 0.9].every((share) => element.contains(hit(share)));
})"""


def seen(locator):
    return locator.evaluate(SEEN)


def wait_to_see(page, selector):
    """Until any element that matches `selector` is seen."""
    page.wait_for_function(
        f"(selector) => [...document.querySelectorAll(selector)].some({SEEN})",
        arg=selector,
        timeout=10_000,
    )


def centre(locator):
    locator.evaluate("(element) => element.scrollIntoView({block: 'center'})")
    return locator
