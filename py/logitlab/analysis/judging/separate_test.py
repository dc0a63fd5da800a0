"""What can spoil a separate test file: labels that training lacks, and copies of training rows."""

from collections import Counter

import numpy as np
from msgspec import Struct

from logitlab.analysis.data import Data
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.features.words import Corpus, split_sentences
from logitlab.model import Indices
from logitlab.reading import label_key


class Flaws(Struct, frozen=True, eq=False):
    """`unknown_labels` are left out of the test. `copies`, rows of the test part, are in it."""

    unknown_labels: Counter[str]
    copies: Indices


def find_flaws(data: Data, memo: Memo) -> Work[Flaws]:
    """A held-out share has none, by the way in which it is chosen."""
    if not data.has_test_file:
        return Flaws(Counter(), np.empty(0, np.intp))
    texts = data.test.source.texts
    corpus = yield from memo.run(
        "test corpus", (texts,), "Checking the test file", lambda: split_sentences(texts)
    )
    return memo.keep("test flaws", (data,), lambda: _flaws(data, corpus))


def require_known_label(name: str, labels: tuple[str, ...], classes: tuple[str, ...]) -> None:
    """Refuse a test file of which nothing could be counted."""
    found = list(dict.fromkeys(labels))
    if set(map(label_key, found)).isdisjoint(map(label_key, classes)):
        raise InputError(
            f"{name} has none of the training labels ({_some(classes)}). Its labels are: "
            f"{_some(found)}. Label the test sentences in the same way as the training ones."
        )


def _some(labels: tuple[str, ...] | list[str]) -> str:
    return ", ".join(labels[:5]) + (", …" if len(labels) > 5 else "")


def _flaws(data: Data, test_corpus: Corpus) -> Flaws:
    test = data.test
    is_counted = np.zeros(len(test.source), bool)
    is_counted[test.rows] = True
    unknown = Counter(test.source.labels[row] for row in np.flatnonzero(~is_counted).tolist())
    learned = set(data.corpus.fingerprints.tolist())
    is_copy = [mark in learned for mark in test_corpus.fingerprints[test.rows].tolist()]
    return Flaws(unknown, np.flatnonzero(is_copy))
