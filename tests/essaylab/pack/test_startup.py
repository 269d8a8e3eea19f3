"""What a boot leaves out must still be there for the lab that wants it."""

import pytest

from essaylab.project.copies import Runners
from essaylab.project.project import Project
from support.pages import lab_file
from support.projects import write

USES = {
    "pickle": "import pickle; got = pickle.loads(np.arange(3).dumps()).tolist()",
    "ctypes": "from ctypes import *; got = np.arange(3, dtype='i1').ctypes.data_as(POINTER(c_byte))[:3]",
    "platform": "from platform import *; got = list(range(int(python_version_tuple()[0])))",
    "asyncio": "import asyncio.queues; got = [asyncio.Queue(k).maxsize for k in range(3)]",
    "zipfile": "np.savez('a.npz', a=np.arange(3)); got = np.load('a.npz')['a'].tolist()",
}
LAB = f"""
    import importlib.util
    from typing import Annotated

    import numpy as np

    from essaylab import Menu, lab

    @lab
    def uses(name: Annotated[str, Menu({list(USES)!r})] = "pickle"):
        assert importlib.util.find_spec(name)
        names = {{"np": np}}
        exec({USES!r}[name], names)
        return {{"got": str(names["got"])}}
"""


@pytest.fixture(scope="module")
def runners():
    runners = Runners()
    yield runners
    runners.close()


@pytest.mark.parametrize("name", USES)
def test_a_module_that_no_boot_reads_works_when_used(runners, tmp_path, name):
    opened = runners.engine.opened()
    booted = {path.removeprefix("/lib/python3.14/") for path in opened["stdlib"] + opened["numpy"]}
    assert "typing.pyc" in booted
    assert not booted & {f"{name}.pyc", f"{name}/__init__.pyc"}

    write(tmp_path, {"docs/labs.py": LAB})
    built = Project(tmp_path, tmp_path / "docs", runners).lab(tmp_path / "docs", "uses")
    reply = built.copy.in_pyodide({"state": {"name": name}, "wants": {"values": ["got"]}})
    assert reply["state"].get("name", "pickle") == name
    assert reply["values"]["got"] == "[0, 1, 2]"


def test_lapack_loads_only_for_a_lab_that_uses_it(runners, tmp_path):
    def loaded():
        stages = runners.engine.opened().items()
        return [stage for stage, paths in stages if any("_umath_linalg" in path for path in paths)]

    assert loaded() == []
    code = "@lab\ndef line(): return {'slope': np.polyfit([0, 1, 2], [1, 3, 5], 1)[0]}"
    write(tmp_path, {"docs/labs.py": lab_file(code)})
    built = Project(tmp_path, tmp_path / "docs", runners).lab(tmp_path / "docs", "line")
    reply = built.copy.in_pyodide({"wants": {"values": ["slope"]}})
    assert reply["values"]["slope"] == pytest.approx(2)
    assert loaded() == ["site"]
