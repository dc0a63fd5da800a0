"""What the page's benchmarks share. Times come from the page's own clock."""

import os
import subprocess
import sys
import tarfile
import tempfile
import time
from contextlib import ExitStack, contextmanager
from functools import cache
from io import BytesIO
from pathlib import Path
from subprocess import PIPE

sys.path.insert(0, str(Path(__file__).parents[1]))

from logitlab.site import build_site
from support import open_chromium, serve_folder, wait_ready
from support.chromium import VIEWPORT

ROOT = Path(__file__).parents[2]
RELEASED = "8428a28"
BUILD = "import sys, pathlib, logitlab.site as site; site.build_site(pathlib.Path(sys.argv[1]))"

# From the event that starts the work to `ready`, which is after the canvas has been drawn.
STOPWATCH = """
window.stopwatch = { began: 0, took: 0, shown: 0, longestTask: 0 };
for (const type of ["input", "change"]) {
  addEventListener(type, () => {
    if (!stopwatch.began) Object.assign(stopwatch, { began: performance.now(), shown: 0 });
  }, true);
}
// Until a typed sentence's card, or a fit's first picture, is on the page.
new MutationObserver((changes) => {
  const isAnswer = ({ target }) => target.parentElement?.closest("[data-region=scores-cards]");
  if (stopwatch.began && (changes.some(isAnswer) || document.querySelector(".so-far"))) {
    stopwatch.shown ||= performance.now() - stopwatch.began;
  }
}).observe(document, { childList: true, characterData: true, subtree: true });
new MutationObserver(() => {
  if (document.documentElement?.dataset.state !== "ready" || !stopwatch.began) return;
  stopwatch.took = performance.now() - stopwatch.began;
  stopwatch.began = 0;
}).observe(document, { attributeFilter: ["data-state"], subtree: true });
new PerformanceObserver((list) => {
  const durations = list.getEntries().map((task) => task.duration);
  stopwatch.longestTask = Math.max(stopwatch.longestTask, ...durations);
}).observe({ type: "longtask" });
"""

SET_VALUE = """(control, value) => {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def add_against(parser):
    parser.add_argument(
        "--against",
        nargs="?",
        const=RELEASED,
        metavar="COMMIT",
        help=f"also measure a build of this commit ({RELEASED} if none is named), in turn",
    )


def build(folder, commit=None, meaning=False):
    """Build the working tree's site or, with that commit's own code, a commit's."""
    if commit is None:
        build_site(folder, meaning=meaning)
        return
    archive = subprocess.run(["git", "archive", commit], cwd=ROOT, check=True, stdout=PIPE).stdout
    with tempfile.TemporaryDirectory() as source, tarfile.open(fileobj=BytesIO(archive)) as files:
        files.extractall(source, filter="data")
        command = [sys.executable, "-c", BUILD, folder]
        subprocess.run(command, cwd=Path(source, "py"), check=True)


@contextmanager
def pages(meaning=False):
    """Yield a function that opens a build in a fresh profile, and gives it no rest."""
    with ExitStack() as stack:
        browser = stack.enter_context(open_chromium())

        @cache
        def address(commit):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            build(folder, commit, meaning)
            return stack.enter_context(serve_folder(folder))

        def open_page(commit=None):
            page = browser.new_page(viewport=VIEWPORT)
            page.add_init_script(STOPWATCH)
            page.goto(address(commit))
            wait_ready(page)
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            page.evaluate("stopwatch.longestTask = 0")
            return page

        yield open_page


def processor_seconds(browser):
    """What the browser's pages and their workers have used. Other programs hardly change it."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return sum(process["cpuTime"] for process in processes if process["type"] == "renderer")


def wait_idle(browser):
    before = -1
    while (used := processor_seconds(browser)) - before > 0.02:
        before = used
        time.sleep(0.3)


def print_load():
    if hasattr(os, "getloadavg"):
        print(f"Load average over the last 5 minutes: {os.getloadavg()[1]:.1f}")


def seconds_taken(page):
    """Wait for the last input to be drawn."""
    wait_ready(page, timeout=600_000)
    return page.evaluate("stopwatch.took") / 1000


def seconds_to_show(page):
    """Of the last input, until something of its answer showed."""
    return page.evaluate("stopwatch.shown || stopwatch.took") / 1000


def time_input(page, control, value):
    """Seconds to answer one input event that leaves `value` in the control."""
    control.evaluate(SET_VALUE, str(value))
    return seconds_taken(page)


def time_key(page, key):
    """Seconds to answer one key, in the box that has the focus."""
    page.keyboard.type(key)
    return seconds_taken(page)


def heap_megabytes(page):
    """WebAssembly memory never shrinks, so this is its peak so far."""
    return page.workers[0].evaluate("python._module.HEAPU8.length") / 1e6
