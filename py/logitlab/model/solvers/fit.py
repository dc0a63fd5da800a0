"""The best fit: the classifier with the least summed log loss + |W|^2 / (2c)."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING

import numpy as np

from logitlab.base.work import SoFar, Work, finish, paced
from logitlab.model.arrays import Indices, Matrix, Vector
from logitlab.model.checks import as_labels, as_sample_weights, count_scores
from logitlab.model.logistic import Classifier

from .layout import laying_out, layout_bytes
from .lbfgs import MEMORY, minimising
from .objective import Objective
from .packed import entry_cost
from .sparse import DenseRows, Features, SparseRows, as_sparse
from .transpose import column_lengths

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

# A fit goes on to the last decimals, unless it is above classroom size and `_is_wordlike`. Then it
# stops when its objective is within about TOLERANCE of the least, in a third of the time.
CLASSROOM_ROWS = 6_000
CLASSROOM_ITERATION_COST = 16_000_000
TOLERANCE = 8e-4
LARGE_NUMBER = 1e6

# A class with no rows has no best bias: lower is always better. This leaves it about e^-20.
ABSENT_BIAS = -20.0


def best_fit(
    X: Features, labels: ArrayLike, c: float = 1.0, sample_weights: ArrayLike | None = None
) -> Classifier:
    """Fit classes numbered from 0. A smaller c gives a more cautious classifier."""
    given = np.asarray(labels)
    highest = given.max(initial=1) if given.dtype.kind in "iuf" else 1
    return finish(fitting(X, labels, int(highest) + 1, c, sample_weights))


def fitting(
    X: Features,
    labels: ArrayLike,
    n_classes: int,
    c: float = 1.0,
    sample_weights: ArrayLike | None = None,
) -> Work[Classifier]:
    """`best_fit` as work. Above classroom size, it offers its classifier so far."""
    if not 0 < c < inf:
        raise ValueError("c must be a number above 0.")
    X = as_sparse(X)
    n_scores = count_scores(n_classes)
    cost = 2 * entry_cost(n_scores) * len(X.values) + 40 * n_scores * (len(X) + X.width)
    is_classroom_size = len(X) <= CLASSROOM_ROWS and cost <= CLASSROOM_ITERATION_COST
    labels = as_labels(labels, len(X), n_classes)
    sample_weights = as_sample_weights(sample_weights, len(X))
    return paced(_fitting(X, labels, sample_weights, n_scores, c, is_classroom_size))


def _fitting(
    X: SparseRows,
    labels: Indices,
    sample_weights: Vector,
    n_scores: int,
    c: float,
    is_classroom_size: bool,
) -> Work[Classifier]:
    present = np.bincount(labels).nonzero()[0]
    if n_scores == 1 and len(present) == 1:
        sign = -1.0 if present[0] else 1.0
        return Classifier(np.zeros((X.width, 1)), np.array([sign * ABSENT_BIAS]))

    columns = present if n_scores > 1 else np.array([0])
    labels = present.searchsorted(labels)
    point = np.zeros((X.width + 1, n_scores))
    point[-1] = ABSENT_BIAS
    X, means = _centred(X)

    def classifier(found: Matrix) -> Classifier:
        point[:, columns] = found
        point[-1, columns] -= means @ found[:-1]
        return Classifier(point[:-1], point[-1] - point[-1].mean() if n_scores > 1 else point[-1])

    if len(present) == 1:
        return classifier(np.zeros((X.width + 1, 1)))
    stops_early = not is_classroom_size and (yield from _is_wordlike(X))
    layout = yield from laying_out(X, len(columns))
    objective = Objective(layout, labels, sample_weights, len(columns), c)
    so_far = None if is_classroom_size else SoFar(lambda: classifier(objective.point))
    return classifier((yield from minimising(objective, TOLERANCE if stops_early else 0.0, so_far)))


def _centred(X: SparseRows) -> tuple[SparseRows, Vector]:
    """Large numbers less their column's mean, which the bias takes up. Rounding hides less so."""
    if max(X.values.max(initial=0), -float(X.values.min(initial=0))) < LARGE_NUMBER:
        return X, np.zeros(X.width)
    is_full = np.bincount(X.columns, minlength=X.width) == len(X)
    means = is_full * np.bincount(X.columns, X.values, X.width) / len(X)
    return SparseRows(X.starts, X.columns, X.values - means[X.columns], X.width), means


def _is_wordlike(X: SparseRows) -> Work[bool]:
    """Whether three quarters of the entries are in columns that most rows leave empty.

    Columns that most rows fill tend to rise and fall together, as measurements do, and then the
    objective can seem level long before it is least.
    """
    if isinstance(X, DenseRows):
        return False
    lengths = yield from column_lengths(X)
    return bool(lengths[2 * lengths < len(X)].sum() >= 0.75 * lengths.sum())


def fit_bytes(rows: int, entries: int, width: int, n_classes: int) -> int:
    """About the most memory that a fit needs at once, on top of X itself."""
    tables = 8 * count_scores(n_classes) * ((2 * MEMORY + 13) * width + 4 * rows)
    return layout_bytes(entries, rows * width) + tables + 40 * (rows + width) + 12_000_000
