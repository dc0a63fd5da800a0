"""What the page's benchmarks share. Times come from the page's own clock."""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from logitlab.site import build_site
from support import open_chromium, serve_folder, wait_ready
from support.chromium import VIEWPORT

# From the event that starts the work to `ready`, which is after the canvas has been drawn.
STOPWATCH = """
window.stopwatch = { began: 0, took: 0, longestTask: 0 };
for (const type of ["input", "change"]) {
  addEventListener(type, () => { stopwatch.began ||= performance.now(); }, true);
}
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


@contextmanager
def pages():
    """Yield a function that opens the built site in a fresh profile, and waits until it is idle."""
    with tempfile.TemporaryDirectory() as folder:
        build_site(Path(folder))
        with serve_folder(folder) as url, open_chromium() as browser:

            def open_page():
                page = browser.new_page(viewport=VIEWPORT)
                page.add_init_script(STOPWATCH)
                page.goto(url)
                wait_ready(page)
                page.evaluate("navigator.serviceWorker.ready.then(() => {})")
                page.evaluate("stopwatch.longestTask = 0")
                return page

            yield open_page


def seconds_taken(page):
    """Wait for the last input to be drawn."""
    wait_ready(page, timeout=600_000)
    return page.evaluate("stopwatch.took") / 1000


def time_input(page, control, value):
    """Seconds to answer one input event that leaves `value` in the control."""
    control.evaluate(SET_VALUE, str(value))
    return seconds_taken(page)


def heap_megabytes(page):
    """WebAssembly memory never shrinks, so this is its peak so far."""
    return page.workers[0].evaluate("python._module.HEAPU8.length") / 1e6


def verdict(is_met):
    return "met" if is_met else "MISSED"
