"""New Excel workbooks, in which text stays text in every locale."""

import io
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import Any

from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.export.own_workbook import with_cells
from logitlab.export.sheet import Sheet
from logitlab.export.xlsx.markup import MAX_COLUMNS, too_large

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_CELLS = 10_000_000  # the unpacked sheet takes about 50 bytes for each

_NAME = "Sheet1"
_NARROWEST, _WIDEST = 11, 60


def write_workbook(packages: Path, sheet: Sheet) -> Work[bytes]:
    """`packages` is the folder that XlsxWriter is fetched to, if it has to be."""
    if len(sheet.head) > MAX_COLUMNS or len(sheet.head) * sheet.length > MAX_CELLS:
        raise too_large()
    yield from load_package(packages, "xlsxwriter", "writer")
    body: Iterable[Any] = chain.from_iterable(rows for _, rows in sheet.batches())
    rows = (dict(enumerate(cells)) for cells in chain([sheet.head], body))
    return (yield from with_cells(_frame(sheet), _NAME, enumerate(rows, 1), sheet.length + 1))


def _frame(sheet: Sheet) -> bytes:
    """All but the values, which XlsxWriter is slow to write."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as book:
        page, bold = book.add_worksheet(_NAME), book.add_format({"bold": True})
        first_rows = [sheet.head, *sheet.rows(range(min(sheet.length, 20)))]
        for column, cells in enumerate(zip(*first_rows, strict=True)):
            longest = max(len(str(cell)) for cell in cells if not isinstance(cell, float))
            page.set_column(column, column, min(max(longest + 3, _NARROWEST), _WIDEST))
            page.write_blank(0, column, None, bold)
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, sheet.length, len(sheet.head) - 1)
    return out.getvalue()
