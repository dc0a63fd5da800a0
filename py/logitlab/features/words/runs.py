"""Lists of lists kept as one flat array: list i is flat[starts[i]:starts[i + 1]]."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import numpy as np

from logitlab.model.arrays import sorting_order

if TYPE_CHECKING:
    from numpy.typing import NDArray

Integers: TypeAlias = "NDArray[np.integer[Any]]"
Item = TypeVar("Item", bound=np.generic)


def pick(table: NDArray[Item], places: Integers) -> NDArray[Item]:
    """table[places], for places known to be in range. In a browser this spelling is quickest."""
    return table.take(places, mode="clip")


def starts_of(lengths: Integers) -> NDArray[np.intp]:
    """Where lists of these lengths start when laid end to end, and where the last one ends."""
    starts = np.zeros(len(lengths) + 1, np.intp)
    lengths.cumsum(out=starts[1:])
    return starts


def repeated(values: Integers, lengths: Integers) -> Integers:
    """np.repeat as a running sum of the changes, which in a browser is four times as quick."""
    starts = starts_of(lengths)
    changes = np.zeros(starts[-1] + 1, values.dtype)
    np.add.at(changes, starts[:-1], values)
    np.subtract.at(changes, starts[1:], values)
    return changes.cumsum(out=changes)[:-1]


def positions(firsts: Integers, lengths: Integers) -> Integers:
    """first, first + 1, ... for each list in turn."""
    starts = starts_of(lengths)
    return repeated(firsts - starts[:-1], lengths) + np.arange(starts[-1], dtype=np.intp)


def gathered(flat: NDArray[Item], firsts: Integers, lengths: Integers) -> NDArray[Item]:
    """These lists end to end. Lists that follow each other in `flat` are copied in one go."""
    ends = firsts + lengths
    gaps = np.flatnonzero(firsts[1:] != ends[:-1])
    begins = [firsts.item(0), *firsts[gaps + 1].tolist()]
    stretches = zip(begins, [*ends[gaps].tolist(), ends.item(-1)], strict=True)
    return np.concatenate([flat[begin:end] for begin, end in stretches])


def batches(lengths: Integers, size: int) -> Iterator[slice]:
    """Stretches of neighbouring lists that hold about `size` items, and at least one list."""
    ends = np.cumsum(lengths + 1, dtype=np.int64)
    first = 0
    while first < len(lengths):
        last = max(first + 1, int(ends.searchsorted(ends[first] - lengths[first] + size)))
        yield slice(first, min(last, len(lengths)))
        first = last


def in_order(keys: Integers) -> Integers:
    return pick(keys, sorting_order(keys))


def tally(keys: Integers) -> tuple[Integers, Integers]:
    """The distinct keys in rising order, and how often each occurs."""
    keys = in_order(keys)
    is_edge = np.ones(len(keys) + 1, bool)
    np.not_equal(keys[1:], keys[:-1], out=is_edge[1:-1])
    edges = np.flatnonzero(is_edge)
    return pick(keys, edges[:-1]), edges[1:] - edges[:-1]


class Growing:
    """An array built piece by piece. Joining pieces at the end would need twice the memory.

    Its size is guessed from the first pieces. A guess above `plausible` is reached in steps.
    """

    def __init__(self, dtype: type[np.generic], plausible: int) -> None:
        self._items = np.empty(0, dtype)
        self._size = 0
        self._plausible = plausible

    def extend(self, items: NDArray[Any], done: float) -> None:
        """Add items. `done` is the share of the work so far."""
        size = self._size + len(items)
        if size > len(self._items):
            guess = int(1.1 * size / done)
            self._items.resize(min(guess, max(2 * size, self._plausible)), refcheck=False)
        self._items[self._size : size] = items
        self._size = size

    def finished(self) -> NDArray[Any]:
        """All the items."""
        self._items.resize(self._size, refcheck=False)
        return self._items
