"""The second step of reading a table: from a sheet and its roles to rows. It is a pure function."""

from collections import Counter
from collections.abc import Iterator
from itertools import compress

from msgspec.structs import replace

from logitlab.base.messages import Message, shorten
from logitlab.base.work import Work, part
from logitlab.reading.clues import label_asked_for
from logitlab.reading.collector import ROWS_A_STEP, SEVERAL_LABELS, Cut, checked, too_many_rows
from logitlab.reading.labels import Likeness, label_key, likeness
from logitlab.reading.limits import MAX_CLASSES, MAX_ROWS
from logitlab.reading.lines.forms import FORMS
from logitlab.reading.lines.judge import Judge
from logitlab.reading.result import Layout, NoLabelsError, Reading, ReadingError, Request
from logitlab.reading.sheet import Sheet
from logitlab.reading.table import Column, Table
from logitlab.reading.tables.cutting import cut_sheet
from logitlab.reading.tables.grid import Grid, picker_names
from logitlab.reading.tables.numbers import settled
from logitlab.reading.tables.profile import FEW_ROWS, Profile
from logitlab.reading.tables.roles import TICKS, Roles, cast


def read_grid(grid: Grid, request: Request) -> Work[Reading]:
    sheet, skipped, notes = cut_sheet(grid, request)
    if not sheet.rows and not request.is_scoring:
        raise ReadingError("There is only a header here. Add rows below it.")
    if len(sheet.rows) > MAX_ROWS:
        raise too_many_rows()
    profiles = []
    for place, column in enumerate(sheet.rows.columns):
        yield 0.3 * place / len(sheet.rows.columns)
        profiles.append(Profile(place, column.name, column.cells))
    below_names = [cells for line, cells in sheet.others[:3] if line != sheet.heading_line]
    flags = below_names[1:]  # Orange's third row
    declared: Roles = {row.index("class"): "label" for row in flags if "class" in row}
    sheet = replace(sheet, roles=cast(profiles, declared, request, layout_of(sheet)))
    yield 0.3
    if needs_labels := not (request.is_scoring or len(request.choices.roles) == len(profiles)):
        _require_labels(profiles, layout_of(sheet))
    reading = yield from part(rows_of(sheet, request), 0.3, 1)
    if needs_labels and not any(reading.table.labels):
        raise NoLabelsError("No row has both a sentence and a label.", reading.layout)
    return replace(reading, notes=notes + reading.notes).also_skipping(skipped)


def layout_of(sheet: Sheet) -> Layout:
    columns = sheet.rows.columns
    return Layout(
        columns=picker_names([column.name for column in columns]),
        header="yes" if any(column.name for column in columns) else "no",
        separator=sheet.separator,
        preview=tuple(zip(*(map(shorten, column.cells[:5]) for column in columns), strict=True)),
    ).with_roles(sheet.roles)


def _require_labels(profiles: list[Profile], layout: Layout) -> None:
    label = profiles[layout.roles.index("label")] if "label" in layout.roles else None
    name = shorten(layout.label_column)
    if layout.roles.count("text") > 1:
        return
    if label is None:
        raise NoLabelsError(
            "No labels were found, only identifiers, measurements, free text or more than {limit} "
            "different labels. Pick or add a column of labels, such as happy and sad.",
            layout,
            limit=MAX_CLASSES,
        )
    if not label.filled:
        raise NoLabelsError(
            "The column “{name}” is empty. Put a label in each row.", layout, name=name
        )
    if not label.repeats and len(label.filled) > FEW_ROWS:
        raise ReadingError(
            "The column “{name}” holds identifiers, dates or free text, such as “{cell}”. Pick a "
            "column of labels, such as happy and sad.",
            layout,
            name=name,
            cell=shorten(label.filled[0], 40),
        )
    if set(layout.roles) <= {"label", "carried"}:
        raise ReadingError("No column holds sentences or measurements. Pick one.", layout)


def rows_of(sheet: Sheet, request: Request) -> Work[Reading]:
    """A row for each of the sheet's, with its id. For training, text and labels are tidied."""
    layout, roles, given = layout_of(sheet), sheet.roles, sheet.rows.columns
    if roles.count("text") > 1:
        return _under_labels(sheet, layout)
    ticks = [at for at, role in enumerate(roles) if role == "label"] * (roles.count("label") > 1)
    numbers = [at for at, role in enumerate(roles) if role == "number"]
    try:
        plain = settled([given[at].cells for at in numbers], has_points=not sheet.separator)
    except ReadingError as error:
        raise ReadingError(error.message, layout) from error
    cells = dict(zip(numbers, plain, strict=True))
    columns = (
        Column(column.name, "carried" if at in ticks else roles[at], cells.get(at, column.cells))
        for at, column in enumerate(given)
    )
    table = replace(sheet.rows, columns=tuple(columns))
    if request.is_scoring:
        return Reading(table, sheet.lines, (), (), layout, sheet)
    texts, labels = ([*map(str.strip, cells)] for cells in (table.texts, table.labels))
    faults: dict[int, Message] = {}
    for row in range(len(table)) if ticks else ():
        ticked = [at for at in ticks if label_key(given[at].cells[row]) in TICKS]
        labels[row] = layout.columns[ticked[0]] if len(ticked) == 1 else ""
        faults |= {row: SEVERAL_LABELS} if len(ticked) > 1 else {}
    if "text" in roles and roles.count("label") == 1:
        for done, (row, cut) in enumerate(_recut(sheet, texts, labels, request)):
            labels[row], texts[row] = cut.label, cut.text
            faults |= {row: cut.fault} if cut.fault else {}
            if done % ROWS_A_STEP == 0:
                yield row / len(table)
    yield 1.0
    table = table.with_cells("text", texts) if "text" in roles else table
    table = table.with_cells("label", labels) if "label" in roles else table
    return replace(checked(table, sheet.lines, faults, set(), layout), sheet=sheet)


def _recut(
    sheet: Sheet, texts: list[str], labels: list[str], request: Request
) -> Iterator[tuple[int, Cut]]:
    """A row with a rare label or none may be a line that was typed in another form."""
    first, mark = sheet.roles.index("label") < sheet.roles.index("text"), sheet.separator
    form = next((f for f in FORMS if mark == f.marks[0] and f.label_first == first), None)
    # A line that was not split is no evidence of a label, though it stands in their column.
    uses = Counter(filter(None, compress(labels, texts)))
    judge = Judge(uses, request.known, form, request.open_line if mark else 0)
    rare = set(labels) - judge.backed
    for row in [row for row, label in enumerate(labels) if label in rare] if rare else ():
        cut, line = Cut(labels[row], texts[row]), sheet.lines[row]
        cells = [column.cells[row] for column in sheet.rows.columns]
        filled = list(filter(None, cells))
        # A comma followed by a space, in a file whose commas are not, is part of a sentence.
        is_spaced = mark == "," and {cell[0] for cell in filled[1:]} == {" "}
        is_prose = is_spaced and (len(cells) == 2 or not cells[-1])
        is_wordy = " " in cut.label or likeness(label_key(cut.label)) == Likeness.PROSE
        if is_wordy and judge.is_backed(cut.text):
            yield row, Cut(cut.text, cut.label)  # typed the other way round
        elif mark and (is_prose or (filled == cells[:1] and sheet.roles[0] != "carried")):
            yield row, judge.cut(line, mark.join(filled))
        else:
            yield row, judge.unless_unfinished(line, cut)


def _under_labels(sheet: Sheet, layout: Layout) -> Reading:
    """One row for each sentence, which carries the other cells of its line."""
    pairs = list(zip(sheet.rows.columns, sheet.roles, strict=True))
    lists = [(c.cells, label_asked_for(c.name.strip())) for c, role in pairs if role == "text"]
    found = [
        (row, text, label)
        for row in range(len(sheet.rows))
        for cells, label in lists
        if (text := cells[row].strip())
    ]
    rows, texts, labels = zip(*found, strict=True) if found else ((), (), ())
    others = (c for c, role in pairs if role != "text" and any(c.cells))
    carried = (replace(c, cells=tuple(map(c.cells.__getitem__, rows))) for c in others)
    table = Table((*Table.of(texts, labels).columns, *carried))
    lines = [sheet.lines[row] for row in rows]
    return checked(table, lines, {}, set(), replace(layout, separator=""))
