"""A reader's tab in Chromium, which notes console errors and requests that leave the site."""

import csv
import io
from pathlib import Path
from urllib.parse import urlsplit

from support.host import Host

_SOURCE = """([id, name]) => {
    const doc = Bokeh.documents.find((d) => d.roots()[0].id.startsWith(id));
    const plain = (v) => (typeof v === "object" && v !== null ? Array.from(v, plain) : v);
    return Object.fromEntries(Object.entries(doc.get_model_by_name(name).data).map(([k, v]) => [k, plain(v)]));
}"""
_PIXELS = """([figure, panel, x, y]) => {
    const mount = figure.querySelectorAll(".el-canvas")[panel];
    const view = [...Bokeh.index].find((each) => each.el.parentElement === mount);
    const box = view.el.getBoundingClientRect();
    return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)];
}"""


class Reader:
    def __init__(self, browser, **options):
        defaults = {"viewport": {"width": 1280, "height": 900}, "service_workers": "block"}
        self.context = browser.new_context(**defaults | options)
        self.context.set_default_timeout(60_000)
        self.errors = []
        self.outside = []
        self.context.on("request", self._note_request)
        self.context.on("console", self._note_message)
        self.context.on("weberror", lambda event: self.errors.append(str(event.error)))
        self.page = self.context.new_page()

    def _note_request(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith(("http", "ws")) and address.hostname != "127.0.0.1":
            self.outside.append(request.url)

    def _note_message(self, message):
        origin = "/".join(message.location["url"].split("/")[:3])
        if "net::ERR_" in message.text and origin not in Host.running:
            return  # the test stopped its host while the page was still open
        if message.type in ("error", "warning") and "blocked by Playwright" not in message.text:
            self.errors.append(message.text)

    def open(self, url, *, live=True):
        self.page.goto(str(url))
        if live:
            self.page.wait_for_selector('[data-status="live"]', state="attached")
            self.settle()
        return self

    def settle(self):
        """Wait until every view shows the latest input, and that has been painted."""
        self.page.wait_for_function("() => !document.querySelector('[data-lab][aria-busy]')")
        self.page.evaluate("new Promise((r) => requestAnimationFrame(() => setTimeout(r)))")

    def open_closeups(self):
        self.page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")

    def view(self, lab, selector=""):
        return self.page.locator(f'[data-lab="{lab}"]{selector}').first

    def control(self, lab, name):
        return self.page.locator(f'[data-lab="{lab}"] [name="{name}"]').first

    def set(self, lab, name, value):
        """Work a control. A logarithmic slider takes the index of a stop."""
        control = self.control(lab, name)
        kind = control.evaluate("(element) => element.type")
        if kind == "checkbox":
            control.set_checked(value)
        elif kind == "select-one":
            control.select_option(str(value))
        else:
            control.fill(str(value))
            control.blur()
        self.settle()

    def press(self, lab, action):
        self.control(lab, action).click()
        self.settle()

    def value(self, lab, name):
        """The text of the first value in a sentence that shows `name`."""
        either = (
            f':is([data-text="{{{name}}}"], [data-text^="{{{name}:"], [data-text^="{{{name}!"])'
        )
        return self.view(lab, ".el-value" + either).text_content()

    def message(self, lab):
        return self.page.locator(f'[data-lab="{lab}"] > .el-message > span').first.text_content()

    def table(self, lab, name):
        """The cells of a table as shown, headings first."""
        rows = self.view(lab, f'[data-table="{name}"]').locator("tr")
        return rows.evaluate_all(
            "(rows) => rows.map((r) => [...r.cells].map((c) => c.textContent))"
        )

    def download(self, link):
        with self.page.expect_download() as download:
            link.click()
        return Path(download.value.path()).read_bytes()

    def save_essay(self, page, folder):
        """Download the essay at the address `page` as one file, under the name that it is given."""
        self.page.goto(str(page))
        with self.page.expect_download() as download:
            self.page.get_by_text("Download this essay as one file").click()
        download.value.save_as(file := folder / download.value.suggested_filename)
        return file

    def csv(self, lab, name):
        link = self.view(lab, f'[data-table="{name}"]').locator("a[download]")
        return list(csv.DictReader(io.StringIO(self.download(link).decode("utf-8-sig"))))

    def figure(self, lab, name):
        """The figure, scrolled into view and drawn."""
        figure = self.view(lab, f'[data-figure="{name}"]')
        figure.evaluate("(element) => element.scrollIntoView({block: 'center'})")
        figure.and_(self.page.locator(".el-drawn")).wait_for(state="attached")
        self.settle()
        return figure

    def source(self, lab, figure, name):
        """The columns that Bokeh holds for the result `name`."""
        self.figure(lab, figure)
        return self.page.evaluate(_SOURCE, [f"{lab}-{figure}-", name])

    def pixels(self, lab, figure, x, y, panel=0):
        """Where the data point (x, y) is in the viewport."""
        element = self.figure(lab, figure).element_handle()
        return self.page.evaluate(_PIXELS, [element, panel, x, y])

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=5)
        self.page.mouse.up()
        self.settle()

    def swipe(self, target, dx, dy):
        """Move a real finger, from the middle of `target`."""
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        session = self.context.new_cdp_session(self.page)
        for k, kind in enumerate(["touchStart", *["touchMove"] * 10]):
            point = {"x": x + dx * k / 10, "y": y + dy * k / 10}
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        self.page.wait_for_timeout(150)  # so that it is no fling
        session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.settle()

    def close(self):
        """Ends the visit. A test that expects console errors checks and clears them first."""
        self.context.close()
        assert not self.outside, self.outside
        assert not self.errors, self.errors
