"""A new Chromium with an empty profile for each visit, with the probe in its page."""

import os
import signal
import tempfile
import threading
import time
from contextlib import contextmanager, nullcontext

from playwright.sync_api import Error, sync_playwright

from benchmarks.harness.shell import BENCHMARKS, BenchmarkError
from support.chromium import find

SCRIPTS = [BENCHMARKS / "harness" / name for name in ("probe.js", "labs.js")]
WINDOW = {"width": 1280, "height": 900}
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SLICE = 0.004  # seconds for which a slowed browser runs at a time
SETTLE = 1.0  # seconds for Chromium's own start-up to stop competing with the page


def chromium_version():
    with sync_playwright() as playwright:
        try:
            return playwright.chromium.launch(executable_path=find(), args=[LOOPBACK_ONLY]).version
        except Error as error:
            raise BenchmarkError(
                f"Chromium didn't start: run `make chromium`, or set CHROMIUM to its path.\n{error}"
            ) from None


@contextmanager
def slowed(context, factor):
    """Let the browser run for one part in `factor`. DevTools' own throttle would spare workers."""
    session = context.browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    group = os.getpgid(next(each["id"] for each in processes if each["type"] == "browser"))
    if group == os.getpgid(0):
        raise BenchmarkError("The browser has no process group of its own, so it can't be slowed.")
    done = threading.Event()

    def pause_often():
        while not done.wait(SLICE):
            os.killpg(group, signal.SIGSTOP)
            time.sleep((factor - 1) * SLICE)
            os.killpg(group, signal.SIGCONT)

    (thread := threading.Thread(target=pause_often)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def fresh_page(playwright, origin, path, slowdown=1):
    """A loading page. An error in it, or a request beyond `origin`, fails the run."""
    faults = []

    def check_request(request):
        if not request.url.startswith((origin + "/", "data:", "blob:")):
            faults.append(f"A request left the site: {request.url}")

    def check_response(response):
        if response.status >= 400:
            faults.append(f"HTTP {response.status}: {response.url}")

    def check_console(message):
        if message.type == "error":
            faults.append(message.text)

    with tempfile.TemporaryDirectory() as profile:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=find(), viewport=WINDOW, args=[LOOPBACK_ONLY]
        )
        try:
            context.on("request", check_request)
            context.on("response", check_response)
            context.on("console", check_console)
            context.on("weberror", lambda event: faults.append(str(event.error)))
            # As one script, since Playwright promises no order among several.
            context.add_init_script("".join(script.read_text() for script in SCRIPTS))
            time.sleep(SETTLE)
            with slowed(context, slowdown) if slowdown > 1 else nullcontext():
                context.pages[0].goto(origin + path, wait_until="commit")
                yield context.pages[0]
        except Error as error:
            faults.append(error.message)
        finally:
            context.close()
    if faults:
        raise BenchmarkError("\n".join([f"At {path}:", *faults]))
