"""Rows on their way to a new spreadsheet, whichever kind of file will hold them."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from msgspec import Struct

Cell: TypeAlias = str | float


class Rows(Struct, frozen=True):
    """There are `length` rows under the `head`. They are made as they are read, and only once."""

    head: Sequence[str]
    length: int
    rows: Iterable[Sequence[Cell]]
    titles: Sequence[Sequence[Cell]] = ()  # above the head
