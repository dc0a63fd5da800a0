"""Find and start Chromium, and wait on the page."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Error as PageError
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

SHELL = "chromium-headless-shell"
"""Chromium without its own windows and menus, which take a second to set up for each profile."""

# Few pages live long enough to repay optimising more than the hottest code, and that lightly, or
# to need their garbage collected.
V8_FLAGS = (
    "--wasm-tiering-budget=60000000",
    "--no-wasm-inlining",
    "--no-wasm-loop-unrolling",
    "--no-wasm-loop-peeling",
    "--no-turbofan",
    "--no-enable-lazy-source-positions",
    "--single-threaded-gc",
    "--min-semi-space-size=32",
    "--initial-old-space-size=256",
)
QUICK_START = (
    "--site-per-process",  # as in the whole browser, where a sandbox has a process of its own
    # Tabs of one profile share a process, and so the machine code of Python; see contexts.py.
    "--process-per-site",
    # With spaces in place of commas, a flag that V8 does not know would cancel all those after it.
    "--js-flags=" + ",".join(V8_FLAGS),
)

CONTROLLED = """() => new Promise((resolve) => {
  const check = () => {
    const worker = navigator.serviceWorker.controller;
    if (worker?.state === "activated") resolve();
    else worker?.addEventListener("statechange", check);
  };
  navigator.serviceWorker.addEventListener("controllerchange", check);
  check();
})"""

REACHES_STATE = """([states, timeout]) => new Promise((resolve, reject) => {
  const state = () => document.documentElement?.dataset.state;
  const finish = (how) => {
    watcher.disconnect();
    clearTimeout(timer);
    how();
  };
  const check = () => states.includes(state()) && finish(resolve);
  const giveUp = () => reject(new Error(`The page is still ${state()}, not ${states}.`));
  const timer = setTimeout(finish, timeout, giveUp);
  const watcher = new MutationObserver(check);
  watcher.observe(document, { subtree: true, attributeFilter: ["data-state"] });
  check();
})"""


def find_chromium(chromium, prefer_shell=False):
    """LOGITLAB_CHROMIUM, or else an installed browser, or else Playwright's own, fetched once."""
    if chosen := os.environ.get("LOGITLAB_CHROMIUM"):
        return chosen
    names = (SHELL, *INSTALLED) if prefer_shell else INSTALLED
    if installed := next(filter(None, map(shutil.which, names)), None):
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


def _options(chromium, args=(), prefer_shell=False):
    # Every other name fails to resolve, so nothing that a test does can leave this machine.
    rules = f"MAP {CLASSROOM_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {
        "executable_path": find_chromium(chromium, prefer_shell),
        "args": [f"--host-resolver-rules={rules}", "--no-proxy-server", "--disable-quic", *args],
    }


def launch_chromium(playwright, args=(), prefer_shell=False):
    return playwright.chromium.launch(**_options(playwright.chromium, args, prefer_shell))


def launch_whole(browser):
    """The whole Chromium, where `browser` may be only its shell."""
    return browser.browser_type.launch(**_options(browser.browser_type, QUICK_START))


def open_profile(browser, folder, args=QUICK_START):
    """An ordinary window with its profile in `folder`.

    It has the features that Playwright turns off, among them a frame's own storage.
    """
    chromium = browser.browser_type
    options = _options(chromium, ["--disable-features=None", *args])
    return chromium.launch_persistent_context(folder, viewport=VIEWPORT, **options)


@contextmanager
def open_chromium(args=(), prefer_shell=False):
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright, args, prefer_shell)
        try:
            yield browser
        finally:
            browser.close()


def wait_any_state(page, states, timeout=PATIENCE_MS):
    """Playwright's own waits poll, and come up to half a second late."""
    while True:
        try:
            return page.evaluate(REACHES_STATE, [states, timeout])
        except PageError as error:
            if "context was destroyed" not in error.message:  # by a page that reloads itself
                raise


def wait_state(page, state, timeout=PATIENCE_MS):
    wait_any_state(page, [state], timeout)


def wait_ready(page, timeout=PATIENCE_MS):
    """Wait until Python is up and everything on screen matches the newest input."""
    wait_state(page, "ready", timeout)
