"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable, Sequence

Cell = str | int | float

# A spreadsheet runs a cell that starts with one of these, or their full-width forms, as a formula.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def to_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """A whole file. Pass numbers as numbers: only text is guarded against being a formula."""
    return join_csv([csv_lines(rows)])


def csv_lines(rows: Iterable[Sequence[Cell]]) -> str:
    """Part of a file, for work that is done a batch of rows at a time."""
    lines = io.StringIO()
    # All text is quoted, so that a spreadsheet that also splits at ";" leaves it in one cell.
    writer = csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_defuse(cell) for cell in row] for row in rows)
    return lines.getvalue()


def join_csv(parts: Iterable[str]) -> bytes:
    # Without the byte order mark, Excel misreads accents.
    return "".join(parts).encode("utf-8-sig", errors="replace")


def _defuse(cell: Cell) -> Cell:
    if isinstance(cell, str) and (
        cell.lstrip().startswith(_FORMULA_STARTS) or cell.startswith(("\t", "\r"))
    ):
        return "'" + cell
    return cell
