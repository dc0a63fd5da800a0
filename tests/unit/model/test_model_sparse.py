"""Every sparse layout against plain dense arithmetic."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from logitlab.base.work import finish
from logitlab.model import Classifier, SparseRows, compute_scores
from logitlab.model.solvers import packed, sparse
from logitlab.model.solvers.transpose import sorting_order, transposing


@pytest.fixture(params=["whole", "in pieces"], autouse=True)
def _block_size(request, monkeypatch):
    if request.param == "in pieces":
        monkeypatch.setattr(sparse, "BLOCK_NUMBERS", 12)
        monkeypatch.setattr(packed, "BUNDLE_NUMBERS", 12)


def tables():
    random = np.random.default_rng(0)
    yield np.zeros((3, 4))
    yield np.zeros((3, 0))
    for scale in [1, 1, 1, 300, -0.25, 0.5] * 3:
        table = scale * random.poisson(random.uniform(0.1, 2), random.integers(5, 30, 2))
        table[[0, 2, 3, -1]] = 0  # Empty rows first, in the middle and last.
        table[:, [0, -1]] = 0
        yield table.astype(float)


def jumbled(table):
    """As the word counter gives them: float32 values, and columns in no special order."""
    random = np.random.default_rng(0)
    columns = [random.permutation(row.nonzero()[0]) for row in table]
    values = [row[used] for row, used in zip(table, columns, strict=True)]
    return SparseRows(
        np.cumsum([0, *map(len, columns)]),
        np.concatenate(columns).astype(np.int32),
        np.concatenate(values).astype(np.float32),
        table.shape[1],
    )


@pytest.mark.parametrize("n_scores", [1, 3, 20])
def test_products(n_scores):
    random = np.random.default_rng(1)
    for table in tables():
        X = jumbled(table)
        weights = random.normal(size=(X.width, n_scores))
        factors = random.normal(size=(len(X), n_scores))
        bundled = finish(packed.packing(X, n_scores))
        total = weights.copy()
        finish(X.adding_column_sums(factors, total))
        model = Classifier(weights, np.ones(n_scores))
        for result, expected in [
            (X @ weights, table @ weights),
            (finish(compute_scores(model, X)), table @ weights + 1),
            (total, weights + table.T @ factors),
            (finish(bundled.times(weights)), table @ weights),
            (finish(bundled.column_sums(factors)), table.T @ factors),
            (finish(bundled.column_sums(factors, squared=True)), table.T**2 @ factors),
        ]:
            assert_allclose(result, expected, atol=1e-8, strict=True)


def test_rows_and_transposes():
    for table in tables():
        X = jumbled(table)
        assert X.shape == table.shape
        assert_array_equal(X.to_dense(), table)
        assert_array_equal(SparseRows.from_dense(table).to_dense(), table)
        assert_array_equal(finish(transposing(X)).to_dense(), table.T)
        for rows in ([], [0], [1, 1, 0, len(X) - 1], [-2]):
            assert_array_equal(X.take(rows).to_dense(), table[rows])
        columns, values = X.row(1)
        assert_array_equal(values, table[1, columns])
        assert len(columns) == np.count_nonzero(table[1])


def test_no_rows_give_no_scores():
    assert Classifier([1, 2], 0).probabilities(np.zeros((0, 2))).shape == (0, 2)


@pytest.mark.parametrize("highest", [5, 65_536, 65_537, 3_000_000])
def test_sorting_order(highest):
    keys = np.append(np.random.default_rng(2).integers(0, highest, 5000), highest - 1)
    assert_array_equal(sorting_order(keys), keys.argsort(kind="stable"))
