"""What does the encoder's arithmetic: ONNX Runtime, in the page's workers or natively."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from logitlab.base.errors import InputError
from logitlab.base.work import Work

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Floats: TypeAlias = NDArray[np.float32]
else:
    Floats = np.ndarray


class EncoderError(InputError):
    """The encoder could not be fetched or run. The same sentences may do on another try."""


class Network:
    """Takes batches of pieces, and gives back their means, not always at once."""

    @property
    def folder(self) -> Path:
        """Where each part that was loaded is a file."""
        raise NotImplementedError

    def load(self, parts: list[str]) -> Work[None]:
        """Have these parts of the encoder at hand."""
        raise NotImplementedError

    def has_room(self, *, is_long: bool) -> bool:
        """Whether it would take another batch now. A long job may get a second worker."""
        raise NotImplementedError

    def start(self, number: int, pieces: Floats, mask: Floats) -> None:
        """`pieces` is B x L x WIDTH, and `mask` is B x L with 0 for padding."""
        raise NotImplementedError

    def finished(self) -> dict[int, Floats]:
        """The B x WIDTH means of each batch that has ended since this was last asked."""
        raise NotImplementedError
