"""Whether a probability can be taken at its word."""

import numpy as np
from msgspec import Struct

from logitlab.model import Indices, Matrix, Vector, log_odds, sigmoid

_ROWS_FOR_TEN_BINS = 200


class Calibration(Struct, frozen=True, eq=False):
    """For each bin that holds a row: its ends, its rows, how many have the label, their mean p."""

    edges: Matrix
    sizes: Indices
    hits: Indices
    promised: Vector


def calibration(scores: Matrix, labels: Indices, number: int) -> Calibration:
    """Class `number`'s probabilities in equal bins: five of them, or ten for many rows."""
    count = 10 if len(labels) >= _ROWS_FOR_TEN_BINS else 5
    chances, edges = sigmoid(log_odds(scores, number)), np.linspace(0, 1, count + 1)
    bins = edges[1:-1].searchsorted(chances)
    sizes = np.bincount(bins, minlength=count)
    hits = np.bincount(bins[labels == number], minlength=count)
    used = sizes > 0
    promised = np.bincount(bins, chances, count)[used] / sizes[used]
    ends = np.column_stack([edges[:-1], edges[1:]])[used]
    return Calibration(ends, sizes[used], hits[used], promised)
