"""What essaylab.lock pins and keeps, with a folder of small wheels as the index."""

import functools
import hashlib
import json
import re
import sys

import pytest

from essaylab.errors import BuildError, SetupError
from essaylab.pack import packages, toolchain
from support.full_disk import room_for
from support.wheels import write_wheel


@pytest.fixture
def publish(tmp_path, monkeypatch):
    index = tmp_path / "index"
    index.mkdir()
    write_wheel(index, *toolchain.NUMPY.split("=="))
    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", index.as_uri())
    return functools.partial(write_wheel, index)


def write_lock(project, wanted, wheels):
    """As the first release does."""
    lines = [f"# Pinned by essaylab for {json.dumps(wanted)}. Delete this file to upgrade."]
    for wheel in wheels:
        name, version = wheel.name.split("-")[:2]
        lines += [
            f"{name}=={version} --hash=sha256:{hashlib.sha256(wheel.read_bytes()).hexdigest()}"
        ]
    (project / "essaylab.lock").write_text("\n".join(lines) + "\n")
    return lines


def resolved(wanted, project):
    """The versions in the lock, which are the browser's, and those installed for this machine."""
    found = packages.resolve(wanted, project)
    locked = re.findall(r"^(\w+)==(\S+)", (project / "essaylab.lock").read_text(), re.MULTILINE)
    assert [tuple(wheel.name.split("-")[:2]) for wheel in found.wheels] == locked
    return dict(locked), dict(each.stem.split("-") for each in found.native.glob("*.dist-info"))


def test_adding_and_removing_packages_leaves_the_other_pins(publish, tmp_path):
    old = [publish("Old_one", "1", ["under"]), publish("gone", "1"), publish("under", "1")]
    lines = write_lock(tmp_path, ["gone", "old-one"], old)
    publish("Old_one", "2", ["under"])
    publish("under", "2")
    publish("added", "1", ["under", "numpy"])
    publish("added", "2", ["under>=2"])
    versions = {"Old_one": "1", "added": "1", "under": "1"}
    assert resolved(["old-one", "added"], tmp_path) == (versions, versions)
    assert {lines[1], lines[3]} < set((tmp_path / "essaylab.lock").read_text().splitlines())


@pytest.mark.full
def test_only_a_pin_that_stands_in_the_way_moves(publish, tmp_path, caplog):
    write_lock(tmp_path, ["top"], [publish("top", "1", ["under"]), publish("under", "1")])
    publish("top", "2", ["under"])
    publish("under", "2")
    publish("added", "1", ["under>=2"])
    with caplog.at_level("INFO"):
        assert resolved(["top", "added"], tmp_path)[0] == {"added": "1", "top": "1", "under": "2"}
    assert "can't keep under at 1" in caplog.text


def test_markers_are_evaluated_for_each_place_where_labs_run(publish, tmp_path):
    needs = {
        "browser": 'sys_platform == "emscripten" and platform_machine == "wasm32"',
        "recent": 'python_version == "3.14" and platform_system == "Emscripten"',
        "host": f'sys_platform == "{sys.platform}"',
        "extra": 'extra == "more" and sys_platform == "emscripten"',
    }
    publish("top", "1", [f"{name}; {marker}" for name, marker in needs.items()], extra="more")
    for name in [*needs, "direct"]:
        publish(name, "1")
    locked, native = resolved(["top[more]", 'direct; sys_platform == "emscripten"'], tmp_path)
    assert set(locked) == {"top", "browser", "recent", "extra", "direct"}
    assert set(native) == {"top", "host"}


def test_a_lock_that_cant_be_finished_stays_as_it_was(publish, tmp_path):
    lines = write_lock(tmp_path, ["top"], [publish("top", "1")])
    with room_for(5000), pytest.raises(SetupError, match=r"no room to write to .*essaylab.lock"):
        packages.resolve(["top" + 5000 * " " + ">0"], tmp_path)  # only the lock is too large
    assert (tmp_path / "essaylab.lock").read_text().splitlines() == lines


def test_a_garbled_lock_is_named_and_not_upgraded(tmp_path):
    (tmp_path / "essaylab.lock").write_text("<<<<<<< HEAD\ntop==1\n")
    with pytest.raises(BuildError, match=r"essaylab.lock:1: `<<<<<<< HEAD` isn't a pin.*Restore"):
        packages.resolve(["top"], tmp_path)
