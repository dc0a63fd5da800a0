"""How far a long job is, from 0 to 1."""

from collections.abc import Callable

Report = Callable[[float], None]


def between(start: float, end: float, report: Report | None) -> Report:
    """The report of a stage that takes the whole job from `start` to `end`."""
    return lambda done: report(start + (end - start) * done) if report else None
