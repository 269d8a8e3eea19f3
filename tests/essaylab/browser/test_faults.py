"""Each fault gets a plain message, keeps the last good result marked, and heals without a reload."""

import pytest
from playwright.sync_api import expect

SPY_ON_WORKERS = """
window.workers = [];
window.Worker = class extends Worker {
    constructor(url, options) {
        super(url, options);
        if (options?.type === "module") workers.push(this);
    }
};
"""


@pytest.fixture
def fragile(reader, host):
    reader.page.add_init_script(SPY_ON_WORKERS)
    reader.open(f"{host.url}/faults/")
    reader.set("fragile", "n", 4)
    return reader


def fails_then_heals(reader, words, workers):
    value = reader.view("fragile", ".el-value")
    expect(value).to_have_attribute("data-status", "error")
    expect(value).to_have_attribute("data-stale", "")
    expect(value).to_have_text("8")
    assert words in reader.message("fragile")
    assert "last good results" in reader.message("fragile")
    reader.set("counter", "goal", 3)
    assert reader.value("counter", "reached") == "3"
    reader.set("fragile", "fault", "none")
    reader.set("fragile", "n", 6)
    expect(value).to_have_text("12")
    expect(value).to_have_attribute("data-status", "live")
    assert (reader.message("fragile"), value.get_attribute("data-stale")) == ("", None)
    assert reader.page.evaluate("workers.length") == workers


@pytest.mark.parametrize(
    ("fault", "words", "workers"),
    [
        ("raise", "docs/faults/labs.py, line 17: ValueError: it <b>broke</b>", 1),
        ("loop", "10 seconds", 2),
        ("memory", "1 GB", 2),
    ],
)
def test_a_lab_that_fails(fragile, fault, words, workers):
    fragile.set("fragile", "fault", fault)
    fails_then_heals(fragile, words, workers)


@pytest.mark.full
def test_a_killed_worker(fragile):
    fragile.page.evaluate("workers[0].terminate()")
    fragile.set("fragile", "n", 5)
    assert "restarted" in fragile.message("fragile")
    expect(fragile.view("fragile", ".el-value[data-stale]")).to_have_text("8")
    fragile.view("fragile", ".el-view").get_by_text("Try again").click()
    fragile.settle()
    assert (fragile.value("fragile", "answer"), fragile.message("fragile")) == ("10", "")


def test_an_import_that_the_build_never_saw_loads_the_second_pack(fragile, host):
    assert not any("/rest-" in path for path in host.requests)
    fragile.set("fragile", "fault", "lazy")
    assert (fragile.value("fragile", "answer"), fragile.message("fragile")) == ("1 12", "")


def spoil(how, stem, workshop):
    def intercept(handler):
        if f"/{stem}-" not in handler.path:
            return False
        body = (workshop / handler.path.split("?")[0].lstrip("/")).read_bytes()
        half = len(body) // 2 // 4 * 4
        body = {"missing": b"", "cut": body[:half], "hollow": body[:400] + body[400 + half :]}[how]
        handler.send_response(404 if how == "missing" else 200)
        handler.send_header("Content-Type", "text/javascript")
        handler.send_header("Cache-Control", "max-age=3600")
        handler.end_headers()
        handler.wfile.write(body)
        return True

    return intercept


QUICK = [
    ("cut", "wasm"),
    ("cut", "bokeh"),
    ("missing", "code"),
]
STEMS = ("decoder", "loader", "wasm", "stdlib", "numpy", "site", "code", "bokeh")
DAMAGE = [
    pytest.param(how, stem, marks=() if (how, stem) in QUICK else pytest.mark.full)
    for how in ("missing", "cut", "hollow")
    for stem in STEMS
]


@pytest.mark.parametrize(("how", "stem"), DAMAGE)
def test_a_damaged_runtime_file(reader, host, workshop, how, stem):
    host.intercept = spoil(how, stem, workshop)
    reader.open(f"{host.url}/", live=False)
    figure = reader.view("wave", "[data-figure=plot]")
    expect(figure).to_have_attribute("data-status", "error")
    assert "couldn't" in reader.message("wave")
    assert reader.value("wave", "peak") == "1.00"
    reader.page.wait_for_timeout(1000)
    assert sum(f"/{stem}-" in path for path in host.requests) == 1  # only the reader retries
    host.intercept = lambda handler: False
    figure.get_by_text("Try again").click()
    expect(figure).to_have_attribute("data-status", "live")
    reader.press("wave", "double")
    assert reader.source("wave", "plot", "dots")["y"][0] == pytest.approx(-(3**0.5) / 2)
    reader.errors.clear()  # the browser itself reports the bad file


def test_a_missing_second_pack(fragile, host, workshop):
    host.intercept = spoil("missing", "rest", workshop)
    fragile.control("fragile", "fault").select_option("lazy")
    expect(fragile.view("fragile", ".el-value[data-stale]")).to_have_text("8")
    host.intercept = lambda handler: False
    fragile.view("fragile", ".el-view").get_by_text("Try again").click()
    expect(fragile.view("fragile", ".el-value")).to_have_text("1 12")
    fragile.errors.clear()


def test_without_webassembly_the_page_says_so_and_stays_readable(reader, host):
    reader.page.add_init_script("delete window.WebAssembly")
    reader.open(f"{host.url}/", live=False)
    expect(reader.view("wave", ".el-figure")).to_contain_text("WebAssembly turned off")
    assert len(reader.source("wave", "plot", "dots")["y"]) == 5
    reader.control("wave", "double").click()
    expect(reader.view("wave", ".el-value[data-stale]")).to_have_text("2")


@pytest.mark.full
def test_memory_stays_flat_over_2000_updates(reader, host):
    session = reader.context.new_cdp_session(reader.page)

    def after(updates):
        reader.control("wave", "frequency").evaluate(
            """async (slider, updates) => {
                const view = slider.closest("[data-lab]");
                for (let k = 0; k < updates; k++) {
                    slider.value = 1 + (k % 900) / 100;
                    slider.dispatchEvent(new Event("input"));
                    await new Promise((done) => {
                        const watch = new MutationObserver(() => done(watch.disconnect()));
                        watch.observe(view, { attributeFilter: ["aria-busy"] });
                    });
                }
            }""",
            updates,
        )
        reader.settle()
        session.send("HeapProfiler.collectGarbage")
        usage = session.send("Runtime.getHeapUsage")
        nodes = session.send("Memory.getDOMCounters")["nodes"]
        return usage["usedSize"] + usage["backingStorageSize"], python.evaluate("growth()"), nodes

    reader.open(f"{host.url}/")
    python = next(each for each in reader.page.workers if each.url.startswith("data:"))
    python.evaluate("""() => {
        const { grow } = WebAssembly.Memory.prototype;
        let grown = 0;
        WebAssembly.Memory.prototype.grow = function (pages) {
            grown += pages * 65536;
            return grow.call(this, pages);
        };
        self.growth = () => grown;
    }""")
    early, late = after(300), after(2000)
    assert late[0] - early[0] < 3e6
    assert late[1] == early[1]
    assert late[2] - early[2] < 100


def test_python_restarts_from_files_too_where_the_theme_replaces_worker(reader, workshop):
    reader.open((workshop / "faults/index.html").as_uri()).set("fragile", "fault", "lazy")
    assert (reader.value("fragile", "answer"), reader.message("fragile")) == ("1/4 3", "")
