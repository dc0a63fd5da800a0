"""The probability at every place in the plane, as colour."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np

from logitlab.model import Classifier, Matrix, probabilities
from logitlab.views.kit.figure import Axis, Shading
from logitlab.views.picture.curves import scores_on_grid

COLUMNS, ROWS = 112, 80
FULL_OPACITY = 0.42  # where the model is certain; markers must still stand out
_SURE = 8.0  # no score beyond this changes a colour
_TINTS = 8_000

Colours: TypeAlias = "np.ndarray[tuple[int, ...], np.dtype[np.uint8]]"


def shade(field: Classifier, inks: list[str], x: Axis, y: Axis) -> Shading:
    """The likeliest class's colour, clear where all are equally likely and strongest at 100%."""
    planes = np.vstack([field.weights, field.bias]).tobytes()
    return _shade(planes, len(field.weights), tuple(inks), x, y)


@lru_cache(maxsize=2)  # with three labels or more, learning moves only the points
def _shade(planes: bytes, terms: int, inks: tuple[str, ...], x: Axis, y: Axis) -> Shading:
    across = x.low + (np.arange(COLUMNS) + 0.5) / COLUMNS * x.span
    down = y.high - (np.arange(ROWS) + 0.5) / ROWS * y.span
    # A table for each score: NumPy is slow along a short last axis.
    numbers = np.frombuffer(planes).reshape(terms + 1, -1)
    if terms > 2:
        scores = scores_on_grid(Classifier(numbers[:-1], numbers[-1]), across, down).T
    else:
        right, up, bias = numbers[..., None, None]
        scores = (right * across + (up * down[:, None] + bias)).reshape(len(up), -1)
    if len(scores) == 1:
        steps = (scores[0].clip(-_SURE, _SURE) + _SURE) * (_TINTS / (2 * _SURE)) + 0.5
        cells = _tints(*inks).take(steps.astype(np.intp), axis=0, mode="clip")
    else:
        cells = _colours(scores, inks)
    return Shading(COLUMNS, ROWS, cells.tobytes())


@lru_cache(maxsize=8)
def _tints(*inks: str) -> Colours:
    """With one score, the colours lie along one scale, and looking them up is far quicker."""
    return _colours(np.linspace(-_SURE, _SURE, _TINTS + 1)[None], inks)


def _colours(scores: Matrix, inks: Sequence[str]) -> Colours:
    """Red, green, blue and opacity for each column of scores."""
    shares = np.ascontiguousarray(probabilities(scores.T).T)
    top, even = shares.max(axis=0), 1 / len(inks)
    # Blending by a high power softens the step from one colour to the next over about a cell.
    blend = shares / top
    for _ in range(4):
        blend *= blend
    blend /= blend.sum(axis=0)
    rgb = np.array([list(bytes.fromhex(ink[1:])) for ink in inks], dtype=np.float64)
    cells = np.empty((len(top), 4), dtype=np.uint8)
    for channel in range(3):
        cells[:, channel] = (blend * rgb[:, channel, None]).sum(axis=0) + 0.5
    cells[:, 3] = 255 * FULL_OPACITY * (top - even) / (1 - even) + 0.5
    return cells
