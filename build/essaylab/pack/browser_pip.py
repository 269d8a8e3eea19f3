"""pip, choosing dependencies for Pyodide. Its arguments are the markers' values, as JSON, and pip's.

`--platform` and `--python-version` only choose among wheels: pip still evaluates a marker such as
`sys_platform == "win32"` for the machine that it runs on. This can go once pip has an option for it.
"""

import json
import runpy
import sys
from importlib import import_module
from typing import Any

_ENVIRONMENT = json.loads(sys.argv.pop(1))
_Marker = import_module("pip._vendor.packaging.markers").Marker
_evaluate = _Marker.evaluate


def _evaluate_for_pyodide(marker: Any, environment: Any = None, *rest: Any, **named: Any) -> Any:
    return _evaluate(marker, {**(environment or {}), **_ENVIRONMENT}, *rest, **named)


_Marker.evaluate = _evaluate_for_pyodide
_parse = import_module("pip._internal.req.constructors").install_req_from_line
if not _parse("probe; sys_platform == 'emscripten'").match_markers():
    sys.exit("This pip can't be made to choose packages for Pyodide. Install an older one.")
runpy.run_module("pip", run_name="__main__", alter_sys=True)
