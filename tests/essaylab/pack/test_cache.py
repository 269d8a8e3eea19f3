import os
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from essaylab.errors import SetupError
from essaylab.pack import cache


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_keys_tell_parts_apart():
    assert len({cache.key("ab", "c"), cache.key("a", "bc"), cache.key(b"ab", b"c")}) == 3


def test_an_interrupted_entry_is_not_kept(root):
    def interrupted(into):
        (into / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cache.folder("kind", "name", interrupted)
    assert list((root / "kind").iterdir()) == []


def test_two_builds_can_fill_one_entry_at_once(root):
    both = Barrier(2)

    def fill(into):
        (into / "file").touch()
        both.wait()

    with ThreadPoolExecutor() as pool:
        entries = set(pool.map(lambda _: cache.folder("kind", "name", fill), range(2)))
    assert entries == set((root / "kind").iterdir()) == {root / "kind/name"}


def test_only_results_unused_for_a_month_and_leftovers_are_pruned(root):
    cache.folder("wheels", "kept", lambda into: None)
    (root / "wheels/partial-killed").mkdir()
    for name in ("used", "unused"):
        cache.blob(name, bytes)
    for entry in root.glob("*/*"):
        os.utime(entry, (0, 0))
    cache.blob("used", bytes)
    cache.prune()
    assert {entry.name for entry in root.glob("*/*")} == {"kept", "used"}


def test_an_unwritable_cache_says_what_to_set(root):
    root.touch()
    with pytest.raises(SetupError, match="Set ESSAYLAB_CACHE to a writable folder"):
        cache.blob("name", bytes)


def test_a_stored_value_that_is_no_longer_valid_is_replaced():
    assert cache.value("name", lambda: [1], valid=lambda _: False) == [1]
    assert cache.value("name", lambda: [2], valid=lambda stored: stored == [1]) == [1]
    assert cache.value("name", lambda: [3], valid=lambda stored: stored != [1]) == [3]
    assert cache.value("name", lambda: [4]) == [3]
