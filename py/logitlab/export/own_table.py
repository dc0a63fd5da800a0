"""Give the user's sheet back: the same cells in the same places, with the edits and new columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, repeat
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.rows.own_sheet import as_edited, decimal_mark, in_order, next_line
from logitlab.export.sheet import Cell, Rows
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Column, Role, Table

_NO_COLUMNS = Rows((), 0, ())
# No zero in front, and no more digits than a spreadsheet keeps.
_NUMERALS = {mark: re.compile(rf"-?(?=.{{,15}}$)(0|[1-9][0-9]*)([{mark}][0-9]+)?") for mark in ".,"}


class Export(Struct, frozen=True):
    """`table` is the sheet's rows as they are now, and perhaps more. `added` has a row for each."""

    sheet: Sheet
    table: Table
    added: Rows = _NO_COLUMNS

    @property
    def width(self) -> int:
        return max(len(self.table.columns), *(len(cells) for _, cells in self.sheet.others), 0)

    def lines(self) -> Iterator[tuple[int, Sequence[str], Sequence[Cell], bool]]:
        """Each line's number, own cells and added cells, and whether it is one of the rows."""
        sheet = as_edited(self.sheet)
        more = range(first := next_line(sheet), first + len(self.table) - len(sheet.rows))
        added = chain(self.added.rows, repeat(()))
        sheet = replace(sheet, rows=self.table, lines=(*sheet.lines, *more))
        for line, cells, is_row in in_order(sheet):
            heading = self.added.head if line == sheet.heading_line else ()
            yield line, cells, next(added) if is_row else heading, is_row

    def rows(self, numbers: Sequence[int] = ()) -> Rows:
        """For a new file, which gets headings if it had none. These columns hold `numbers`."""
        width = self.width

        def joined(own: Sequence[str], new: Sequence[Cell], is_row: bool) -> Sequence[Cell]:
            cells: list[Cell] = [*own, *[""] * (width - len(own)), *new] if new else [*own]
            for at in numbers if is_row else ():
                cells[at] = own[at] and float(own[at].replace(",", "."))
            return cells

        lines = (joined(*line[1:]) for line in self.lines())
        above = sum(line < (self.sheet.heading_line or 0) for line, _ in self.sheet.others)
        titles = list(islice(lines, above))
        has_headings = self.sheet.heading_line is not None
        head = next(lines) if has_headings else [*_headings(self.table), *self.added.head]
        below = len(self.table) + len(self.sheet.others) - above - has_headings
        return Rows(list(map(str, head)), below, lines, titles)


def of_rows_to_score(sheet: Sheet | None, rows: Table) -> Export:
    """Typed rows may have been parted into cells since, and are then their own sheet."""
    if sheet and (len(sheet.rows), len(sheet.rows.columns)) == (len(rows), len(rows.columns)):
        pairs = zip(sheet.rows.columns, rows.columns, strict=True)
        columns = (
            Column(read.name if sheet.heading_line is None else own.name, read.role, own.cells)
            for own, read in pairs
        )
        return Export(sheet, Table(tuple(columns)))
    return Export(Sheet.of(rows), rows)


def as_csv(export: Export, *, is_file: bool) -> Work[bytes]:
    """A file keeps its separator. A paste's tabs were only the clipboard's."""
    from logitlab.export.spreadsheet import write_csv

    mark, separator = decimal_mark(export.sheet), export.sheet.separator
    if separator in ("", " ") or (separator == "\t" and not is_file):
        separator = ";" if mark == "," else ","
    return write_csv(export.rows(), separator, mark)


def as_workbook(export: Export, packages: Path, book: bytes, page: str) -> Work[bytes]:
    """Inside the user's own `book`, if there is one."""
    from logitlab.export.own_workbook import as_xlsx, with_cells
    from logitlab.export.workbook import write_workbook

    if not book:
        is_numeral = _NUMERALS[decimal_mark(export.sheet)].fullmatch
        numbers = []
        for at, column in enumerate(export.table.columns):
            if column.role == "number" and all(map(is_numeral, set(column.cells) - {""})):
                numbers.append(at)
            yield 0.0
        return (yield from write_workbook(packages, export.rows(numbers)))
    book = yield from as_xlsx(packages, book)
    return (yield from with_cells(book, page, _changes(export), len(export.table)))


def _changes(export: Export) -> Iterator[tuple[int, dict[int, Cell]]]:
    given, width = export.sheet, export.width
    roles = [column.role for column in export.table.columns]
    was = (cells for _, cells, _ in in_order(replace(given, edits=())))
    # Rows cannot be moved down to make room for headings, so these stand to the right.
    note = [] if given.heading_line is not None else export.added.head
    for line, cells, added, _ in export.lines():
        old = next(was, ())
        pairs = () if cells == old else enumerate(zip(cells, chain(old, repeat("")), strict=False))
        changes = {at: _edited(cell, roles[at]) for at, (cell, before) in pairs if cell != before}
        changes.update(enumerate(added, width))
        if note:
            changes[width + len(note)], note = "← " + " | ".join(note), []
        if changes:
            yield line, changes


def _edited(cell: str, role: Role) -> Cell:
    """A number stays one, or sums would pass it over. The labels 1.1 and 1.10 stay two."""
    is_number = (role == "number" or "." not in cell) and _NUMERALS["."].fullmatch(cell)
    return float(cell) if is_number else cell


def _headings(table: Table) -> list[str]:
    names = {"text": say("sentence"), "label": say("label")}
    return [
        column.name or names.get(column.role) or say("column {number}", number=number)
        for number, column in enumerate(table.columns, 1)
    ]
