"""What a small project's own sentences say should be done next."""

from collections import Counter

import numpy as np

from logitlab.analysis.study import Study
from logitlab.base.messages import Message, message, message_n, shorten
from logitlab.features.words.stop_lists import STOP_WORDS

MOST_ROWS = 200  # above this, a few more sentences change little
ENOUGH = 5  # sentences of a label
_STRONGEST = 3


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
