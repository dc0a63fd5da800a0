"""The first step of reading a table: from a grid of cells to a sheet, with nothing lost."""

import re
from itertools import compress, count, islice

from logitlab.base.messages import Message, message, message_n, shorten
from logitlab.reading.clues import hint_in
from logitlab.reading.labels import label_key
from logitlab.reading.result import Request, Skipped
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Column, Table
from logitlab.reading.tables.delimited import usual_width
from logitlab.reading.tables.grid import HEAD_ROWS, Grid, is_filled, trimmed
from logitlab.reading.tables.header import find_header
from logitlab.reading.tables.numbers import MISSING, is_number
from logitlab.reading.tables.profile import Profile

_TOTAL = re.compile(
    r"(?i)(?:(?:grand )?totals?|sum(?:a|me)?|somme|gesamt|[合总]计|count|average):?"
)
Row = list[str]


def cut_sheet(grid: Grid, request: Request) -> tuple[Sheet, list[Skipped], tuple[Message, ...]]:
    """The sheet, its lines that are no data, and a note of what stands beside the header."""
    places = list(islice(compress(count(), map(is_filled, grid.rows)), HEAD_ROWS))
    head = [grid.rows[place] for place in places]
    found = find_header(head, request) if grid.header is None else grid.header
    header, start = (grid.rows[places[found[0]]], places[found[-1]] + 1) if found else ([], 0)
    passed = head[: found.start] + head[found.start + 1 : found.stop] if found else []
    note = message_n(
        "Passed over {n} line beside the header: “{text}”.",
        "Passed over {n} lines beside the header: “{text}”.",
        len(passed),
        text=shorten(" / ".join(" ".join(row).strip() for row in passed)),
    )
    aside: dict[int, Message | None] = dict.fromkeys(range(start))
    aside |= {} if request.is_scoring else _no_data(grid.rows, start, header)
    is_data = [True] * len(grid.rows)
    for place in aside:
        is_data[place] = False
    names, rows = _lined_up(header, list(compress(grid.rows, is_data)), grid.separator)
    width, cells = max(len(names), max(map(len, rows), default=1), 1), []
    for row in rows:
        cells += row if len(row) == width else row + [""] * (width - len(row))
    names = names + [""] * (width - len(names))
    columns = (Column(name, "carried", tuple(cells[at::width])) for at, name in enumerate(names))
    sheet = Sheet(
        Table(tuple(columns)),
        (),
        tuple(compress(grid.lines, is_data)),
        tuple((grid.lines[place], tuple(grid.rows[place])) for place in aside),
        grid.lines[places[found[0]]] if found else None,
        grid.separator,
    )
    skipped = [
        Skipped(grid.lines[at], shorten(" ".join(grid.rows[at])), why)
        for at, why in aside.items()
        if why
    ]
    return sheet, [*grid.skipped, *skipped], (note,) * bool(passed)


def _no_data(rows: list[Row], start: int, header: Row) -> dict[int, Message | None]:
    """Empty rows, which need no mention, repeats of the header, and a total at the end."""
    found: dict[int, Message | None] = {}
    for place, row in enumerate(rows[start:], start):
        # The first cell nearly always shows that a row is filled, and saves a call.
        if not ((row and row[0].strip()) or is_filled(row)):
            found[place] = None
        elif row == header:
            found[place] = message("It repeats the header.")
    for place in islice((at for at in range(len(rows) - 1, start, -1) if at not in found), 3):
        first, *rest = filter(None, trimmed(rows[place]))
        if _TOTAL.fullmatch(first) and rest and all(map(is_number, rest)):
            found[place] = message("It is a total.")
    return dict(sorted(found.items()))


def _lined_up(header: Row, rows: list[Row], separator: str) -> tuple[Row, list[Row]]:
    """A row with more cells has separators in its sentence. One with no tab was typed."""
    if not (separator and rows) or set(map(len, rows)) == {len(header or rows[0])}:
        return header, rows
    width, share = usual_width(rows)
    text = next((at for at, name in enumerate(header) if hint_in(name) == "text"), None)
    is_one_short = header and width == len(header) + 1
    ends_in_text = text == len(header) - 1 or any(cell[:1] == " " for cell in rows[0])
    if is_one_short and Profile(0, "id", [row[0] for row in rows]).is_identifiers:
        header, text = ["", *header], None  # R writes no name for its row numbers
    elif header and (share <= 0.9 or (text is not None and ends_in_text)):
        width = len(header)
    width = max(width, len(header))
    full = [row for row in rows if len(row) == width]
    columns = [Profile(at, "", [row[at] for row in full]) for at in range(width)]
    wordiest = max(columns, key=lambda column: column.is_words * column.words)
    text = wordiest.place if text is None and wordiest.is_sentences else text

    def lined_up(row: Row) -> Row:
        if len(row) == 1 and separator == "\t":
            return _typed(row[0], columns)
        if len(row) <= width or text is None or not any(row[width:]):
            return row if any(row[width:]) else row[:width]
        end = text + 1 + len(row) - width
        whole = [*row[:text], separator.join(row[text:end]), *row[end:]]
        here, there = (
            sum(label_key(cells[c.place]) in c.counts for c in columns[text + 1 :])
            for cells in (row, whole)
        )
        return row if here > there else whole

    return header, [row if len(row) == width else lined_up(row) for row in rows]


def _typed(line: str, columns: list[Profile]) -> Row:
    """The Tab key leaves the box, so people type a comma, and the pieces must suit the columns.

    Numbers must stand where they belong. Prose has those too, so it needs a known value.
    """
    for mark in () if is_number(line) else (";", ", ", ","):
        pieces = [piece.strip() for piece in line.split(mark)]
        pairs = zip(pieces, columns, strict=False)
        given = [(piece, column) for piece, column in pairs if piece.casefold() not in MISSING]
        numbers = [piece for piece, column in given if column.is_numbers]
        is_known = any(not c.is_sentences and label_key(p[:200]) in c.counts for p, c in given)
        is_measured = bool(numbers) and not any(column.is_sentences for column in columns)
        fits = 1 < len(pieces) <= len(columns) and all(map(is_number, numbers))
        if fits and (is_known or is_measured):
            return pieces
    return [line]
