"""The features of a column of numbers, and of a column of categories."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from logitlab.base.work import Work
from logitlab.features.featurizer import Featurizer, Statistics, Term
from logitlab.features.parsed import Parsed
from logitlab.model import Indices, Matrix, SparseRows, Vector
from logitlab.reading import label_key
from logitlab.reading.tables.numbers import MISSING

LEAST_SPREAD = 1e-30
_IS, _TIMES, _SQUARED = " = ", " × ", "²"
_NO_CATEGORY = MISSING - {"none"}  # among categories, that is an answer


class Measure(Featurizer, frozen=True, eq=False):
    """One feature: x = (value - centre) / spread. A missing value counts as `mean`."""

    column: str
    mean: float
    centre: float = 0.0
    spread: float = 1.0

    @staticmethod
    def learned(
        name: str, column: str, parsed: Parsed, rows: Indices, standardise: bool
    ) -> Measure:
        """As scikit-learn's `SimpleImputer()` and then, if asked, its `StandardScaler()`."""
        values = parsed.numbers(column).values[rows]
        given = values[~np.isnan(values)]
        mean = float(given.mean()) if len(given) else 0.0
        if not standardise:
            return Measure((name,), column, mean)
        spread = float(np.sqrt(np.square(given - mean).sum() / len(values)))
        # The spread of equal values is only rounding, which must not be blown up.
        return Measure(
            (name,),
            column,
            mean,
            mean,
            spread if spread > 1e-14 * abs(mean) + LEAST_SPREAD else 1.0,
        )

    @property
    def statistics(self) -> Statistics:
        return {self.names[0]: (self.mean, self.centre, self.spread)}

    def x(self, value: float) -> float:
        return (value - self.centre) / self.spread

    def real(self, x: float) -> float:
        return self.centre + x * self.spread

    def column_of(self, parsed: Parsed, rows: Indices) -> Vector:
        values = parsed.numbers(self.column).values[rows]
        return (np.where(np.isnan(values), self.mean, values) - self.centre) / self.spread

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        x = self.column_of(parsed, rows)
        yield 1.0
        return _one_a_row(np.where(x == 0, -1, 0), x, 1)

    def terms(
        self, parsed: Parsed, row: int, x: Mapping[int, float], weights: Vector
    ) -> list[Term]:
        value = x.get(0, 0.0)
        is_given = not np.isnan(parsed.numbers(self.column).values[row])
        cell = parsed.cells(self.column)[row].strip()
        return [Term(self.column, value, "known", weights.item(0) * value, cell, not is_given)]


class Products(Featurizer, frozen=True, eq=False):
    """Each number's x times itself and each later one's, as scikit-learn's `PolynomialFeatures`."""

    measures: tuple[Measure, ...]

    @staticmethod
    def of(measures: Sequence[Measure]) -> Products:
        pairs = combinations_with_replacement([measure.names[0] for measure in measures], 2)
        names = tuple(a + _SQUARED if a == b else a + _TIMES + b for a, b in pairs)
        return Products(names, tuple(measures))

    @staticmethod
    def factors(name: str) -> list[str]:
        return name.removesuffix(_SQUARED).split(_TIMES)

    @staticmethod
    def multiplied(x: Matrix) -> Matrix:
        first, second = np.triu_indices(x.shape[1])
        return x[:, first] * x[:, second]

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        x = np.column_stack([measure.column_of(parsed, rows) for measure in self.measures])
        yield 1.0
        return SparseRows.from_dense(self.multiplied(x))

    def terms(
        self, parsed: Parsed, row: int, x: Mapping[int, float], weights: Vector
    ) -> list[Term]:
        values = [x.get(at, 0.0) for at in range(len(self))]
        parts = zip(self.names, values, weights.tolist(), strict=True)
        return [Term(name, value, "known", weight * value) for name, value, weight in parts]


class Categories(Featurizer, frozen=True, eq=False):
    """One feature for each category: 1 for the row's own. A missing or unseen one adds nothing."""

    column: str

    @staticmethod
    def learned(column: str, parsed: Parsed, rows: Indices) -> Categories:
        """As scikit-learn's `OneHotEncoder(handle_unknown="ignore")`, whatever the capitals."""
        spellings: dict[str, str] = {}
        for cell in dict.fromkeys(map(parsed.cells(column).__getitem__, rows.tolist())):
            if is_category(cell):
                spellings.setdefault(label_key(cell), cell.strip())
        return Categories(tuple(column + _IS + spellings[key] for key in sorted(spellings)), column)

    @staticmethod
    def among(column: str, names: Iterable[str]) -> Categories:
        """From those of the feature names that are this column's."""
        return Categories(tuple(name for name in names if name.startswith(column + _IS)), column)

    @cached_property
    def choices(self) -> tuple[str, ...]:
        return tuple(name.removeprefix(self.column + _IS) for name in self.names)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {label_key(choice): place for place, choice in enumerate(self.choices)}

    def place_of(self, cell: str) -> int:
        """The cell's feature, or -1."""
        return self._places.get(label_key(cell), -1)

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        cells = list(map(parsed.cells(self.column).__getitem__, rows.tolist()))
        places = {cell: self.place_of(cell) for cell in set(cells)}
        yield 1.0
        columns = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
        return _one_a_row(columns, np.ones(len(cells)), len(self))

    def terms(
        self, parsed: Parsed, row: int, x: Mapping[int, float], weights: Vector
    ) -> list[Term]:
        cell = parsed.cells(self.column)[row].strip()
        known = [Term(self.names[at], 1.0, "known", weights.item(at) * x[at]) for at in x]
        return known or [Term(self.column, 0.0, "unknown", 0.0, cell, not is_category(cell))]


def is_category(cell: str) -> bool:
    return cell.strip().casefold() not in _NO_CATEGORY


def is_missing(parsed: Parsed, name: str, role: str) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
    """Which rows have no value in a column of numbers or of categories."""
    if role == "number":
        return np.isnan(parsed.numbers(name).values).ravel()
    cells = parsed.cells(name)
    lacking = {cell for cell in set(cells) if not is_category(cell)}
    return np.fromiter(map(lacking.__contains__, cells), bool, len(cells))


def _one_a_row(columns: Indices, values: Vector, width: int) -> SparseRows:
    """Column -1 leaves a row empty."""
    has = columns >= 0
    starts = np.concatenate([[0], has.cumsum()]).astype(np.intp)
    return SparseRows(starts, columns[has].astype(np.int32), values[has], width)
