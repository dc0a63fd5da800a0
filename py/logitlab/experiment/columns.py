"""Tables of measurements: adding a row to one, and matching another table's columns to it."""

from collections.abc import Mapping

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.features.parsed import measured_columns, named_columns
from logitlab.reading import read_numbers
from logitlab.reading.table import Column, Table


def with_measured_row(table: Table, values: Mapping[str, float], label: str) -> Table:
    """One more row, with these numbers by column name."""
    longer = table.with_row("", label)
    columns = (
        replace(column, cells=_with_number(column.cells[:-1], values[name]))
        if name in values
        else column
        for name, column in named_columns(longer).items()
    )
    return replace(longer, columns=tuple(columns))


def _with_number(cells: tuple[str, ...], value: float) -> tuple[str, ...]:
    """Written with the column's own decimal mark."""
    written = f"{value:z.12g}"
    try:
        if read_numbers([*cells, written])[-1] == float(written):
            return (*cells, written)
    except InputError:
        pass
    return (*cells, written.replace(".", ","))


def matched(rows: Table, table: Table) -> Table:
    """Rows to test on or to score, whose columns have the roles of their namesakes in `table`.

    A link leaves out carried columns, so every one that the model reads must be in use here too.
    """
    roles = {name.casefold(): column.role for name, column in measured_columns(table).items()}

    def follow(name: str, column: Column) -> Column:
        if column.role != "label" and name.casefold() in roles:
            return Column(name, roles[name.casefold()], column.cells)
        return replace(column, role="carried") if column.role in ("number", "category") else column

    columns = tuple(follow(*named) for named in named_columns(rows).items())
    return rows if columns == rows.columns else replace(rows, columns=columns)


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
