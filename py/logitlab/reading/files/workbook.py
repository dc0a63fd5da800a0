"""Excel and OpenDocument workbooks, read by python-calamine after a check of their true size."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from logitlab.base.work import Work
from logitlab.reading.collector import too_many_rows
from logitlab.reading.limits import MAX_CELLS, MAX_INFLATED_BYTES, MAX_ROWS
from logitlab.reading.result import ReadingError
from logitlab.reading.tables.delimited import Row
from logitlab.reading.tables.rows import Table

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAVE_AS_CSV = 'Save the sheet with the sentences as "CSV UTF-8", and open that.'
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)(\d{1,12})["'][^>]*(?<!/)>""")
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^>]*|)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


def is_workbook(path: Path) -> bool:
    """Whether reading this file needs python-calamine. Its contents decide, not its name."""
    try:
        with path.open("rb") as file:
            start = file.read(200)
        if not start.startswith(b"PK\x03\x04"):
            return start.startswith(OLD_OFFICE)
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            if "mimetype" in names:
                with archive.open("mimetype") as kind:
                    return b"opendocument.spreadsheet" in kind.read(100)
            return "xl/workbook.xml" in names
    except _ZIP_ERRORS:
        return False


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (ReadingError, KeyboardInterrupt, GeneratorExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise ReadingError(
            "This workbook could not be opened: it is damaged, has a password, or is another kind "
            f"of Office file. {_SAVE_AS_CSV}"
        ) from error


class Workbook:
    """An open workbook. Call `check_workbook_size` first."""

    def __init__(self, path: Path) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing_damage(), path.open("rb") as file:
            self._book = CalamineWorkbook.from_filelike(file)
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        shown = [sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        self.sheets = tuple(sheet.name for sheet in shown or sheets)

    def table(self, name: str) -> Table:
        """One sheet, with its own row numbers and columns."""
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        height, width = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
        _check_range(height, width)

        def rows() -> Iterator[Row]:
            for number, values in enumerate(sheet.iter_rows() if height else (), 1):
                cells = [value if type(value) is str else _as_text(value) for value in values]
                yield number, [""] * (width - len(cells)) + cells, ""

        return Table("A workbook", rows, lambda line: min(1.0, line / max(height, 1)))


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def check_workbook_size(path: Path) -> Work[None]:
    """Refuse a small file that would fill the memory: calamine stores even the empty cells."""
    if not zipfile.is_zipfile(path):
        return
    with _refusing_damage(), zipfile.ZipFile(path) as archive:
        parts = [entry for entry in archive.infolist() if "/media/" not in entry.filename]
        size = sum(entry.file_size for entry in parts)
        if size > MAX_INFLATED_BYTES:
            raise ReadingError(
                f"This workbook unpacks to {size / 1e6:,.0f} MB, and the limit is "
                f"{MAX_INFLATED_BYTES // 10**6} MB. {_SAVE_AS_CSV}"
            )
        done = 0
        for entry in parts:
            extent = _OdsExtent() if entry.filename == "content.xml" else _XlsxExtent()
            with archive.open(entry) as file:
                rest = b""
                while block := file.read(1 << 18):
                    tags, bracket, rest = (rest[-10_000:] + block).rpartition(b">")
                    _check_range(*extent.including(tags + bracket))
                    done += len(block)
                    yield done / size


def _check_range(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise ReadingError(
            f"A sheet of this workbook reaches row {height:,} and column {width:,}, which is more "
            f"than the limit of {MAX_CELLS:,} cells. Delete any stray cells far from the data, or "
            "copy the sentences and labels into a new workbook."
        )
    if height > 2 * MAX_ROWS + 50_000:
        raise too_many_rows()


class _XlsxExtent:
    """The last row and column that hold anything."""

    height = width = 0

    def including(self, xml: bytes) -> tuple[int, int]:
        if cells := _CELL.findall(xml):
            columns, rows = zip(*cells, strict=True)
            self.height = max(self.height, *map(int, rows))
            self.width = max(self.width, *map(_column_number, set(columns)))
        return self.height, self.width


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters[:8].upper():
        number = 26 * number + letter - ord("A") + 1
    return number


class _OdsExtent:
    """The same for OpenDocument, where one tag can stand for a million rows."""

    height = width = row = column = 0

    def including(self, xml: bytes) -> tuple[int, int]:
        for kind, attributes in _ODS_PART.findall(xml):
            match = _ODS_REPEATS.search(attributes)
            repeats = int(match[1]) if match else 1
            if kind == b"table":
                self.row = 0
            elif kind == b"table-row":
                self.row, self.column = self.row + repeats, 0
            else:
                self.column += repeats
                if b"value" in attributes:
                    self.height = max(self.height, self.row)
                    self.width = max(self.width, self.column)
        return self.height, self.width
