"""The ROC curve: what one class's threshold catches and wrongly flags, at every setting."""

import numpy as np
from msgspec import Struct

from logitlab.base.work import Work
from logitlab.model import Indices, Matrix, Vector, log_odds

_SCORES_A_STEP = 200_000


class Roc(Struct, frozen=True, eq=False):
    """Shares of the other sentences flagged and of the class's own caught, from 0 up to 1."""

    false_alarms: Vector
    caught: Vector

    @property
    def area(self) -> float:
        """The chance that a sentence of the class outranks one of another; a tie counts half."""
        heights = (self.caught[1:] + self.caught[:-1]) / 2
        return float((np.diff(self.false_alarms) * heights).sum())


def roc_curve(scores: Matrix, labels: Indices, number: int) -> Work[Roc | None]:
    """Class `number` against the rest. None unless there are sentences of both kinds."""
    is_own = labels == number
    if is_own.all() or not is_own.any():
        return None
    odds = np.empty(len(labels))
    size = _SCORES_A_STEP // scores.shape[1]
    for first in range(0, len(labels), size):
        if first:
            yield first / len(labels)
        odds[first : first + size] = log_odds(scores[first : first + size], number)
    order = (-odds).argsort()
    # No threshold can part equal sentences, so each run of them makes one point.
    ends = np.append(np.flatnonzero(np.diff(odds[order])), len(order) - 1)
    caught = np.append(0, is_own[order].cumsum()[ends])
    false_alarms = np.append(0, ends + 1) - caught
    return Roc(false_alarms / false_alarms[-1], caught / caught[-1])
