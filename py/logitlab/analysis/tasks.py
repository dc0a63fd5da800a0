"""Long work as generators, so that it can report progress, pause and be dropped.

Python in a worker cannot be interrupted, so this is also how the newest input wins.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar

from msgspec import Struct

from logitlab.model import Work

T = TypeVar("T")


class Progress(Struct, frozen=True):
    """What is being done, and how far along it is."""

    doing: str
    fraction: float


class Fetch(Struct, frozen=True):
    """Pause until a file of the site, or of a draft, has been copied to the lab's folder."""

    path: str


Task = Generator[Progress | Fetch | None, None, T]


def named(doing: str, work: Work[T]) -> Task[T]:
    """Put words to the fractions that `text` and `model` report.

    Dropping the result leaves `work` open, so that a `Memo` can pick it up again.
    """
    while True:
        try:
            fraction = next(work)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield Progress(doing, fraction)


class _Stage(Struct):
    inputs: tuple[object, ...]
    work: Work[Any] | None
    result: Any = None


class Memo:
    """The newest result of each named stage, or its work so far, kept while its inputs hold."""

    def __init__(self) -> None:
        self._stages: dict[str, _Stage] = {}

    def run(
        self, name: str, inputs: tuple[object, ...], doing: str, start: Callable[[], Work[T]]
    ) -> Task[T]:
        """The result of `start()`, resumed or remembered if `inputs` are as last time."""
        stage = self._stages.get(name)
        if stage is None or stage.inputs != inputs:
            stage = self._stages[name] = _Stage(inputs, start())
        if stage.work is not None:
            try:
                stage.result = yield from named(doing, stage.work)
            except Exception:
                del self._stages[name]
                raise
            stage.work = None
        result: T = stage.result
        return result

    def keep(self, name: str, inputs: tuple[object, ...], make: Callable[[], T]) -> T:
        """Like `run`, for work too short to need a pause."""
        stage = self._stages.get(name)
        if stage is None or stage.inputs != inputs:
            stage = self._stages[name] = _Stage(inputs, None, make())
        result: T = stage.result
        return result

    def clear(self) -> None:
        """Free everything."""
        self._stages.clear()
