"""From an experiment's sentences to the matrices that training and testing use."""

from functools import cached_property

import numpy as np
from msgspec import Struct

from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.held_out import class_numbers, split_rows
from logitlab.features.bag_of_words import BagOfWords
from logitlab.features.combined import (
    Combined,
    has_large_numbers,
    learn_features,
    read_measurements,
    require_numbers,
)
from logitlab.features.copies import Copies
from logitlab.features.featurizer import Featurizer
from logitlab.features.meaning.encoder import why_too_many
from logitlab.features.parsed import Parsed, describe, parse
from logitlab.features.words import Corpus, split_sentences
from logitlab.model import Indices, SparseRows, Vector, balanced_weights
from logitlab.reading import require_two_labels
from logitlab.reading.table import Table


class Part(Struct, frozen=True, eq=False, dict=True):
    """The training or the test sentences. Row i of `features` is row `rows[i]` of `source`."""

    parsed: Parsed
    rows: Indices
    features: SparseRows
    labels: Indices
    is_balanced: bool = False

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def sample_weights(self) -> Vector:
        """How much each row counts in training. Their mean is 1."""
        return balanced_weights(self.labels) if self.is_balanced else np.ones(len(self))

    @property
    def source(self) -> Table:
        return self.parsed.table

    @cached_property
    def places(self) -> dict[int, int]:
        """Where each row is in this part, by its id."""
        ids = self.source.row_ids
        return {ids[row]: i for i, row in enumerate(self.rows.tolist())}

    def take(self, places: Indices) -> "Part":
        return Part(self.parsed, self.rows[places], self.features.take(places), self.labels[places])

    def row_id(self, i: int) -> int:
        return self.source.row_ids[int(self.rows[i])]

    def text(self, i: int) -> str:
        """The sentence, or the measurements, of row i."""
        return describe(self.source, int(self.rows[i]))


class Data(Struct, frozen=True, eq=False):
    """Everything that does not depend on the weights. `test` may have no rows."""

    classes: tuple[str, ...]
    labels: Indices  # of all the table's rows, held out or not; -1 where a row has none
    copies: Copies
    featurizer: Featurizer
    train: Part
    test: Part
    has_test_file: bool

    @property
    def corpus(self) -> Corpus:
        return self.train.parsed.corpus

    @property
    def is_sentences(self) -> bool:
        """Whether a row is a sentence and nothing else, however that is read."""
        return not isinstance(self.featurizer, Combined)

    @property
    def bag(self) -> BagOfWords | None:
        """The featurizer, where each feature is a word with a weight of its own."""
        return self.featurizer if isinstance(self.featurizer, BagOfWords) else None


def prepare_data(experiment: Experiment, memo: Memo) -> Work[Data]:
    """Split, hold out and count, redoing only what the last change touched."""
    sentences, test = experiment.table, experiment.test
    if not sentences:
        raise InputError(
            "There are no sentences yet. Type or paste some, one a line, each with its label, "
            "like “happy: What a lovely day”, or open a file."
        )
    require_two_labels(experiment.classes)
    if all(column.role in ("label", "carried") for column in sentences.columns):
        raise InputError("No column is in use. Choose one to learn from, under “Columns”.")
    if experiment.reads_meaning and (reason := why_too_many(sentences.texts)):
        raise InputError(reason)
    parsed = yield from _parse("corpus", sentences, experiment.words.rules, memo)
    require_numbers(parsed)
    test_file = yield from _parse("test corpus", test, experiment.words.rules, memo)
    inputs = (
        sentences,
        test,
        experiment.classes,
        experiment.words,
        experiment.held_out,
        experiment.balanced,
        experiment.standardise,
        experiment.training_only,
        experiment.curved,
    )
    return (
        yield from memo.run(
            "data", inputs, say("Counting words"), lambda: _count(experiment, parsed, test_file)
        )
    )


def _parse(name: str, table: Table, rules: int, memo: Memo) -> Work[Parsed]:
    texts = table.texts
    doing = say("Splitting sentences into words")
    corpus = yield from memo.run(name, (texts, rules), doing, lambda: split_sentences(texts, rules))
    return (
        yield from memo.run(
            f"{name} parsed",
            (table, corpus),
            say("Reading"),
            lambda: read_measurements(Parsed(table, corpus, rules)),
        )
    )


def is_standardised(experiment: Experiment, parsed: Parsed) -> bool:
    """The product of two columns says where a row lies only once they are centred."""
    if experiment.standardise is None:
        return experiment.curved or has_large_numbers(parsed)
    return experiment.standardise


def learn_featurizer(experiment: Experiment, parsed: Parsed, rows: Indices) -> Work[Featurizer]:
    """The features that the experiment asks for, as these rows teach them."""
    standardise = is_standardised(experiment, parsed)
    return learn_features(parsed, rows, experiment.words, standardise, curved=experiment.curved)


def training_part(
    experiment: Experiment, parsed: Parsed, rows: Indices, labels: Indices
) -> Work[tuple[Featurizer, Part]]:
    """Some of a table's rows to learn from, and the features that they alone teach."""
    featurizer = yield from learn_featurizer(experiment, parsed, rows)
    features = yield from featurizer.transform(parsed, rows)
    return featurizer, Part(parsed, rows, features, labels[rows], experiment.balanced)


def _count(experiment: Experiment, parsed: Parsed, test_file: Parsed) -> Work[Data]:
    split, classes = split_rows(experiment, parsed), experiment.classes
    yield 0.0
    featurizer, train = yield from training_part(experiment, parsed, split.train, split.labels)
    if experiment.test:
        test = yield from _labelled(test_file.apart_from(parsed), featurizer, classes)
    else:
        test = yield from _part(parsed, split.held, split.labels, featurizer)
    return Data(classes, split.labels, split.copies, featurizer, train, test, bool(experiment.test))


def without_rows(saved: Experiment, featurizer: Featurizer) -> Work[Data]:
    parsed, none = (yield from parse(saved.table, saved.words.rules)), np.zeros(0, np.intp)
    part = Part(parsed, none, SparseRows.from_dense(np.zeros((0, len(featurizer)))), none)
    return Data(saved.classes, none, Copies(none, none, none), featurizer, part, part, False)


def tested_on(table: Table, data: Data) -> Work[Part]:
    """Those of another table's rows whose label is a class; the caller reports the others."""
    parsed = yield from parse(table, data.train.parsed.rules)
    return (yield from _labelled(parsed, data.featurizer, data.classes))


def features_of(table: Table, data: Data) -> Work[SparseRows]:
    """X for every row of a table that the model has not met."""
    parsed = yield from parse(table, data.train.parsed.rules)
    return (yield from data.featurizer.transform(parsed, np.arange(len(table))))


def _labelled(parsed: Parsed, featurizer: Featurizer, classes: tuple[str, ...]) -> Work[Part]:
    labels = class_numbers(parsed.table, classes)
    return _part(parsed, np.flatnonzero(labels >= 0), labels, featurizer)


def _part(parsed: Parsed, rows: Indices, labels: Indices, featurizer: Featurizer) -> Work[Part]:
    return Part(parsed, rows, (yield from featurizer.transform(parsed, rows)), labels[rows])
