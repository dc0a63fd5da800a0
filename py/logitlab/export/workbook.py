"""Excel workbooks, in which text stays text in every locale."""

from datetime import date, datetime, time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from logitlab.base.errors import InputError
from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.export.sheet import Cell, Sheet

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MAX_CELLS = 10_000_000  # the unpacked sheet takes about 50 bytes for each

# Excel's own limits.
_MAX_CELL_CHARS = 32_767
_MAX_COLUMNS = 16_384
_TIME_FORMATS = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
_NARROWEST, _WIDEST = 11, 60


def write_workbook(packages: Path, sheet: Sheet) -> Work[bytes]:
    """`packages` is the folder that XlsxWriter is fetched to, if it has to be."""
    if len(sheet.head) > _MAX_COLUMNS or len(sheet.head) * sheet.length > MAX_CELLS:
        raise InputError("This table is too large for a workbook. Save it as CSV.")
    yield from load_package(packages, "xlsxwriter", "writer")
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    with TemporaryDirectory() as folder:
        path = Path(folder) / "book.xlsx"
        book = Workbook(path, {"constant_memory": True, "tmpdir": folder})
        page = book.add_worksheet()
        try:
            yield from _fill(book, page, sheet)
        except BaseException:
            page.row_data_fh.close()  # closing the book would take long to pack what is unwanted
            raise
        book.close()
        return path.read_bytes()


def _fill(book: Any, page: Any, sheet: Sheet) -> Work[None]:
    styles = {kind: book.add_format({"num_format": f}) for kind, f in _TIME_FORMATS.items()}
    bold, as_text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
    first_rows = [sheet.head, *sheet.rows(range(min(sheet.length, 20)))]
    for column, cells in enumerate(zip(*first_rows, strict=True)):
        longest = max(len(str(cell)) for cell in cells if not isinstance(cell, float))
        page.set_column(column, column, min(max(longest + 3, _NARROWEST), _WIDEST))
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, sheet.length, len(sheet.head) - 1)
    for column, name in enumerate(sheet.head):
        _write_text(page, 0, column, name, bold)
    row = 0
    cell: Cell
    for done, rows in sheet.batches():
        for values in rows:
            row += 1
            page.write_blank(row, 0, None, as_text)  # so that even an empty last row is there
            for column, cell in enumerate(values):
                if isinstance(cell, bool):
                    page.write_boolean(row, column, cell)
                elif isinstance(cell, float | int):
                    page.write_number(row, column, cell)
                elif not isinstance(cell, str):
                    page.write_datetime(row, column, cell, styles[type(cell)])
                elif cell:
                    _write_text(page, row, column, cell, None)
        yield done


def _write_text(page: Any, row: int, column: int, text: str, style: object) -> None:
    if len(text) > _MAX_CELL_CHARS:
        raise InputError(
            "Row {row} has a cell of more than {limit} characters, which a workbook cannot hold. "
            "Save it as CSV.",
            row=row + 1,
            limit=_MAX_CELL_CHARS,
        )
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup
        page.write_rich_string(row, column, "<", "r", text[2:])
    else:
        page.write_string(row, column, text, style)
