"""A table's columns: adding measurements, changing a role, and matching another table's."""

from collections.abc import Mapping

from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.work import Work
from logitlab.features.parsed import measured_columns, named_columns
from logitlab.reading import MAX_CLASSES, MAX_LABEL_CHARS, label_key, read_numbers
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


def with_role(table: Table, place: int, role: Role) -> Work[Table]:
    """One column is the text and one the label, so whichever was that before goes out of use."""

    def role_of(at: int, column: Column) -> Role:
        is_displaced = column.role == role and role in ("text", "label")
        return role if at == place else "carried" if is_displaced else column.role

    # Columns are given their names for good, as unnamed ones are numbered by their roles.
    named = enumerate(named_columns(table).items())
    changed = replace(
        table, columns=tuple(Column(n, role_of(at, c), c.cells) for at, (n, c) in named)
    )
    column = changed.columns[place]
    if role == "number":
        read_numbers(column.cells)
    if role == "label":
        return changed.with_cells("label", (yield from _as_labels(column.cells)))
    return changed


def _as_labels(cells: tuple[str, ...]) -> Work[list[str]]:
    """Each label in one spelling."""
    spellings: dict[str, str] = {}
    labels = {}
    for cell in dict.fromkeys(cells):
        labels[cell] = (
            spellings.setdefault(label_key(cell), cell.strip()) if label_key(cell) else ""
        )
        if len(spellings) > MAX_CLASSES or len(labels[cell]) > MAX_LABEL_CHARS:
            raise InputError(
                "That column cannot hold the labels. There can be up to {count} labels, of up to "
                "{length} characters each.",
                count=MAX_CLASSES,
                length=MAX_LABEL_CHARS,
            )
    yield 0.5
    return list(map(labels.__getitem__, cells))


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
