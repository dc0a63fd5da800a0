"""Scoring in Chromium: banking77's test sentences against its training, and then 100,000 rows.

    python tests/benchmarks/scoring.py DATA

DATA holds banking77/ and snips/. The large files are SNIPS's sentences over and over, each with a
ticket number and a word of its own. Each size gets a new page, so that its heap is its own.
"""

import csv
import io
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import openpyxl
from measuring import heap_megabytes, pages, seconds_taken, time_input

from support import page as ui

FILES = [(size, "rows.csv") for size in (25_000, 50_000, 100_000)] + [(100_000, "rows.xlsx")]


def column_of(path, name):
    with path.open(encoding="utf-8", newline="") as file:
        return [row[name] for row in csv.DictReader(file)]


def time_file(page, label, path):
    page.get_by_label(label).set_input_files(path)
    return seconds_taken(page)


def time_export(page, name):
    began = time.perf_counter()
    with page.expect_download(timeout=600_000):
        page.get_by_role("button", name=name).click()
    return time.perf_counter() - began


def against_training(page, folder):
    training = time_file(page, "Open a file", folder / "train.csv")
    from_file = time_file(page, "File to score", folder / "test.csv")
    ui.press(page, "Clear")
    copied = io.StringIO()
    csv.writer(copied, delimiter="\t").writerows(zip(column_of(folder / "test.csv", "text")))
    pasted = time_input(page, ui.score_box(page), copied.getvalue())
    rows = page.locator("[data-rows-to-score]").get_attribute("data-rows-to-score")
    elements = page.evaluate("document.querySelectorAll('*').length")
    print(f"banking77: trained in {training:.2f} s. Its {rows} test rows scored and shown:")
    for way, seconds in (("from the file", from_file), ("pasted", pasted)):
        ratio = seconds / training
        print(f"  {way}, {seconds:.2f} s, {ratio:.2f} of the training")
    print(f"  {elements:,} elements on the page")
    print(f"  heap {heap_megabytes(page):.0f} MB")


def save(rows, path):
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)


def at_scale(page, training, size, path):
    texts = islice(cycle(column_of(training, "utterance")), size)
    rows = ((f"{n:07}", f"{text} ref{n}") for n, text in enumerate(texts))
    save([("ticket", "utterance"), *rows], path)
    time_file(page, "Open a file", training)
    before = heap_megabytes(page)
    scoring = time_file(page, "File to score", path)
    ui.press(page, "Export")
    page.get_by_text("Other ways to take the rows").click()
    as_csv, as_workbook = (time_export(page, f"Answers ({kind})") for kind in ("CSV", "workbook"))
    print(
        f"{size:,} rows of {path.suffix}: scored in {scoring:.1f} s, CSV {as_csv:.1f} s, workbook "
        f"{as_workbook:.1f} s; heap {before:.0f} MB before, {heap_megabytes(page):.0f} MB after"
    )


def main():
    data = Path(sys.argv[1])
    with pages() as open_page, tempfile.TemporaryDirectory() as scratch:
        with open_page() as page:
            against_training(page, data / "banking77")
        for size, name in FILES:
            with open_page() as page:
                at_scale(page, data / "snips/train.csv", size, Path(scratch, name))


if __name__ == "__main__":
    main()
