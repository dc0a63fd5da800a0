"""The user's own sheet, with what has been done to its rows since they were read.

Nothing keeps the two in step. The edits are whatever differs between the table and the sheet's own
rows, and are found when a role changes or the sheet is exported.
"""

import re
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import count, islice

from msgspec.structs import replace

from logitlab.base.messages import say
from logitlab.base.work import Work
from logitlab.experiment.document import Experiment
from logitlab.experiment.labelling import fixed_labels, within_fixed_labels
from logitlab.experiment.rows.row_ids import feature_columns
from logitlab.reading import Reading, label_key
from logitlab.reading.result import Request
from logitlab.reading.sheet import HEADING, Sheet
from logitlab.reading.table import Column, Role, Table
from logitlab.reading.tables.numbers import decimal_marks
from logitlab.reading.tables.rows import rows_of
from logitlab.reading.writing import cells_line


def as_edited(sheet: Sheet) -> Sheet:
    """The sheet as if it had been given so. Added rows come last."""
    if not sheet.edits:
        return sheet
    given = sheet.rows
    ids = [*dict.fromkeys([*given.row_ids, *(row for row, _, _ in sheet.edits if row != HEADING)])]
    places = {HEADING: 0} | dict(zip(ids, count(1)))
    added = ("",) * (len(ids) - len(given))
    columns = [[column.name, *column.cells, *added] for column in given.columns]
    columns += [[""] * len(places) for _ in sheet.roles[len(columns) :]]
    for row, at, cell in sheet.edits:
        columns[at][places[row]] = cell
    rows = Table(tuple(Column(name, "carried", tuple(cells)) for name, *cells in columns))
    lines = (*sheet.lines, *range(first := next_line(sheet), first + len(added)))
    return replace(sheet, rows=rows.with_ids(ids), lines=lines, edits=())


def next_line(sheet: Sheet) -> int:
    return max([0, *sheet.lines[-1:], *(line for line, _ in sheet.others[-1:])]) + 1


def reading_of(sheet: Sheet, experiment: Experiment) -> Work[Reading]:
    """The rows that the sheet and its edits give."""
    request = Request(known=frozenset(map(label_key, fixed_labels(experiment))))
    return replace((yield from rows_of(as_edited(sheet), request)), sheet=sheet)


def with_edits(sheet: Sheet | None, experiment: Experiment) -> Work[Sheet]:
    """With an edit for each cell that the experiment's table has changed."""
    table = experiment.table
    if sheet is None or _features(sheet.roles) != _features([c.role for c in table.columns]):
        return Sheet.of(table)
    before = within_fixed_labels((yield from reading_of(sheet, experiment)).table, experiment)
    edits = {(row, at): cell for row, at, cell in sheet.edits}
    roles, given = sheet.roles, as_edited(sheet).rows
    if roles.count("label") != 1 and any(table.labels):  # they need a column of their own
        roles = (*("carried" if role == "label" else role for role in roles), "label")
        edits[HEADING, len(roles) - 1] = say("label") * (sheet.heading_line is not None)
        before = before.with_cells("label", [""] * len(before))
    used = [at for at, role in enumerate(roles) if role not in ("label", "carried")]
    used += [roles.index("label")] if roles.count("label") == 1 else []
    old, new = _cells_by_id(before, len(used)), _cells_by_id(table, len(used))
    names = [column.name for column in feature_columns(table)]
    names += [c.name for c in table.columns if c.role == "label"]
    for at, name in zip(used, names, strict=False):
        if name and at < len(given.columns) and name != given.columns[at].name:
            edits[HEADING, at] = name
    raw, blank = dict(zip(given.row_ids, count())), ("",) * len(used)
    has_commas = decimal_mark(sheet) == ","
    yield 0.5
    for row in [row for row in old | new if old.get(row, blank) != new.get(row, blank)]:
        changes = list(zip(used, old.get(row, blank), new.get(row, blank), strict=True))
        # A line that was typed whole into one cell is now parted for good.
        is_recut = row in raw and any(
            roles[at] == "text" and given.columns[at].cells[raw[row]].strip() != was
            for at, was, _ in changes
        )
        for at, was, cell in changes:
            if was != cell or is_recut:
                is_pointed = has_commas and roles[at] == "number" and "," not in cell
                edits[row, at] = cell.replace(".", ",") if is_pointed else cell
    return replace(sheet, roles=roles, edits=tuple((*key, cell) for key, cell in edits.items()))


def _features(roles: Sequence[Role]) -> list[Role]:
    return [role for role in roles if role not in ("label", "carried")]


def _cells_by_id(table: Table, width: int) -> dict[int, tuple[str, ...]]:
    features = [column.cells for column in feature_columns(table)]
    rows = zip(*[*features, table.labels][:width], strict=True)
    return dict(zip(table.row_ids, rows, strict=False))


def with_edits_from(old: Sheet, sheet: Sheet) -> Sheet:
    """The same source, read another way. A row is known by its line, and keeps its id."""
    places = dict(zip(old.lines, count()))
    if len(places) < len(old.lines) or len(old.rows.columns) != len(sheet.rows.columns):
        return sheet
    ids, unused = old.rows.row_ids, count(max(as_edited(old).rows.row_ids, default=-1) + 1)
    rows = sheet.rows.with_ids(ids[places[n]] if n in places else next(unused) for n in sheet.lines)
    gone = set(ids).difference(rows.row_ids)
    # Another encoding spells the labels otherwise, and those that were given must follow.
    spelling = {
        before.cells[places[line]]: cell
        for before, column, role in zip(old.rows.columns, rows.columns, old.roles, strict=False)
        for line, cell in zip(sheet.lines, column.cells, strict=True)
        if role == "label" and line in places
    }
    edits = tuple((n, at, spelling.get(cell, cell)) for n, at, cell in old.edits if n not in gone)
    added = old.roles[len(sheet.roles) :]
    roles = ("carried" if role == "label" and role in added else role for role in sheet.roles)
    return replace(sheet, rows=rows, roles=(*roles, *added), edits=edits)


def decimal_mark(sheet: Sheet) -> str:
    """As its numbers show or, failing that, as goes with its separator."""
    cells = (cell for column in sheet.rows.columns for cell in column.cells[:200])
    shown = decimal_marks(islice((cell for cell in cells if "," in cell or "." in cell), 5_000))
    is_comma = shown == {","} or (not shown and sheet.separator == ";")
    return "," if is_comma and sheet.separator else "."


def in_order(sheet: Sheet) -> Iterator[tuple[int, Sequence[str], bool]]:
    """Each line's number and cells, and whether it is one of the rows."""
    columns = sheet.rows.columns
    names = [column.name for column in columns]
    others = ((n, names if n == sheet.heading_line else cells, False) for n, cells in sheet.others)
    rows = zip(sheet.lines, zip(*(column.cells for column in columns), strict=True), strict=True)
    return merge(others, ((line, cells, True) for line, cells in rows), key=lambda item: item[0])


def repasted(box: str, sheet: Sheet) -> str:
    """The text that the sheet was cut from, with the edited rows written anew."""
    now, lines = as_edited(sheet), re.split(r"\r\n?|\n", box.rstrip("\r\n"))
    line_of = {HEADING: now.heading_line} | dict(zip(now.rows.row_ids, now.lines, strict=True))
    is_wider = len(now.rows.columns) > len(sheet.rows.columns)
    changed = {*now.lines, now.heading_line} if is_wider else {line_of[e[0]] for e in sheet.edits}
    found = list(in_order(now))
    text = lines[: found[0][0] - 1]
    for (line, cells, _), end in zip(found, [*(item[0] for item in found[1:]), None], strict=True):
        kept = lines[line - 1 : end and end - 1]
        text += [cells_line(cells, sheet.separator)] if line in changed else kept
    return "\n".join(text) + "\n"
