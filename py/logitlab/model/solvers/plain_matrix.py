"""X as `logistic.py` wants it: something that answers `X @ W` and `X.T @ E` at once."""

from collections.abc import Callable
from functools import partial
from typing import cast

import numpy as np

from logitlab.base.work import finish
from logitlab.model.arrays import Indices, Matrix

from .chores import Chore
from .packed import packing
from .sparse import SparseRows

DENSE_NUMBERS = 10_000  # Up to here, multiplying the zeros too is quicker than avoiding them.
LISTED_NUMBERS = 25_000  # Up to here, the fewest NumPy calls beat the fewest operations.

Product = Callable[[Matrix], Matrix]


class _Transposed:
    def __init__(self, product: Product) -> None:
        self._product = product

    def __matmul__(self, factors: Matrix) -> Matrix:
        return self._product(factors)


class _SparseMatrix:
    """Stands in for an array. The objective and its gradient share one product."""

    ndim = 2

    def __init__(
        self, shape: tuple[int, int], times: Product, sums: Product, sums_of_squares: Product
    ) -> None:
        self.shape, self.T = shape, _Transposed(sums)
        self._times, self._sums_of_squares = times, sums_of_squares
        self._weights = self._product = np.empty(0)

    def __len__(self) -> int:
        return self.shape[0]

    def __matmul__(self, weights: Matrix) -> Matrix:
        if weights is not self._weights:
            # NumPy sums along a short row far more quickly when the columns are contiguous.
            self._product = np.asfortranarray(self._times(weights))
            self._weights = weights
        return self._product

    def __mul__(self, itself: "_SparseMatrix") -> "_SparseMatrix":
        """X * X, for `.T` only."""
        return _SparseMatrix(self.shape, self._times, self._sums_of_squares, self._sums_of_squares)


def plain_matrix(X: SparseRows, n_scores: int) -> Chore[Matrix]:
    """An array if X is small or has few zeros; else a sparse stand-in for one."""
    if len(X) * X.width <= max(DENSE_NUMBERS // n_scores, 2 * len(X.columns)):
        return X.to_dense()
    if len(X.columns) * (n_scores + 2) <= LISTED_NUMBERS:
        return cast(Matrix, _listed(X, n_scores))
    packed = yield from packing(X, n_scores)
    matrix = _SparseMatrix(
        X.shape,
        lambda weights: finish(packed.times(weights)),
        lambda factors: finish(packed.column_sums(factors)),
        lambda factors: finish(packed.column_sums(factors, squared=True)),
    )
    return cast(Matrix, matrix)


def _listed(X: SparseRows, n_scores: int) -> _SparseMatrix:
    """X as one list of its entries, each with a copy for every score."""
    rows, columns = np.arange(len(X)).repeat(X.lengths), X.columns.astype(np.intp)
    values = X.values.astype(np.float64).repeat(n_scores)
    into_rows, into_columns = (
        (places[:, None] * n_scores + np.arange(n_scores)).ravel() for places in (rows, columns)
    )
    return _SparseMatrix(
        X.shape,
        partial(_product, columns, values, into_rows, len(X)),
        partial(_product, rows, values, into_columns, X.width),
        partial(_product, rows, values**2, into_columns, X.width),
    )


def _product(sources: Indices, values: Matrix, goals: Indices, size: int, table: Matrix) -> Matrix:
    terms = table.take(sources, 0, mode="clip").ravel()
    terms *= values
    sums = np.bincount(goals, terms, size * table.shape[1])
    return sums.astype(np.float64, copy=False).reshape(size, -1)
