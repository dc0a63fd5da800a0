"""Excel and OpenDocument workbooks, read by python-calamine after a check of their true size."""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from logitlab.base.messages import message
from logitlab.base.packages import load_package
from logitlab.base.work import Work
from logitlab.reading.collector import ROWS_A_STEP, too_many_rows
from logitlab.reading.limits import MAX_CELLS, MAX_INFLATED_BYTES, MAX_ROWS
from logitlab.reading.result import ReadingError
from logitlab.reading.tables.grid import Grid

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_LOOKS_TYPED = re.compile(r"-?\d[\d.e+: -]*|TRUE|FALSE")
_CELL = re.compile(rb"""\sr=["']([A-Za-z]+)(\d{1,12})["'][^>]*(?<!/)>""")
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^>]*|)>")
_ODS_REPEATS = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d{1,12})""")


def is_workbook(path: Path) -> bool:
    """Whether reading this file needs python-calamine. Its contents decide, not its name."""
    try:
        with path.open("rb") as file:
            start = file.read(200)
        if not start.startswith(b"PK\x03\x04"):
            return start.startswith(b"\xd0\xcf\x11\xe0")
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
            message(
                "This workbook could not be opened: it is damaged, has a password, or is "
                "another kind of Office file. Save the sheet as “CSV UTF-8”, and open that."
            )
        ) from error


class Workbook:
    """An open workbook."""

    def __init__(self, content: bytes) -> None:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        with _refusing_damage():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        self._has_merges = b"opendocument" not in content[:200]  # calamine reads none there
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        shown = [sheet for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        self.sheets = tuple(sheet.name for sheet in shown or sheets)

    def grid(self, name: str) -> Work[Grid]:
        """One sheet, with its own row numbers and columns."""
        rows: list[list[str]] = []
        typed: set[int] = set()
        lookalikes: Counter[tuple[int, str]] = Counter()
        with _refusing_damage():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=self._has_merges)
            height, width = (sheet.end[0] + 1, sheet.end[1] + 1) if sheet.end else (0, 0)
            _check_range(height, width)
            for values in sheet.iter_rows() if height else ():
                cells = [value if type(value) is str else _as_text(value) for value in values]
                for at, value in enumerate(values, width - len(values)):
                    if type(value) is not str:
                        typed.add(at)
                    elif value and _LOOKS_TYPED.fullmatch(value):
                        lookalikes[at, value] += 1
                rows.append([""] * (width - len(cells)) + cells)
                if len(rows) % ROWS_A_STEP == 0:
                    yield len(rows) / height
            merges = sheet.merged_cell_ranges if self._has_merges else []
        # A cell merged downwards, such as one label beside six sentences, counts in each row.
        for (top, left), (bottom, _) in merges:
            for row in range(top + 1, min(bottom + 1, len(rows))) if left < width else ():
                if rows[row][left] or not rows[top][left]:
                    break
                rows[row][left] = rows[top][left]
        as_text = _mostly_text({key: n for key, n in lookalikes.items() if key[0] in typed}, rows)
        return Grid(rows, range(1, len(rows) + 1))


def _mostly_text(
    texts: dict[tuple[int, str], int], rows: list[list[str]]
) -> tuple[tuple[int, str], ...]:
    """Where one column has 7 both as text and as a number, the commoner kind counts."""
    totals = {at: Counter(row[at] for row in rows) for at in {at for at, _ in texts}}
    return tuple((at, cell) for (at, cell), count in texts.items() if 2 * count > totals[at][cell])


def open_workbook(path: Path, packages: Path) -> Work[Workbook]:
    yield from _check_true_size(path)
    yield from load_package(packages, "python_calamine", "workbooks")
    return Workbook(_without_durations(path))


def _without_durations(path: Path) -> bytes:
    """The file, with cells like [h]:mm as plain numbers: calamine fails on one that is too long."""
    content = io.BytesIO(path.read_bytes())
    with suppress(KeyError, *_ZIP_ERRORS):
        with zipfile.ZipFile(content) as archive:
            styles = archive.read("xl/styles.xml")
        pattern = rb'(?i)(?<=formatCode=")[^"]*\[(?:h+|m+|s+)\][^"]*|(?<=numFmtId=")46(?=")'
        if (plain := re.sub(pattern, b"0", styles)) != styles:
            with zipfile.ZipFile(content, "a") as archive:
                archive.filelist.remove(archive.NameToInfo.pop("xl/styles.xml"))
                archive.writestr("xl/styles.xml", plain)
    return content.getvalue()


def _as_text(value: Any) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _check_true_size(path: Path) -> Work[None]:
    """Refuse a small file that would fill the memory: calamine stores even the empty cells."""
    if not zipfile.is_zipfile(path):
        return
    with _refusing_damage(), zipfile.ZipFile(path) as archive:
        parts = [entry for entry in archive.infolist() if "/media/" not in entry.filename]
        size = sum(entry.file_size for entry in parts)
        if size > MAX_INFLATED_BYTES:
            raise ReadingError(
                message(
                    "This workbook unpacks to {size} MB, and the limit is {limit} MB. "
                    "Save the sheet as “CSV UTF-8”, and open that.",
                    size=round(size / 1e6),
                    limit=MAX_INFLATED_BYTES // 10**6,
                )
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
            message(
                "A sheet reaches row {row} and column {column}, past the limit of {limit} "
                "cells. Delete any stray cells far from the data.",
                row=height,
                column=width,
                limit=MAX_CELLS,
            )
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
