"""How a classifier does on each sentence, worked out a block of rows at a time."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from msgspec import Struct

from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.rows.held_out import Mask
from logitlab.model import Indices, Matrix, Vector, decide, log_losses, log_odds, logit

_SCORES_AT_ONCE = 200_000


class Losses(Struct, frozen=True, eq=False, dict=True):
    """One entry a sentence."""

    log: Vector
    given: Indices
    is_wrong: Mask

    @cached_property
    def chance(self) -> Vector:
        """The probability of the true label."""
        return np.exp(-self.log)

    @cached_property
    def absolute(self) -> Vector:
        return -np.expm1(-self.log)

    @cached_property
    def square(self) -> Vector:
        return self.absolute**2

    @property
    def mistakes(self) -> int:
        return int(self.is_wrong.sum())


def measure_losses(scores: Matrix, labels: Indices, threshold: float) -> Work[Losses]:
    log = yield from _by_blocks(scores, lambda rows: log_losses(scores[rows], labels[rows]))
    given = decide(scores, threshold)
    return Losses(log, given, given != labels)


def training_losses(study: Study, memo: Memo) -> Work[Losses]:
    """The losses of the classifier on screen, on the training sentences."""
    scores, labels = study.fit.train_scores, study.data.train.labels
    threshold = study.experiment.threshold
    return memo.run(
        "training losses",
        (study.fit, threshold),
        say("Measuring the errors"),
        lambda: measure_losses(scores, labels, threshold),
    )


def sigmoid_scores(scores: Matrix, number: int) -> Work[Vector]:
    """The scores whose sigmoid is the probability of class `number` (of two classes, class 1).

    Under softmax that is the class's own score minus ln(the sum of e^z over the others).
    """
    if scores.shape[1] == 1:
        return scores[:, 0]
    return (yield from _by_blocks(scores, lambda rows: log_odds(scores[rows], number)))


def true_leads(scores: Matrix, labels: Indices, threshold: float) -> Work[Vector]:
    """How far each true label's score is ahead; below zero, the sentence is misjudged."""

    def lead(rows: slice) -> Vector:
        block = scores[rows].copy()
        own = (np.arange(len(block)), labels[rows])
        true_scores = block[own]
        block[own] = -np.inf
        return np.asarray(true_scores - block.max(axis=1))

    if scores.shape[1] == 1:
        return np.asarray((scores[:, 0] - logit(threshold)) * (2 * labels - 1))
    return (yield from _by_blocks(scores, lead))


def _by_blocks(scores: Matrix, compute: Callable[[slice], Vector]) -> Work[Vector]:
    result = np.empty(len(scores))
    size = max(_SCORES_AT_ONCE // scores.shape[1], 1)
    for first in range(0, len(scores), size):
        if first:
            yield first / len(scores)
        result[first : first + size] = compute(slice(first, first + size))
    return result
