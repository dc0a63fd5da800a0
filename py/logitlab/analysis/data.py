"""From an experiment's sentences to the matrices that training and testing use."""

import numpy as np
from msgspec import Struct

from logitlab.analysis.copies import Copies, find_copies
from logitlab.analysis.held_out import hold_out
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment, Words
from logitlab.features.words import (
    Corpus,
    Vocabulary,
    WordOptions,
    count_words,
    learn_vocabulary,
    split_sentences,
)
from logitlab.model import Indices, SparseRows
from logitlab.reading import label_key, require_two_labels
from logitlab.reading.table import Table

_SPLITTING = "Splitting sentences into words"


class Part(Struct, frozen=True, eq=False):
    """The training or the test sentences. Row i of `features` is `source.texts[rows[i]]`."""

    source: Table
    rows: Indices
    features: SparseRows
    labels: Indices

    def __len__(self) -> int:
        return len(self.rows)

    def text(self, i: int) -> str:
        """The sentence of row i."""
        return self.source.texts[int(self.rows[i])]


class Data(Struct, frozen=True, eq=False):
    """Everything that does not depend on the weights. `test` may have no rows."""

    classes: tuple[str, ...]
    corpus: Corpus
    labels: Indices  # of all the experiment's sentences, held out or not
    copies: Copies
    vocabulary: Vocabulary
    train: Part
    test: Part
    has_test_file: bool


def prepare_data(experiment: Experiment, memo: Memo) -> Work[Data]:
    """Split, hold out and count, redoing only what the last change touched."""
    sentences, test = experiment.table, experiment.test
    if not sentences:
        raise InputError(
            "There are no sentences yet. Type or paste some, one a line, each with its label, "
            "like “happy: What a lovely day”, or open a file."
        )
    require_two_labels(experiment.classes)
    corpus = yield from memo.run(
        "corpus", (sentences.texts,), _SPLITTING, lambda: split_sentences(sentences.texts)
    )
    test_corpus = yield from memo.run(
        "test corpus", (test.texts,), _SPLITTING, lambda: split_sentences(test.texts)
    )
    inputs = (sentences, test, experiment.classes, experiment.words, experiment.held_out)
    return (
        yield from memo.run(
            "data", inputs, "Counting words", lambda: _count(experiment, corpus, test_corpus)
        )
    )


def word_options(words: Words) -> WordOptions:
    """The experiment's word settings, as `text` takes them."""
    return WordOptions(
        pairs=words.pairs,
        presence=words.presence,
        stop_list=words.stop_list,
        min_count=words.min_count,
        max_words=words.max_words,
        only=words.only,
    )


def count_features(
    corpus: Corpus, vocabulary: Vocabulary, rows: Indices | None = None
) -> Work[SparseRows]:
    """The sentences' word counts, as the model takes them."""
    counts = yield from count_words(corpus, vocabulary, rows)
    return SparseRows(counts.starts, counts.columns, counts.values, counts.width)


def _count(experiment: Experiment, corpus: Corpus, test_corpus: Corpus) -> Work[Data]:
    sentences, classes, held_out = experiment.table, experiment.classes, experiment.held_out
    labels = _class_numbers(sentences, classes)
    copies = find_copies(corpus.fingerprints, held_out.seed)
    yield 0.0
    holds_out = len(sentences) >= held_out.from_rows and not experiment.test
    # Alphabetical numbers, so that swapping the classes leaves the split as it is.
    ranks = np.array([sorted(classes).index(label) for label in classes])
    is_held = hold_out(copies, ranks[labels], held_out.share if holds_out else 0.0)
    rows = np.flatnonzero(~is_held)
    yield 0.0
    vocabulary = yield from learn_vocabulary(corpus, rows, word_options(experiment.words))
    features = yield from count_features(corpus, vocabulary, rows)
    train = Part(sentences, rows, features, labels[rows])
    if experiment.test:
        test = yield from labelled_part(experiment.test, test_corpus, vocabulary, classes)
    else:
        rows = np.flatnonzero(is_held)
        features = yield from count_features(corpus, vocabulary, rows)
        test = Part(sentences, rows, features, labels[rows])
    return Data(classes, corpus, labels, copies, vocabulary, train, test, bool(experiment.test))


def labelled_part(
    sentences: Table, corpus: Corpus, vocabulary: Vocabulary, classes: tuple[str, ...]
) -> Work[Part]:
    """Those of the sentences whose label is one of `classes`; the caller reports the others."""
    labels = _class_numbers(sentences, classes)
    rows = np.flatnonzero(labels >= 0)
    features = yield from count_features(corpus, vocabulary, rows)
    return Part(sentences, rows, features, labels[rows])


def _class_numbers(sentences: Table, classes: tuple[str, ...]) -> Indices:
    by_key = {label_key(label): number for number, label in enumerate(classes)}
    numbers = {label: by_key.get(label_key(label), -1) for label in set(sentences.labels)}
    numbers.update({label: number for number, label in enumerate(classes)})
    return np.fromiter(map(numbers.__getitem__, sentences.labels), np.intp, len(sentences))
