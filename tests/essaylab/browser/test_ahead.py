"""Work that is done before it is asked for, or put off, must never change what a reader sees."""

import threading

import pytest
from playwright.sync_api import expect

from support import projects
from support.pages import lab_file

SPY_ON_REQUESTS = """
window.asked = [];
const { postMessage } = Worker.prototype;
Worker.prototype.postMessage = function (message) {
    if (message.request) asked.push(JSON.parse(message.request));
    postMessage.call(this, message);
};
"""
# As each of two views stops being busy: is it the table, is the table busy, and what does it say?
WATCH_VIEWS = """() => {
    const table = document.querySelector("[data-lab=votes][data-table=scores]");
    const text = () => table.querySelector("tbody").textContent;
    window.seen = [];
    for (const view of [document.querySelector("[data-figure=curves]"), table]) {
        const note = () => view.ariaBusy || seen.push([view === table, table.ariaBusy, text()]);
        new MutationObserver(note).observe(view, { attributeFilter: ["aria-busy"] });
    }
    return text();
}"""
DOUBLES = "asked.filter((request) => request.input?.action === 'double').length"


@pytest.fixture
def pressed(reader, host):
    """The wave's page with its button down, and Python's answer on its way or back."""
    reader.page.add_init_script(SPY_ON_REQUESTS)
    reader.open(f"{host.url}/index.html").control("wave", "double").hover()
    reader.page.mouse.down()
    reader.page.wait_for_function(f"{DOUBLES} === 1")
    return reader


def shown(reader):
    return reader.value("wave", "frequency"), reader.table("wave", "dots")[1][2]


def test_a_click_shows_the_answer_that_its_press_asked_for(pressed):
    assert shown(pressed) == ("2", "0.866")
    pressed.page.mouse.up()
    pressed.settle()
    assert shown(pressed) == ("4", "-0.866")
    assert pressed.page.evaluate(DOUBLES) == 1
    pressed.press("wave", "double")
    assert shown(pressed) == ("8", "0.866")


@pytest.mark.full
@pytest.mark.parametrize(
    ("then", "expected"),
    [
        ([("frequency", 4)], ("4", "-0.866")),  # what Python has already said once, to no one
        ([("gain", 2)], ("2", "1.732")),
        ([("frequency", 3), "double"], ("6", "0.000")),
        (["double"], ("4", "-0.866")),
    ],
)
def test_a_press_that_is_taken_back_leaves_no_trace(pressed, then, expected):
    pressed.page.mouse.move(5, 5)
    pressed.page.mouse.up()
    pressed.settle()
    assert shown(pressed) == ("2", "0.866")
    assert "?" not in pressed.page.url
    for step in then:
        pressed.press("wave", step) if step == "double" else pressed.set("wave", *step)
    assert shown(pressed) == expected


@pytest.mark.full
@pytest.mark.parametrize("hold", [0, 1500])
def test_an_action_that_kills_python_is_reported_on_its_click(reader, host, hold):
    reader.open(f"{host.url}/faults/").set("fragile", "n", 4)
    reader.control("fragile", "swell").click(delay=hold)
    reader.settle()
    assert "1 GB" in reader.message("fragile")
    reader.set("fragile", "fault", "none")
    reader.set("fragile", "n", 6)
    assert (reader.value("fragile", "answer"), reader.message("fragile")) == ("12", "")


def test_a_page_runs_the_next_lab_and_no_further(reader, hosted):
    reader.page.add_init_script(SPY_ON_REQUESTS)
    reader.open(f"{hosted}/median/").press("votes", "redraw")
    reader.page.wait_for_selector(".el-offline[data-offline]")  # which waits for an idle Python
    assert set(reader.page.evaluate("asked.flatMap(({lab}) => lab ?? [])")) == {"votes", "shield"}


PACES = """
    import functools
    import time

    @functools.cache
    def costly():
        time.sleep(0.5)

    @lab
    def quick(n: int = 1):
        import late
        return {"a": n * late.FACTOR}

    @lab
    def slow(n: int = 1):
        costly()
        return {"a": n}
"""


@pytest.mark.full
def test_only_a_quick_lab_is_rehearsed_however_slow_its_imports(reader, tmp_path):
    files = {
        "docs/index.md": "`=quick.a` `=slow.a`\n\n/// controls | quick\n///\n\n/// controls | slow\n///",
        "docs/labs.py": lab_file(PACES),
        "docs/late.py": "import time\ntime.sleep(0.4)\nimport json.tool\nFACTOR = 2",
    }
    reader.page.add_init_script(SPY_ON_REQUESTS)
    reader.open((projects.build(projects.write(tmp_path, files)) / "index.html").as_uri())
    reader.page.wait_for_function("asked.some(({lab}) => lab === 'slow')")
    reader.set("quick", "n", 3)
    rehearsed = "asked.flatMap(({lab, rehearse}) => rehearse ? lab : [])"
    assert set(reader.page.evaluate(rehearsed)) == {"quick"}
    assert reader.value("quick", "a") == "6"


def test_rehearsals_follow_an_early_input_and_change_nothing(reader, host):
    page = reader.page
    page.add_init_script(SPY_ON_REQUESTS)
    reader.open(f"{host.url}/index.html?wave.frequency=3")
    rehearsals = "asked.filter(({lab, rehearse}) => rehearse && lab === 'wave').length"
    page.wait_for_function(f"{rehearsals} > 0")
    page.wait_for_timeout(1000)
    assert page.evaluate(rehearsals) < 20
    assert reader.value("wave", "frequency") == "3"


@pytest.mark.parametrize("frames", [True, False], ids=["shown", "hidden tab"])
def test_a_view_out_of_sight_follows_later_and_is_busy_until_then(reader, hosted, frames):
    page = reader.open(f"{hosted}/median/").page
    before = page.evaluate(WATCH_VIEWS)
    if not frames:
        page.evaluate("window.requestAnimationFrame = () => 0")
    page.evaluate("document.querySelector('[data-lab=votes] [name=redraw]').click()")
    page.wait_for_function("seen.length === 2", polling=50)
    first, (is_table, busy, after) = page.evaluate("seen")
    assert first == [False, "true", before]
    assert (is_table, busy) == (True, None)
    assert after != before


def test_a_view_out_of_sight_is_busy_until_the_last_of_two_quick_answers(reader, hosted):
    page = reader.open(f"{hosted}/median/").page
    page.evaluate(WATCH_VIEWS)
    page.evaluate("""async () => {
        const later = setTimeout;
        window.setTimeout = (call, ms, ...rest) => later(call, ms < 100 ? 1000 : ms, ...rest);
        const button = document.querySelector('[data-lab=votes] [name=redraw]');
        button.click();
        await new Promise((resolve) => later(resolve));
        button.click();
    }""")
    page.wait_for_function("seen.length === 2", polling=50)
    page.wait_for_timeout(1200)
    last = page.locator("[data-lab=votes][data-table=scores] tbody").text_content()
    assert page.evaluate("seen.filter(([table]) => table)") == [[True, None, last]]


def test_nothing_animates_while_a_reader_waits_for_python_to_start(reader, host):
    release = threading.Event()
    host.intercept = lambda handler: "/wasm-" in handler.path and not release.wait(120)
    page = reader.page
    page.set_viewport_size({"width": 1280, "height": 400})
    page.goto(f"{host.url}/index.html", wait_until="commit")
    figure = reader.figure("wave", "plot")
    page.evaluate("""() => {
        window.moved = [];
        addEventListener("transitionrun", ({ target }) => moved.push(target.className));
        document.querySelector("[name=double]").click();
        scrollTo(0, 300);
    }""")
    expect(figure.locator(".el-panels")).to_have_css("opacity", "0.55")
    expect(page.locator(".md-header__title")).to_contain_class("md-header__title--active")
    moved = page.evaluate("moved")
    release.set()
    assert moved == []
