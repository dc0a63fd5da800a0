"""Decide whether text is a table, typed lines or lists under headings, and read it so."""

from itertools import islice

from msgspec.structs import replace

from logitlab.base.messages import message, shorten
from logitlab.base.work import Work, part
from logitlab.reading.lines.forms import Firmness, exact_cut
from logitlab.reading.lines.headings import headings, read_headings
from logitlab.reading.lines.tidying import (
    with_fields_joined,
    with_stray_fields_read,
    without_numbers,
)
from logitlab.reading.lines.typed import filled_lines, main_form, read_typed, weigh_forms
from logitlab.reading.result import NoLabelsError, Reading, Request
from logitlab.reading.tables.delimited import (
    Dialect,
    dialects,
    head_lines,
    split_grid,
    split_rows,
    usual_width,
)
from logitlab.reading.tables.grid import Grid, trimmed
from logitlab.reading.tables.header import HEAD_ROWS, find_header
from logitlab.reading.tables.profile import is_date_or_number
from logitlab.reading.tables.rows import read_grid


def read_plain(lines: list[str], request: Request, open_line: int) -> Work[Reading]:
    """Someone may still be typing `open_line`."""
    head = head_lines(lines)
    dialect, has_header = _table_dialect(head, request)
    if request.is_scoring and not dialect:
        return (yield from read_grid((yield from _one_column(lines, request)), request))
    if dialect and not (has_header or request.is_scoring or request.choices.roles):
        # "happy: Tea,cake,jam" has commas too.
        found = yield from weigh_forms(head, Request(known=request.known))
        if found and found[0].share > 0.9 and found[0].form.firmness >= Firmness.FIRM:
            marks = found[0].form.marks + "".join(found[0].labels)
            dialect = dialect if dialect.separator in marks else None
    if not dialect:
        return (yield from _read_not_table(lines, request, open_line))
    grid = yield from part(split_grid(lines, dialect, open_line), 0, 0.6)
    return (yield from part(read_grid(grid, request), 0.6, 1))


def _read_not_table(lines: list[str], request: Request, open_line: int) -> Work[Reading]:
    filled = with_stray_fields_read(with_fields_joined(without_numbers(filled_lines(lines))))
    found = yield from weigh_forms(list(filled.values()), request)
    exact = sum(map(bool, map(exact_cut, filled.values())))
    found = [] if 2 * exact > len(filled) else found
    start = dict(islice(filled.items(), 8))
    if (not found or found[0].share < 0.6) and any(headings(start, request.known)):
        listed = yield from part(read_headings(filled, request.known), 0, 0 if found else 1)
        is_marked = not found and any(line[-1] == ":" or line[0] == "#" for line in start.values())
        is_most = not found or len(listed.labels) > len(listed.skipped)
        if is_most and len(set(listed.labels)) > (0 if is_marked else 1):
            return listed
    if found or exact:
        form = main_form(found, request) if found else None
        reading = yield from read_typed(filled, form, request, open_line)
        if reading.labels or exact:
            return reading
    raise NoLabelsError(
        message(
            "No labels were found, starting with “{line}”. Give each line a label and a sentence, "
            "like “happy: What a lovely day”, or paste two columns from a spreadsheet.",
            line=shorten(next(iter(filled.values()), ""), 40),
        )
    )


def _table_dialect(head: list[str], request: Request) -> tuple[Dialect | None, bool]:
    """The dialect that makes a table of these lines, if any, and whether that has a header."""
    best: tuple[float, Dialect | None, bool] = (0, None, False)
    if not request.is_scoring and 2 * sum(map(bool, map(exact_cut, head))) >= len(head):
        return None, False
    for dialect in dialects(head):
        split = list(islice(split_rows(head, dialect), HEAD_ROWS))
        rows = [cells for _, cells in split if any(map(str.strip, cells))]
        evenness = usual_width(rows)[1]
        found = find_header(rows, request, dialect.is_spaced or evenness < 0.5)
        has_header = bool(found) and len(trimmed(rows[found[0]])) > 1
        has_header = has_header and (evenness >= 0.3 or found[0] == 0)
        is_quoted = any(cells != head[line - 1].split(dialect.separator) for line, cells in split)
        is_table = dialect.is_declared or _is_table(dialect, rows, has_header, is_quoted, request)
        if is_table and (merit := 1 + evenness + has_header / 2) > best[0]:
            best = merit, dialect, has_header or dialect.is_declared
    return best[1:]


def _is_table(
    dialect: Dialect, rows: list[list[str]], has_header: bool, is_quoted: bool, request: Request
) -> bool:
    """Whether there is more to these rows than a sentence typed on each line, and its label."""
    width, evenness = usual_width(rows)
    if evenness >= 0.5 and (
        request.choices.roles or (request.is_scoring and dialect.separator == "\t")
    ):
        return True
    if request.is_scoring:
        is_export = not dialect.is_spaced and evenness > (0.5 if has_header else 0.9)
        return is_export + has_header + request.is_file > 1  # any two of these settle it
    if has_header or evenness < 0.6:
        return has_header
    has_three = 2 * sum(sum(map(bool, trimmed(row))) > 2 for row in rows) > len(rows)
    if dialect.is_spaced:  # prose has commas too, but does not start each line with a number
        starts = [row[0].strip() for row in rows]  # "1, Good, cheap" has a label in front
        is_data = len(set(starts)) == len(rows) or all(is_date_or_number(c) for c in rows[0][1:2])
        is_numbered = is_data and all(map(is_date_or_number, starts))
        return has_three and (is_numbered or (dialect.separator != "," and evenness > 0.9))
    is_padded = 2 * sum(len(row) == width and not row[-1].strip() for row in rows) > len(rows)
    return has_three or is_quoted or is_padded


def _one_column(lines: list[str], request: Request) -> Work[Grid]:
    """A sentence on each line, but a spreadsheet puts a cell of several lines in quotation marks.

    A CSV file does the same for a cell with a comma.
    """
    grid = yield from split_grid(lines, Dialect("\t", quotes_are_text=not request.is_file))
    return replace(grid, rows=[["\t".join(row)] for row in grid.rows], separator="")
