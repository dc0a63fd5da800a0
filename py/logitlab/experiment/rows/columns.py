"""A table's columns: adding measurements, changing a role, and matching another table's."""

from collections.abc import Mapping

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.features.combined import require_numbers
from logitlab.features.parsed import measured_columns, named_columns, parse
from logitlab.features.words import WORD_RULES
from logitlab.reading import Purpose, read_numbers, respelled
from logitlab.reading.table import Column, Role, Table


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


def with_role(roles: tuple[Role, ...], place: int, role: Role) -> tuple[Role, ...]:
    """One column is the text and one the label, so whichever was that before goes out of use."""
    displaced = {role} & {"text", "label"}
    if displaced and roles.count("text") > 1:  # lists under labels give way to either
        displaced.add("text")
    others: list[Role] = ["carried" if old in displaced else old for old in roles]
    return (*others[:place], role, *others[place + 1 :])


def headings_of(table: Table, purpose: Purpose) -> tuple[tuple[str, Role], ...]:
    """The roles that a file with the model's headings takes."""
    return tuple(
        (c.name, "carried" if c.role == "label" and purpose == "score" else c.role)
        for c in table.columns
    )


def as_test(rows: Table, table: Table, classes: tuple[str, ...]) -> Work[Table]:
    """A test file's rows, with the columns and the spelling of labels that the model has."""
    test = respelled(matched(rows, table), classes)
    if test.column("number"):
        require_numbers((yield from parse(test, WORD_RULES)))
    return test


def matched(rows: Table, table: Table) -> Table:
    """Rows to test on or to score, whose columns have the roles of their namesakes in `table`.

    A link leaves out carried columns, so those that the model reads, and no others, are in use.
    """
    roles = {name.casefold(): column.role for name, column in named_columns(table).items()}
    named = named_columns(rows)
    text = next(
        (name for name, c in named.items() if c.name and roles.get(name.casefold()) == "text"), None
    )
    keeps_text = text is None and (table.column("text") or not measured_columns(table))

    def follow(name: str, column: Column) -> Column:
        role = roles.get(name.casefold())
        is_plain_text = column.role == "text" and text is None and not column.name
        if column.role == "label" or is_plain_text:
            return column
        if name == text or role in ("number", "category"):
            return Column(name, role or "text", column.cells)
        if column.role == "text" and keeps_text:
            return column
        return replace(column, role="carried")

    columns = tuple(follow(*pair) for pair in named.items())
    return rows if columns == rows.columns else replace(rows, columns=columns)
