"""Rows as they stand, for sheets that hold something other than data to learn from."""

from pathlib import Path

from logitlab.base.work import Work, finish
from logitlab.reading.files.decoding import file_lines, pasted_lines
from logitlab.reading.files.other_files import refuse_other_text
from logitlab.reading.tables.delimited import Dialect, head_lines, samples, split_grid
from logitlab.reading.tables.grid import trimmed


def read_cells(path: Path, packages: Path = Path()) -> Work[list[list[str]]]:
    """The rows of a table, or of each sheet in turn. An empty row is [], so places are kept."""
    from logitlab.reading.files.workbook import open_workbook  # slow to import

    if book := (yield from open_workbook(path, packages)):
        rows = []
        for name in book.sheets:
            rows += (yield from book.grid(name)).rows
        return list(map(trimmed, rows))
    lines, _ = yield from file_lines(path, None, packages)
    refuse_other_text(head_lines(lines))
    return (yield from _split(lines))


def split_cells(text: str) -> list[list[str]]:
    """The same for pasted text. A plain line is a row with one cell."""
    return finish(_split(finish(pasted_lines(text))))


def _split(lines: list[str]) -> Work[list[list[str]]]:
    even = (s for s in samples(lines) if s.evenness >= 0.5)
    shares = {s.dialect: s.evenness for s in even if s.dialect.separator != " "}
    best = max(shares, key=shares.__getitem__, default=Dialect("\t"))
    return list(map(trimmed, (yield from split_grid(lines, best)).rows))
