"""How often the range that "Label next" shows holds the true accuracy, on banking77.

    python tests/benchmarks/honest_range.py DATA [--seeds N] [--rows N]

Each seed draws a sheet of training sentences, hides their labels, and gives them back in the order
that the page asks for them. The truth is the share right on the sentences that are not in the
sheet, and also on the sheet's other rows. It is run with all 77 labels, and with 24 of them.
"""

import argparse
import random
from pathlib import Path

import numpy as np

from logitlab.analysis.judging.estimate import estimate
from logitlab.analysis.scoring.answers import cut_off
from logitlab.analysis.scoring.scored import score_own_rows, score_rows
from logitlab.analysis.study import study_experiment
from logitlab.analysis.waiting import drawn_row, next_row, waiting_rows, with_tests
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits, labelling
from logitlab.reading import read_file
from logitlab.reading.table import Table

LABELS_GIVEN = (60, 150, 300)


def sitting(sheet, others):
    """At each count: whether the range held, its width, the error, and what is marked unsure."""
    experiment, memo = edits.from_sentences(sheet.with_cells("label", [""] * len(sheet))), Memo()
    study, truth = None, np.array(sheet.labels)
    for given in range(1, max(LABELS_GIVEN) + 1):
        rows = waiting_rows(experiment.table)
        row, is_test = drawn_row(experiment, rows), False
        if study:
            row, is_test = finish(next_row(study, experiment, rows, memo))
        experiment = labelling.with_label(experiment, [row], sheet.labels[row], is_hard=not is_test)
        experiment = with_tests(experiment, [row]) if is_test else experiment
        if len(experiment.classes) > 1 and (given <= 30 or given % 15 == 0):  # the page lags too
            study = finish(study_experiment(experiment, memo))
        if given in LABELS_GIVEN:
            answers, rest = finish(score_own_rows(study, memo)).answers, study.data.labels < 0
            is_right = (np.array(study.classes)[answers.given] == truth)[rest]
            is_unsure, found = answers.is_unsure(cut_off(study))[rest], estimate(study)
            (low, high), right = found.range, is_right.mean()
            sure_right = is_right[~is_unsure].mean() if not is_unsure.all() else np.nan
            given_new = finish(score_rows(study, others, memo)).answers.given
            new = np.mean(np.array(study.classes)[given_new] == np.array(others.labels))
            holds = (low <= new <= high, low <= right <= high)
            yield *holds, high - low, found.share, new, right, is_unsure.mean(), sure_right


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--rows", type=int, default=2000)
    options = parser.parse_args()
    table = finish(read_file(options.data / "banking77" / "train.csv")).table
    print("labels, given | holds: new, rest | width | shown | new | rest | unsure | right if sure")
    for kinds in (24, 77):
        runs = []
        for seed in range(options.seeds):
            draw = random.Random(seed)
            kept = set(draw.sample(sorted(set(table.labels)), kinds))
            rows = [row for row, label in enumerate(table.labels) if label in kept]
            draw.shuffle(rows)
            size = min(options.rows, len(rows) // 2)
            parts = (table.take(rows[:size]), table.take(rows[size : size + 4000]))
            runs.append(list(sitting(*(Table.of(part.texts, part.labels) for part in parts))))
        for given, results in zip(LABELS_GIVEN, zip(*runs, strict=True), strict=True):
            means = (np.nanmean(np.array(figure, float)) for figure in zip(*results, strict=True))
            print(f"{kinds} {given} | " + " | ".join(f"{mean:.0%}" for mean in means), flush=True)


if __name__ == "__main__":
    main()
