"""New Excel workbooks, in which text stays text in every locale."""

import io
from collections.abc import Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path

from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.export.own_workbook import with_cells
from logitlab.export.sheet import Cell, Rows
from logitlab.export.xlsx.markup import MAX_COLUMNS, too_large

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_CELLS = 10_000_000  # the unpacked sheet takes about 50 bytes for each

_NAME = "Sheet1"
_NARROWEST, _WIDEST = 11, 60


def write_workbook(packages: Path, table: Rows) -> Work[bytes]:
    """`packages` is the folder that XlsxWriter is fetched to, if it has to be."""
    if len(table.head) > MAX_COLUMNS or len(table.head) * table.length > MAX_CELLS:
        raise too_large()
    yield from load_package(packages, "xlsxwriter", "writer")
    rest = iter(table.rows)
    first = [table.head, *islice(rest, 20)]
    rows = (dict(enumerate(cells)) for cells in chain(table.titles, first, rest))
    return (
        yield from with_cells(_frame(table, first), _NAME, enumerate(rows, 1), table.length + 1)
    )


def _frame(table: Rows, first_rows: list[Sequence[Cell]]) -> bytes:
    """All but the values, which XlsxWriter is slow to write."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    out, top = io.BytesIO(), len(table.titles)
    with Workbook(out, {"in_memory": True}) as book:
        page, bold = book.add_worksheet(_NAME), book.add_format({"bold": True})
        for column, cells in enumerate(zip_longest(*first_rows, fillvalue="")):
            longest = max((len(cell) for cell in cells if isinstance(cell, str)), default=0)
            page.set_column(column, column, min(max(longest + 3, _NARROWEST), _WIDEST))
            page.write_blank(top, column, None, bold)
        page.freeze_panes(top + 1, 0)
        page.autofilter(top, 0, top + table.length, len(table.head) - 1)
    return out.getvalue()
