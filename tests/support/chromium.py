"""Find and start Chromium, and wait on the page."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

VIEWPORT = {"width": 1366, "height": 768}
PATIENCE_MS = 90_000

CLASSROOM_HOST = "classroom.test"
"""In our Chromium this name leads to loopback, but is plain HTTP like a classroom's address."""

INSTALLED = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium(chromium):
    """LOGITLAB_CHROMIUM, or else an installed browser, or else Playwright's own, fetched once."""
    if chosen := os.environ.get("LOGITLAB_CHROMIUM"):
        return chosen
    if installed := next(filter(None, map(shutil.which, INSTALLED)), None):
        return installed
    own = chromium.executable_path
    if not Path(own).exists():
        command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(command, check=False).returncode != 0:
            raise RuntimeError(
                "No Chromium was found, and none could be downloaded. Install Chromium, Chrome or "
                "Edge, or set LOGITLAB_CHROMIUM to its path."
            )
    return own


def _options(chromium, args=()):
    # Every other name fails to resolve, so nothing that a test does can leave this machine.
    rules = f"MAP {CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {
        "executable_path": find_chromium(chromium),
        "args": [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic", *args],
    }


def launch_chromium(playwright, args=()):
    return playwright.chromium.launch(**_options(playwright.chromium, args))


def open_profile(browser, folder):
    """An ordinary window with its profile in `folder`.

    It has the features that Playwright turns off, among them a frame's own storage.
    """
    chromium = browser.browser_type
    options = _options(chromium, ["--disable-features=None"])
    return chromium.launch_persistent_context(folder, viewport=VIEWPORT, **options)


@contextmanager
def open_chromium(args=()):
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, args)
        try:
            yield browser
        finally:
            browser.close()


def wait_state(page, state, timeout=PATIENCE_MS):
    page.wait_for_selector(f"html[data-state={state}]", state="attached", timeout=timeout)


def wait_ready(page, timeout=PATIENCE_MS):
    """Wait until Python is up and everything on screen matches the newest input."""
    wait_state(page, "ready", timeout)
