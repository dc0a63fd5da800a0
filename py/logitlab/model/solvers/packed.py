"""A sparse matrix laid out for hundreds of products with it and with its transpose.

NumPy is quick on rectangles, so rows of about the same length are padded with zeros and stacked
into bundles. The columns are bundled in the same way.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from logitlab.model.arrays import Indices, Matrix

from .chores import Chore
from .sparse import SparseRows
from .transpose import sorting_order, transposing

if TYPE_CHECKING:
    from numpy.typing import NDArray

BUNDLE_NUMBERS = 64_000  # Few enough to stay in the processor's cache.
CALL_COST = 8_000  # Of handling one bundle, however small.


class Bundle(NamedTuple):
    rows: Indices  # R
    columns: NDArray[np.int32]  # R x L
    values: NDArray[Any]  # R x L

    def factors(self, squared: bool) -> NDArray[Any]:
        return np.square(self.values, dtype=np.float64) if squared else self.values


@dataclass(frozen=True)
class Packed:
    """X, which is N x D."""

    by_row: list[Bundle]
    by_column: list[Bundle]
    n_rows: int
    width: int

    def times(self, weights: Matrix) -> Chore[Matrix]:
        """X times a D x K matrix."""
        if weights.shape[1] == 1:
            return _scatter(self.by_column, weights, self.n_rows, squared=False)
        return _gather(self.by_row, weights, self.n_rows, squared=False)

    def column_sums(self, factors: Matrix, squared: bool = False) -> Chore[Matrix]:
        """The transpose of X (or of X with each entry squared) times an N x K matrix."""
        if factors.shape[1] == 1:
            return _scatter(self.by_row, factors, self.width, squared)
        return _gather(self.by_column, factors, self.width, squared)

    def adding_column_sums(self, factors: Matrix, total: Matrix) -> Chore[None]:
        total += yield from self.column_sums(factors)
        yield total.size


def entry_cost(n_scores: int) -> int:
    """What one entry of X adds to the cost of a product."""
    return 4 if n_scores == 1 else 10 + n_scores


def packing(X: SparseRows, n_scores: int) -> Chore[Packed]:
    """Lay X out for products with matrices of `n_scores` columns."""
    X = yield from _with_small_values(X)
    by_column = yield from _bundling((yield from transposing(X)), n_scores)
    by_row = yield from _bundling(X, n_scores)
    return Packed(by_row, by_column, len(X), X.width)


def _gather(bundles: list[Bundle], table: Matrix, height: int, squared: bool) -> Chore[Matrix]:
    """Each row fetches its columns' rows of the table, and adds them up."""
    product = np.zeros((height, table.shape[1]))
    cost = entry_cost(table.shape[1])
    table = np.ascontiguousarray(table)
    previous = None
    for bundle in bundles:
        fetched = table.take(bundle.columns, axis=0, mode="clip")
        sums = (bundle.factors(squared)[:, None, :] @ fetched)[:, 0]
        if bundle.rows is previous:  # The next piece of a very long row.
            sums += product[previous]
        product[bundle.rows] = sums
        previous = bundle.rows
        yield CALL_COST + cost * bundle.values.size + 2 * sums.size
    return product


def _scatter(bundles: list[Bundle], table: Matrix, height: int, squared: bool) -> Chore[Matrix]:
    """Each row hands its one number out to its columns: thrice as quick as fetching singly."""
    product = np.zeros(height)
    for bundle in bundles:
        terms = bundle.factors(squared).astype(np.float64)
        terms *= table.take(bundle.rows, axis=0)
        product += np.bincount(bundle.columns.ravel(), terms.ravel(), height)
        yield CALL_COST + entry_cost(1) * terms.size + height
    return product[:, None]


def _with_small_values(X: SparseRows) -> Chore[SparseRows]:
    """Word counts fit in one or two bytes each."""
    highest = 0
    for _, block in X.blocks(1):
        values = block.values
        if not ((values >= 0) & (values < 2**16) & (values == np.floor(values))).all():
            return X
        highest = max(highest, int(values.max(initial=0)))
        yield 10 * len(values)
    return replace(X, values=X.values.astype(np.min_scalar_type(highest)))


def _bundling(X: SparseRows, n_scores: int) -> Chore[list[Bundle]]:
    """Stack the rows, longest first. A bundle ends where padding would cost more than a call."""
    most_entries = max(BUNDLE_NUMBERS // n_scores, 1)
    if n_scores == 1:  # Scattering a bundle also costs a pass over the whole result.
        most_entries = min(max(most_entries, 3 * X.width), 1_000_000)
    most_padding = (CALL_COST + (X.width if n_scores == 1 else 0)) // entry_cost(n_scores)
    order = sorting_order(X.lengths)[::-1][: np.count_nonzero(X.lengths)]
    lengths = X.lengths.take(order)
    yield 40 * len(X)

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
            yield 4 * CALL_COST + 25 * values.size
        first = end
    return bundles
