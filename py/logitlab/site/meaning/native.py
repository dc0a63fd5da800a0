"""The network outside the browser."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cached_property
from pathlib import Path
from typing import Any

from logitlab.base.work import Work
from logitlab.features.meaning.encoder import Encoder, using
from logitlab.features.meaning.network import Floats, Network
from logitlab.site.meaning.preparing import encoder_folder


def native_encoder() -> AbstractContextManager[None]:
    """Inside the block, Meaning is read on this computer."""
    return using(Encoder(NativeNetwork(encoder_folder)))


class NativeNetwork(Network):
    """`prepare` gives the folder of parts. It is not called, nor ONNX Runtime loaded, for Words."""

    def __init__(self, prepare: Callable[[], Path]) -> None:
        self._prepare = prepare
        self._finished: dict[int, Floats] = {}

    @cached_property
    def folder(self) -> Path:
        return self._prepare()

    @cached_property
    def _session(self) -> Any:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or it reports its use to its makers
        import onnxruntime

        return onnxruntime.InferenceSession(self.folder / "network")

    def load(self, parts: list[str]) -> Work[None]:
        yield None

    def has_room(self, *, is_long: bool) -> bool:
        return not self._finished

    def start(self, number: int, pieces: Floats, mask: Floats) -> None:
        (self._finished[number],) = self._session.run(None, {"pieces": pieces, "mask": mask})

    def finished(self) -> dict[int, Floats]:
        finished, self._finished = self._finished, {}
        return finished
