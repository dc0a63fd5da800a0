"""Long work as generators, so that it can report progress, pause and be dropped.

Python in a worker cannot be interrupted, so this is also how the newest input wins.
"""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    """What is being done, and how far along it is."""

    doing: str
    fraction: float


class Fetch(NamedTuple):
    """Pause until a file of the site, or of a draft, has been copied to the lab's folder."""

    path: str


class Wait(NamedTuple):
    """Like `Progress`, but there is nothing to do until the encoder has news."""

    doing: str
    fraction: float


# A bare number is the fraction done. None only gives others a turn.
Pause: TypeAlias = float | Progress | Wait | Fetch | None
Work: TypeAlias = Generator[Pause, None, T]


def finish(work: Work[T]) -> T:
    """Run work to its end without a pause."""
    while True:
        try:
            next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result


def reporting(work: Work[T], report: Callable[[float], Pause]) -> Work[T]:
    """The work, with each fraction passed through `report`.

    Dropping the result leaves `work` open, so that a `Memo` can pick it up again.
    """
    while True:
        try:
            pause = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield report(pause) if isinstance(pause, float | int) else pause


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Run work as one stretch of a longer job."""
    return reporting(work, lambda done: start + (end - start) * done)


def named(doing: str, work: Work[T]) -> Work[T]:
    """Put words to the fractions that the work reports."""
    return reporting(work, lambda done: Progress(doing, done))
