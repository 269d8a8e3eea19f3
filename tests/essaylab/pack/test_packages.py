import os
import re

import pytest

from essaylab.errors import BuildError
from essaylab.pack import packages
from support import projects
from support.pages import lab_file

CONFIG = """
    site_name: Test
    theme: material
    plugins:
      - essaylab:
          packages: [humanize, boost-histogram]
"""
LAB = """
    import boost_histogram as bh
    import humanize

    @lab
    def bins(n: Annotated[int, Slider(1, 30)] = 3):
        histogram = bh.Histogram(bh.axis.Regular(2, 0, 100)).fill(np.arange(n))
        return {"last": humanize.ordinal(int(histogram[0]))}
"""


@pytest.mark.full
def test_pure_and_compiled_packages_are_pinned_credited_and_run_in_the_browser(tmp_path, reader):
    files = {"mkdocs.yml": CONFIG, "docs/labs.py": lab_file(LAB)}
    page = "`=bins.last`\n\n/// controls | bins\n///"
    site = projects.build(projects.write(tmp_path, files | {"docs/index.md": page}))
    lock = (tmp_path / "essaylab.lock").read_text()
    pinned = re.findall(r"^(\w+)==\S+ --hash=sha256:\w{64}$", lock, re.MULTILINE)
    assert pinned == ["boost_histogram", "humanize"]
    licences = (site / "assets/essaylab/licences.txt").read_text()
    assert all(f"=\n{name} " in licences for name in pinned)

    reader.open((site / "index.html").as_uri()).set("bins", "n", 22)
    assert reader.value("bins", "last") == "22nd"

    projects.build(tmp_path, env=os.environ | {"PIP_NO_INDEX": "1"})
    assert (tmp_path / "essaylab.lock").read_text() == lock


@pytest.mark.full
def test_a_package_gets_a_native_copy_even_if_its_pin_needs_a_newer_python(tmp_path):
    resolved = packages.resolve(["contourpy"], tmp_path)  # whose releases for 3.14 have left 3.11
    assert [wheel.match("contourpy-*wasm32.whl") for wheel in resolved.wheels] == [True]
    assert (resolved.native / "contourpy/__init__.py").is_file()


def test_a_package_without_a_wheel_for_the_browser_fails_and_is_named(tmp_path):
    with pytest.raises(BuildError, match=r"(?s)pure Python or have a WebAssembly wheel.*psutil"):
        packages.resolve(["humanize", "psutil"], tmp_path)
    assert not (tmp_path / "essaylab.lock").exists()


@pytest.mark.parametrize("text", ["--pre", "./local", "name @ file:///x.whl", "two names"])
def test_only_names_and_versions_are_taken(tmp_path, text):
    with pytest.raises(BuildError, match="isn't a package's name"):
        packages.resolve([text], tmp_path)
