"""Long work as a generator, so that a page can show its progress and give it up."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Yields a rough fraction done every few hundredths of a second, and returns its result.
Work: TypeAlias = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    """Run the work to its end and give its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def reporting(work: Work[T], fraction: float) -> Work[T]:
    """Run a small part of a larger job, reporting the job's progress in place of the part's."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        yield fraction
