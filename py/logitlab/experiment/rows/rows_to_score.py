"""Fitting rows to the model that will score them: from a form, typed lines or a table."""

from collections.abc import Mapping

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import shorten
from logitlab.experiment.rows.columns import matched
from logitlab.features.parsed import measured_columns, named_columns
from logitlab.reading import Choices, Reading
from logitlab.reading.table import Column, Table

_SEPARATORS = ("\t", ";", ", ", ",", " ")  # a comma that is no decimal mark has a space after it


def for_scoring(reading: Reading, choices: Choices, trained_on: Table) -> Reading:
    """Unless the user picked one, the sentences are in the column that training's were in."""
    rows, layout, text = (
        fitted_to(reading.table, trained_on),
        reading.layout,
        trained_on.column("text"),
    )
    free = {at: c for at, c in enumerate(rows.columns) if c.role in ("text", "carried")}
    if (
        text
        and free
        and not (choices.text_column or choices.roles)
        and len(layout.columns) == len(rows.columns)
    ):
        name = text.name.strip().casefold()
        places = [at for at, c in free.items() if name and c.name.strip().casefold() == name]
        places += [at for at, c in free.items() if c.role == "text"]
        place = places[0] if places else max(free, key=lambda at: len("".join(set(free[at].cells))))
        columns = list(rows.columns)
        for at, column in free.items():
            columns[at] = replace(column, role="text" if at == place else "carried")
        rows = replace(rows, columns=tuple(columns))
        layout = layout.with_roles(tuple(column.role for column in columns))
    lines = reading.lines[len(reading.table) - len(rows) :]  # a typed line may have become headings
    return replace(reading, table=rows, lines=lines, layout=layout)


def fitted_to(rows: Table, table: Table) -> Table:
    """Freshly read rows, with the columns that `table`'s model reads: by heading, else in order."""
    needed = measured_columns(table)
    if not needed or not rows:
        return matched(rows, table)
    fields = form_fields(table)
    has_text = table.column("text") is not None
    if len(rows.columns) == 1 and not rows.columns[0].name:
        if has_text:
            return rows  # sentences alone; their cards say what is missing
        rows = _in_cells(rows.columns[0].cells, list(fields))
    if not any(column.name for column in rows.columns):
        rows = _named_in_order(rows, table)
    given = {name.casefold() for name in named_columns(rows)}
    if lacking := tuple(shorten(name, 40) for name in needed if name.casefold() not in given):
        raise InputError(
            "These rows lack columns that the model reads: {names}. Add them, with headings.",
            names=lacking,
        )
    return matched(rows, table)


def _in_cells(lines: tuple[str, ...], names: list[str]) -> Table:
    """Lines like "45, 200", which on their own could as well be sentences."""
    marks = (
        mark
        for mark in _SEPARATORS
        if len(names) > 1 and any(mark in line.strip() for line in lines)
    )
    mark = next(marks, "\t")
    rows = [line.split() if mark == " " else line.rstrip(mark + " ").split(mark) for line in lines]
    rows = [[cell.strip(' "') for cell in row] for row in rows]
    has_headings = not set(map(str.casefold, rows[0])).isdisjoint(map(str.casefold, names))
    names = rows.pop(0) if has_headings else names
    if any(len(row) > len(names) for row in rows):
        raise _misfit(names)
    return Table(
        tuple(
            Column(name, "carried", tuple("".join(row[at : at + 1]) for row in rows))
            for at, name in enumerate(names)
        )
    )


def _named_in_order(rows: Table, table: Table) -> Table:
    """Without headings: the columns in use, or else all of the table's, with or without labels."""
    everything = named_columns(table)
    unlabelled = {name: column for name, column in everything.items() if column.role != "label"}
    for like in (form_fields(table), unlabelled, everything):
        if len(like) == len(rows.columns):
            pairs = zip(like.items(), rows.columns, strict=True)
            columns = (
                Column(name, "carried" if own.role == "label" else own.role, column.cells)
                for (name, own), column in pairs
            )
            return replace(rows, columns=tuple(columns))
    raise _misfit(list(form_fields(table)))


def _misfit(names: list[str]) -> InputError:
    return InputError(
        "Each row to score needs these values, in this order: {names}. Or give them headings.",
        names=tuple(shorten(name, 40) for name in names),
    )


def form_fields(table: Table) -> dict[str, Column]:
    """The columns that the model reads, by name."""
    return {
        name: c for name, c in named_columns(table).items() if c.role not in ("label", "carried")
    }


def form_values(rows: Table, table: Table) -> dict[str, str]:
    """The first of the rows to score, by the names of the form's fields."""
    cells = {name.casefold(): c.cells[0] for name, c in named_columns(rows).items() if rows}
    return {
        name: "".join(rows.texts[:1]) if column.role == "text" else cells.get(name.casefold(), "")
        for name, column in form_fields(table).items()
    }


def form_row(values: Mapping[str, str], table: Table) -> Table:
    """The one row to score that the form spells; none while it is empty."""
    fields = form_fields(table).items()
    columns = tuple(Column(name, column.role, (values[name],)) for name, column in fields)
    return Table(columns) if any(values[name].strip() for name, _ in fields) else Table()
