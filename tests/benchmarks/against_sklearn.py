"""The page in Chromium against pandas and scikit-learn run natively, from file to fitted model.

    python tests/benchmarks/against_sklearn.py DATA REVIEWS.csv [--runs N]

DATA holds snips/train.csv and banking77/train.csv. REVIEWS.csv is 25,000 IMDB reviews under the
header `review,sentiment`. The two sides run in turn on the same file, each holding out a fifth,
with start-up left out. The page's time also covers testing, drawing and storing the draft.
"""

import argparse
import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from measuring import (
    heap_megabytes,
    pages,
    print_load,
    processor_seconds,
    seconds_taken,
    time_input,
    verdict,
)
from msgspec.structs import replace
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split
from threadpoolctl import threadpool_limits

from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.commands.source import Source, load_source
from logitlab.experiment.document import Words
from logitlab.features.words import STOP_WORDS
from logitlab.model import Classifier, objective
from logitlab.reading import Choices
from support import page as ui
from support import wait_ready

BOOK_WORDS = 5000


@dataclass
class Job:
    name: str
    path: Path
    text: str
    label: str
    largest_ratio: float | None
    as_the_book: bool = False


def time_scikit_learn(job, threads):
    options = {
        "max_features": BOOK_WORDS,
        "stop_words": sorted(w for w in STOP_WORDS["en"] if w.isalpha()),
    }
    with threadpool_limits(threads):
        began, used = time.perf_counter(), time.process_time()
        table = pd.read_csv(job.path)
        train, _ = train_test_split(table, test_size=0.2, stratify=table[job.label], random_state=0)
        counter = CountVectorizer(**options if job.as_the_book else {})
        counts = counter.fit_transform(train[job.text])
        LogisticRegression(max_iter=1000).fit(counts, train[job.label])
        return time.perf_counter() - began, time.process_time() - used


def objective_ratio(job):
    """Our objective over scikit-learn's on the page's own matrix: speed is not stopping early."""
    experiment, _ = load_source(Source(str(job.path), Choices()))
    if job.as_the_book:
        experiment = replace(experiment, words=Words(stop_list="en", max_words=BOOK_WORDS))
    study = finish(study_experiment(experiment, Memo()))
    X, labels = study.data.train.features, study.data.train.labels
    matrix = csr_matrix((X.values.astype(float), X.columns, X.starts), (len(X), X.width))
    with threadpool_limits(1):
        fitted = LogisticRegression(max_iter=1000).fit(matrix, labels)
    theirs = Classifier(fitted.coef_.T, fitted.intercept_)
    return objective(study.classifier, X, labels, 1) / objective(theirs, X, labels, 1)


def time_page(page, job):
    """For the file, seconds and processor seconds; a change of C; the heap; the longest task."""
    if job.as_the_book:
        ui.press(page, "Settings")
        page.get_by_label("Ignore common words").select_option("en")
        page.get_by_label("Largest vocabulary").fill(str(BOOK_WORDS))
        page.keyboard.press("Tab")
        wait_ready(page)
    chooser, browser = page.get_by_label("Open a file").element_handle(), page.context.browser
    before = processor_seconds(browser)
    chooser.set_input_files(job.path)
    seconds, used = seconds_taken(page), processor_seconds(browser) - before
    slider = page.get_by_label("Room for big weights (C)")
    refit = time_input(page, slider, int(slider.input_value()) - 1)
    return seconds, used, refit, heap_megabytes(page), page.evaluate("stopwatch.longestTask")


def run(job, open_page, runs):
    ours, theirs = [], {1: [], None: []}
    for _ in range(runs):
        with open_page() as page:
            ours.append(time_page(page, job))
        for threads, seconds in theirs.items():
            seconds.append(time_scikit_learn(job, threads))
    seconds, used, refits, heaps, tasks = zip(*ours, strict=True)
    mine, mine_used = statistics.median(seconds), statistics.median(used)
    native, native_used = np.median(list(theirs.values()), axis=1).min(axis=0)
    target, objectives = job.largest_ratio, objective_ratio(job)
    print(
        f"{job.name}: page {mine:.2f} s, scikit-learn {native:.2f} s, ratio {mine / native:.2f}"
        + (f" ({target} {verdict(mine / native <= target)})" if target else "")
        + f"; processor {mine_used:.2f} s and {native_used:.2f} s, {mine_used / native_used:.2f}"
        + f"; C to 0.3 {statistics.median(refits):.2f} s; heap {max(heaps):.0f} MB;"
        f" longest task {f'{max(tasks):.0f}' if max(tasks) else 'under 50'} ms"
        f" (100 {verdict(max(tasks) <= 100)});"
        f" objective ratio {objectives:.4f} (1.001 {verdict(objectives <= 1.001)})",
        flush=True,
    )
    return mine, max(heaps)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("reviews", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, pages() as open_page:
        doubled, content = Path(folder, "doubled.csv"), options.reviews.read_bytes()
        doubled.write_bytes(content + content.partition(b"\n")[2])
        jobs = [
            Job("25,000 reviews", options.reviews, "review", "sentiment", 0.55),
            Job("25,000 reviews, as the book", options.reviews, "review", "sentiment", 0.8, True),
            Job("SNIPS", options.data / "snips/train.csv", "utterance", "intent", 1.5),
            Job("banking77", options.data / "banking77/train.csv", "text", "category", 1.3),
            Job("50,000 reviews", doubled, "review", "sentiment", None),
        ]
        results = [run(job, open_page, options.runs) for job in jobs]
    growth, heap = results[-1][0] / results[0][0], results[-1][1]
    print(f"50,000 over 25,000: {growth:.2f} (2.3 {verdict(growth <= 2.3)})")
    print(f"Heap at 50,000: {heap:.0f} MB (500 {verdict(heap < 500)})")
    print_load()


if __name__ == "__main__":
    main()
