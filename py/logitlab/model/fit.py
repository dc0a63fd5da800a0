"""The best fit: the classifier with the least summed log loss + |W|^2 / (2c)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from .classifier import Classifier, as_labels, count_scores
from .losses import log_losses
from .sparse import Features, as_sparse
from .tricks import logistic_errors
from .work import Work, finish

if TYPE_CHECKING:
    from numpy.typing import ArrayLike


def objective(classifier: Classifier, X: Features, labels: ArrayLike, c: float) -> float:
    """What the best fit makes as small as it can. The bias is not penalised."""
    penalty = (classifier.weights**2).sum() / (2 * c)
    return float(log_losses(classifier.scores(X), labels).sum() + penalty)


def best_fit(X: Features, labels: ArrayLike, c: float = 1.0) -> Classifier:
    """Fit classes numbered from 0. A smaller c gives a more cautious classifier."""
    return finish(fitting(X, labels, int(np.max(labels)) + 1, c))


def fit_bytes(rows: int, entries: int, width: int, n_classes: int) -> int:
    """Estimated peak memory of a fit."""
    return 16 * entries + 8 * count_scores(n_classes) * (26 * width + 6 * rows)


def fitting(X: Features, labels: ArrayLike, n_classes: int, c: float = 1.0) -> Work[Classifier]:
    """`best_fit` as resumable work."""
    X = as_sparse(X)
    y = as_labels(labels, len(X), n_classes)
    point = np.zeros((X.width + 1, count_scores(n_classes)))

    def evaluate(point: np.ndarray) -> tuple[float, np.ndarray]:
        scores = X @ point[:-1] + point[-1]
        errors = logistic_errors(scores, y)
        slope = np.vstack([point[:-1] / c - X.column_sums(errors), -errors.sum(axis=0)])
        return log_losses(scores, y).sum() + (point[:-1] ** 2).sum() / (2 * c), slope

    value, slope = evaluate(point)
    history: list[tuple[np.ndarray, np.ndarray, float]] = []
    for turn in range(500):
        yield turn / (turn + 20)
        if np.abs(slope).max() < 1e-6:
            break
        direction, shares = -slope, []
        for move, change, bend in reversed(history):
            shares.append((move * direction).sum() / bend)
            direction = direction - shares[-1] * change
        if history:
            direction = direction * history[-1][2] / (history[-1][1] ** 2).sum()
        for move, change, bend in history:
            direction = direction + (shares.pop() - (change * direction).sum() / bend) * move
        for _ in range(40):
            new_value, new_slope = evaluate(point + direction)
            if new_value < value:
                break
            direction = direction / 2
        else:
            break
        change = new_slope - slope
        history = [*history[-9:], (direction, change, (direction * change).sum())]
        point, value, slope = point + direction, new_value, new_slope
    return Classifier(point[:-1], point[-1])
