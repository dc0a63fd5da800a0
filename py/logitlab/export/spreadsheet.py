"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable, Sequence
from itertools import islice

from logitlab.base.defusing import defused
from logitlab.base.work import Work
from logitlab.export.sheet import Cell, Rows

_CELLS_A_BATCH = 3_000


def write_csv(table: Rows, separator: str = ",", decimal_mark: str = ".") -> Work[bytes]:
    content, size = io.BytesIO(), max(_CELLS_A_BATCH // len(table.head), 1)
    content.write(join_csv([csv_lines([*table.titles, table.head], separator)]))
    rows = iter(table.rows)
    for done in range(0, table.length, size):
        batch: Iterable[Sequence[Cell]] = islice(rows, size)
        if decimal_mark != ".":
            batch = (
                [c if isinstance(c, str) else str(c).replace(".", decimal_mark) for c in row]
                for row in batch
            )
        content.write(csv_lines(batch, separator).encode(errors="replace"))
        yield done / table.length
    return content.getvalue()


def csv_lines(rows: Iterable[Sequence[Cell]], separator: str = ",") -> str:
    """Part of a file, for work that is done a batch of rows at a time."""
    lines = io.StringIO()
    writer = csv.writer(lines, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(
        [defused(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return lines.getvalue()


def join_csv(parts: Iterable[str]) -> bytes:
    # Without the byte order mark, Excel misreads accents.
    return "".join(parts).encode("utf-8-sig", errors="replace")
