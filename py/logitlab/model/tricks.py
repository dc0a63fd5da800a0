"""One update from one sentence, written the obvious way."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .arrays import Indices, Matrix
from .classifier import Classifier
from .functions import decide, one_hot, sigmoid, softmax

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def logistic_errors(scores: Matrix, labels: Indices) -> Matrix:
    """y - p for each score (N x K). It is also minus the slope of the log loss."""
    if scores.shape[1] == 1:
        return labels[:, None] - sigmoid(scores)
    return one_hot(labels, scores.shape[1]) - softmax(scores)


def perceptron_errors(scores: Matrix, labels: Indices) -> Matrix:
    """y minus the all-or-nothing answer (N x K): zero whenever the answer is right."""
    if scores.shape[1] == 1:
        return (labels - decide(scores))[:, None].astype(np.float64)
    return one_hot(labels, scores.shape[1]) - one_hot(decide(scores), scores.shape[1])


def logistic_trick(model: Classifier, counts: ArrayLike, label: int, rate: float) -> Classifier:
    """Move the boundary toward a misjudged sentence, and away from a well-judged one."""
    x = np.asarray(counts, dtype=np.float64)
    error = logistic_errors(model.scores(x[None]), np.array([label]))[0]
    return Classifier(model.weights + rate * error * x[:, None], model.bias + rate * error)


def perceptron_trick(model: Classifier, counts: ArrayLike, label: int, rate: float) -> Classifier:
    """Move the boundary toward a misjudged sentence, and ignore a well-judged one."""
    x = np.asarray(counts, dtype=np.float64)
    error = perceptron_errors(model.scores(x[None]), np.array([label]))[0]
    return Classifier(model.weights + rate * error * x[:, None], model.bias + rate * error)
