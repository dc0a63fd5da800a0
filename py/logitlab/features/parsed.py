"""A table taken apart once, so that changing an option never takes it apart again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, message
from logitlab.base.work import Work
from logitlab.features.copies import Fingerprints, scramble
from logitlab.features.words import Corpus, split_sentences
from logitlab.model import Vector
from logitlab.reading import read_numbers
from logitlab.reading.table import Column, Table

MAX_NUMBER = 1e12


class Numbers(Struct, frozen=True, eq=False):
    """A column's values, with NaN where there is none. `faults` are by the cell at fault."""

    values: Vector
    faults: dict[str, Message] = {}


class Parsed(Struct, frozen=True, eq=False, dict=True):
    """`identities` tell the rows apart where they are not the experiment's own."""

    table: Table
    corpus: Corpus
    rules: int  # the version of the word rules
    identities: Fingerprints | None = None

    @property
    def fingerprints(self) -> Fingerprints:
        """Copies of a sentence share one. Rows of measurements that agree are still two things."""
        return self.corpus.fingerprints if self.table.column("text") else self.row_marks

    @cached_property
    def row_marks(self) -> Fingerprints:
        """A fingerprint for each row that no choice of columns changes."""
        if self.identities is not None:
            return self.identities
        return scramble(np.array(self.table.row_ids, np.uint64) + np.uint64(1))

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return {name.casefold(): column for name, column in named_columns(self.table).items()}

    @cached_property
    def _numbers(self) -> dict[str, Numbers]:
        return {}

    def has(self, name: str) -> bool:
        return name.casefold() in self._columns

    def cells(self, name: str) -> tuple[str, ...]:
        """A column's cells, whatever its role here; blanks where there is no such column."""
        return self._columns[name.casefold()].cells if self.has(name) else ("",) * len(self.table)

    def numbers(self, name: str) -> Numbers:
        if name not in self._numbers:
            self._numbers[name] = _read(self.cells(name))
        return self._numbers[name]

    def by_rules(self, rules: int) -> Work[Parsed]:
        if rules == self.rules:
            return self
        corpus = yield from split_sentences(self.table.texts, rules)
        return replace(self, corpus=corpus, rules=rules)

    def apart_from(self, own: Parsed) -> Parsed:
        """As a test file. A row is one of `own`'s only if its measurements and label repeat it."""
        marks = scramble(np.arange(len(self.table), dtype=np.uint64) + np.uint64(2**32))
        measured = measured_columns(own.table)
        if len(marks) and sum(column.role == "number" for column in measured.values()) > 1:
            theirs, ours = (
                zip(parsed.table.labels, *map(parsed.cells, measured), strict=True)
                for parsed in (own, self)
            )
            known = dict(zip(theirs, own.row_marks.tolist(), strict=True))
            marks = np.array(list(map(known.get, ours, marks.tolist())), np.uint64)
        return replace(self, identities=marks)


def parse(table: Table, rules: int) -> Work[Parsed]:
    return Parsed(table, (yield from split_sentences(table.texts, rules)), rules)


def named_columns(table: Table) -> dict[str, Column]:
    """The columns by name. One with no heading, or a repeated one, is numbered: "x1", "age2"."""
    uses = Counter(column.name.strip().casefold() for column in table.columns)
    # Features are numbered first, so that their names hold when a link leaves the others out.
    order = sorted(
        range(len(table.columns)), key=lambda at: table.columns[at].role in ("label", "carried")
    )
    names = [column.name.strip() for column in table.columns]
    for number, at in enumerate(order, 1):
        if not names[at] or uses[names[at].casefold()] > 1:
            names[at] = f"{names[at] or 'x'}{number}"
            while names[at].casefold() in uses:
                names[at] += "'"
            uses[names[at].casefold()] = 1
    return dict(zip(names, table.columns, strict=True))


def measured_columns(table: Table) -> dict[str, Column]:
    """Those of numbers and of categories."""
    columns = named_columns(table).items()
    return {name: column for name, column in columns if column.role in ("number", "category")}


def describe(table: Table, row: int) -> str:
    """A row in a line: its sentence, then its measurements."""
    cells = [c.cells[row].strip() or "?" for c in table.columns if c.role in ("number", "category")]
    text = table.column("text")
    return "; ".join([text.cells[row], *cells] if text else cells)


def descriptions(table: Table) -> Iterable[str]:
    """Each row in a line."""
    if not measured_columns(table):
        return table.texts
    return (describe(table, row) for row in range(len(table)))


def _read(cells: tuple[str, ...]) -> Numbers:
    faults: dict[str, Message] = {}
    try:
        values = np.array(read_numbers(cells), np.float64)
    except InputError as error:
        faults = {cell: fault for cell in dict.fromkeys(cells) if (fault := _fault_in(cell))}
        try:
            values = np.array(read_numbers(["" if cell in faults else cell for cell in cells]))
        except InputError:  # each is a number by itself, but they do not go together
            faults = {cell: error.message for cell in cells if cell.strip()} | faults
            values = np.full(len(cells), np.nan)
    for row in np.flatnonzero(np.abs(values) > MAX_NUMBER).tolist():
        values[row] = np.nan
        faults[cells[row]] = message(
            "A number is beyond ±{limit}. Use a larger unit.", limit=int(MAX_NUMBER)
        )
    return Numbers(values, faults)


def _fault_in(cell: str) -> Message | None:
    try:
        read_numbers([cell])
    except InputError as error:
        return error.message
    return None
