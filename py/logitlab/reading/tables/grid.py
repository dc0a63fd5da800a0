"""Rows of cells as a file has them, before anything is known about their meaning."""

from collections.abc import Sequence

from msgspec import Struct

from logitlab.base.messages import say, shorten
from logitlab.reading.labels import label_key
from logitlab.reading.result import Layout, ReadingError, Skipped, shortened

HEAD_ROWS = 120  # enough to judge the rest by


class Grid(Struct, frozen=True):
    rows: list[list[str]]
    lines: Sequence[int]  # on which each row starts
    header: range | None = None  # its places among the filled rows, once it is looked for
    skipped: tuple[Skipped, ...] = ()  # what could not even be split into cells
    separator: str = ""  # "" where a cell cannot have spilled into the next


def is_filled(cells: list[str]) -> bool:
    return any(map(str.strip, cells))


def trimmed(cells: list[str]) -> list[str]:
    """Cells without outer spaces, and without the empty ones at the end."""
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def picker_names(header: Sequence[str]) -> tuple[str, ...]:
    """A different name for every column."""
    names: dict[str, str] = {}
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or say("Column {number}", number=str(number))
        while label_key(name) in names:
            name += f" ({number})"
        names[label_key(name)] = name
    return tuple(names.values())


def place_of(choice: str, names: Sequence[str], layout: Layout) -> int:
    """The place, from 0, of the column or sheet that a user named or numbered."""
    keys, key = [label_key(name) for name in names], label_key(choice)
    keys += [f"{word}{n}" for word in ("", "column ") for n in range(1, len(names) + 1)]
    if key not in keys:
        raise ReadingError(
            "There is no “{name}” here. Pick one of these: {names}.",
            layout,
            name=shorten(choice),
            names=shortened(names),
        )
    return keys.index(key) % len(names)
