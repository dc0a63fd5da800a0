"""Long work as generators, so that it can report progress, pause and be dropped.

Python in a worker cannot be interrupted, so this is also how the newest input wins.
"""

import time
from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")

PAUSE_SECONDS = 0.008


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


class SoFar(NamedTuple):
    """A way to the result as it stands, for whoever can show it before the work goes on."""

    result: Callable[[], Any]


# A bare number is the fraction done. None only gives others a turn.
Pause: TypeAlias = float | Progress | Wait | Fetch | SoFar | None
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


def paced(work: Work[T], start: float = 0.0, end: float = 1.0) -> Work[T]:
    """Work that pauses too often to pass each pause on, and counts from `start` to `end`."""
    count, due = start, time.monotonic() + PAUSE_SECONDS
    while True:
        try:
            pause = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        if isinstance(pause, float | int):
            count = pause
        elif pause:
            yield pause
        if time.monotonic() >= due:
            yield (count - start) / max(end - start, 1)
            due = time.monotonic() + PAUSE_SECONDS


def part(work: Work[T], start: float, end: float) -> Work[T]:
    """Run work as one stretch of a longer job."""
    return reporting(work, lambda done: start + (end - start) * done)


def named(doing: str, work: Work[T]) -> Work[T]:
    """Put words to the fractions that the work reports."""
    return reporting(work, lambda done: Progress(doing, done))
