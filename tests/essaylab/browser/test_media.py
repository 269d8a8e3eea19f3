"""A site with large data, sound and pictures: offline, and as the files that readers download."""

import io
import random
import wave

import pytest
from playwright.sync_api import expect

from support import projects
from support.host import Host, like_cloudflare
from support.pages import WAVE, lab_file

MIB = 2**20
DATA = random.Random(0).randbytes(20 * MIB)
HEAVY = """
    @lab(data="*.bin")
    def heavy(part: Annotated[int, Slider(1, 20)] = 1):
        return {"byte": int(np.fromfile("noise.bin", np.uint8)[part * 2**20 - 1])}
"""
PAGE = """
    `=wave.half` [Elsewhere](../heavy/index.md) and [here](index.md#top).

    <p><img srcset="../art/dot.svg 1x"> <img src='../art/dot.svg'>
    <img src=../art/dot.svg> <span style="background: url(../art/dot.svg)">Dotted</span>
    <svg><image href="../art/dot.svg"/><use href="../art/dot.svg#dot"/></svg>
    <object data="../art/dot.svg"></object> <iframe src="../art/frame.html"></iframe>
    <video poster="../art/dot.svg"><track default src="../art/words.vtt"></video>
    <audio src="../art/hum.wav"></audio></p>
"""
SEEK = """async (audio) => {
    const next = (name) => new Promise((resolve) => audio.addEventListener(name, resolve));
    audio.load();
    await next("loadedmetadata");
    audio.currentTime = 50;
    await next("seeked");
    return audio.currentTime;
}"""


def minute_of_sound():
    with wave.open(buffer := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(250)) * 32 * 60)
    return buffer.getvalue()


FILES = {
    "mkdocs.yml": projects.CONFIG + "extra_css: [art/look.css]\n",
    "docs/_headers": "/*\n  X-Frame-Options: DENY",
    "docs/lecture.mp4": bytes(26 * MIB),
    "docs/art/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7">'
    '<rect id="dot" width="7" height="7"/></svg>',
    "docs/art/frame.html": '<img src="dot.svg">',
    "docs/art/words.vtt": "WEBVTT\n\n00:00.000 --> 00:01.000\nHello\n",
    "docs/art/hum.wav": minute_of_sound(),
    "docs/art/look.css": '@import "more.css";',
    "docs/art/more.css": "article { word-spacing: 3px; background: url(dot.svg) no-repeat }",
    "docs/essay/index.md": PAGE,
    "docs/essay/labs.py": lab_file(WAVE),
    "docs/heavy/index.md": "`=heavy.byte`",
    "docs/heavy/labs.py": lab_file(HEAVY),
    "docs/heavy/noise.bin": DATA,
    "docs/heavy/silence.bin": bytes(26 * MIB),
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    return projects.build(projects.write(tmp_path_factory.mktemp("library"), FILES))


@pytest.mark.full
def test_no_file_that_essaylab_writes_passes_25_mib(library):
    large = [path.name for path in library.rglob("*") if path.stat().st_size > 25 * MIB]
    assert large == ["lecture.mp4"]


def test_a_site_carries_the_runtime_once(workshop):
    def size(pattern):
        return sum(path.stat().st_size for path in workshop.rglob(pattern))

    wasm = next(workshop.glob("assets/essaylab/wasm-*")).read_bytes()[1000:1100]
    assert sum(wasm in content for content in projects.contents(workshop).values()) == 1
    assert 0 < size("essaylab-downloads/*") < size("*.html")


@pytest.mark.full
def test_data_sound_and_the_download_work_offline(new_reader, library, tmp_path):
    reader = new_reader(service_workers="allow")
    with Host({"/": library}) as host:
        host.intercept = like_cloudflare
        note = reader.open(f"{host.url}/essay/").page.locator(".el-offline")
        expect(note).to_have_text("Ready to read offline, except for lecture.mp4.")
        assert not [path for path in host.requests if "/copy-" in path]
        assert reader.page.locator("audio").evaluate(SEEK) == 50
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    reader.open(f"{host.url}/heavy/?heavy.part=20")
    assert reader.value("heavy", "byte") == str(DATA[-1])
    saved = reader.save_essay(f"{host.url}/essay/", tmp_path).read_bytes()
    assert reader.page.locator("audio").evaluate(SEEK) == 50

    assert projects.essaylab(library.parent, "export", "docs/essay/index.md").returncode == 0
    assert saved == (library.parent / "essay.html").read_bytes()
    assert (
        saved == reader.save_essay((library / "essay/index.html").as_uri(), tmp_path).read_bytes()
    )
    reader.errors.clear()  # in a folder, the browser refuses the page's own <use>


def test_a_single_file_holds_all_that_it_loads(new_reader, library, tmp_path):
    with Host({"/": library}) as host:
        file = new_reader().save_essay(f"{host.url}/essay/", tmp_path)
    page = new_reader(offline=True).page
    loaded = []
    page.on("request", lambda request: loaded.append(request.url))
    page.goto(file.as_uri())
    pictures = [*page.locator("img").all(), page.frame_locator("iframe").locator("img")]
    assert [each.evaluate("(img) => img.naturalWidth") for each in pictures] == [7] * 4
    assert page.locator("use").evaluate("(use) => use.getBBox().width") == 7
    assert page.locator("audio").evaluate(SEEK) == 50
    page.wait_for_function("document.querySelector('track').track.cues?.[0]?.text === 'Hello'")
    expect(page.locator("article")).to_have_css("word-spacing", "3px")
    assert [url for url in loaded if not url.startswith(("data:", "blob:"))] == [file.as_uri()]

    ink = page.locator("article").evaluate("(article) => getComputedStyle(article).color")
    expect(page.get_by_text("Elsewhere", exact=True)).to_have_css("color", ink)
    expect(page.get_by_role("link")).to_have_text(["here"])


@pytest.mark.full
def test_a_download_that_lacks_a_part_says_so_and_can_be_tried_again(reader, host):
    host.intercept = lambda handler: "/rest-" in handler.path and not handler.send_error(404)
    button = reader.open(f"{host.url}/", live=False).page.get_by_text("Download this essay")
    button.click()
    expect(reader.page.locator(".el-toast")).to_contain_text("The download didn't work")
    host.intercept = lambda handler: False
    assert reader.download(button).endswith(b"</html>")
    reader.errors.clear()


@pytest.mark.full
def test_a_very_large_first_frame_is_split_too(reader, tmp_path):
    cloud = """
        @lab
        def cloud(seed: Annotated[int, Slider(1, 2)] = 1):
            x, y = np.random.default_rng(seed).random((2, 1_400_000))
            return {"dots": {"x": x, "y": y}, "last": x[-1]}

        @cloud.figure("A cloud.")
        def plot(fig, view):
            fig.line("x", "y", source=view["dots"], visible=False)
    """
    files = {"docs/index.md": "/// figure | cloud\n///", "docs/labs.py": lab_file(cloud)}
    site = projects.build(projects.write(tmp_path, files))
    assert max(path.stat().st_size for path in site.rglob("*")) <= 25 * MIB
    reader.open(reader.save_essay((site / "index.html").as_uri(), tmp_path).as_uri())
    reader.figure("cloud", "plot")
    rows = "Bokeh.documents[0].get_model_by_name('dots').data.x.length"
    assert reader.page.evaluate(rows) == 1_400_000
