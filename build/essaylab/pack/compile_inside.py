"""Runs inside Pyodide, so that the bytecode fits it whatever the host's Python is."""

import json
import marshal
import warnings
from importlib.util import MAGIC_NUMBER
from pathlib import Path


def bytecode(path: str, label: str, optimize: int) -> str:
    """Templates, samples and Python 2 stay as source, as pip leaves them: only their import fails."""
    try:
        code = compile(Path(path).read_bytes(), label, "exec", dont_inherit=True, optimize=optimize)
    except Exception:
        return ""
    return (MAGIC_NUMBER + bytes(12) + marshal.dumps(code)).hex()


warnings.simplefilter("ignore")
",".join(bytecode(*job) for job in json.loads(Path("/jobs.json").read_bytes()))
