"""`mkdocs serve`, edited as an author would."""

import re

import pytest
from mkdocs.livereload import LiveReloadServer

from essaylab.hosts.mkdocs.watch import Watcher
from support.pages import lab_file
from support.preview import Preview

LAB = """
    import glob
    import model

    @lab(data=["near.txt", "../data/*.txt"])
    def one(n: Annotated[int, Slider(1, 9)] = 1):
        far = sorted(glob.glob("../data/*.txt"))
        return {"a": f"LAB-{model.A}-" + "-".join(open(name).read() for name in ["near.txt", *far]) + f"-{n}"}
"""
PAGE = "PROSE `=one.a`\n\n/// controls | one\n///"
FILES = {
    "docs/index.md": PAGE,
    "docs/labs.py": lab_file(LAB),
    "docs/near.txt": "near",
    "data/far.txt": "far",
    "model.py": "A = 'unfinished",
}


@pytest.fixture
def preview(tmp_path):
    with Preview(tmp_path / "project", FILES) as running:
        yield running


def test_every_kind_of_edit_shows_and_every_error_is_recovered_from(preview, reader):
    assert preview.shows("model.py:1: unterminated string")
    assert preview.shows("PROSE LAB-model-near-far", {"model.py": "A = 'model'"})
    assert preview.shows("Prose LAB", {"docs/index.md": PAGE.replace("PROSE", "Prose")})
    assert preview.shows("Prose Lab", {"docs/labs.py": lab_file(LAB.replace("LAB", "Lab"))})
    assert preview.shows("model-Near-far", {"docs/near.txt": "Near"})
    assert preview.shows("Near-Far", {"data/far.txt": "Far"})
    assert preview.shows("Near-Far-new", {"data/new.txt": "new"})

    assert preview.shows("No module named 'later'", {"model.py": "from later import A"})
    assert preview.shows("Lab-later", {"later.py": "A = 'later'"})
    (preview.folder / "later.py").unlink()
    assert preview.shows("No module named 'later'")
    assert preview.shows("Lab-back", {"later.py": "A = 'back'"})
    assert preview.shows("docs/index.md:1: Bad TeX", {"docs/index.md": r"$\oops$"})
    assert preview.shows("PROSE Lab", {"docs/index.md": PAGE})

    hashed = re.findall(r'(?:src|href)="(assets/[^"]*\.(?:js|css))"', preview.read())
    assert len(hashed) >= 4
    for path in [
        *hashed,
        "index.html",
        "assets/images/favicon.png",
        "assets/essaylab/licences.txt",
    ]:
        with preview.open(path) as response:
            assert ("Cache-Control" in response.headers) == (path in hashed), path

    reader.open(preview.url).set("one", "n", 4)
    assert reader.value("one", "a") == "Lab-back-Near-Far-new-4"
    reader.page.goto("about:blank")


def test_mkdocs_still_takes_our_shorter_waits(tmp_path):
    with LiveReloadServer(lambda: None, "127.0.0.1", 0, str(tmp_path)) as server:
        server.watch(str(tmp_path))
        delay = server.build_delay
        Watcher(server, tmp_path).stopped.set()
        assert [emitter.timeout for emitter in server.observer.emitters] == [0.1]
        assert server.build_delay < delay
