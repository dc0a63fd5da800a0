"""What turns a table's rows into X, names each feature, and explains a row."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from logitlab.base.work import Work
from logitlab.features.parsed import Parsed
from logitlab.model import Indices, SparseRows, Vector

# By feature: what was learned of it from the training rows, such as a mean and a spread.
Statistics: TypeAlias = Mapping[str, tuple[float, ...]]


class Term(Struct, frozen=True):
    """A piece of a row. Only a known one adds anything: its weight times `value`, its x."""

    name: str
    value: float
    status: Literal["known", "unknown", "ignored"]
    contribution: float
    cell: str = ""  # a measurement, as it was written
    is_missing: bool = False


class Featurizer(Struct, frozen=True, eq=False, dict=True):
    """Learned from the training rows alone. `names` has one name for each column of X."""

    names: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.names)

    @cached_property
    def index(self) -> Mapping[str, int]:
        """The column of each feature."""
        return dict(zip(self.names, range(len(self.names)), strict=True))

    @property
    def statistics(self) -> Statistics:
        """With the names and the options, all that it takes to make this featurizer again."""
        return {}

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        """X, with a row for each of `rows`."""
        raise NotImplementedError

    def terms(
        self, parsed: Parsed, row: int, x: Mapping[int, float], weights: Vector
    ) -> list[Term]:
        """The pieces of a row, whose entries in X are `x`, in the order in which they stand."""
        raise NotImplementedError

    def explain(
        self, parsed: Parsed, row: int, scored: SparseRows, place: int, weights: Vector
    ) -> list[Term]:
        """What each piece of the table's `row`, scored as row `place` of X, adds to one score."""
        columns, values = scored.row(place)
        x = dict(zip(columns.tolist(), values.tolist(), strict=True))
        return self.terms(parsed, row, x, weights)
