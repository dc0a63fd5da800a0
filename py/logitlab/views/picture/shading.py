"""The probability at every place in the plane, as colour."""

import numpy as np

from logitlab.model import Classifier, probabilities
from logitlab.views.kit.figure import Axis, Shading

COLUMNS, ROWS = 112, 80
FULL_OPACITY = 0.42  # where the model is certain; markers must still stand out


def shade(field: Classifier, inks: list[str], x: Axis, y: Axis) -> Shading:
    """The likeliest class's colour, clear where all are equally likely and strongest at 100%."""
    across = x.low + (np.arange(COLUMNS) + 0.5) / COLUMNS * x.span
    down = y.high - (np.arange(ROWS) + 0.5) / ROWS * y.span
    scores = (
        across[None, :, None] * field.weights[0] + down[:, None, None] * field.weights[1]
    ) + field.bias
    # One contiguous row per class: NumPy is slow along a short last axis.
    shares = np.ascontiguousarray(probabilities(scores.reshape(ROWS * COLUMNS, -1)).T)
    top, even = shares.max(axis=0), 1 / len(inks)
    # Blending by a high power softens the step from one colour to the next over about a cell.
    blend = shares / top
    for _ in range(4):
        blend *= blend
    blend /= blend.sum(axis=0)
    rgb = np.array([list(bytes.fromhex(ink[1:])) for ink in inks], dtype=np.float64)
    cells = np.empty((ROWS * COLUMNS, 4), dtype=np.uint8)
    for channel in range(3):
        cells[:, channel] = (blend * rgb[:, channel, None]).sum(axis=0) + 0.5
    cells[:, 3] = 255 * FULL_OPACITY * (top - even) / (1 - even) + 0.5
    return Shading(COLUMNS, ROWS, cells.tobytes())
