"""Long work as a generator, so that a page can show its progress and give it up."""

from collections.abc import Generator
from math import tanh
from typing import TypeAlias, TypeVar

from logitlab.base.work import Work

T = TypeVar("T")

# A part of some work. It yields the cost of what it has just done, in rough nanoseconds of a
# browser's time. Costs are counted and never timed, so no result depends on the clock.
Chore: TypeAlias = Generator[int, None, T]

COST_BETWEEN_PAUSES = 8_000_000


def paced(chore: Chore[T], expected_cost: float) -> Work[T]:
    """Turn a chore's many small reports into a few fractions, which creep toward 1."""
    spent = reported = 0
    while True:
        try:
            spent += next(chore)
        except StopIteration as end:
            result: T = end.value
            return result
        if spent - reported >= COST_BETWEEN_PAUSES:
            reported = spent
            yield tanh(1.5 * spent / max(expected_cost, 1))
