"""Finding a Chromium. Run as a script, this installs one if there is none."""

import functools
import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def find():
    """The browser in the CHROMIUM setting or on PATH, or None for Playwright's own."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)


def options():
    """For a launch. No name resolves, so nothing can leave this machine."""
    closed = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return {"executable_path": find(), "args": [closed]}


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
    if apt_install("chromium", "fonts-liberation") and find():
        return
    if subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"]).returncode:
        sys.exit("No Chromium could be installed. Install one, or set CHROMIUM to its path.")


if __name__ == "__main__":
    install()
