"""What turns a table's rows into X, and the one source of what a word or column does to a score."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from msgspec import Struct

from logitlab.base.work import Work
from logitlab.features.parsed import Parsed
from logitlab.model import Indices, Matrix, SparseRows, Vector

# By feature: what was learned of it from the training rows, such as a mean and a spread.
Statistics: TypeAlias = Mapping[str, tuple[float, ...]]


class Term(Struct, frozen=True):
    """A piece of a row. Only a known one does anything: the score, minus the score without it.

    Where the featurizer `adds_up`, that is its weight times `value`, its x.
    """

    name: str
    value: float
    status: Literal["known", "unknown", "ignored", "pending"]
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

    @property
    def adds_up(self) -> bool:
        """Whether each term has a feature of its own, so that the terms add up to the score."""
        return True

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        """X, with a row for each of `rows`."""
        raise NotImplementedError

    def prepare_terms(self, parsed: Parsed, rows: Indices) -> Work[None]:
        """Do whatever is slow in explaining these rows. Until then, terms may be pending."""
        yield None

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

    def strongest_terms(
        self, parsed: Parsed, rows: Indices, x: SparseRows, weights: Matrix, of: Indices, most: int
    ) -> list[list[str]]:
        """For each of `rows`, whose X is `x`, what does most for its score in column `of`."""
        if not self.adds_up:
            explained = (
                self.explain(parsed, row, x, place, weights[:, of[place]])
                for place, row in enumerate(rows.tolist())
            )
            ranked = (sorted(terms, key=lambda term: -term.contribution) for terms in explained)
            return [[t.name for t in terms[:most] if t.contribution > 0] for terms in ranked]
        pulls = weights[x.columns, of.repeat(x.lengths)] * x.values
        owners = np.arange(len(rows)).repeat(x.lengths)
        order = np.lexsort((-pulls, owners))
        ranks = np.arange(len(order)) - x.starts[owners]
        kept = order[(ranks < most) & (pulls[order] > 0)]
        found: list[list[str]] = [[] for _ in rows]
        for owner, column in zip(owners[kept].tolist(), x.columns[kept].tolist(), strict=True):
            found[owner].append(self.names[column])
        return found
