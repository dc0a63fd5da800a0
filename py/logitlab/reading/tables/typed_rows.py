"""Rows typed under a pasted range. The Tab key leaves the box, so people type a comma instead."""

from collections.abc import Sequence

from msgspec.structs import replace

from logitlab.reading.labels import label_key
from logitlab.reading.tables.grid import Grid
from logitlab.reading.tables.numbers import MISSING, is_number
from logitlab.reading.tables.profile import Profile

_IN_PLACE_OF_TABS = (";", ", ", ",")


def with_typed_rows_split(body: Grid, width: int) -> Grid:
    """A line with no tab is split at another mark, if its pieces then suit the columns."""
    if body.separator != "\t" or 1 not in map(len, body.rows):
        return body
    full = [row for row in body.rows if len(row) == width]
    columns = [Profile(place, "", [row[place] for row in full]) for place in range(width)]
    return replace(body, rows=[_split(r[0], columns) if len(r) == 1 else r for r in body.rows])


def _split(line: str, columns: Sequence[Profile]) -> list[str]:
    for mark in () if is_number(line) else _IN_PLACE_OF_TABS:
        pieces = [piece.strip() for piece in line.split(mark)]
        if 1 < len(pieces) <= len(columns) and _suit(pieces, columns):
            return pieces
    return [line]


def _suit(pieces: list[str], columns: Sequence[Profile]) -> bool:
    """Numbers must stand where they belong. Prose has those too, so it needs a known value."""
    given = [(p, c) for p, c in zip(pieces, columns, strict=False) if p.casefold() not in MISSING]
    numbers = [piece for piece, column in given if column.is_numbers]
    is_known = any(not c.is_sentences and label_key(p[:200]) in c.counts for p, c in given)
    is_measured = bool(numbers) and not any(column.is_sentences for column in columns)
    return (is_known or is_measured) and all(map(is_number, numbers))
