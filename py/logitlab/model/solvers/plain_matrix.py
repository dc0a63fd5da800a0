"""X as `logistic.py` wants it: something that answers `X @ W` and `X.T @ E` at once."""

from typing import cast

import numpy as np

from logitlab.base.work import finish
from logitlab.model.arrays import Matrix

from .chores import Chore
from .packed import Packed, packing
from .sparse import SparseRows

DENSE_NUMBERS = 20_000  # Up to here, multiplying the zeros too is quicker than avoiding them.


class _Transposed:
    def __init__(self, packed: Packed, squared: bool) -> None:
        self._packed, self._squared = packed, squared

    def __matmul__(self, factors: Matrix) -> Matrix:
        return finish(self._packed.column_sums(factors, self._squared))


class _PackedMatrix:
    """Stands in for an array. The objective and its gradient share one product."""

    ndim = 2

    def __init__(self, packed: Packed, squared: bool = False) -> None:
        self._packed = packed
        self._weights = self._product = np.empty(0)
        self.shape = (packed.n_rows, packed.width)
        self.T = _Transposed(packed, squared)

    def __len__(self) -> int:
        return self.shape[0]

    def __matmul__(self, weights: Matrix) -> Matrix:
        if weights is not self._weights:
            # NumPy sums along a short row far more quickly when the columns are contiguous.
            self._product = np.asfortranarray(finish(self._packed.times(weights)))
            self._weights = weights
        return self._product

    def __mul__(self, itself: "_PackedMatrix") -> "_PackedMatrix":
        """X * X, for `.T` only."""
        return _PackedMatrix(self._packed, squared=True)


def plain_matrix(X: SparseRows, n_scores: int) -> Chore[Matrix]:
    """An array if X is small or has few zeros; else a sparse stand-in for one."""
    if len(X) * X.width <= max(DENSE_NUMBERS // n_scores, 2 * len(X.columns)):
        return X.to_dense()
    return cast(Matrix, _PackedMatrix((yield from packing(X, n_scores))))
