"""From a paste or a file of any kind to a table."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.base.work import Work, part
from logitlab.reading.files.decoding import ENCODINGS, file_lines, pasted_lines
from logitlab.reading.files.json_grids import json_grids
from logitlab.reading.files.other_files import refuse_other_text
from logitlab.reading.labels import label_key
from logitlab.reading.limits import MAX_LINE_CHARS
from logitlab.reading.lines.tidying import code_only
from logitlab.reading.plain_text import read_plain
from logitlab.reading.result import (
    Choices,
    Layout,
    Option,
    Purpose,
    QuestionError,
    Reading,
    ReadingError,
    Request,
    Skipped,
    shortened,
)
from logitlab.reading.table import Role
from logitlab.reading.tables.delimited import head_lines
from logitlab.reading.tables.grid import Grid, place_of
from logitlab.reading.tables.rows import read_grid

_AUTOMATIC = Choices()
_EMPTY = message("There is nothing in it. Add labelled sentences, like “happy: What a lovely day”.")


def read_text(
    text: str,
    choices: Choices = _AUTOMATIC,
    known_labels: Iterable[str] = (),
    purpose: Purpose = "train",
    expected: tuple[tuple[str, Role], ...] = (),
) -> Work[Reading]:
    """Read typed or pasted text. `known_labels` are expected, which settles doubtful lines."""
    lines = yield from part(pasted_lines(text), 0, 0.1)
    known = frozenset(map(label_key, known_labels))
    open_line = 0 if text.endswith(("\n", "\r")) else len(lines)
    request = Request(choices, known, purpose == "score", False, expected, open_line)
    return (yield from part(_read_lines(lines, request), 0.1, 1))


def read_file(
    path: Path,
    choices: Choices = _AUTOMATIC,
    known_labels: Iterable[str] = (),
    purpose: Purpose = "train",
    packages: Path = Path(),
    expected: tuple[tuple[str, Role], ...] = (),
) -> Work[Reading]:
    """Read a file, of whatever kind its contents say. Libraries are fetched into `packages`."""
    from logitlab.reading.files.workbook import open_workbook  # slow to import

    known = frozenset(map(label_key, known_labels))
    request = Request(choices, known, purpose == "score", True, expected)
    if book := (yield from part(open_workbook(path, packages), 0, 0.3)):
        sheets = {name: _read_sheet(book.grid(name), request) for name in book.sheets}
        return (yield from part(_read_best(sheets, request), 0.3, 1))
    lines, encoding = yield from part(file_lines(path, choices.encoding, packages), 0, 0.2)
    damage = message("Some characters mean nothing in this encoding, and are shown as �.")
    name = ENCODINGS[encoding]
    guess = message("Read as {name}. If letters look wrong, pick another encoding.", name=name)
    notes = [damage] * any("\ufffd" in line for line in lines) + [guess] * ("utf" not in encoding)
    try:
        reading = yield from part(_read_lines(lines, request), 0.2, 1)
    except ReadingError as error:
        if error.layout or choices.encoding or notes:
            error.layout = replace(error.layout or Layout(), encoding=encoding)
        raise
    layout = replace(reading.layout, encoding=encoding)
    return replace(reading, notes=(*reading.notes, *notes), layout=layout)


def _read_lines(lines: list[str], request: Request) -> Work[Reading]:
    may_be_anything = request.is_scoring and not request.is_file  # as a sentence to try may
    outside: list[Skipped] = []
    if not may_be_anything:
        lines, outside = code_only(lines)
        if not (head := head_lines(lines)):
            raise ReadingError(_EMPTY)
        refuse_other_text(head)
    if grids := (yield from part(json_grids(lines, may_be_anything), 0, 0.7)):
        first, *more = lists = {name: read_grid(grid, request) for name, grid in grids.items()}
        reading = yield from part(_read_best(lists, request) if more else lists[first], 0.7, 1)
    elif max(map(len, lines), default=0) > MAX_LINE_CHARS:
        raise ReadingError("One line is longer than the limit of {n} characters.", n=MAX_LINE_CHARS)
    else:
        reading = yield from read_plain(lines, request)
    return reading.also_skipping(outside)


def _read_sheet(sheet: Work[Grid], request: Request) -> Work[Reading]:
    grid = yield from part(sheet, 0, 0.6)
    if any(len(row) - row.count("") > (0 if request.is_scoring else 1) for row in grid.rows):
        reading = yield from part(read_grid(grid, request), 0.6, 1)
        return replace(reading, layout=replace(reading.layout, workbook=True))
    # Everything is in one column, as when lines of text are pasted into a spreadsheet.
    lines = ["".join(row).replace("\n", " ") for row in grid.rows]
    return (yield from part(_read_lines(lines, request), 0.6, 1))


def _read_best(sheets: dict[str, Work[Reading]], request: Request) -> Work[Reading]:
    """Of a workbook's sheets or a JSON file's lists, the one named or the one with the data."""
    chosen, outcomes = request.choices.sheet, dict[str, Reading | ReadingError]()
    if not (names := tuple(sheets)):
        raise ReadingError(_EMPTY)
    tried = [names[place_of(chosen, names, Layout(sheets=names))]] if chosen else names
    for at, name in enumerate(tried):
        try:
            outcomes[name] = yield from part(sheets[name], at / len(tried), (at + 1) / len(tried))
        except ReadingError as error:
            outcomes[name] = error
    merits = {name: _merit(outcome, request) for name, outcome in outcomes.items()}
    name = max(merits, key=merits.__getitem__)
    if len(rivals := [other for other in merits if merits[other] == merits[name] > 2]) > 1:
        answers = tuple(
            Option(message("Read “{name}”", name=rival), replace(request.choices, sheet=rival))
            for rival in rivals[:12]
        )
        question = message("There are rows in {names}. Which sheet is it?", names=shortened(rivals))
        raise ReadingError(question, Layout(sheets=names), answers)
    best = outcomes[name]
    layout = replace(best.layout or Layout(), sheets=names, sheet=name)
    if isinstance(best, ReadingError):
        best.layout = layout
        raise best
    others = shortened(other for other in names if other != name)
    note = message("Read only “{name}”, and left out {others}.", name=name, others=others)
    return replace(best, notes=(note, *best.notes) if others else best.notes, layout=layout)


def _merit(outcome: Reading | ReadingError, request: Request) -> int:
    """A key to the labels has two columns too, but no label comes twice in it."""
    if isinstance(outcome, ReadingError):
        return 3 if isinstance(outcome, QuestionError) else int(outcome.layout is not None)
    repeats = len(set(outcome.labels)) < len(outcome.labels)
    has_rows = len(outcome.table) > 2 if request.is_scoring else repeats
    return 2 + has_rows * (1 + any(" " in text for text in outcome.table.texts))
