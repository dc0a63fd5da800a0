"""Excel and OpenDocument workbooks, read by python-calamine after a check of their true size."""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import reduce
from pathlib import Path
from typing import IO, Any

from logitlab.base.errors import InputError
from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.reading.collector import ROWS_A_STEP, too_many_rows
from logitlab.reading.files.decoding import first_bytes
from logitlab.reading.limits import MAX_CELLS, MAX_INFLATED_BYTES, MAX_ROWS
from logitlab.reading.result import ReadingError
from logitlab.reading.tables.grid import Grid

_XLS = b"\xd0\xcf\x11\xe0"
_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)(\d{1,12})["'][^>]*(?<!/)>""")
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^>]*|)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")
_DURATION_FORMAT = rb'(?i)(?<=formatCode=")[^"]*\[(?:h+|m+|s+)\][^"]*|(?<=numFmtId=")46(?=")'


def _is_zipped_workbook(path: Path) -> bool:
    with suppress(Exception), zipfile.ZipFile(path) as archive:  # zipfile has many ways to fail
        is_xlsx = "xl/workbook.xml" in archive.namelist()
        return is_xlsx or b"opendocument.spreadsheet" in archive.open("mimetype").read(100)
    return False


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, GeneratorExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise ReadingError(
            "This workbook could not be opened: it is damaged, has a password, or is "
            "another kind of Office file. Save the sheet as “CSV UTF-8”, and open that."
        ) from error


class Workbook:
    def __init__(self, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with refusing_damage():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self._content = content
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.all_sheets = tuple(sheet.name for sheet in sheets)
        shown = tuple(s.name for s in sheets if s.visible == SheetVisibleEnum.Visible)
        self.sheets = shown or self.all_sheets

    def sheet(self, name: str) -> tuple[Any, list[Any]]:
        """As calamine has it, with its merged ranges. It reads none in OpenDocument."""
        from python_calamine import MergedCellsNotSupported

        with suppress(MergedCellsNotSupported):
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            return sheet, sheet.merged_cell_ranges
        return self._book.get_sheet_by_name(name, load_merged_cells=False), []

    def grid(self, name: str) -> Work[Grid]:
        """One sheet, with its own row numbers and columns."""
        with refusing_damage():
            try:
                return (yield from _grid(*self.sheet(name)))
            except OverflowError:  # a duration too long for Python, so all are read as days
                return (yield from _grid(*Workbook(_without_durations(self._content)).sheet(name)))


def open_workbook(path: Path, packages: Path) -> Work[Workbook | None]:
    """None if the file's contents, whatever its name, are of another kind."""
    if not (first_bytes(path).startswith(_XLS) or _is_zipped_workbook(path)):
        return None
    if zipfile.is_zipfile(path):
        yield from _check_true_size(path)
    yield from load_package(packages, "python_calamine", "workbooks")
    return Workbook(path.read_bytes())


def _grid(sheet: Any, merges: list[Any]) -> Work[Grid]:
    rows: list[list[str]] = []
    height, width = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
    _check_range(height, width)
    for values in sheet.iter_rows(preserve_errors=True) if height else ():
        cells = [value if type(value) is str else _as_text(value) for value in values]
        rows.append([""] * (width - len(cells)) + cells)
        if len(rows) % ROWS_A_STEP == 0:
            yield len(rows) / height
    # A cell merged downwards, such as one label beside six sentences, counts in each row.
    for (top, left), (bottom, _) in merges:
        for row in range(top + 1, min(bottom + 1, len(rows))) if left < width else ():
            if rows[row][left] or not rows[top][left]:
                break
            rows[row][left] = rows[top][left]
    return Grid(rows, range(1, len(rows) + 1))


def _without_durations(content: bytes) -> bytes:
    with zipfile.ZipFile(copy := io.BytesIO(content), "a") as archive:
        styles = re.sub(_DURATION_FORMAT, b"0", archive.read("xl/styles.xml"))
        archive.filelist.remove(archive.NameToInfo.pop("xl/styles.xml"))
        archive.writestr("xl/styles.xml", styles)
    return copy.getvalue()


def _as_text(value: Any) -> str:
    if isinstance(value, float):  # every digit, or two long ids could read as one
        return repr(value).removesuffix(".0")
    if isinstance(value, timedelta):
        hours, rest = divmod(abs(value), timedelta(hours=1))
        return f"{'-' * (value.days < 0)}{hours}{str(rest)[1:]}"
    return str(value).upper() if isinstance(value, bool) else str(getattr(value, "value", value))


def _check_true_size(path: Path) -> Work[None]:
    """Refuse a small file that would fill the memory: calamine stores even the empty cells."""
    with refusing_damage(), zipfile.ZipFile(path) as archive:
        parts = [entry for entry in archive.infolist() if "/media/" not in entry.filename]
        size = sum(entry.file_size for entry in parts)
        if size > MAX_INFLATED_BYTES:
            raise ReadingError(
                "This workbook unpacks to {size} MB, and the limit is {limit} MB. "
                "Save the sheet as “CSV UTF-8”, and open that.",
                size=round(size / 1e6),
                limit=MAX_INFLATED_BYTES // 10**6,
            )
        for done, entry in enumerate(parts):
            with archive.open(entry) as file:
                extents = _ods_extents if entry.filename == "content.xml" else _xlsx_extents
                for height, width in extents(_whole_tags(file)):
                    _check_range(height, width)
                    yield (done + file.tell() / entry.file_size) / len(parts)


def _check_range(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise ReadingError(
            "A sheet reaches row {row} and column {column}, past the limit of {limit} "
            "cells. Delete any stray cells far from the data.",
            row=height,
            column=width,
            limit=MAX_CELLS,
        )
    if height > 2 * MAX_ROWS + 50_000:
        raise too_many_rows()


def _whole_tags(file: IO[bytes]) -> Iterator[bytes]:
    rest = b""
    while block := file.read(1 << 18):
        tags, bracket, rest = (rest[-10_000:] + block).rpartition(b">")
        yield tags + bracket


def _xlsx_extents(blocks: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    """After each block, the last row and column that hold anything."""
    height = width = 0
    for cells in map(_CELL.findall, blocks):
        height = max([height, *(int(row) for _, row in cells)])
        for letters in {column for column, _ in cells}:
            width = max(width, reduce(lambda n, letter: 26 * n + letter % 32, letters[:8], 0))
        yield height, width


def _ods_extents(blocks: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    """The same for OpenDocument, where one tag can stand for a million rows."""
    height = width = row = column = 0
    for tags in map(_ODS_PART.findall, blocks):
        for kind, attributes in tags:
            repeats = int(match[1]) if (match := _ODS_REPEATS.search(attributes)) else 1
            if kind == b"table":
                row = 0
            elif kind == b"table-row":
                row, column = row + repeats, 0
            else:
                column += repeats
                if b"value" in attributes:
                    height, width = max(height, row), max(width, column)
        yield height, width
