"""This machine's Python, in a process of its own, where all of an author's code runs natively.

There it can be stopped, and can leave nothing behind in the build. project/worker.py is the other end.
"""

import os
import sys
from pathlib import Path

from essaylab.project.child import Child, Launch
from essaylab.project.reads import Reads, unchanged

# One core a process, since labs are checked side by side, and sums then repeat exactly.
_THREADS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class Native(Child):
    unstarted = f"essaylab couldn't run {sys.executable}. Reinstall essaylab, and build again."
    crashed = "Python crashed or exited."

    def __init__(self, packages: Path | None = None) -> None:
        super().__init__()
        self.packages = packages
        self.imported: Reads = {}  # the modules in its memory that are no lab's and no library's

    def launch(self) -> Launch:
        # In UTF-8 mode, `open` reads text as it does in the browser, whatever the locale.
        command = [sys.executable, "-P", "-u", "-X", "utf8", "-m", "essaylab.project.worker"]
        environment = os.environ | {"PYTHONHASHSEED": "0"} | dict.fromkeys(_THREADS, "1")
        return command, environment, {"packages": self.packages and str(self.packages)}

    def refresh(self) -> None:
        """Start anew if a module that was imported has been edited since."""
        if not unchanged(self.imported):
            self.close()

    def close(self) -> None:
        super().close()
        self.imported = {}
