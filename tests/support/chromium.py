"""Finding a Chromium. Run as a script, this installs one if there is none."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# `make test` spares each visit two fifths of its work: it does without the browser's own windows,
# and without optimising WebAssembly that runs for only a second. `make test-full` has both.
QUICK = bool(os.environ.get("ESSAYLAB_TEST_QUICK"))
_SHELL = "chromium-headless-shell"
_UNOPTIMISED = "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering"


def find():
    """The browser in the CHROMIUM setting or on PATH, or None for Playwright's own."""
    names = (_SHELL, *NAMES) if QUICK else NAMES
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def options():
    """For a launch. No name resolves, so nothing can leave this machine."""
    closed = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return {"executable_path": find(), "args": [closed, _UNOPTIMISED] if QUICK else [closed]}


class Profile:
    """Stands for a browser whose every context is a new process, with what the last one kept."""

    def __init__(self, browser, folder):
        self.launch = functools.partial(
            browser.browser_type.launch_persistent_context, folder, **options()
        )

    def new_context(self, **settings):
        return self.launch(**settings)


def apt_install(*packages):
    """Whether Debian's packages could be installed."""
    if not shutil.which("apt-get"):
        return False
    apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "-n", "apt-get"]
    try:
        subprocess.run([*apt, "update", "-qq"], check=False)
        subprocess.run([*apt, "install", "-y", "-qq", *packages], check=True)
    except (OSError, subprocess.CalledProcessError):
        return False
    return True


def install():
    if find():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    if apt_install(_SHELL if QUICK else "chromium", "fonts-liberation") and find():
        return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("No Chromium could be installed. Install one, or set CHROMIUM to its path.")


if __name__ == "__main__":
    install()
