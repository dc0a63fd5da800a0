"""Rows and lines as they stand, for files that are not labelled sentences."""

from collections import Counter
from pathlib import Path

from logitlab.base.work import Work, finish, part
from logitlab.reading.collector import too_many_rows
from logitlab.reading.files.decoding import Paste, Source, TextFile
from logitlab.reading.files.other_files import (
    check_file,
    refuse_binary,
    refuse_markup,
    refuse_other_file,
)
from logitlab.reading.files.workbook import Workbook, check_workbook_size, is_workbook
from logitlab.reading.limits import MAX_ROWS
from logitlab.reading.lines.plain_text import head_lines, table_of
from logitlab.reading.result import Choices, ReadingError
from logitlab.reading.tables.delimited import Dialect, dialects, rows, trimmed
from logitlab.reading.tables.rows import Table


def read_cells(path: Path) -> Work[list[list[str]]]:
    """The rows of a table, or of each sheet in turn. An empty row is [], so places are kept."""
    if not is_workbook(path):
        return (yield from _cells_of(_text_table(_text_file(path))))
    check_file(path)
    yield from part(check_workbook_size(path), 0, 0.5)
    book, found = Workbook(path), []
    for done, name in enumerate(book.sheets):
        start, end = (0.5 + 0.5 * n / len(book.sheets) for n in (done, done + 1))
        found += yield from part(_cells_of(book.table(name)), start, end)
    return found


def split_cells(text: str) -> list[list[str]]:
    """The same for pasted text. A plain line is a row with one cell."""
    return finish(_cells_of(_text_table(Paste(text))))


def read_lines(path: Path) -> list[str]:
    """The lines of a text file that are not blank, without their outer spaces."""
    if is_workbook(path):
        raise ReadingError("This is a workbook. Save it as a text file with one sentence a line.")
    found: list[str] = []
    for lines in _text_file(path).lines():
        found += filter(None, map(str.strip, lines))
        if len(found) > MAX_ROWS:
            raise too_many_rows()
    return found


def _text_file(path: Path) -> Source:
    refuse_other_file(check_file(path))
    source = TextFile(path, Choices())
    refuse_binary(next(source.blocks())[:4096])
    refuse_markup(head_lines(source))
    return source


def _text_table(source: Source) -> Table:
    head = head_lines(source)

    def evenness(dialect: Dialect) -> float:
        widths = Counter(len(cells) for _, cells, _ in rows(head, dialect) if any(cells))
        commonest = max((count for width, count in widths.items() if width > 1), default=0)
        return commonest / max(widths.total(), 1)

    best = max(dialects(head), key=evenness, default=None)
    return table_of(source, best if best and evenness(best) >= 0.5 else Dialect("\t"))


def _cells_of(table: Table) -> Work[list[list[str]]]:
    found = []
    for line, cells, _ in table.rows():
        found.append(trimmed(cells))
        if len(found) > MAX_ROWS:
            raise too_many_rows()
        if len(found) % 200 == 0:
            yield table.done(line)
    return found
