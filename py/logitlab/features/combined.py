"""A table's features: those of its words, numbers and categories, side by side."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import Literal, TypeAlias

import numpy as np

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, message, shorten
from logitlab.base.work import Work, part
from logitlab.features.bag_of_words import BagOfWords
from logitlab.features.columns import LEAST_SPREAD, Categories, Measure, Products, is_missing
from logitlab.features.featurizer import Featurizer, Statistics, Term
from logitlab.features.meaning.featurizer import Meaning
from logitlab.features.parsed import Parsed, measured_columns
from logitlab.features.words import WordOptions
from logitlab.model import Indices, SparseRows, Vector
from logitlab.reading.table import Table

# The columns that features come from, by name. The text has none. Empty means the text alone.
Sources: TypeAlias = tuple[tuple[str, Literal["text", "number", "category"]], ...]
SMALL = 10  # larger numbers start standardised
MAX_CURVED = 10
MAX_MEASUREMENTS = 10_000_000


class Combined(Featurizer, frozen=True, eq=False):
    parts: tuple[Featurizer, ...]

    @staticmethod
    def of(parts: Sequence[Featurizer]) -> Combined:
        return Combined(tuple(name for one in parts for name in one.names), tuple(parts))

    @property
    def firsts(self) -> list[int]:
        """Each part's first column of X."""
        return [0, *accumulate(map(len, self.parts[:-1]))]

    @property
    def statistics(self) -> Statistics:
        return {name: values for one in self.parts for name, values in one.statistics.items()}

    @property
    def adds_up(self) -> bool:
        return all(one.adds_up for one in self.parts)

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        blocks, count = [], len(self.parts)
        for done, one in enumerate(self.parts):
            blocks.append(
                (yield from part(one.transform(parsed, rows), done / count, (done + 1) / count))
            )
        starts = sum((block.starts for block in blocks), np.zeros(len(rows) + 1, np.intp))
        columns, values = np.empty(starts[-1], np.int32), np.empty(starts[-1])
        filled = starts[:-1].copy()
        for first, block in zip(self.firsts, blocks, strict=True):
            places = (filled - block.starts[:-1]).repeat(block.lengths) + np.arange(
                len(block.columns)
            )
            columns[places], values[places] = block.columns + first, block.values
            filled += block.lengths
            yield 1.0
        return SparseRows(starts, columns, values, len(self))

    def prepare_terms(self, parsed: Parsed, rows: Indices) -> Work[None]:
        return self.parts[-1].prepare_terms(parsed, rows)  # the text comes last

    def terms(
        self, parsed: Parsed, row: int, x: Mapping[int, float], weights: Vector
    ) -> list[Term]:
        found = []
        for first, one in zip(self.firsts, self.parts, strict=True):
            own = {at - first: value for at, value in x.items() if first <= at < first + len(one)}
            found += one.terms(parsed, row, own, weights[first : first + len(one)])
        return found


def parts_of(featurizer: Featurizer) -> tuple[Featurizer, ...]:
    return featurizer.parts if isinstance(featurizer, Combined) else (featurizer,)


def sources_of(table: Table) -> Sources:
    measured: Sources = tuple(
        (name, "number" if column.role == "number" else "category")
        for name, column in measured_columns(table).items()
    )
    return (*measured, ("", "text")) if measured and table.column("text") else measured


def has_large_numbers(parsed: Parsed) -> bool:
    numbers = (name for name, role in sources_of(parsed.table) if role == "number")
    return any((np.abs(parsed.numbers(name).values) > SMALL).any() for name in numbers)


def empty_rows(parsed: Parsed, sources: Sources) -> Indices:
    """The rows that have no measurement at all, where there is no text to go by either."""
    is_empty = np.full(len(parsed.table), bool(sources) and sources[-1][1] != "text")
    for name, role in sources:
        if is_empty.any():
            is_empty &= is_missing(parsed, name, role)
    return np.flatnonzero(is_empty)


def read_measurements(parsed: Parsed) -> Work[Parsed]:
    """Read the numbers a column at a time, so that nothing later has to wait for them."""
    sources = sources_of(parsed.table)
    if len(sources) * len(parsed.table) > MAX_MEASUREMENTS:
        raise InputError(
            "The columns in use hold more than {limit} values. Use fewer columns or rows.",
            limit=MAX_MEASUREMENTS,
        )
    for done, (name, role) in enumerate(sources):
        if role == "number":
            parsed.numbers(name)
            yield done / len(sources)
    return parsed


def require_numbers(parsed: Parsed) -> None:
    """Refuse a table with a cell that should be a number and is not."""
    if faults := number_faults(parsed, sources_of(parsed.table)):
        raise InputError(next(iter(faults.values())))


def number_faults(parsed: Parsed, sources: Sources) -> dict[int, Message]:
    """By row, why a cell that should be a number is not."""
    found: dict[int, Message] = {}
    for name in (name for name, role in sources[::-1] if role == "number"):
        faults = parsed.numbers(name).faults
        for row, cell in enumerate(parsed.cells(name) if faults else ()):
            if cell in faults:
                found[row] = message(
                    "In the column “{name}”: {fault}", name=shorten(name, 40), fault=faults[cell]
                )
    return dict(sorted(found.items()))


def learn_features(
    parsed: Parsed, rows: Indices, words: WordOptions, standardise: bool, *, curved: bool = False
) -> Work[Featurizer]:
    """The table's features, as these rows teach them."""
    sources = sources_of(parsed.table)
    if not sources:
        return (yield from _text_features(parsed, rows, words))
    parts: list[Featurizer] = []
    for name, role in sources:
        if role == "number":
            parts.append(
                Measure.learned(_feature_name(name, sources), name, parsed, rows, standardise)
            )
        elif role == "category":
            parts.append(Categories.learned(name, parsed, rows))
        yield 0.0
    if curved and can_curve(parsed.table):
        parts.append(_products(parts))
    if sources[-1][1] == "text":
        parts.append((yield from _text_features(parsed, rows, words)))
    if not any(map(len, parts)):
        raise InputError("The columns in use are empty in the training rows. Use other columns.")
    return Combined.of(parts)


def can_curve(table: Table) -> bool:
    """With more columns than this the products outnumber all that anyone could follow."""
    return 0 < sum(column.role == "number" for column in table.columns) <= MAX_CURVED


def _products(parts: Sequence[Featurizer]) -> Products:
    return Products.of([one for one in parts if isinstance(one, Measure)][:MAX_CURVED])


def _text_features(parsed: Parsed, rows: Indices, words: WordOptions) -> Work[Featurizer]:
    return Meaning() if words.encoder else (yield from BagOfWords.learned(parsed, rows, words))


def restored_features(
    sources: Sources, names: Collection[str], words: WordOptions, statistics: Statistics
) -> Featurizer:
    """A featurizer as it once was, as far as the features in `names` go."""
    parts: list[Featurizer] = []
    for name, role in sources:
        if role == "number":
            feature = _feature_name(name, sources)
            mean, centre, spread = (*statistics.get(feature, ()), 0.0, 0.0, 0.0)[:3]
            parts.append(
                Measure((feature,), name, mean, centre, spread if spread > LEAST_SPREAD else 1.0)
            )
        elif role == "category":
            parts.append(Categories.among(name, names))
    if any(name in names for name in _products(parts).names):
        parts.append(_products(parts))
    if not sources or sources[-1][1] == "text":
        others = Combined.of(parts).index
        own = {word: values for word, values in statistics.items() if word not in others}
        known = tuple(name for name in names if name not in others)
        parts.append(Meaning() if words.encoder else BagOfWords.restored(known, words, own))
    return Combined.of(parts) if sources else parts[0]


def _feature_name(column: str, sources: Sources) -> str:
    """Beside words it is in brackets, for the column "age" is not the word "age"."""
    return f"[{column}]" if sources[-1][1] == "text" else column
