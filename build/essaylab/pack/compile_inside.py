"""Runs inside Pyodide, so that the bytecode fits it whatever the host's Python is."""

import json
import marshal
import warnings
from importlib.util import MAGIC_NUMBER


def bytecode(path: str, label: str, optimize: int) -> dict[str, str]:
    """The `.pyc` file in `hex`, or the `error` that keeps it from compiling."""
    # Showing a warning would import what no lab needs.
    with open(path, "rb") as file, warnings.catch_warnings(action="ignore"):
        try:
            code = compile(file.read(), label, "exec", dont_inherit=True, optimize=optimize)
        except Exception as error:
            return {"error": f"{type(error).__name__}: {error}"}
    # The round trip drops differences that come only from reference counts in this process.
    body = marshal.dumps(marshal.loads(marshal.dumps(code)))
    return {"hex": (MAGIC_NUMBER + bytes(12) + body).hex()}


with open("/jobs.json", "rb") as _jobs:
    _answers = [bytecode(*job) for job in json.load(_jobs)]
json.dumps(_answers)  # the script's value
