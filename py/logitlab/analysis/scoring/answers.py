"""What the model says of each row, and how sure it is."""

import math

import numpy as np
from msgspec import Struct

from logitlab.analysis.explaining.reason import TIE
from logitlab.analysis.judging.estimate import FEWEST_TESTS
from logitlab.analysis.study import Study
from logitlab.base.memo import Memo
from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.rows.held_out import Mask
from logitlab.model import Indices, Matrix, SparseRows, Vector, logit, probabilities

_NUMBERS_A_STEP = 200_000
_TESTS_ASKED = 5_000


class Answers(Struct, frozen=True, eq=False):
    """`sureness` is the probability of the class that was `given`.

    A sentence `is_blind` if the model knows none of its words, so that the bias alone decided.
    """

    given: Indices
    sureness: Vector
    is_tie: Mask
    is_blind: Mask

    def is_unsure(self, below: float) -> Mask:
        unsure: Mask = (self.sureness < below) | self.is_tie | self.is_blind
        return unsure


class Coverage(Struct, frozen=True):
    """Of the test sentences, how many reach the cut-off, and how many of those are right."""

    tested: int
    answered: int
    right: int


def answers_for(study: Study, features: SparseRows, scores: Matrix) -> Work[Answers]:
    count, size = len(scores), _NUMBERS_A_STEP // scores.shape[1]
    # Where just two words count, having neither is a place in the plane like any other.
    can_be_blind = study.data.bag is not None and len(study.data.bag) > 2
    is_blind = (features.lengths == 0) & can_be_blind
    answers = Answers(np.empty(count, np.intp), np.empty(count), np.empty(count, bool), is_blind)
    for first in range(0, count, size):
        rows = slice(first, first + size)
        block = scores[rows]
        given = answers.given[rows] = study.decide(block)
        answers.sureness[rows] = probabilities(block)[np.arange(len(block)), given]
        if study.is_binary:
            answers.is_tie[rows] = np.abs(block[:, 0] - logit(study.experiment.threshold)) < TIE
        else:
            answers.is_tie[rows] = (block > block.max(axis=1)[:, None] - TIE).sum(axis=1) > 1
        yield first / count
    return answers


def cut_off(study: Study) -> float:
    """Unless the user has set it: so that it is unsure of as many test rows as it gets wrong.

    With too few of those, a fifth more than an even split between the labels.
    """
    if study.experiment.unsure_below is not None:
        return study.experiment.unsure_below
    every = len(study.data.test) // _TESTS_ASKED + 1
    scores, labels = study.fit.test_scores[::every], study.data.test.labels[::every]
    if len(labels) < FEWEST_TESTS:
        return round(1.2 / len(study.classes), 3)
    given = study.decide(scores)
    sureness = np.sort(probabilities(scores)[np.arange(len(given)), given])
    wrong = min(int(np.count_nonzero(given != labels)), len(given) - 1)
    return math.floor(1000 * float(sureness[wrong])) / 1000


def coverage(study: Study, memo: Memo) -> Work[Coverage]:
    """What the experiment's "unsure below" does to the test sentences."""
    experiment, test = study.experiment, study.data.test
    answers = yield from memo.run(
        "test answers",
        (study.fit, experiment.threshold),
        say("Scoring"),
        lambda: answers_for(study, test.features, study.fit.test_scores),
    )
    is_answered = ~answers.is_unsure(cut_off(study))
    right = (answers.given == test.labels)[is_answered].sum()
    return Coverage(len(test), int(is_answered.sum()), int(right))
