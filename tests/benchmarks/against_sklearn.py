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
    seconds_to_show,
    time_input,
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
    """For the file, three kinds of seconds; a change of C; the heap; the longest task."""
    ui.press(page, "Settings")
    page.locator("[data-action=type_to_score]").fill("")
    wait_ready(page)
    if job.as_the_book:
        page.get_by_label("Ignore common words").select_option("en")
        page.get_by_label("Largest vocabulary").fill(str(BOOK_WORDS))
        page.keyboard.press("Tab")
        wait_ready(page)
    chooser, browser = page.get_by_label("Open a file").element_handle(), page.context.browser
    before = processor_seconds(browser)
    chooser.set_input_files(job.path)
    seconds, used = seconds_taken(page), processor_seconds(browser) - before
    first = seconds_to_show(page)
    slider = page.get_by_label("Room for big weights (C)")
    refit = time_input(page, slider, int(slider.input_value()) - 1)
    longest = page.evaluate("stopwatch.longestTask")
    return seconds, first, used, refit, heap_megabytes(page), longest


def run(job, open_page, runs):
    ours, theirs = [], {1: [], None: []}
    for _ in range(runs):
        with open_page() as page:
            ours.append(time_page(page, job))
        for threads, seconds in theirs.items():
            seconds.append(time_scikit_learn(job, threads))
    seconds, firsts, used, refits, heaps, tasks = zip(*ours, strict=True)
    mine, mine_used = statistics.median(seconds), statistics.median(used)
    native, native_used = np.median(list(theirs.values()), axis=1).min(axis=0)
    objectives = objective_ratio(job)
    print(
        f"{job.name}: page {mine:.2f} s, scikit-learn {native:.2f} s, ratio {mine / native:.2f}"
        f"; first picture {statistics.median(firsts) / native:.2f}"
        f"; processor {mine_used:.2f} s and {native_used:.2f} s, {mine_used / native_used:.2f}"
        f"; C to 0.3 {statistics.median(refits):.2f} s; heap {max(heaps):.0f} MB;"
        f" longest task {f'{max(tasks):.0f}' if max(tasks) else 'under 50'} ms;"
        f" objective ratio {objectives:.4f}",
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
            Job("25,000 reviews", options.reviews, "review", "sentiment"),
            Job("25,000 reviews, as the book", options.reviews, "review", "sentiment", True),
            Job("SNIPS", options.data / "snips/train.csv", "utterance", "intent"),
            Job("banking77", options.data / "banking77/train.csv", "text", "category"),
            Job("50,000 reviews", doubled, "review", "sentiment"),
        ]
        results = [run(job, open_page, options.runs) for job in jobs]
    growth, heap = results[-1][0] / results[0][0], results[-1][1]
    print(f"50,000 over 25,000: {growth:.2f}")
    print(f"Heap at 50,000: {heap:.0f} MB")
    print_load()


if __name__ == "__main__":
    main()
