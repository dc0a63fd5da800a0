"""Long work as a generator that yields the fraction done and returns its result."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")
Work: TypeAlias = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    """Run work to its end without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Run work as one stretch of a longer job."""
    while True:
        try:
            done = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield start + (end - start) * done
