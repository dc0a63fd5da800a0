"""The best fit: the classifier with the least summed log loss + |W|^2 / (2c)."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

import numpy as np

from logitlab.base.work import Work, finish

from .arrays import Indices
from .classifier import Classifier, as_labels, count_scores
from .landscape import Landscape
from .lbfgs import MEMORY, minimising
from .losses import log_losses
from .packed import entry_cost, packing
from .sparse import Features, SparseRows, as_sparse
from .work import Chore, paced

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# A fit of classroom size is carried to the last decimals. A larger one stops when its objective
# is within about TOLERANCE of the least, in a third of the time.
CLASSROOM_ROWS = 6_000
CLASSROOM_TURN_COST = 16_000_000
TOLERANCE = 4e-4

# A class with no rows has no best bias: lower is always better. This leaves it about e^-20.
ABSENT_BIAS = -20.0


def objective(classifier: Classifier, X: Features, labels: ArrayLike, c: float) -> float:
    """What the best fit makes as small as it can. The bias is not penalised."""
    penalty = (classifier.weights**2).sum() / (2 * c)
    return float(log_losses(classifier.scores(X), labels).sum() + penalty)


def best_fit(X: Features, labels: ArrayLike, c: float = 1.0) -> Classifier:
    """Fit classes numbered from 0. A smaller c gives a more cautious classifier."""
    given = np.asarray(labels)
    highest = given.max(initial=1) if given.dtype.kind in "iuf" else 1
    return finish(fitting(X, labels, int(highest) + 1, c))


def fitting(X: Features, labels: ArrayLike, n_classes: int, c: float = 1.0) -> Work[Classifier]:
    """`best_fit` as work that can be paused."""
    if not 0 < c < inf:
        raise ValueError("c must be a number above 0.")
    X = as_sparse(X)
    n_scores = count_scores(n_classes)
    turn_cost = 2 * entry_cost(n_scores) * len(X.columns) + 40 * n_scores * (len(X) + X.width)
    is_classroom_size = len(X) <= CLASSROOM_ROWS and turn_cost <= CLASSROOM_TURN_COST
    tolerance = 0.0 if is_classroom_size else TOLERANCE
    chore = _fitting(X, as_labels(labels, len(X), n_classes), n_scores, c, tolerance)
    return paced(chore, expected_cost=50 * turn_cost)


def _fitting(
    X: SparseRows, labels: Indices, n_scores: int, c: float, tolerance: float
) -> Chore[Classifier]:
    present = np.bincount(labels).nonzero()[0]
    if n_scores == 1 and len(present) == 1:
        sign = -1.0 if present[0] else 1.0
        return Classifier(np.zeros((X.width, 1)), np.array([sign * ABSENT_BIAS]))

    columns = present if n_scores > 1 else np.array([0])
    point = np.zeros((X.width + 1, n_scores))
    point[-1] = ABSENT_BIAS
    if len(present) == 1:
        point[-1, columns] = 0.0
    else:
        packed = yield from packing(X, len(columns))
        landscape = Landscape(packed, present.searchsorted(labels), len(columns), c)
        point[:, columns] = yield from minimising(landscape, tolerance)
    bias = point[-1] - point[-1].mean() if n_scores > 1 else point[-1]
    return Classifier(point[:-1], bias)


def fit_bytes(rows: int, entries: int, width: int, n_classes: int) -> int:
    """About the most memory that a fit to word counts needs at once, on top of X itself."""
    packed_copies = 14 * entries
    tables = 8 * count_scores(n_classes) * ((2 * MEMORY + 13) * width + 4 * rows)
    return packed_copies + tables + 40 * (rows + width) + 12_000_000
