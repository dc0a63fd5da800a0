"""The user's own workbook, with some cells changed and everything else as it was."""

import io
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from logitlab.base.packages import load_package
from logitlab.base.work import Work, part
from logitlab.export.xlsx import parts
from logitlab.export.xlsx.blocks import Values
from logitlab.export.xlsx.worksheet import Worksheet

_BYTES_A_STEP = 1 << 18


def with_cells(
    book: bytes, sheet: str, rows: Iterable[tuple[int, Values]], length: int
) -> Work[bytes]:
    """`rows` rise, each with its number from 1 and its new values by column from 0.

    "" empties a cell. `length` is about how many rows there are.
    """
    packed = io.BytesIO()
    with (
        ZipFile(io.BytesIO(book)) as old,
        ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1) as new,
    ):
        changed = parts.sheet_part(old, sheet)
        names = [n for n in dict.fromkeys(old.namelist()) if n != changed and not n.endswith("/")]
        copied = [name for name in names if not parts.is_about_formulas(name)]
        yield from part(_copy(old, new, copied), 0, 0.1)
        worksheet = Worksheet(lambda: old.open(changed), old.getinfo(changed).file_size)
        blocks = yield from part(worksheet.blocks(), 0.1, 0.15)
        with new.open(changed, "w") as out:
            rows = parts.sparing_headings(old, changed, rows)
            yield from part(worksheet.write(out, rows, length, blocks), 0.15, 1)
        for name in filter(parts.is_about_formulas, names):
            if content := parts.after_changes(name, old.read(name), worksheet.has_dropped_formula):
                with new.open(name, "w") as out:
                    out.write(content)
    return packed.getvalue()


def as_xlsx(packages: Path, book: bytes) -> Work[bytes]:
    """An .xlsx as it is. Of an .xls or .ods, the values, without formulas or formats."""
    if book.startswith(b"PK") and parts.WORKBOOK in ZipFile(io.BytesIO(book)).namelist():
        return book
    yield from load_package(packages, "python_calamine", "workbooks")
    yield from load_package(packages, "xlsxwriter", "writer")
    from logitlab.export.xlsx.conversion import converted

    return (yield from converted(book))


def _copy(old: ZipFile, new: ZipFile, names: list[str]) -> Work[None]:
    done, size = 0, sum(old.getinfo(name).file_size for name in names)
    for name in names:
        with old.open(name) as source, new.open(name, "w") as out:
            while block := source.read(_BYTES_A_STEP):
                done += out.write(block)
                yield done / size
