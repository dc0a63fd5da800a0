"""A table on its way to a spreadsheet, whichever kind of file will hold it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import TypeAlias

from msgspec import Struct

from logitlab.base.work import Work
from logitlab.reading.table import Table

Cell: TypeAlias = str | int | float | date | time

_CELLS_A_BATCH = 3_000
_NUMBER = re.compile(r"-?\d[\d.e+-]*")


class Sheet(Struct, frozen=True):
    """`rows` makes the rows in a stretch, so that the whole table is never held at once."""

    head: Sequence[str]
    length: int
    rows: Callable[[range], Iterable[Sequence[Cell]]]

    def batches(self) -> Iterator[tuple[float, Iterable[Sequence[Cell]]]]:
        """A few milliseconds' rows at a time, after the share that is done."""
        size = max(_CELLS_A_BATCH // (len(self.head) + 2), 1)
        for first in range(0, self.length, size):
            yield first / self.length, self.rows(range(first, min(first + size, self.length)))


def sheet_of(table: Table, *, as_typed: bool = False) -> Work[Sheet]:
    """`as_typed` where the table came from a workbook, and goes back into one."""
    columns: list[Sequence[Cell]] = []
    for column in table.columns:
        is_typed = as_typed and column.role not in ("text", "label")
        columns.append((yield from _as_typed(column.cells)) if is_typed else column.cells)

    def rows(stretch: range) -> Iterable[Sequence[Cell]]:
        return zip(*(cells[stretch.start : stretch.stop] for cells in columns), strict=True)

    return Sheet([column.name for column in table.columns], len(table), rows)


def _as_typed(cells: Sequence[str]) -> Work[Sequence[Cell]]:
    """A workbook's column of numbers, dates or times was read as text. It goes back as it came."""
    for kind in (_number, date.fromisoformat, datetime.fromisoformat, time.fromisoformat):
        with suppress(ValueError):
            values: list[Cell] = []
            for first in range(0, len(cells), _CELLS_A_BATCH):
                values += (_exactly(kind, cell) for cell in cells[first : first + _CELLS_A_BATCH])
                yield None
            return values
    return cells


def _number(cell: str) -> float:
    if not _NUMBER.fullmatch(cell):
        raise ValueError(cell)
    return float(cell)


def _exactly(kind: Callable[[str], Cell], cell: str) -> Cell:
    """The value, if writing it gives the cell back; "007" is no number."""
    value = kind(cell) if cell else ""
    spellings = [f"{value:.15g}" if isinstance(value, float) else str(value)]
    if isinstance(value, datetime):  # midnight is read as a bare date
        spellings.append(spellings[0].removesuffix(" 00:00:00"))
    if cell not in spellings or getattr(value, "tzinfo", None):
        raise ValueError(cell)
    return value
