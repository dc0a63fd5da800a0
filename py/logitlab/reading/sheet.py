"""A user's table as it was given. Reading takes from it, and never writes into it."""

from msgspec import Struct
from msgspec.structs import replace

from logitlab.reading.table import Role, Table

HEADING = -1  # in an edit, in place of a row's id


class Sheet(Struct, frozen=True):
    """`rows` hold the cells untrimmed and without roles. Each began on one of the source's `lines`.

    Several labels among the `roles` are columns of ticks, and several texts are lists under labels.
    """

    rows: Table
    roles: tuple[Role, ...]
    lines: tuple[int, ...]
    others: tuple[tuple[int, tuple[str, ...]], ...] = ()  # titles, headings, empty rows, by line
    heading_line: int | None = None
    separator: str = ""  # none in a workbook or JSON, whose numbers are written with points
    edits: tuple[tuple[int, int, str], ...] = ()  # a row's id, a column, and the user's new cell

    @staticmethod
    def of(table: Table) -> "Sheet":
        """For a table that came from no sheet, such as a link's."""
        columns = tuple(replace(column, role="carried") for column in table.columns)
        roles, lines = tuple(c.role for c in table.columns), tuple(range(2, len(table) + 2))
        return Sheet(replace(table, columns=columns), roles, lines, separator="\t")
