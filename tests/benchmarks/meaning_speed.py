"""Meaning in Chromium, against ONNX Runtime on one native thread. Linux only, for the memory.

    python tests/benchmarks/meaning_speed.py DATA

DATA holds banking77/ and snips/. Each set gets a new page.
"""

import csv
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from measuring import pages, print_load, seconds_taken, wait_idle

from logitlab.base.work import finish
from logitlab.features.meaning.encoder import Encoder
from logitlab.site.meaning import encoder_folder
from logitlab.site.meaning.native import NativeNetwork
from support import page as ui
from support.encoder import session
from support.meaning import lines_of

SETS = {"snips": "utterance", "banking77": "text"}
SIZE = 2_000

# In Python's worker: how long the network's own worker takes over each batch.
TIME_BATCHES = """() => {
  self.batches = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...given) {
    const began = performance.now();
    this.addEventListener("message", () => batches.push(performance.now() - began), { once: true });
    post.apply(this, given);
  };
}"""
TIME_PROBABILITY = """(box, text) => new Promise((resolve) => {
  const began = performance.now();
  const watcher = new MutationObserver(() => {
    if (!document.querySelector("[data-scored]")?.textContent.includes(text)) return;
    watcher.disconnect();
    resolve(performance.now() - began);
  });
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def sample(data, name):
    with (data / name / "train.csv").open(encoding="utf-8", newline="") as file:
        texts = sorted({" ".join(row[SETS[name]].split()) for row in csv.DictReader(file)})
    return random.Random(0).sample(texts, SIZE + 30)


def native_seconds(texts):
    network = NativeNetwork(encoder_folder)
    network._session = session(network.folder)
    encoder = Encoder(network)
    finish(encoder.vectors(["warm up"]))
    began = time.perf_counter()
    finish(encoder.vectors(texts))
    return time.perf_counter() - began


def megabytes(page):
    """What the tab's process holds in memory."""
    wait_idle(browser := page.context.browser)
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    pages = (Path(f"/proc/{one['id']}/statm") for one in processes if one["type"] == "renderer")
    return max(int(path.read_text().split()[1]) for path in pages) * 4096 / 1e6


def choose(page, name):
    page.get_by_role("radio", name=name).click()
    return seconds_taken(page)


def typed(page, texts):
    page.workers[0].evaluate(TIME_BATCHES)
    waits, own = [], []
    for text in texts:
        waits.append(ui.score_box(page).evaluate(TIME_PROBABILITY, text))
        seconds_taken(page)
        own.append(page.workers[0].evaluate("batches.splice(0)[0]"))
    ratio = median(waits) / median(own)
    print(
        f"  a sentence's probability in {median(waits):.0f} ms, of which the encoder took "
        f"{median(own):.0f}: {ratio:.2f} times"
    )


def measure(page, texts, scratch):
    ui.paste(page, lines_of())
    before = megabytes(page)
    print(f"  from the switch to ready, with the download: {choose(page, 'Meaning'):.1f} s")
    typed(page, texts[SIZE:])
    added = megabytes(page) - before
    print(f"  memory added, with one worker: {added:.0f} MB")
    choose(page, "Words")
    time.sleep(20)  # the browser collects garbage in its own time
    print(f"  memory still added, back with Words: {megabytes(page) - before:.0f} MB")
    choose(page, "Meaning")

    with (path := scratch / "new.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(zip(["text", *texts[:SIZE]]))
    page.get_by_label("File to score").set_input_files(path)
    took, native = seconds_taken(page), native_seconds(texts[:SIZE])
    print(
        f"  {SIZE:,} sentences in {took:.1f} s, natively {native:.1f} s: {took / native:.2f} times"
    )


def main():
    with pages(meaning=True) as open_page, tempfile.TemporaryDirectory() as scratch:
        for name in SETS:
            print(name)
            with open_page() as page:
                measure(page, sample(Path(sys.argv[1]), name), Path(scratch))
    print_load()


if __name__ == "__main__":
    main()
