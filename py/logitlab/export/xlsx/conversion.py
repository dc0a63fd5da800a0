"""The values of an .xls or .ods file, copied into a new .xlsx."""

import io
from datetime import date, datetime, time, timedelta
from tempfile import TemporaryDirectory
from typing import Any

from logitlab.base.work import Work, part
from logitlab.export.xlsx import markup
from logitlab.export.xlsx.parts import allowed_name
from logitlab.reading.files.workbook import Workbook, refusing_damage

_FORMATS = {
    date: "yyyy-mm-dd",
    datetime: "yyyy-mm-dd hh:mm:ss",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}
_DATE_WIDTH = 19  # a date that does not fit is shown as ####
_CELLS_A_STEP = 1000


def converted(content: bytes) -> Work[bytes]:
    import xlsxwriter  # type: ignore[import-untyped]

    source = Workbook(content)
    sheets = source.all_sheets
    with refusing_damage(), TemporaryDirectory() as folder:
        out = io.BytesIO()
        options = {"constant_memory": True, "tmpdir": folder, "nan_inf_to_errors": True}
        book = xlsxwriter.Workbook(out, options)
        styles = {kind: book.add_format({"num_format": code}) for kind, code in _FORMATS.items()}
        try:
            for done, name in enumerate(sheets):
                page = book.add_worksheet(allowed_name(name))
                if name not in source.sheets:
                    page.hide()
                elif name == source.sheets[0]:
                    page.activate()
                sheet, merges = source.sheet(name)
                # merge_range() cannot be used while rows are streamed.
                page.merge += [[*first, *last] for first, last in merges]
                work = _copy(sheet, page, styles)
                yield from part(work, done / len(sheets), (done + 1) / len(sheets))
        except BaseException:
            for page in book.worksheets():
                page.row_data_fh.close()  # closing the book would pack what is unwanted
            raise
        book.close()
        return out.getvalue()


def _copy(sheet: Any, page: Any, styles: dict[type, Any]) -> Work[None]:
    if not sheet.end:
        return
    height, width = sheet.end[0] + 1, sheet.end[1] + 1
    if width > markup.MAX_COLUMNS:
        raise markup.too_large()
    dated = set()
    for row, values in enumerate(sheet.iter_rows(preserve_errors=True)):
        for column, value in enumerate(values, width - len(values)):
            if isinstance(value, date) and value.year < 1900:  # before Excel's calendar begins
                _write_text(page, row, column, str(value))
            elif isinstance(value, str):
                _write_text(page, row, column, value)
            elif isinstance(value, float | int):
                page.write(row, column, value)
            elif type(value) in styles:
                page.write_datetime(row, column, value, styles[type(value)])
                dated.add(column)
            else:  # XlsxWriter writes an error only as a formula's result
                page.write_formula(row, column, value.value, None, value.value)
        if row % (_CELLS_A_STEP // width + 1) == 0:
            yield row / height
    for column in dated:
        page.set_column(column, column, _DATE_WIDTH)


def _write_text(page: Any, row: int, column: int, text: str) -> None:
    markup.require_short(text, row + 1)
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup
        page.write_rich_string(row, column, "<", "r", text[2:])
    elif text:
        page.write_string(row, column, text)
