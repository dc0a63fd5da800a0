"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable, Sequence

from logitlab.base.defusing import defused
from logitlab.base.work import Work
from logitlab.export.sheet import Cell, Sheet


def write_csv(sheet: Sheet) -> Work[bytes]:
    content = io.BytesIO()
    content.write(to_csv([sheet.head]))
    for done, rows in sheet.batches():
        content.write(csv_lines(rows).encode(errors="replace"))
        yield done
    return content.getvalue()


def to_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """A whole file. Pass numbers as numbers: only text is guarded against being a formula."""
    return join_csv([csv_lines(rows)])


def csv_lines(rows: Iterable[Sequence[Cell]]) -> str:
    """Part of a file, for work that is done a batch of rows at a time."""
    lines = io.StringIO()
    writer = csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return lines.getvalue()


def join_csv(parts: Iterable[str]) -> bytes:
    # Without the byte order mark, Excel misreads accents.
    return "".join(parts).encode("utf-8-sig", errors="replace")
