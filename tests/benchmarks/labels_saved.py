"""How many labels "Label next" saves on banking77, least sure first against at random.

    python tests/benchmarks/labels_saved.py DATA [--seeds N] [--rows N] [--batch N]

DATA holds banking77/train.csv and test.csv. Each seed draws a pool of training sentences, hides
their labels, and gives them back a batch at a time, through the page's own ranking and fit.
Both orders start from the same random batch, and are tested on all of test.csv.
"""

import argparse
import random
import statistics
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.data import features_of
from logitlab.analysis.study import study_experiment
from logitlab.analysis.waiting import least_sure_first
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits
from logitlab.experiment.document import HeldOut
from logitlab.model import compute_scores
from logitlab.reading import read_file
from logitlab.reading.table import Table

RANDOM_LABELS = (500, 1000, 1500)


def accuracies(pool, test, batch, is_least_sure):
    """The test accuracy after each batch. The pool is shuffled, so its own order is random."""
    given, found, memo = set(range(batch)), [], Memo()
    while len(given) <= max(RANDOM_LABELS):
        labels = (label if row in given else "" for row, label in enumerate(pool.labels))
        experiment = edits.from_sentences(pool.with_cells("label", labels))
        study = finish(study_experiment(replace(experiment, held_out=HeldOut(share=0)), memo))
        scores = finish(compute_scores(study.classifier, finish(features_of(test, study.data))))
        found.append(np.mean(np.array(study.classes)[study.decide(scores)] == test.labels))
        if is_least_sure:
            given.update(finish(least_sure_first(study, memo)).rows[:batch].tolist())
        else:
            given.update(range(len(given) + batch))
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--rows", type=int, default=5000)
    parser.add_argument("--batch", type=int, default=50, choices=(10, 20, 25, 50, 100))
    options = parser.parse_args()
    train, test = (
        finish(read_file(options.data / "banking77" / name)).table
        for name in ("train.csv", "test.csv")
    )
    runs = []
    for seed in range(options.seeds):
        drawn = train.take(random.Random(seed).sample(range(len(train)), options.rows))
        pool = Table.of(drawn.texts, drawn.labels)
        runs.append([accuracies(pool, test, options.batch, way) for way in (False, True)])
    for count in RANDOM_LABELS:
        report(runs, count, options.batch)


def report(runs, count, batch):
    place = count // batch - 1
    needed = [
        next((batch * n for n, got in enumerate(hard, 1) if got >= plain[place]), None)
        for plain, hard in runs
    ]
    plain, hard = (statistics.mean(run[way][place] for run in runs) for way in (0, 1))
    print(f"{count} labels: {plain:.1%} at random, {hard:.1%} least sure first")
    print(f"  labels needed to match random order, by seed: {needed}")
    if None not in needed:
        print(
            f"  mean {statistics.mean(needed):.0f}, {1 - statistics.mean(needed) / count:.0%} saved"
        )


if __name__ == "__main__":
    main()
