"""How a classifier's answers compare with the true labels."""

from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import Struct

from logitlab import model
from logitlab.analysis.explaining.reason import TIE
from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.model import Indices, Matrix, Vector

Side = Literal["training", "test"]
_SCORES_A_STEP = 200_000


class Answers(Struct, frozen=True, eq=False, dict=True):
    """Each sentence's true class, and the class that it was given."""

    labels: Indices
    given: Indices
    n_classes: int

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def confusion(self) -> Indices:
        """Counts of sentences: a row for each true class, a column for each given class."""
        n = self.n_classes
        return np.bincount(self.labels * n + self.given, minlength=n * n).reshape(n, n)

    @cached_property
    def right(self) -> int:
        return int(np.count_nonzero(self.labels == self.given))

    def precision(self, number: int) -> tuple[int, int]:
        """Of the sentences given this class: how many truly have it, out of how many."""
        return self.confusion.item(number, number), int(self.confusion[:, number].sum())

    def recall(self, number: int) -> tuple[int, int]:
        """Of the sentences that truly have this class: how many were given it, out of how many."""
        return self.confusion.item(number, number), int(self.confusion[number].sum())

    def f1(self, number: int) -> float:
        """The harmonic mean of the class's precision and recall."""
        (right, given), (_, true) = self.precision(number), self.recall(number)
        return 2 * right / max(given + true, 1)

    @property
    def mean_f1(self) -> float:
        """Over the classes that some sentence has, or was given."""
        met = np.flatnonzero(self.confusion.sum(axis=0) + self.confusion.sum(axis=1)).tolist()
        return sum(map(self.f1, met)) / len(met)

    def confusions(self, most: int) -> list[tuple[int, int]]:
        """The commonest kinds of mistake, as (true class, given class)."""
        true, given = self.confusion.nonzero()
        true, given = true[true != given], given[true != given]
        order = (-self.confusion[true, given]).argsort(kind="stable")[:most]
        return list(zip(true[order].tolist(), given[order].tolist(), strict=True))


class Metrics(Answers, frozen=True, eq=False):
    """The answers, with what their probabilities add."""

    losses: Vector  # -ln of the true class's probability
    doubts: Vector  # -ln of the given class's probability
    ties: int

    @property
    def log_loss(self) -> float:
        """The mean over the sentences."""
        return float(self.losses.mean())


def measuring(scores: Matrix, labels: Indices, threshold: float) -> Work[Metrics]:
    """Judge N x K scores, pausing between blocks of rows."""
    given, ties = np.empty(len(labels), np.intp), 0
    losses, doubts = np.empty(len(labels)), np.empty(len(labels))
    size = _SCORES_A_STEP // scores.shape[1]
    for first in range(0, len(labels), size):
        if first:
            yield first / len(labels)
        rows = slice(first, first + size)
        given[rows] = model.decide(scores[rows], threshold)
        losses[rows] = model.log_losses(scores[rows], labels[rows])
        doubts[rows] = model.log_losses(scores[rows], given[rows])
        ties += _count_ties(scores[rows], threshold)
    return Metrics(labels, given, max(scores.shape[1], 2), losses, doubts, ties)


def measure(study: Study, side: Side, memo: Memo) -> Work[Metrics]:
    """The metrics of the training or the test sentences, remembered."""
    labels, scores = labels_and_scores(study, side)
    threshold = study.experiment.threshold
    return memo.run(
        f"{side} metrics",
        (study.fit, threshold),
        say("Checking the answers"),
        lambda: measuring(scores, labels, threshold),
    )


def answers_of(study: Study, side: Side) -> Answers:
    """The answers alone, which are quick to find."""
    labels, scores = labels_and_scores(study, side)
    return Answers(labels, study.decide(scores), len(study.classes))


def judged_side(study: Study) -> Side:
    """The test sentences if there are any. Whoever shows the other side must say so."""
    return "test" if len(study.data.test) else "training"


def labels_and_scores(study: Study, side: Side) -> tuple[Indices, Matrix]:
    if side == "test":
        return study.data.test.labels, study.fit.test_scores
    return study.data.train.labels, study.fit.train_scores


def baseline(study: Study, labels: Indices, learned: Indices | None = None) -> tuple[int, int]:
    """The commonest class in training, and how many of `labels` always answering it gets right.

    Of equally common classes it takes the hardest to beat, so the model is never flattered.
    """
    classes = study.classes
    learned = study.data.train.labels if learned is None else learned
    common = np.bincount(learned, minlength=len(classes)).tolist()
    right = np.bincount(labels, minlength=len(classes)).tolist()
    best = min(range(len(classes)), key=lambda n: (-common[n], -right[n], classes[n]))
    return best, right[best]


def surest(metrics: Metrics, rows: Indices, most: int) -> Indices:
    """Those of `rows` whose answers the model was surest of, the surest first."""
    doubts = metrics.doubts[rows]
    if len(rows) > most:  # sorting them all would be slow
        near = doubts <= np.partition(doubts, most - 1)[most - 1]
        rows, doubts = rows[near], doubts[near]
    return rows[doubts.argsort(kind="stable")[:most]]


def _count_ties(scores: Matrix, threshold: float) -> int:
    if scores.shape[1] == 1:
        return int(np.count_nonzero(np.abs(scores - model.logit(threshold)) < TIE))
    leaders = (scores > scores.max(axis=1, keepdims=True) - TIE).sum(axis=1)
    return int(np.count_nonzero(leaders > 1))
