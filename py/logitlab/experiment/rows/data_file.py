"""The data as a spreadsheet that opens again as the same data.

One more column, "used for", says what each row is used for. Its heading names the other columns'
roles, as in "used for (text: Comment; label: Topic)". None of it is translated: it is a format.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from logitlab.base.defusing import undefused
from logitlab.base.work import Work, part
from logitlab.experiment import edits
from logitlab.experiment.document import Experiment
from logitlab.experiment.rows.held_out import split_rows
from logitlab.features.parsed import parse
from logitlab.reading import Choices, Layout, Reading, ReadingError, by_place, read_file
from logitlab.reading.result import Request
from logitlab.reading.table import Column, Role, Table
from logitlab.reading.tables.rows import rows_of

USED_FOR = "used for"
TRAINING, TRAINING_ONLY, TEST, TEST_FILE = "training", "training only", "test", "test file"
_USUAL_NAMES: dict[Role, str] = {"text": "sentence", "label": "label"}


def marked_table(experiment: Experiment, table: Table, held: Collection[int]) -> Table:
    """`table`, then the test file's rows, with their uses.

    It has the experiment's rows by id, as the user gave them. `held` are ids too.
    """
    test, only = experiment.test, set(experiment.training_only)
    labelled = set(compress(experiment.table.row_ids, experiment.table.labels))
    uses = [
        ""
        if row not in labelled
        else TEST
        if row in held
        else TRAINING_ONLY
        if row in only
        else TRAINING
        for row in table.row_ids
    ]
    columns, theirs = [], _named(test)
    for column in _named(table):
        twin = _twin(column, theirs)
        cells = theirs.pop(theirs.index(twin)).cells if twin else ("",) * len(test)
        columns.append(replace(column, cells=column.cells + cells))
    columns += [Column(c.name, "carried", ("",) * len(table) + c.cells) for c in theirs]
    marks = Column(_heading(columns), "carried", (*uses, *[TEST_FILE] * len(test)))
    place = next((at for at, column in enumerate(columns) if _is_marks(column)), len(columns))
    return Table((*columns[:place], marks, *columns[place + 1 :]))


def without_marks(table: Table) -> Table:
    return replace(table, columns=tuple(c for c in table.columns if not _is_marks(c)))


def _is_marks(column: Column) -> bool:
    is_named = _is_ours(column.name) and column.role == "carried"
    return is_named and not {TRAINING, TRAINING_ONLY}.isdisjoint(
        cell.strip().casefold() for cell in column.cells
    )


def _named(table: Table) -> list[Column]:
    """Every column in use with a name of its own."""
    names: list[str] = []
    is_headed = any(column.name for column in table.columns)
    for number, column in enumerate(table.columns, 1):
        name = column.name or _USUAL_NAMES.get(column.role, f"x{number}")
        name = column.name if is_headed and column.role == "carried" else name
        is_ambiguous = column.role != "carried" and not column.name and name in names
        names.append(f"{name}{number}" if is_ambiguous else name)
    return [replace(column, name=name) for column, name in zip(table.columns, names, strict=True)]


def _twin(column: Column, others: list[Column]) -> Column | None:
    if column.role in _USUAL_NAMES:
        return next((other for other in others if other.role == column.role), None)
    return next((o for o in others if o.name == column.name and o.role not in _USUAL_NAMES), None)


def _heading(columns: Sequence[Column]) -> str:
    roles = [(c.role, c.name) for c in columns if c.role != "carried"]
    if dict(roles) == _USUAL_NAMES:
        return USED_FOR
    return f"{USED_FOR} ({'; '.join(f'{role}: {name}' for role, name in roles)})"


def read_data_file(
    path: Path,
    choices: Choices,
    known: Iterable[str] = (),
    packages: Path = Path(),
    expected: tuple[tuple[str, Role], ...] = (),
) -> Work[Reading]:
    """Like `read_file`, but nothing is guessed about a file that has our column."""
    try:
        reading = yield from read_file(path, choices, known, "train", packages, expected)
    except ReadingError as error:
        if not (error.layout and _own_roles(error.layout)):
            raise
        layout = error.layout
    else:
        layout = reading.layout
        if not _own_roles(layout):
            return reading
    told = replace(choices, header="yes", roles=(*_own_roles(layout), *choices.roles))
    reading = yield from part(read_file(path, told, known, "train", packages), 1, 1)
    if layout.sheets or not (sheet := reading.sheet):
        return reading
    columns = []
    for column in sheet.rows.columns:
        cells = tuple(map(undefused, column.cells))
        columns.append(Column(undefused(column.name), column.role, cells))
        yield None
    plain = yield from part(rows_of(replace(sheet, rows=Table(tuple(columns))), Request()), 1, 1)
    return replace(reading, table=plain.table, sheet=plain.sheet)


def _is_ours(name: str) -> bool:
    return name == USED_FOR or name.startswith(f"{USED_FOR} (")


def _own_roles(layout: Layout) -> tuple[tuple[str, Role], ...]:
    """What our column's heading says of each column; nothing if it does not fit this file."""
    heading = next(filter(_is_ours, layout.columns[::-1]), "")
    said = undefused(heading).removeprefix(USED_FOR)[2:-1] or "text: sentence; label: label"
    listed = {" ".join(entry.split()) for entry in [said, *said.split("; ")]}

    def role_of(name: str) -> Role:
        name = undefused(name)
        entries = ((role, f"{role}: {name}") for role in get_args(Role))
        return next(
            (r for r, e in entries if e in listed or f"; {e}; " in f"; {said}; "), "carried"
        )

    roles = by_place(map(role_of, layout.columns))
    found = {role for _, role in roles}
    return roles if heading and "label" in found and found - {"label", "carried"} else ()


def with_marks_taken(experiment: Experiment) -> Work[Experiment]:
    """The experiment as it was exported, if its table has our column; else the experiment."""
    table = experiment.table
    if (marks := next(filter(_is_marks, table.columns[::-1]), None)) is None:
        return experiment
    uses = [cell.strip().casefold() for cell in marks.cells]
    columns = [column for column in table.columns if column is not marks]
    if {c.role: c.name for c in columns} == _USUAL_NAMES:
        columns = [replace(column, name="") for column in columns]
    table = Table(tuple(columns))
    own, test = (
        table.take([row for row, use in enumerate(uses) if (use == TEST_FILE) == is_test])
        for is_test in (False, True)
    )
    uses = [use for use in uses if use != TEST_FILE]
    held = tuple(row for row, use in enumerate(uses) if use == TEST)
    restored = replace(
        edits.with_sentences(experiment, _without_padding(own, test)),
        test=_without_padding(test, own) if test else Table(),
        training_only=tuple(row for row, use in enumerate(uses) if use == TRAINING_ONLY),
        held_out=replace(experiment.held_out, fixed=()),
    )
    if restored.test or len(restored.classes) < 2:
        return restored
    parsed = yield from parse(restored.table, restored.words.rules)
    if tuple(split_rows(restored, parsed).held.tolist()) == held:
        return restored
    held_out = restored.held_out
    held_out = replace(held_out, fixed=held) if held else replace(held_out, share=0.0)
    return replace(restored, held_out=held_out)


def _without_padding(table: Table, other: Table) -> Table:
    """Without the carried columns that only the other table fills."""
    pairs = zip(table.columns, other.columns, strict=True)
    is_own = [c.role != "carried" or any(c.cells) or not any(o.cells) for c, o in pairs]
    return Table(tuple(compress(table.columns, is_own)))
