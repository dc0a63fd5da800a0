"""Which sentences are kept back for testing."""

from typing import Any

import numpy as np

from logitlab.analysis.copies import Copies
from logitlab.model import Indices

Mask = np.ndarray[Any, np.dtype[np.bool_]]


def hold_out(copies: Copies, labels: Indices, share: float) -> Mask:
    """True for the test sentences: `share` of each class, taken in the copies' seeded order.

    Copies move together, and every class keeps something to learn from. A new sentence only
    takes its place in that order, so it moves no more than the last few of its own class.
    """
    group_labels = np.minimum.reduceat(labels[copies.rows], copies.starts)
    is_held = np.zeros(len(copies.starts), dtype=bool)
    for label in range(int(labels.max()) + 1):
        groups = np.flatnonzero(group_labels == label)
        sizes = copies.sizes[groups]
        total = int(sizes.sum())
        room = min(int(share * total + 0.5), total - 1)
        for group, size in zip(groups.tolist(), sizes.tolist(), strict=True):
            if room <= 0:
                break
            if size <= room:
                is_held[group] = True
                room -= size
    group_of_rows = copies.group_of_rows()
    # A group with several labels went by one of them, and may have taken all of another.
    learned = np.bincount(labels[~is_held[group_of_rows]], minlength=int(labels.max()) + 1)
    for missing in np.flatnonzero(learned == 0):
        is_held[np.sort(group_of_rows[labels == missing])[-1:]] = False
    return is_held[group_of_rows]
