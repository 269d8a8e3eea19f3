import pytest

from support import projects
from support.full_disk import room_for
from support.host import Host


@pytest.mark.full
def test_the_hosted_starter_works_once_its_host_has_gone(tmp_path, new_reader):
    projects.essaylab(tmp_path, "new", ".")
    reader = new_reader(service_workers="allow")
    with Host({"/": projects.build(tmp_path)}) as host:
        reader.open(host.url + "/")
        reader.page.evaluate("navigator.serviceWorker.ready.then(() => true)")
    reader.open(host.url + "/index.html").press("beats", "unison")
    assert reader.value("beats", "rate") == "0.0"


@pytest.mark.parametrize("taken", ["mkdocs.yml", "docs/index.md", "docs/labs.py", "docs"])
def test_nothing_is_overwritten(tmp_path, taken):
    (tmp_path / taken).parent.mkdir(exist_ok=True)
    (tmp_path / taken).write_text("mine")
    done = projects.essaylab(tmp_path, "new", ".")
    assert done.returncode == 1
    assert "Choose another folder" in done.stderr
    assert projects.contents(tmp_path) == {taken: b"mine"}


def test_a_full_disk_leaves_no_files_to_block_a_second_try(tmp_path):
    with room_for(800):  # enough for mkdocs.yml
        done = projects.essaylab(tmp_path, "new", "essay")
    assert "There is no room to write to essay" in done.stderr
    assert projects.contents(tmp_path) == {}
