"""From a grid of cells to a table, wherever the cells come from."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import compress, count, islice, zip_longest

from msgspec.structs import replace

from logitlab.base.messages import Message, message, message_n, shorten
from logitlab.base.work import Work, part
from logitlab.reading.clues import hint_in, label_asked_for
from logitlab.reading.collector import ROWS_A_STEP, SEVERAL_LABELS, Collector, Cut, too_many_rows
from logitlab.reading.labels import Likeness, label_key, likeness
from logitlab.reading.limits import MAX_ROWS
from logitlab.reading.lines.forms import FORMS
from logitlab.reading.lines.judge import Judge
from logitlab.reading.result import Layout, NoLabelsError, Reading, ReadingError, Request, Skipped
from logitlab.reading.table import Column, Role, Table
from logitlab.reading.tables.delimited import usual_width
from logitlab.reading.tables.grid import Grid, picker_names, trimmed
from logitlab.reading.tables.header import HEAD_ROWS, find_header
from logitlab.reading.tables.numbers import is_number, require_one_notation
from logitlab.reading.tables.profile import Profile
from logitlab.reading.tables.roles import TICKS, Casting
from logitlab.reading.tables.typed_rows import with_typed_rows_split

_TOTAL = re.compile(r"(?i)(?:(?:grand )?totals?|sum|count|average):?")


def read_grid(grid: Grid, request: Request) -> Work[Reading]:
    """For scoring every row stays as it is. For training the labels are checked."""
    header, body, notes = _below_header(grid, request)
    if not body.rows and not request.is_scoring:
        raise ReadingError(message("There is only a header here. Add rows below it."))
    header, body = _lined_up(header, body)
    width = len(header)
    body = body if request.is_scoring else with_typed_rows_split(body, width)
    yield 0.0
    columns = _columns([row for row in body.rows if len(row) <= width], width)
    profiles = []
    for place, cells in enumerate(columns):
        profiles.append(Profile(place, header[place], cells))
        yield 0.3 * place / width
    layout = Layout(
        columns=picker_names(header),
        header="yes" if any(header) else "no",
        separator=grid.separator,
        preview=tuple(tuple(map(shorten, row[:width])) for row in body.rows[:5]),
    )
    casting = Casting(profiles, request, layout)
    if lists := casting.lists_under_labels():
        reading = _under_labels(header, body, lists, layout)
    else:
        ticks = casting.tick_columns()
        roles = casting.roles(ticks, has_labels=bool(ticks))
        layout = _described(layout, roles, bool(ticks))
        if "text" in roles and len(columns[0]) < len(body.rows):
            label = profiles[roles.index("label")] if "label" in roles else None
            body = _mended(body, width, roles.index("text"), label)
        table = _table(header, roles, body, columns)
        require_one_notation([c.cells for c in table.columns if c.role == "number"], layout)
        if request.is_scoring and len(table) > MAX_ROWS:
            raise too_many_rows()
        reading = Reading(table, tuple(body.lines), (), (), layout)
        if not request.is_scoring:
            reading = yield from part(_labelled(table, body, ticks, layout, request), 0.3, 1)
    return replace(reading, notes=notes + reading.notes).also_skipping(body.skipped)


def _below_header(grid: Grid, request: Request) -> tuple[list[str], Grid, tuple[Message, ...]]:
    """The names, the rows that are data, and a note of what was passed over."""
    places = list(islice(compress(count(), map(_is_filled, grid.rows)), HEAD_ROWS))
    head = [grid.rows[place] for place in places]
    found = range(1) if grid.has_header else find_header(head, request, grid.is_spaced)
    places = [0] if grid.has_header else places
    header = list(grid.rows[places[found[0]]]) if found else []
    start = places[found[-1]] + 1 if found else 0
    passed = head[: found.start] + head[found.start + 1 : found.stop] if found else []
    note = message_n(
        "Passed over {n} line beside the header: “{text}”.",
        "Passed over {n} lines beside the header: “{text}”.",
        len(passed),
        text=shorten(" / ".join(" ".join(row).strip() for row in passed)),
    )
    body = replace(grid, rows=grid.rows[start:], lines=grid.lines[start:])
    return header, body if request.is_scoring else _data_only(body, header), (note,) * bool(passed)


def _is_filled(row: list[str]) -> bool:
    return any(map(str.strip, row))


def _data_only(body: Grid, header: list[str]) -> Grid:
    """Without empty rows, and without those that repeat the header."""
    # The first cell nearly always shows that a row is filled, and saves a call.
    is_data = [((row and row[0].strip()) or _is_filled(row)) and row != header for row in body.rows]
    if all(is_data):
        return body
    text, reason = shorten(" ".join(header)), message("It repeats the header.")
    pairs = zip(body.lines, body.rows, strict=True)
    repeats = (Skipped(at, text, reason) for at, row in pairs if row == header and _is_filled(row))
    rows, lines = list(compress(body.rows, is_data)), list(compress(body.lines, is_data))
    return replace(body, rows=rows, lines=lines, skipped=(*body.skipped, *repeats))


def _lined_up(header: list[str], body: Grid) -> tuple[list[str], Grid]:
    """A name or "" for each column. Rows with more cells have separators in their sentences."""
    width, share = usual_width(body.rows)
    text = next((at for at, name in enumerate(header) if hint_in(name) == "text"), None)
    if not body.separator:
        width = max([1, *map(len, body.rows)])
    elif (
        width == len(header) + 1 and Profile(0, "id", [row[0] for row in body.rows]).is_identifiers
    ):
        header = ["", *header] if header else header  # R writes no name for its row numbers
    elif text == len(header) - 1 or (
        text is not None and width > len(header) and any(c[:1] == " " for c in body.rows[0])
    ):
        return header, _mended(body, len(header), text or 0, None)
    elif header and share <= 0.9:
        width = 0
    return header + [""] * (width - len(header)), body


def _mended(body: Grid, width: int, text: int, label: Profile | None) -> Grid:
    """Surplus cells go back into the sentence, unless the label is where it should be."""

    def mended(row: list[str]) -> list[str]:
        row = row if any(row[width:]) else row[:width]
        end = text + 1 + len(row) - width
        whole = [*row[:text], body.separator.join(row[text:end]), *row[end:]]
        if label and label.place > text:
            here, there = (label_key(cells[label.place]) in label.counts for cells in (row, whole))
            return row if here and not there else whole
        return whole

    return replace(body, rows=[mended(row) if len(row) > width else row for row in body.rows])


def _columns(rows: list[list[str]], width: int) -> list[tuple[str, ...]]:
    """At least `width` of them. Short rows are filled up."""
    width = max(width, max(map(len, rows), default=0))
    cells: list[str] = []
    for row in rows:
        cells += row if len(row) == width else row + [""] * (width - len(row))
    return [tuple(cells[place::width]) for place in range(width)]


def _table(
    header: list[str], roles: Sequence[Role], body: Grid, fitting: list[tuple[str, ...]]
) -> Table:
    columns = fitting if len(fitting[0]) == len(body.rows) else _columns(body.rows, len(roles))
    found = zip_longest(header, roles, columns)
    return Table(tuple(Column(name or "", role or "carried", cells) for name, role, cells in found))


def _described(layout: Layout, roles: tuple[Role, ...], has_ticks: bool) -> Layout:
    text, label = (layout.columns[roles.index(r)] if r in roles else "" for r in ("text", "label"))
    if has_ticks:
        description = message("Each row's label is the name of the column with a 1 or a tick.")
    elif text and label:
        description = message(
            "Sentences are from “{text}” and labels from “{label}”.", text=text, label=label
        )
    elif label:
        description = message("Labels are from “{label}”.", label=label)
    else:
        description = message("Sentences are from “{text}”.", text=text) if text else Message("")
    return replace(
        layout, description=description, text_column=text, label_column=label, roles=roles
    )


def _under_labels(header: list[str], body: Grid, lists: list[int], layout: Layout) -> Reading:
    """One row for each sentence, which carries the other cells of its line."""
    cells = _columns(body.rows, len(header))
    found = [(row, at) for row in range(len(body.rows)) for at in lists if cells[at][row].strip()]
    labels = {at: label_asked_for(header[at].strip()) for at in lists}
    table = Table.of((cells[at][row].strip() for row, at in found), (labels[at] for _, at in found))
    carried = (
        Column(name or "", "carried", tuple(column[row] for row, _ in found))
        for at, (name, column) in enumerate(zip_longest(header, cells))
        if at not in lists and any(column)
    )
    description = message("Each column's heading is the label of the sentences under it.")
    collector = Collector(Table((*table.columns, *carried)), [body.lines[row] for row, _ in found])
    return collector.reading(replace(layout, description=description, separator=""))


def _labelled(
    table: Table, body: Grid, ticks: list[int], layout: Layout, request: Request
) -> Work[Reading]:
    texts, labels = ([cell.strip() for cell in cells] for cells in (table.texts, table.labels))
    faults: dict[int, Message] = {}
    for row in range(len(table)) if ticks else ():
        ticked = [at for at in ticks if label_key(table.columns[at].cells[row]) in TICKS]
        labels[row] = layout.columns[ticked[0]] if ticked else ""
        faults |= {row: SEVERAL_LABELS} if len(ticked) > 1 else {}
    if layout.text_column and layout.label_column:
        first = layout.roles.index("label") < layout.roles.index("text")
        form = next(
            (f for f in FORMS if body.separator == f.marks[0] and f.label_first == first), None
        )
        uses = Counter(labels)
        # A line that was not split is no evidence of a label, though it stands in their column.
        rows = zip(labels, body.rows, strict=True) if "" in texts and body.separator else ()
        unsplit = Counter(label for label, cells in rows if len(cells) == 1)
        judge = Judge(uses - unsplit, request.known, form, body.open_line)
        rare = uses.keys() - judge.backed
        odd = [row for row, label in enumerate(labels) if label in rare] if rare else []
        for done, row in enumerate(odd):
            cut = _second_look(Cut(labels[row], texts[row]), row, body, len(layout.roles), judge)
            labels[row], texts[row] = cut.label, cut.text
            faults |= {row: cut.fault} if cut.fault else {}
            if done % ROWS_A_STEP == 0:
                yield row / len(labels)
    yield 1.0
    for row in range(len(table))[-3:]:
        start, *rest = list(filter(None, trimmed(body.rows[row]))) or [""]
        is_sum = _TOTAL.fullmatch(start) and rest and all(map(is_number, rest))
        if is_sum and (not labels[row] or labels.count(labels[row]) == 1):
            faults[row] = message("It is a total.")
    table = table.with_cells("text", texts) if layout.text_column else table
    table = table.with_cells("label", labels) if layout.label_column or ticks else table
    reading = Collector(table, body.lines, faults).reading(layout)
    if not any(reading.table.labels) and not request.choices.roles:
        raise NoLabelsError(message("No row has both a sentence and a label."), layout)
    return reading


def _second_look(cut: Cut, row: int, body: Grid, width: int, judge: Judge) -> Cut:
    """A row with a rare label or none may be a line typed in another form."""
    cells, line = body.rows[row], body.lines[row]
    if judge.is_backed(cut.text) and (
        " " in cut.label or likeness(label_key(cut.label)) == Likeness.PROSE
    ):
        return Cut(cut.text, cut.label)  # typed the other way round
    # A comma followed by a space, in a file whose commas are not, is part of a sentence.
    is_prose = body.separator == "," and all(cell.startswith(" ") for cell in cells[1:])
    if body.separator and (len(cells) == 1 or (is_prose and (width == 2 or len(cells) < width))):
        typed = judge.cut(line, body.separator.join(cells))
        return typed if typed.label or is_prose or len(trimmed(cells)) == 1 else cut
    return judge.unless_unfinished(line, cut)
