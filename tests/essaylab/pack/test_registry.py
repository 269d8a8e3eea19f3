"""Deno's downloads, from a stand-in for a mirror of npm's registry."""

import base64
import hashlib
import io
import json
import tarfile

import pytest

from essaylab.errors import SetupError
from essaylab.pack import toolchain
from support import projects
from support.host import Host

ADDRESS = "/mirror/tool/-/tool-1.0.0.tgz"


def tarball(version):
    manifest = json.dumps({"name": "tool", "version": version}).encode()
    member = tarfile.TarInfo("package/package.json")
    member.size = len(manifest)
    with tarfile.open(fileobj=(packed := io.BytesIO()), mode="w:gz") as tar:
        tar.addfile(member, io.BytesIO(manifest))
    return packed.getvalue()


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """It serves the one pinned package, to a cache that lies in an author's JavaScript project."""
    digest = base64.b64encode(hashlib.sha512(content := tarball("1.0.0")).digest()).decode()
    lock = {
        "version": "5",
        "specifiers": {"npm:tool@1.0.0": "1.0.0"},
        "npm": {"tool@1.0.0": {"integrity": f"sha512-{digest}"}},
        "workspace": {"packageJson": {"dependencies": ["npm:tool@1.0.0"]}},
    }
    files = {
        ADDRESS[1:]: content,
        "pins/deno.lock": json.dumps(lock),
        "pins/package.json": json.dumps({"dependencies": {"tool": "1.0.0"}}),
        "project/deno.json": "{broken",
        "project/package.json": json.dumps({"workspaces": ["**"], "dependencies": {"own": "1"}}),
        "home/.npmrc": "",
    }
    monkeypatch.chdir(projects.write(tmp_path, files) / "project")
    monkeypatch.setattr(toolchain, "PINS", tmp_path / "pins")
    monkeypatch.setenv("ESSAYLAB_CACHE", str(tmp_path / "project/cache"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    for name in ("NPM_CONFIG_REGISTRY", "npm_config_registry", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    with Host({"/": tmp_path}) as host:
        yield host


@pytest.mark.parametrize("setting", [".npmrc", "NPM_CONFIG_REGISTRY", "npm_config_registry"])
def test_a_mirror_is_used_and_only_the_cache_is_written(mirror, tmp_path, monkeypatch, setting):
    if setting == ".npmrc":
        (tmp_path / "home/.npmrc").write_text(f"registry={mirror.url}/mirror/")
    else:
        monkeypatch.setenv(setting, f"{mirror.url}/mirror")
    before = projects.contents(tmp_path)
    assert (
        json.loads((toolchain.node_modules() / "tool/package.json").read_text())["name"] == "tool"
    )
    assert mirror.requests == [ADDRESS]
    after = projects.contents(tmp_path)
    assert {name: after[name] for name in after if not name.startswith("project/cache/")} == before


def test_a_package_that_isnt_the_pinned_one_is_refused(mirror, tmp_path, monkeypatch):
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"{mirror.url}/mirror/")
    (tmp_path / ADDRESS[1:]).write_bytes(tarball("1.0.1"))
    with pytest.raises(SetupError, match=r"(?s)couldn't download.*checksum did not match"):
        toolchain.node_modules()
    assert list(tmp_path.glob("project/cache/npm/*/*")) == []


@pytest.mark.parametrize(
    "folder",
    [toolchain.PINS, toolchain.PINS / "draw", projects.ROOT],
    ids=["build", "draw", "checks"],
)
def test_a_lock_has_hashes_for_every_system_and_no_address(folder):
    text = (folder / "deno.lock").read_text()
    packages = json.loads(text)["npm"].values()
    assert "://" not in text
    assert all(each["integrity"].startswith("sha512-") for each in packages)
    systems = {(*each["os"], *each["cpu"]) for each in packages if "os" in each}
    assert systems >= {(os, cpu) for os in ("linux", "darwin", "win32") for cpu in ("x64", "arm64")}
