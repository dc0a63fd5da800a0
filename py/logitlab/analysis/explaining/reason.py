"""When a sentence's scores give no answer."""

import numpy as np

from logitlab.model import Vector, logit

# Closer than the best fit is exact, so nothing in the data separates the two.
TIE = 1e-6


def tied_classes(scores: Vector, threshold: float) -> list[int]:
    """The classes that one sentence's scores cannot choose between; empty if one wins."""
    if len(scores) == 1:
        return [0, 1] if abs(scores[0] - logit(threshold)) < TIE else []
    leaders: list[int] = np.flatnonzero(scores > scores.max() - TIE).tolist()
    return leaders if len(leaders) > 1 else []
