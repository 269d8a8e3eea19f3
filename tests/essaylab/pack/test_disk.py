"""Files that arrive whole, disks that are full, and renames that Windows refuses for a moment."""

import os
import sys
from pathlib import Path

import pytest
from deno import find_deno_bin

from essaylab.errors import SetupError, raise_if_full
from essaylab.pack import cache, disk, toolchain
from support.full_disk import room_for


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "file").write_text("old")
    with room_for(10), pytest.raises(OSError, match="too large"):
        disk.write_whole(tmp_path / "file", bytes(20))
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("file", "old")]


def test_a_link_and_the_permissions_outlast_a_write(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    disk.write_whole(tmp_path / "link", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


def test_only_a_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="isn't a writable file"):
        disk.write_whole(tmp_path / "pipe", b"new")


def test_renames_that_are_refused_for_a_moment_are_tried_again(tmp_path, monkeypatch):
    def held(move):
        tries = []

        def refuse_at_first(source, target):
            tries.append(source)
            if tries.count(source) < 3:
                raise PermissionError(13, "Access is denied")
            return move(source, target)

        return refuse_at_first

    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path))
    monkeypatch.setattr(Path, "rename", held(Path.rename))
    monkeypatch.setattr(Path, "replace", held(Path.replace))
    assert (cache.folder("kind", "name", lambda into: (into / "a").touch()) / "a").is_file()
    cache.blob("name", lambda: b"kept")
    assert cache.blob("name", bytes) == b"kept"
    disk.write_whole(tmp_path / "file", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"


def test_only_a_lack_of_room_is_explained_as_one():
    with pytest.raises(OSError, match="No space") as full:
        Path("/dev/full").write_bytes(b"x")
    with pytest.raises(SetupError, match=r"no room to write to site \(No space.*Free some space"):
        raise_if_full(full.value, "site")
    raise_if_full(FileNotFoundError(2, "No such file"), "site")


@pytest.mark.parametrize(
    "command",
    [
        [sys.executable, "-c", "open('/dev/full', 'wb', 0).write(b'x')"],
        [find_deno_bin(), "eval", "--no-config", "Deno.writeTextFileSync('/dev/full', 'x')"],
    ],
)
def test_a_tool_that_runs_out_of_room_isnt_taken_for_a_bad_network(command):
    with pytest.raises(SetupError, match=r"^There is no room to write to .*ESSAYLAB_CACHE"):
        toolchain.run(command, toolchain.RETRY, env=toolchain.environment())
