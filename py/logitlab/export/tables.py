"""The scores and the word weights as CSV, a batch of rows at a time."""

from collections.abc import Iterator

import numpy as np

from logitlab.analysis.explaining.reason import tied_classes
from logitlab.analysis.study import Study
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.export.sheet import Cell
from logitlab.export.spreadsheet import csv_lines, join_csv
from logitlab.model import Matrix, probabilities

_CELLS_A_BATCH = 3_000


def scores_csv(study: Study, new_texts: list[str], new_scores: Matrix) -> Work[bytes]:
    """The sentences being scored, then the labelled ones in their own order."""
    head = [
        *(say("sentence"), say("used for"), say("label"), say("model says"), say("right or wrong")),
        *(say("probability of {label}", label=label) for label in study.classes),
        *(say("score for {label}", label=label) for label in _scored_classes(study)),
    ]
    train, test = study.data.train, study.data.test
    first_train, first_test = len(new_texts), len(new_texts) + len(train)

    def text(row: int) -> str:
        if row < first_train:
            return new_texts[row]
        return train.text(row - first_train) if row < first_test else test.text(row - first_test)

    uses = (
        [say("scoring")] * len(new_texts)
        + [say("training")] * len(train)
        + [say("test")] * len(test)
    )
    labels = [""] * len(new_texts)
    labels += map(study.classes.__getitem__, [*train.labels.tolist(), *test.labels.tolist()])
    scores = np.concatenate([new_scores, study.fit.train_scores, study.fit.test_scores])
    order = np.arange(len(scores))
    if not study.data.has_test_file:  # held-out sentences go back among the others
        order[first_train:] = first_train + np.concatenate([train.rows, test.rows]).argsort()

    parts = [csv_lines([head])]
    for batch in _batches(len(order), len(head) + len(train.source.columns)):
        rows = order[batch]
        results = _results(study, scores[rows], [labels[row] for row in rows.tolist()])
        lines = zip(rows.tolist(), results, strict=True)
        parts.append(csv_lines([text(row), uses[row], *result] for row, result in lines))
        yield batch.start / len(order)
    return join_csv(parts)


def weights_csv(study: Study) -> Work[bytes]:
    """The bias, then every word in the vocabulary's order."""
    words, classifier = study.data.featurizer.names, study.classifier
    head = [
        say("word") if study.data.bag else say("feature"),
        *(say("weight for {label}", label=label) for label in _scored_classes(study)),
    ]
    # Translators: keep the brackets, which tell it from the words in the same column.
    parts = [csv_lines([head, [say("(bias)"), *classifier.bias.tolist()]])]
    for batch in _batches(len(words), len(head)):
        rows = zip(words[batch], classifier.weights[batch].tolist(), strict=True)
        parts.append(csv_lines([word, *weights] for word, weights in rows))
        yield batch.start / len(words)
    return join_csv(parts)


def _results(study: Study, scores: Matrix, labels: list[str]) -> Iterator[list[Cell]]:
    threshold = study.experiment.threshold
    given, shares = study.decide(scores).tolist(), probabilities(scores).tolist()
    right, wrong = say("right"), say("wrong")
    for row, label in enumerate(labels):
        says = study.classes[given[row]]
        mark = label and (right if says == label else wrong)
        if tied_classes(scores[row], threshold):
            says = say("{label} (a tie)", label=says)
        yield [label, says, mark, *shares[row], *scores[row].tolist()]


def _scored_classes(study: Study) -> tuple[str, ...]:
    """The sigmoid's one score belongs to class 1."""
    return study.classes[1:] if study.is_binary else study.classes


def _batches(rows: int, columns: int) -> Iterator[slice]:
    size = max(_CELLS_A_BATCH // (columns + 2), 1)
    return (slice(first, first + size) for first in range(0, rows, size))
