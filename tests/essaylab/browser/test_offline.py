"""The hosted site without its server, and through a redeploy."""

import contextlib
import shutil
import socket
import subprocess
import sys
import time
import urllib.request

import pytest
from playwright.sync_api import expect

from support import projects
from support.chromium import Profile
from support.host import CACHED, Host, answer, like_cloudflare, like_github
from support.reader import Reader


@pytest.fixture
def visitor(new_reader):
    return new_reader(service_workers="allow")


def store(reader, url):
    reader.open(url)
    expect(reader.page.locator(".el-offline")).to_have_text("Ready to read offline.")


def cut_off(reader, host):
    host.stop()
    reader.context.new_cdp_session(reader.page).send("Network.clearBrowserCache")


@pytest.fixture(scope="module")
def redeployed(workshop_project, tmp_path_factory):
    """The workshop with other prose and other code."""
    folder = shutil.copytree(workshop_project, tmp_path_factory.mktemp("next") / "project")
    for name, old, new in [
        ("index.md", "# Waves", "# Newer"),
        ("waves.py", "2 * frequency", "3 * frequency"),
    ]:
        (path := folder / "docs" / name).write_text(path.read_text().replace(old, new))
    return projects.build(folder)


def test_after_one_visit_the_whole_site_works_with_the_server_gone(visitor, workshop):
    host = Host({"/a/b/": workshop})
    store(visitor, f"{host.url}/a/b/")
    first_numpy = next(k for k, path in enumerate(host.requests) if "/numpy-" in path)
    assert not any("offline.js" in path or "/rest-" in path for path in host.requests[:first_numpy])
    cut_off(visitor, host)
    visitor.open(f"{host.url}/a/b/faults?fragile.fault=lazy")
    assert visitor.value("fragile", "answer") == "1/4 3"
    store(visitor, f"{host.url}/a/b/deep/sites.html")
    assert visitor.source("sites", "plan", "dots")["x"] == [0.2, 0.8]
    visitor.page.get_by_role("textbox", name="Search").press_sequentially("aardvark")
    expect(visitor.page.locator(".md-search-result__link").first).to_contain_text("plain page")


@pytest.mark.full
def test_a_redeploy_arrives_whole_on_the_next_load(visitor, workshop, redeployed):
    def edition():
        visitor.press("wave", "double")
        return visitor.page.locator("h1").text_content(), visitor.value("wave", "frequency")

    host = Host({"/": workshop}, CACHED)
    host.intercept = like_github
    store(visitor, f"{host.url}/")
    assert edition() == ("Waves", "4")
    host.folders["/"] = redeployed
    store(visitor, f"{host.url}/")
    assert edition() == ("Newer", "6")
    cut_off(visitor, host)
    visitor.open(f"{host.url}/")
    assert edition() == ("Newer", "6")


@pytest.mark.full
def test_a_redeploy_shows_at_once_after_the_browser_restarts(
    browser, workshop, redeployed, tmp_path
):
    def restarted():
        return contextlib.closing(Reader(Profile(browser, tmp_path), service_workers="allow"))

    with Host({"/": workshop}, CACHED) as host:
        host.intercept = like_github
        with restarted() as reader:
            store(reader, f"{host.url}/")
        host.folders["/"] = redeployed
        with restarted() as reader:
            assert "Newer</h1>" in reader.page.goto(f"{host.url}/").text()


@pytest.mark.full
def test_a_redeploy_shows_where_the_site_was_never_stored(reader, workshop, redeployed):
    with Host({"/": workshop}, CACHED) as host:
        host.intercept = like_github
        reader.open(f"{host.url}/").open("about:blank", live=False)
        host.folders["/"] = redeployed
        reader.page.goto(f"{host.url}/")
        expect(reader.page.locator("h1")).to_have_text("Newer")
        reader.page.wait_for_selector('[data-status="live"]')
    reader.errors.clear()  # the old page may have asked for its own code


@pytest.mark.full
def test_a_slow_host_is_waited_for(visitor, workshop, redeployed):
    with Host({"/": workshop}) as host:
        store(visitor, f"{host.url}/")
        host.folders["/"] = redeployed
        host.intercept = lambda handler: (
            like_github(handler) or time.sleep(5 * (handler.path == "/"))
        )
        assert "Newer</h1>" in visitor.page.goto(f"{host.url}/").text()


@pytest.mark.full
def test_a_host_that_shortens_addresses_and_withholds_files(visitor, workshop, tmp_path):
    host = Host({"/": workshop})
    host.intercept = like_cloudflare
    store(visitor, f"{host.url}/deep/sites.html")
    assert visitor.page.url == f"{host.url}/deep/sites"
    assert "/404.html" in host.requests
    cut_off(visitor, host)
    store(visitor, f"{host.url}/deep/sites")
    assert visitor.source("sites", "plan", "dots")["x"] == [0.2, 0.8]
    assert visitor.save_essay(f"{host.url}/gallery.html", tmp_path).name == "gallery.offline.html"


@pytest.mark.full
def test_the_page_names_what_is_not_stored_until_it_is(visitor, host):
    visitor.page.add_init_script("Object.defineProperty(navigator, 'vendor', {value: 'Apple'})")
    host.intercept = lambda handler: handler.path == "/plain.html" and answer(handler, 503)
    note = visitor.open(f"{host.url}/").page.locator(".el-offline")
    safari = " This browser may delete its copy after a week without a visit."
    expect(note).to_have_text("Ready to read offline, except for plain.html." + safari)
    host.intercept = like_github
    visitor.open(f"{host.url}/")
    expect(note).to_have_text("Ready to read offline." + safari)


@pytest.mark.full
def test_two_sites_on_one_origin_keep_their_own_caches(visitor, workshop, redeployed):
    host = Host({"/": workshop, "/inner/": redeployed})
    store(visitor, f"{host.url}/")
    visitor.page.evaluate("caches.open('someone else')")
    store(visitor, f"{host.url}/inner/")
    cut_off(visitor, host)
    for path, heading in (("/", "Waves"), ("/inner/", "Newer")):
        expect(visitor.open(host.url + path).page.locator("h1")).to_have_text(heading)
    assert len(visitor.page.evaluate("caches.keys()")) == 3


def test_refused_storage_is_reported_and_the_labs_work(visitor, host):
    session = visitor.context.new_cdp_session(visitor.page)
    session.send("Storage.overrideQuotaForOrigin", {"origin": host.url, "quotaSize": 100_000})
    visitor.open(f"{host.url}/")
    expect(visitor.page.locator(".el-offline")).to_contain_text("didn't store the site")
    visitor.press("wave", "double")
    assert visitor.value("wave", "frequency") == "4"
    assert visitor.page.evaluate("caches.keys()") == []
    visitor.errors.clear()


@pytest.mark.full
def test_mkdocs_serve_is_never_stale_where_a_built_site_was_stored(visitor, workshop, tmp_path):
    host = Host({"/": workshop}, CACHED)
    store(visitor, f"{host.url}/")
    host.stop()
    port = host.url.rpartition(":")[2]
    projects.write(tmp_path, {"docs/index.md": "# Preview"})
    command = [sys.executable, "-m", "mkdocs", "serve", "-a", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as server:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", int(port))) == 0:
                        break
                time.sleep(0.2)
            urllib.request.urlopen(host.url).close()
            visitor.page.goto(f"{host.url}/")
            expect(visitor.page.locator("h1")).to_have_text("Preview")
            visitor.page.wait_for_timeout(1000)
            assert not visitor.page.evaluate(
                "navigator.serviceWorker.getRegistration().then(Boolean)"
            )
            visitor.page.goto("about:blank")
        finally:
            server.terminate()
    visitor.errors.clear()  # the worker's own check for an update gets a 404
