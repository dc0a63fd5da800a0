"""A throwaway run from file to fit, for when the page is idle.

Browsers compile WebAssembly properly only once it has run for a while, and the reader imports and
compiles things on first use. After this, the user's first file or paste need not pay for either.
"""

import csv
from pathlib import Path

from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import Work, named
from logitlab.experiment import edits, lessons
from logitlab.reading import read_file
from logitlab.reading.table import Table

_COPIES = 100


def rehearse(folder: Path) -> Work[None]:
    """Read and train on copies of the opening example, with two labels and then with more."""
    example, path = lessons.load_lesson(lessons.EXAMPLE), folder / "rehearsal.csv"
    texts = example.table.texts * _COPIES if example else ()
    for n_classes in (2, 5):
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = ((f"{s}, “{n % 97}”", f"kind{n % n_classes}") for n, s in enumerate(texts))
            csv.writer(file).writerows([("text", "label"), *rows])
        reading = yield from named("", read_file(path))
        experiment = edits.from_sentences(Table.of(reading.texts, reading.labels))
        yield from study_experiment(experiment, Memo())
    path.unlink()
