"""Accuracy at ten sentences a label: Words, Meaning, and Meaning's model before it was rounded.

    python tests/benchmarks/meaning_accuracy.py DATA [--seeds N]

DATA holds sentiment/, snips/, banking77/ and topics/. Each seed draws ten sentences a label, and
tests on the set's other rows. All three get the same draws, and the page's own fit at its defaults.
The unrounded model is run by sentence-transformers, which has to be installed for this.
"""

import argparse
import random
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from logitlab.analysis.data import features_of
from logitlab.analysis.study import study_experiment
from logitlab.base.memo import Memo
from logitlab.base.work import finish
from logitlab.experiment import edits
from logitlab.experiment.document import HeldOut
from logitlab.features.meaning.encoder import LENGTH, Encoder, using
from logitlab.features.meaning.encoders import ENCODER, WIDTH
from logitlab.model import compute_scores
from logitlab.reading import read_file
from logitlab.reading.table import Table
from logitlab.site.meaning import encoder_folder
from logitlab.site.meaning.native import NativeNetwork
from support.published_vectors import published_model

A_LABEL = 10


class Unrounded:
    """Takes the place of an `Encoder`."""

    def __init__(self):
        model = published_model()
        self._vector_of = cache(lambda text: model.encode(text, normalize_embeddings=True))

    def vectors(self, texts):
        yield None
        return LENGTH * np.array(list(map(self._vector_of, texts))).reshape(-1, WIDTH)


def data_sets(folder):
    def read(name):
        table = finish(read_file(folder / name)).table
        return Table.of(table.texts, table.labels)

    yield "Yelp", read("sentiment/yelp_labelled.txt").take(range(600))
    yield "Amazon", read("sentiment/amazon_cells_labelled.txt").take(range(600))
    yield "SNIPS", read("snips/validate.csv")
    banking = read("banking77/test.csv")
    some = sorted(set(banking.labels))[::8]
    yield "banking77", banking.take([n for n, label in enumerate(banking.labels) if label in some])
    for language in ("en", "es", "de", "zh"):
        yield f"Topics, {language}", read(f"topics/{language}.csv")


def split(table, seed):
    draw, drawn = random.Random(seed), []
    for label in sorted(set(table.labels)):
        drawn += draw.sample([n for n, own in enumerate(table.labels) if own == label], A_LABEL)
    return table.take(drawn), table.take([n for n in range(len(table)) if n not in drawn])


def accuracy(train, test, encoder):
    """By Words, where there is no encoder."""
    experiment = replace(edits.from_sentences(train), held_out=HeldOut(share=0))
    if encoder:
        experiment = edits.with_setting(experiment, "words.encoder", ENCODER)
    with using(encoder):
        study = finish(study_experiment(experiment, Memo()))
        scores = finish(compute_scores(study.classifier, finish(features_of(test, study.data))))
    return np.mean(np.array(study.classes)[study.decide(scores)] == test.labels)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    options = parser.parse_args()
    if not find_spec("sentence_transformers"):
        parser.error("the unrounded model needs: pip install sentence-transformers")
    encoders = (None, Encoder(NativeNetwork(encoder_folder)), Unrounded())
    print(f"{'':12}{'Rows':>6}{'Labels':>8}{'Words':>11}{'Meaning':>11}{'Unrounded':>11}")
    found = []
    for name, table in data_sets(options.data):
        splits = [split(table, seed) for seed in range(options.seeds)]
        found.append([np.mean([accuracy(*s, encoder) for s in splits]) for encoder in encoders])
        print(f"{name:12}{len(table):6}{len(set(table.labels)):8}{columns(found[-1])}", flush=True)
    words, meaning, unrounded = means = np.mean(found, axis=0)
    print(f"{'Mean':26}{columns(means)}")
    gap, errors = meaning - unrounded, (1 - meaning) / (1 - words)
    print(f"Meaning less unrounded: {gap:+.4f}")
    print(f"Errors, as a share of those of Words: {errors:.2f}")


def columns(accuracies):
    return "".join(f"{each:11.3f}" for each in accuracies)


if __name__ == "__main__":
    main()
