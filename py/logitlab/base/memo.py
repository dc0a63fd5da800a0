"""Results, and unfinished work, kept for as long as their inputs hold."""

from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

from logitlab.base.work import Work, named

T = TypeVar("T")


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
    ) -> Work[T]:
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
