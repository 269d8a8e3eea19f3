import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from essaylab.errors import SetupError
from essaylab.pack import cache
from support.full_disk import room_for


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_keys_tell_parts_apart():
    assert len({cache.key("ab", "c"), cache.key("a", "bc"), cache.key(b"ab", b"c")}) == 3


def test_an_interrupted_entry_is_not_kept():
    def interrupted(into):
        (into / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.folder("kind", "name", interrupted)
    assert list(cache.entries("kind").iterdir()) == []


def test_two_builds_can_fill_one_entry_at_once():
    both = Barrier(2)

    def fill(into):
        (into / "file").touch()
        both.wait()

    with ThreadPoolExecutor() as pool:
        entries = set(pool.map(lambda _: cache.folder("kind", "name", fill), range(2)))
    assert entries == set(cache.entries("kind").iterdir()) == {cache.entries("kind") / "name"}


def test_only_results_unused_for_a_month_and_leftovers_are_pruned(root):
    cache.folder("wheels", "kept", lambda into: None)
    (cache.entries("wheels") / "partial-killed").mkdir()
    for name in ("used", "unused"):
        cache.blob(name, bytes)
    (root / "results/of-an-earlier-format").touch()
    for entry in root.rglob("*"):
        os.utime(entry, (0, 0))
    cache.blob("used", bytes)
    cache.prune()
    assert {entry.name for entry in root.glob("*/*/*")} == {"kept", "used"}
    assert not (root / "results/of-an-earlier-format").exists()


def test_an_unwritable_cache_says_what_to_set(root):
    root.touch()
    with pytest.raises(SetupError, match="Set ESSAYLAB_CACHE to a writable folder"):
        cache.blob("name", bytes)


def test_a_stored_value_that_is_no_longer_valid_is_replaced():
    assert cache.value("name", lambda: [1], valid=lambda _: False) == [1]
    assert cache.value("name", lambda: [2], valid=lambda stored: stored == [1]) == [1]
    assert cache.value("name", lambda: [3], valid=lambda stored: stored != [1]) == [3]
    assert cache.value("name", lambda: [4]) == [3]


DAMAGE = {
    "truncated": lambda path: path.write_bytes(path.read_bytes()[:-3]),
    "emptied": lambda path: path.write_bytes(b""),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
    "deleted": lambda path: path.unlink(),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_result_is_made_again_and_kept(root, damage):
    cache.blob("name", lambda: b"the whole content")
    DAMAGE[damage](*root.rglob("name"))
    assert cache.blob("name", lambda: b"the whole content") == b"the whole content"
    assert cache.blob("name", bytes) == b"the whole content"


def test_a_damaged_folder_is_made_again_by_the_next_build(root):
    code = f"""
from essaylab.pack import cache

def fill(into):
    print("made", end=" ")
    (into / "deep").mkdir()
    (into / "deep/file").write_text("whole")

for name in {[*DAMAGE, "unharmed"]}:
    print((cache.folder("kind", name, fill) / "deep/file").read_text())
"""

    def build():
        return subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()

    assert build() == ["made whole"] * 5
    for name, damage in DAMAGE.items():
        damage(*root.rglob(f"{name}/deep/file"))
    assert build() == ["made whole"] * 4 + ["whole"]


@pytest.mark.parametrize(
    "store",
    [
        lambda: cache.blob("name", lambda: bytes(99)),
        lambda: cache.folder("kind", "name", lambda into: (into / "file").write_bytes(bytes(99))),
    ],
    ids=["result", "folder"],
)
def test_a_full_cache_is_named_and_keeps_no_part(root, store):
    with room_for(50), pytest.raises(SetupError, match=f"no room to write to {root} .*_CACHE"):
        store()
    assert [path for path in root.rglob("*") if path.is_file()] == []


def test_other_programs_are_given_the_real_place_of_a_redirected_cache(root, tmp_path):
    """The Microsoft Store's Python redirects new folders, as this link does, but only for itself."""
    root.mkdir()
    (tmp_path / "real").mkdir()
    (root / "kind").symlink_to(tmp_path / "real")
    given = []
    given.append(cache.folder("kind", "name", given.append))
    assert [path.is_relative_to(tmp_path / "real") for path in given] == [True, True]
