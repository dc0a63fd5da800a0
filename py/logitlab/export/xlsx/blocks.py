"""Ranges that act as one cell, which a change to any part of them breaks up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct

Values: TypeAlias = Mapping[int, str | float]


class Block(Struct, gc=False):
    """Merged cells, or else the cells that one array formula fills."""

    top: int
    left: int
    bottom: int
    right: int
    is_merge: bool
    is_broken: bool = False
    shown: str = ""  # the first cell as it was, once the writing has passed it


# A row's number, its new values, and the broken blocks that it has to make up for.
Change: TypeAlias = tuple[int, Values, Sequence[Block]]


def changes(rows: Iterable[tuple[int, Values]], blocks: list[Block]) -> Iterator[Change | None]:
    """Breaking a block alters rows above the change, so its rows wait until it has been passed.

    None stands for a row that waits, to let the caller pause.
    """
    ahead = sorted(blocks, key=lambda block: -block.top)
    around: list[Block] = []
    held: dict[int, Values] = {}
    broken: dict[int, list[Block]] = {}
    for number, values in rows:
        if not (around := [block for block in around if block.bottom >= number]):
            yield from _released(held, broken)
        while ahead and ahead[-1].top <= number:
            if (block := ahead.pop()).bottom >= number:
                around.append(block)
        if not around:
            yield number, values, ()
            continue
        held[number] = values
        for block in around:
            if not block.is_broken and any(block.left <= at <= block.right for at in values):
                block.is_broken = True
                for row in range(block.top, (block.bottom if block.is_merge else block.top) + 1):
                    broken.setdefault(row, []).append(block)
                    yield None
        yield None
    yield from _released(held, broken)


def _released(held: dict[int, Values], broken: dict[int, list[Block]]) -> Iterator[Change]:
    for number in sorted(held | broken) if held else ():
        yield number, held.pop(number, {}), broken.pop(number, ())
