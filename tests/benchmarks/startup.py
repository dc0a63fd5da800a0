"""How long the page takes to start, against stock Pyodide, and how much it downloads.

    python tests/benchmarks/startup.py [--against [COMMIT]] [--runs N]

The sites come from the same plain server on loopback. They are opened in turn, each time in a newly
started Chromium, and timed by the page's own clock from navigation. A first visit has an empty
profile. A later one has the profile that two visits have left, with its offline copy.
"""

import argparse
import gzip
import shutil
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from measuring import add_against, build, print_load, wait_idle

from logitlab.site.runtime.compiler import pyodide_folder
from logitlab.site.runtime.downloads import STARTUP_WHEELS, download
from support import open_chromium, serve_folder, wait_ready
from support.chromium import CONTROLLED, open_profile

KEPT = """async () => {
  const [name] = await caches.keys();
  return (await (await caches.open(name)).keys()).map(({ url }) => url);
}"""


STOCK_PAGE = """<!doctype html><script>
new Worker("worker.js", { type: "module" }).onmessage = () => {
  document.documentElement.dataset.state = "ready";
};
</script>"""

STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const python = await loadPyodide({ packages: [new URL("WHEEL", import.meta.url).href] });
python.runPython("import numpy");
postMessage("ready");
"""

MARK_READY = """new MutationObserver(() => {
  if (document.documentElement?.dataset.state === "ready") performance.mark("benchmark-ready");
}).observe(document, { attributeFilter: ["data-state"], subtree: true });"""


def write_stock_site(folder):
    shutil.copytree(pyodide_folder(), folder)
    numpy = download(next(pin for pin in STARTUP_WHEELS if pin.name == "numpy"))
    shutil.copy(numpy, folder)
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "worker.js").write_text(STOCK_WORKER.replace("WHEEL", numpy.name))


def visit(browser, url, profile, *, lingers=False):
    """Seconds to each of the page's marks. One who `lingers` leaves with the offline copy."""
    with open_profile(browser, profile, args=()) as window:  # as a user has it
        wait_idle(window.browser)
        (page,) = window.pages
        page.add_init_script(MARK_READY)
        page.goto(url)
        wait_ready(page)
        marks = page.evaluate("performance.getEntriesByType('mark').map((m) => m.toJSON())")
        if lingers:
            page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            wait_idle(window.browser)
    return {mark["name"]: mark["startTime"] / 1000 for mark in reversed(marks)}


def downloaded(browser, folder):
    """The files that the page asks for before `ready`, when the service worker would start."""
    asked = set()

    def note(request):
        asked.add(Path(request.translate_path(request.path)))

    page = browser.new_page(service_workers="block")
    with serve_folder(folder, intercept=note) as url, page:
        page.goto(url)
        wait_ready(page)
    return [path / "index.html" if path.is_dir() else path for path in asked if path.exists()]


def kept_offline(browser, folder):
    """The files of the copy that a first visit in English leaves."""
    with serve_folder(folder) as url, browser.new_page() as page:
        page.goto(url)
        page.wait_for_function(CONTROLLED, timeout=120_000)
        addresses = page.evaluate(KEPT)
    return [folder / (address.removeprefix(url) or "index.html") for address in addresses]


def gzipped_megabytes(files):
    return sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files) / 1e6


def median(visits, mark="benchmark-ready"):
    return statistics.median(marks[mark] for marks in visits)


def report(name, value, unit):
    print(f"  {name:<34}{value:6.2f} {unit}")


def report_site(browser, folder, first, later, baseline):
    print(folder.name)
    for kind, visits in (("First", first), ("Later", later)):
        report(f"{kind} visit, {median(visits):.2f} s", median(visits) / baseline, "x")
    report("First picture", median(first, "first-picture"), "s")
    report("Download to ready, gzipped", gzipped_megabytes(downloaded(browser, folder)), "MB")
    whole = gzipped_megabytes(path for path in folder.rglob("*") if path.is_file())
    copy = gzipped_megabytes(kept_offline(browser, folder))
    print(f"  {'The first offline copy, gzipped':<34}{copy:6.2f} MB")
    print(f"  {'With every language':<34}{whole:6.2f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    add_against(parser)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        stock, ours = Path(scratch, "stock"), []
        write_stock_site(stock)
        for commit in [None, options.against] if options.against else [None]:
            ours.append(Path(scratch, commit or "Logit Lab"))
            build(ours[-1], commit)
        browser = stack.enter_context(open_chromium())
        urls = {folder: stack.enter_context(serve_folder(folder)) for folder in (stock, *ours)}
        for folder in ours * 2:
            visit(browser, urls[folder], f"{folder}-profile", lingers=True)
        first, later = ({folder: [] for folder in urls} for _ in range(2))
        for _ in range(options.runs):
            for folder, url in urls.items():
                first[folder].append(visit(browser, url, tempfile.mkdtemp(dir=scratch)))
            for folder in ours:
                later[folder].append(visit(browser, urls[folder], f"{folder}-profile"))
        baseline, size = median(first[stock]), gzipped_megabytes(downloaded(browser, stock))
        print(f"Medians of {options.runs} runs")
        print(f"Stock Pyodide and NumPy: {baseline:.2f} s, {size:.2f} MB gzipped")
        for folder in ours:
            report_site(browser, folder, first[folder], later[folder], baseline)
    print_load()


if __name__ == "__main__":
    main()
