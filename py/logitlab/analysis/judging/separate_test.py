"""What can spoil a separate test file: labels that training lacks, and copies of training rows."""

from collections import Counter

import numpy as np
from msgspec import Struct

from logitlab.analysis.data import Data
from logitlab.base.errors import InputError
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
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
    return (
        yield from memo.run(
            "test flaws", (data,), say("Checking the test file"), lambda: _flaws(data)
        )
    )


def require_known_label(labels: tuple[str, ...], classes: tuple[str, ...]) -> None:
    """Refuse a test file of which nothing could be counted."""
    found = tuple(filter(None, dict.fromkeys(labels)))
    if not found:
        raise InputError("The test file has no labels. Label its sentences like the training ones.")
    if set(map(label_key, found)).isdisjoint(map(label_key, classes)):
        raise InputError(
            "The test file has none of the training labels ({classes}). Its labels are: {found}. "
            "Label the test sentences in the same way as the training ones.",
            classes=classes,
            found=found,
        )


def _flaws(data: Data) -> Work[Flaws]:
    test, train = data.test, data.train
    is_counted = np.zeros(len(test.source), bool)
    is_counted[test.rows] = True
    left_out = map(test.source.labels.__getitem__, np.flatnonzero(~is_counted).tolist())
    learned = set(train.parsed.fingerprints[train.rows].tolist())
    yield 0.5
    is_copy = [mark in learned for mark in test.parsed.fingerprints[test.rows].tolist()]
    return Flaws(Counter(filter(None, left_out)), np.flatnonzero(is_copy))
