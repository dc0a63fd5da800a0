"""The data: columns that have a name and a role, and rows that have an identity and a place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from logitlab.reading.limits import MAX_COLUMNS, MAX_ROWS

# A carried column plays no part in the model, and never leaves the device but in an export.
Role: TypeAlias = Literal["text", "number", "category", "label", "carried"]
RowId: TypeAlias = Annotated[int, Meta(ge=0, lt=2**31)]


class Column(Struct, frozen=True, forbid_unknown_fields=True):
    """Cells are text as it was read, whatever the role. A column without a heading has no name."""

    name: str
    role: Role
    cells: Annotated[tuple[str, ...], Meta(max_length=MAX_ROWS)]


class Table(Struct, frozen=True, forbid_unknown_fields=True):
    """At most one column is the text and one the label. A row whose label is "" has none.

    `ids` stay with their rows through edits. They are left out while they are 0, 1, 2 and so on.
    """

    columns: Annotated[tuple[Column, ...], Meta(max_length=MAX_COLUMNS)] = ()
    ids: tuple[RowId, ...] = ()

    def __post_init__(self) -> None:
        roles = [column.role for column in self.columns]
        if any(len(column.cells) != len(self) for column in self.columns):
            raise ValueError("columns differ in length")
        if roles.count("text") > 1 or roles.count("label") > 1:
            raise ValueError("two columns have the same role")
        if self.ids and not len(self.ids) == len(set(self.ids)) == len(self):
            raise ValueError("ids do not match the rows")

    @staticmethod
    def of(texts: Iterable[str], labels: Iterable[str]) -> Table:
        """Labelled sentences."""
        columns = (Column("", "text", tuple(texts)), Column("", "label", tuple(labels)))
        return Table(columns) if columns[0].cells or columns[1].cells else Table()

    @staticmethod
    def of_lines(text: str) -> Table:
        """A row for each line, with no labels."""
        lines = tuple(text.removesuffix("\n").split("\n"))
        return Table((Column("", "text", lines),)) if text.strip() else Table()

    def __len__(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    @property
    def texts(self) -> tuple[str, ...]:
        return self.cells("text")

    @property
    def labels(self) -> tuple[str, ...]:
        return self.cells("label")

    @property
    def row_ids(self) -> Sequence[int]:
        return self.ids or range(len(self))

    def column(self, role: Role) -> Column | None:
        """The first column with this role."""
        return next((column for column in self.columns if column.role == role), None)

    def cells(self, role: Role) -> tuple[str, ...]:
        """That column's cells; blanks where there is no such column."""
        column = self.column(role)
        return column.cells if column else ("",) * len(self)

    def with_cells(self, role: Role, cells: Iterable[str]) -> Table:
        """The same rows with other cells in that column, which is added if need be."""
        old = self.column(role)
        new = Column(old.name if old else "", role, tuple(cells))
        if new == old:
            return self  # so that a sheet and its rows go on sharing the column
        columns = [new if column is old else column for column in self.columns]
        return replace(self, columns=tuple(columns if old else [*columns, new]))

    def with_ids(self, ids: Iterable[int]) -> Table:
        given = tuple(ids)
        return replace(self, ids=() if given == tuple(range(len(self))) else given)

    def with_row(self, text: str, label: str) -> Table:
        """One more sentence, at the end."""
        table = self if self.columns else Table((Column("", "text", ()),))
        table = table.with_cells("label", table.labels)
        new = {"text": text, "label": label}
        columns = (replace(c, cells=(*c.cells, new.get(c.role, ""))) for c in table.columns)
        return Table(tuple(columns)).with_ids([*self.row_ids, max(self.row_ids, default=-1) + 1])

    def take(self, rows: Sequence[int]) -> Table:
        """The rows at these places."""
        columns = (replace(c, cells=tuple(map(c.cells.__getitem__, rows))) for c in self.columns)
        return Table(tuple(columns)).with_ids(map(self.row_ids.__getitem__, rows))

    def without_carried(self) -> Table:
        """What may leave the device."""
        kept = tuple(column for column in self.columns if column.role != "carried")
        return replace(self, columns=kept) if kept else Table()
