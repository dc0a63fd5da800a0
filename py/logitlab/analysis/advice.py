"""What a project's own rows say should be done next."""

from collections import Counter
from functools import lru_cache

import numpy as np

from logitlab.analysis.data import Part
from logitlab.analysis.study import Study
from logitlab.base.messages import Message, message, message_n, shorten
from logitlab.base.work import finish
from logitlab.features.words.stop_lists import STOP_WORDS
from logitlab.model import Indices, Matrix, SparseRows, decide, fitting
from logitlab.model.arrays import lots

MOST_ROWS = 200  # above this, a few more sentences change little
ENOUGH = 5  # sentences of a label
_STRONGEST = 3
_ROWS_TRIED = 500


def advice(study: Study) -> Message | None:
    """One thing at a time."""
    table = study.experiment.table
    if len(table) > MOST_ROWS or not study.data.is_sentences or not all(table.labels):
        return None
    (_, most), *_, (label, fewest) = Counter(table.labels).most_common()
    if fewest < ENOUGH or 3 * fewest <= most:
        return message_n(
            "“{label}” has only {n} sentence. Give it more, in different words.",
            "“{label}” has only {n} sentences. Give it more, in different words.",
            fewest,
            label=shorten(label, 40),
        )
    return _accident(study) if study.data.bag and not study.stepping else None


def is_helping(scores: Matrix, labels: Indices) -> bool:
    """Whether they make at most half the mistakes of always saying the commonest label."""
    wrong = np.count_nonzero(decide(scores) != labels)
    return bool(2 * wrong <= len(labels) - np.bincount(labels).max())


@lru_cache(maxsize=1)
def any_line_helps(train: Part) -> bool:
    """For two columns of numbers, whatever their units and with hardly any penalty."""
    rows = lots(len(train)).argsort()[:_ROWS_TRIED]
    x, labels = train.features.take(rows).to_dense(), train.labels[rows]
    x = x - x.mean(axis=0)
    features = SparseRows.from_dense(x / np.where(x.any(axis=0), x.std(axis=0), 1))
    line = finish(fitting(features, labels, int(train.labels.max()) + 1, 100.0))
    return is_helping(line.scores(features), labels)


def _accident(study: Study) -> Message | None:
    """A word such as "the" among a label's strongest, because no other label has it."""
    names, train, weights = study.data.featurizer.names, study.data.train, study.classifier.weights
    small_words = max(STOP_WORDS.values(), key=lambda words: len(words.intersection(names)))
    pulls = weights * [-1, 1] if study.is_binary else weights
    for number in study.classes.listed:
        for word in np.argsort(-pulls[:, number], kind="stable")[:_STRONGEST].tolist():
            if names[word] not in small_words:
                continue
            counts = train.features @ np.eye(len(names), 1, -word)
            users = train.labels[counts[:, 0] != 0]
            if len(users) > 1 and (users == number).all():
                return message(
                    "The word “{word}” counts for “{label}”, perhaps by accident: no other label "
                    "has it. Use it in a sentence with another label too.",
                    word=names[word],
                    label=shorten(study.classes[number], 40),
                )
    return None
