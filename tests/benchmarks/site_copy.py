"""A scratch copy of the site to build and edit, and what a command costs there."""

import os
import shutil
import signal
import subprocess
import threading
import time
from contextlib import contextmanager, suppress

from benchmarks.harness.shell import ROOT, BenchmarkError, note, run
from essaylab.pack import cache


def edit(path, number):
    """Add a line that changes what the file builds to."""
    with path.open("a") as file:
        file.write(f"\nEDIT = {number}\n")


class Project:
    """A folder in which commands run, with further environment `variables`."""

    def __init__(self, folder, variables):
        self.folder = folder
        self.variables = variables

    @contextmanager
    def running(self, *command):
        """The command in a process group of its own, which ends with the context."""
        with (self.folder / "log").open("w") as log:
            process = subprocess.Popen(
                command,
                cwd=self.folder,
                env=os.environ | self.variables,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            process.wait()

    def failure(self, what):
        return BenchmarkError(f"{what} failed:\n{(self.folder / 'log').read_text()[-3000:]}")

    def cost(self, *command):
        """Seconds, and the peak in MB of the summed resident memory of all its processes."""
        samples, finished = [0], threading.Event()

        def sample(group):
            while not finished.wait(0.25):
                rows = map(str.split, run("ps", "-A", "-o", "pgid=,rss=").splitlines())
                samples.append(sum(int(size) for pgid, size in rows if int(pgid) == group))

        began = time.perf_counter()
        with self.running(*command) as process:
            threading.Thread(target=sample, args=[process.pid], daemon=True).start()
            status = process.wait()
            finished.set()
        seconds, megabytes = time.perf_counter() - began, max(samples) * 1024 / 1e6
        words = " ".join(map(str, command))
        if status:
            raise self.failure(words)
        note(f"{words}: {seconds:.1f} s, {megabytes:.0f} MB")
        return seconds, megabytes


class Copy(Project):
    """The site with each essay `times` over, and a cache that has the toolchain but no results."""

    def __init__(self, folder, times=1):
        super().__init__(folder, {"ESSAYLAB_CACHE": str(folder / "cache")})
        self.docs = folder / "docs"
        folder.mkdir()
        for name in ("docs", "essay_core"):
            shutil.copytree(ROOT / name, folder / name)
        for path in (ROOT / "mkdocs.yml", *ROOT.glob("*.md")):
            shutil.copy(path, folder)
        for essay in {path.parent for path in self.docs.glob("*/*.py")}:
            for number in range(1, times):
                twin = shutil.copytree(essay, essay.with_name(f"{essay.name}-{number}"))
                for path in [*twin.glob("*.py"), *twin.glob("*.md")]:
                    edit(path, number)  # so that no cache keyed by content can share work
        (folder / "cache").mkdir()
        for entry in cache.root().glob("*"):
            if entry.name != "results":
                (folder / "cache" / entry.name).symlink_to(entry)
