"""Logistic and softmax regression: the whole idea, and the code that trains at classroom size.

X is N x D: a row for each sentence and a column for each word. A sentence gets K scores: one if
there are two classes (the score of class 1), else one for each class. Labels count from 0.
"""

# mypy: warn-return-any=False
from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from .arrays import Indices, Matrix, Rate, Rows, Vector


class Classifier:
    """D x K weights and K biases. A flat list of weights with a single bias will do."""

    def __init__(self, weights: ArrayLike, bias: ArrayLike) -> None:
        self.weights: Matrix = np.asarray(weights, dtype=float)
        self.bias: Vector = np.asarray(bias, dtype=float).ravel()
        if self.weights.ndim == 1:
            self.weights = self.weights[:, None]
        if self.weights.shape[1:] != self.bias.shape:
            shapes = f"{self.weights.shape} and {self.bias.shape}"
            raise ValueError(f"Expected D x K weights and K biases, not {shapes}.")

    @property
    def n_classes(self) -> int:
        return max(len(self.bias), 2)

    def scores(self, X: Rows) -> Matrix:
        """Z = XW + b."""
        return X @ self.weights + self.bias

    def probabilities(self, X: Rows) -> Matrix:
        return probabilities(self.scores(X))

    def predict(self, X: Rows, threshold: float = 0.5) -> Indices:
        return decide(self.scores(X), threshold)


def sigmoid(z: ArrayLike) -> Vector:
    """1 / (1 + e^-z): any score becomes a probability."""
    with np.errstate(over="ignore"):  # e^1000 becomes infinity, and 1 / infinity is rightly 0.
        return 1 / (1 + np.exp(-np.asarray(z, dtype=float)))


def softmax(scores: ArrayLike) -> Matrix:
    """e^z / (sum of e^z) along the last axis: scores become shares of 1."""
    z = np.asarray(scores, dtype=float)
    # Taking away the top score changes no share, and keeps e^z from overflowing.
    powers = np.exp(z - z.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


def logit(p: ArrayLike) -> Vector:
    """ln(p / (1 - p)): the score whose sigmoid is p. It is infinite at 0 and 1."""
    with np.errstate(divide="ignore"):
        return np.log(np.divide(p, np.subtract(1.0, p)))


def one_hot(labels: ArrayLike, n_classes: int) -> Matrix:
    """A 1 in each label's column, and 0 elsewhere."""
    return (np.asarray(labels)[..., None] == np.arange(n_classes)).astype(float)


def probabilities(scores: Matrix) -> Matrix:
    """A column for each class, so that a row adds up to 1."""
    if scores.shape[-1] == 1:
        return sigmoid(np.concatenate([-scores, scores], axis=-1))
    return softmax(scores)


def decide(scores: Matrix, threshold: float = 0.5) -> Indices:
    """The class that each row is given. The threshold applies to a single score only."""
    # 0.3 - 0.1 - 0.2 is a tie, in whichever order a computer adds it up.
    if scores.shape[-1] == 1:
        return (scores[..., 0] >= logit(threshold) - 1e-12).astype(np.intp)
    return (scores >= scores.max(axis=-1, keepdims=True) - 1e-12).argmax(axis=-1)


def log_losses(scores: Matrix, labels: ArrayLike) -> Vector:
    """-ln p for each row of scores, where p is the probability of the row's true label."""
    # From the scores, because p itself rounds to 0 long before its logarithm is large.
    y = np.asarray(labels, dtype=int)
    if scores.shape[1] == 1:
        z = scores[:, 0]
        return np.logaddexp(0, np.where(y == 1, -z, z))  # ln(1 + e^-z) or ln(1 + e^z)
    z = scores - scores.max(axis=1, keepdims=True)
    return np.log(np.exp(z).sum(axis=1)) - z[np.arange(len(y)), y]


def logistic_errors(scores: Matrix, labels: ArrayLike) -> Matrix:
    """y - p for each score. It is also minus the slope of the log loss."""
    if scores.shape[-1] == 1:
        return np.asarray(labels, dtype=float)[..., None] - sigmoid(scores)
    return one_hot(labels, scores.shape[-1]) - softmax(scores)


def perceptron_errors(scores: Matrix, labels: ArrayLike) -> Matrix:
    """y minus the all-or-nothing answer: zero whenever the answer is right."""
    if scores.shape[-1] == 1:
        return np.subtract(labels, decide(scores), dtype=float)[..., None]
    return one_hot(labels, scores.shape[-1]) - one_hot(decide(scores), scores.shape[-1])


def logistic_trick(model: Classifier, counts: Matrix, label: ArrayLike, rate: Rate) -> Classifier:
    """Move the boundary toward a misjudged sentence, and away from a well-judged one."""
    X = as_table(counts)  # Given several sentences, make the mean of their moves.
    pushes = rate / len(X) * logistic_errors(model.scores(X), label)
    return Classifier(model.weights + X.T @ pushes, model.bias + pushes.sum(axis=0))


def perceptron_trick(model: Classifier, counts: Matrix, label: ArrayLike, rate: Rate) -> Classifier:
    """Move the boundary toward a misjudged sentence, and ignore a well-judged one."""
    X = as_table(counts)
    pushes = rate / len(X) * perceptron_errors(model.scores(X), label)
    return Classifier(model.weights + X.T @ pushes, model.bias + pushes.sum(axis=0))


def as_table(counts: Matrix) -> Matrix:
    """One sentence's counts become a table of one row. A table stays as it is."""
    return counts if np.ndim(counts) == 2 else np.asarray(counts)[None]


def objective(
    model: Classifier, X: Rows, labels: ArrayLike, c: float, sample_weights: ArrayLike = 1.0
) -> float:
    """Summed log loss + |W|^2 / (2c), which the best fit makes as small as it can."""
    losses = log_losses(model.scores(X), labels) * np.asarray(sample_weights)
    return float(losses.sum() + (model.weights**2).sum() / (2 * c))


def gradient(
    model: Classifier, X: Matrix, labels: ArrayLike, c: float, sample_weights: ArrayLike = 1.0
) -> tuple[Matrix, Vector]:
    """The objective's slope by each weight, X'(P - Y) + W / c, and by each bias."""
    errors = logistic_errors(model.scores(X), labels) * np.asarray(sample_weights)[..., None]
    return model.weights / c - X.T @ errors, -errors.sum(axis=0)
