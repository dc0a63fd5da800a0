"""How long the page takes to start, against stock Pyodide, and how much it downloads.

    python tests/benchmarks/startup.py [--runs N]

Both sites come from the same plain server on loopback. They are opened in turn, each time in a
newly started Chromium with an empty profile, and timed by the page's own clock from navigation.
"""

import argparse
import gzip
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from logitlab.site import build_site
from logitlab.site.runtime.compiler import pyodide_folder
from logitlab.site.runtime.downloads import STARTUP_WHEELS, download
from support import open_chromium, serve_folder, wait_ready
from support.chromium import VIEWPORT

LONGEST_RATIO = 0.55
LARGEST_MEGABYTES = 7.5
LONGEST_FIRST_PICTURE = 0.5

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


def visit(folder):
    """Seconds to each of the page's marks, and the files that it asked for."""
    asked = set()

    def note(request):
        asked.add(Path(request.translate_path(request.path)))

    with serve_folder(folder, intercept=note) as url, open_chromium() as browser:
        # The service worker starts only after `ready`, and then fetches the rest of the site.
        page = browser.new_context(viewport=VIEWPORT, service_workers="block").new_page()
        page.add_init_script(MARK_READY)
        page.goto(url)
        wait_ready(page)
        marks = page.evaluate("performance.getEntriesByType('mark').map((m) => m.toJSON())")
    files = [path / "index.html" if path.is_dir() else path for path in asked if path.exists()]
    return {mark["name"]: mark["startTime"] / 1000 for mark in reversed(marks)}, files


def gzipped_megabytes(files):
    return sum(len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files) / 1e6


def report(name, value, limit, unit):
    verdict = "ok" if value <= limit else "MISSED"
    print(f"{name:<28}{value:6.2f} {unit:<3} at most {limit}: {verdict}")
    return value <= limit


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=5)
    runs = parser.parse_args().runs
    with tempfile.TemporaryDirectory() as scratch:
        ours, stock = Path(scratch, "ours"), Path(scratch, "stock")
        build_site(ours)
        write_stock_site(stock)
        visits = {ours: [], stock: []}
        for _ in range(runs):
            for folder, results in visits.items():
                results.append(visit(folder))
        size = {folder: gzipped_megabytes(results[0][1]) for folder, results in visits.items()}
        whole = gzipped_megabytes(path for path in ours.rglob("*") if path.is_file())

    def median(folder, mark):
        return statistics.median(marks[mark] for marks, _ in visits[folder])

    ready, baseline = median(ours, "benchmark-ready"), median(stock, "benchmark-ready")
    print(f"Medians of {runs} runs")
    print(f"{'Stock Pyodide and NumPy':<28}{baseline:6.2f} s, {size[stock]:.2f} MB gzipped")
    print(f"{'Logit Lab, to ready':<28}{ready:6.2f} s")
    print(f"{'The whole offline copy':<28}{whole:6.2f} MB gzipped")
    met = [
        report("Ratio of times", ready / baseline, LONGEST_RATIO, "x"),
        report("Download to ready, gzipped", size[ours], LARGEST_MEGABYTES, "MB"),
        report("First picture", median(ours, "first-picture"), LONGEST_FIRST_PICTURE, "s"),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
