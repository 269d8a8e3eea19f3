"""The same projects, from the same mkdocs.yml, under each host."""

import shutil
from statistics import NormalDist

import pytest
from playwright.sync_api import expect

from support import projects
from support.host import Host
from support.labs import load_lab
from support.starter import try_folder_and_download

UNSEEN = 271_828
HOSTS = ["mkdocs", "zensical"]


def build(host, folder):
    if host == "mkdocs":
        return projects.build(folder)
    done = projects.essaylab(folder, "zensical", "build", "--strict")
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "site"


def assert_private(site):
    assert [path.name for path in site.rglob("*") if path.suffix in (".py", ".pyc", ".bib")] == []


@pytest.mark.parametrize("host", HOSTS)
def test_the_starter_works_from_a_folder_and_as_one_file(host, tmp_path, reader):
    assert projects.essaylab(tmp_path, "new", "my essays/é").returncode == 0
    assert_private(site := build(host, tmp_path / "my essays/é"))
    try_folder_and_download(reader, site, tmp_path)


@pytest.mark.parametrize("host", HOSTS)
@pytest.mark.full
def test_both_essays_are_live_and_stay_so_once_the_server_has_gone(
    host, site, tmp_path, new_reader
):
    if host != "mkdocs":
        for name in ("docs", "essay_core"):
            shutil.copytree(projects.ROOT / name, tmp_path / name)
        shutil.copy(projects.ROOT / "mkdocs.yml", tmp_path)
        site = build(host, tmp_path)
    assert_private(site)
    reader = new_reader(service_workers="allow")
    with Host({"/": site}) as server:
        reader.open(f"{server.url}/median/index.html")
        reader.set("votes", "seed", UNSEEN)
        expected = load_lab("median", "votes").run(seed=UNSEEN)["median"]
        assert reader.value("votes", "median") == f"{expected:.2f}"
        expect(reader.page.locator(".el-offline")).to_have_text("Ready to read offline.")
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")
    reader.open(f"{server.url}/learning-theory/index.html?pipeline.steps=0")
    untrained = (NormalDist(-1, 0.7).cdf(-3), NormalDist(1, 2.2).cdf(-3))
    assert reader.value("pipeline", "error") == f"{(1 - untrained[0] + untrained[1]) / 2:.1%}"
    assert reader.figure("sketch", "curves").locator("canvas").first.is_visible()
