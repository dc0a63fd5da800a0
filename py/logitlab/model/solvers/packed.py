"""A sparse matrix laid out for hundreds of products with it and with its transpose.

NumPy is quick on rectangles, so rows of about the same length are padded with zeros and stacked
into bundles. The columns are bundled in the same way. That costs several products, and makes
each up to three times as quick as in `SparseRows`.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from logitlab.base.work import Work, finish
from logitlab.model.arrays import Indices, Matrix, sorting_order

from .sparse import SparseRows, flat_places
from .transpose import transposing

if TYPE_CHECKING:
    from numpy.typing import NDArray

BUNDLE_NUMBERS = 64_000  # Few enough to stay in the processor's cache.
CALL_COST = 8_000  # Of handling one bundle, however small, in the units of `entry_cost`.
SMALL_NUMBERS = 25_000  # Up to here, the fewest NumPy calls beat the fewest operations.


class Bundle(NamedTuple):
    """R rows of L entries. A small X is one bundle: a line for each entry, and L = K."""

    rows: Indices  # R
    columns: NDArray[Any]  # R x L
    values: NDArray[Any]  # R x L

    def factors(self, squared: bool) -> NDArray[Any]:
        return np.square(self.values, dtype=np.float64) if squared else self.values


class Packed:
    """X, which is N x D. It stands in for an array in the tricks of `logistic.py`."""

    ndim = 2

    def __init__(
        self, by_row: list[Bundle], by_column: list[Bundle], shape: tuple[int, int], scatters: bool
    ) -> None:
        self._by_row, self._by_column, self._scatters = by_row, by_column, scatters
        self._n_rows, self.width = shape

    def __len__(self) -> int:
        return self._n_rows

    @cached_property
    def T(self) -> Packed:  # noqa: N802
        return Packed(self._by_column, self._by_row, (self.width, self._n_rows), self._scatters)

    def __matmul__(self, weights: Matrix) -> Matrix:
        # NumPy sums along a short row far more quickly when the columns are contiguous.
        return np.asfortranarray(finish(self.times(weights)))

    def times(self, weights: Matrix, squared: bool = False) -> Work[Matrix]:
        """X (or X with each entry squared) times a D x K matrix."""
        if self._scatters:
            return _scatter(self._by_column, weights, self._n_rows, squared)
        return _gather(self._by_row, weights, self._n_rows, squared)

    def adding_column_sums(
        self, factors: Matrix, total: Matrix, squared: bool = False
    ) -> Work[None]:
        total += yield from self.T.times(factors, squared)


def entry_cost(n_scores: int) -> int:
    """What one entry of X adds to the cost of a product."""
    return 4 if n_scores == 1 else 10 + n_scores


def packing(X: SparseRows, n_scores: int) -> Work[Packed]:
    """Lay X out for products with matrices of `n_scores` columns."""
    if len(X.values) * (n_scores + 2) <= SMALL_NUMBERS:  # Stacking would slow seeks by a half.
        rows, columns = np.arange(len(X)).repeat(X.lengths), X.columns.astype(np.intp)
        values = X.values.astype(np.float64)[:, None].repeat(n_scores, axis=1)
        by_row = [Bundle(rows, flat_places(columns, n_scores), values)]
        by_column = [Bundle(columns, flat_places(rows, n_scores), values)]
        return Packed(by_row, by_column, X.shape, scatters=True)
    X = yield from _with_small_values(X)
    by_column = yield from _bundling((yield from transposing(X)), n_scores)
    by_row = yield from _bundling(X, n_scores)
    return Packed(by_row, by_column, X.shape, scatters=n_scores == 1)


def _gather(bundles: list[Bundle], table: Matrix, height: int, squared: bool) -> Work[Matrix]:
    """Each row fetches its columns' rows of the table, and adds them up."""
    product = np.zeros((height, table.shape[1]))
    table = np.ascontiguousarray(table)
    previous = None
    for bundle in bundles:
        fetched = table.take(bundle.columns, axis=0, mode="clip")
        sums = (bundle.factors(squared)[:, None, :] @ fetched)[:, 0]
        if bundle.rows is previous:  # The next piece of a very long row.
            sums += product[previous]
        product[bundle.rows] = sums
        previous = bundle.rows
        yield None
    return product


def _scatter(bundles: list[Bundle], table: Matrix, height: int, squared: bool) -> Work[Matrix]:
    """Each row hands its numbers out to its columns. For one score, twice as quick as `_gather`."""
    product = np.zeros(height * table.shape[1])
    for bundle in bundles:
        terms = bundle.factors(squared) * table.take(bundle.rows, axis=0, mode="clip")
        product += np.bincount(bundle.columns.ravel(), terms.ravel(), len(product))
        yield None
    return product.reshape(height, table.shape[1])


def _with_small_values(X: SparseRows) -> Work[SparseRows]:
    """Word counts fit in one or two bytes each."""
    highest = 0
    for _, block in X.blocks(1):
        values = block.values
        if not ((values >= 0) & (values < 2**16) & (values == np.floor(values))).all():
            return X
        highest = max(highest, int(values.max(initial=0)))
        yield None
    return SparseRows(X.starts, X.columns, X.values.astype(np.min_scalar_type(highest)), X.width)


def _bundling(X: SparseRows, n_scores: int) -> Work[list[Bundle]]:
    """Stack the rows, longest first. A bundle ends where padding would cost more than a call."""
    most_entries = max(BUNDLE_NUMBERS // n_scores, 1)
    if n_scores == 1:  # Scattering a bundle also costs a pass over the whole result.
        most_entries = min(max(most_entries, 3 * X.width), 1_000_000)
    most_padding = (CALL_COST + (X.width if n_scores == 1 else 0)) // entry_cost(n_scores)
    order = sorting_order(X.lengths)[::-1][: np.count_nonzero(X.lengths)]
    lengths = X.lengths.take(order)
    yield None

    bundles = []
    first = 0
    while first < len(order):
        longest = int(lengths[first])
        candidates = lengths[first : first + max(most_entries // longest, 1)]
        end = first + int((longest - candidates).cumsum().searchsorted(most_padding, "right"))
        rows = order[first:end].copy()
        for offset in range(0, longest, most_entries):
            positions = np.arange(offset, min(offset + most_entries, longest))
            entries = X.starts.take(rows)[:, None] + positions
            values = X.values.take(entries, mode="clip")
            values *= positions < lengths[first:end, None]
            bundles.append(Bundle(rows, X.columns.take(entries, mode="clip"), values))
            yield None
        first = end
    return bundles
