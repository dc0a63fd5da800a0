"""A table on its way to a spreadsheet, whichever kind of file will hold it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time
from typing import TypeAlias

from msgspec import Struct

from logitlab.reading import Layout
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


def sheet_of(table: Table, origin: Layout | None = None) -> Sheet:
    """Give the table's `origin` where it goes into a workbook: cells go back as they came."""
    origin = origin or Layout()
    is_typed = [
        bool(origin.sheets and at not in origin.all_text)
        and (at < len(origin.roles) or column.role not in ("text", "label"))
        for at, column in enumerate(table.columns)
    ]
    as_text = set(origin.text_among_typed)

    def cells(at: int, stretch: range) -> Sequence[Cell]:
        some = table.columns[at].cells[stretch.start : stretch.stop]
        return [c if (at, c) in as_text else _as_typed(c) for c in some] if is_typed[at] else some

    def rows(stretch: range) -> Iterable[Sequence[Cell]]:
        return zip(*(cells(at, stretch) for at in range(len(is_typed))), strict=True)

    return Sheet([column.name for column in table.columns], len(table), rows)


def _as_typed(cell: str) -> Cell:
    """A workbook's number, date, time, TRUE or FALSE was read as text."""
    if cell in ("TRUE", "FALSE"):
        return cell == "TRUE"
    for kind in (_number, date.fromisoformat, datetime.fromisoformat, time.fromisoformat):
        with suppress(ValueError):
            return _exactly(kind, cell)
    return cell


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
