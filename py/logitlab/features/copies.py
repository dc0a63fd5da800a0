"""Sentences with the same words in the same order, which the model cannot tell apart."""

from typing import Any

import numpy as np
from msgspec import Struct

from logitlab.model import Indices

Fingerprints = np.ndarray[Any, np.dtype[np.uint64]]


class Copies(Struct, frozen=True, eq=False):
    """Groups of copies, in a seeded order. Group g is `rows[starts[g]:][:sizes[g]]`."""

    rows: Indices
    starts: Indices
    sizes: Indices

    def group_of_rows(self) -> Indices:
        """For each sentence, its group."""
        groups = np.empty(len(self.rows), dtype=np.intp)
        groups[self.rows] = np.arange(len(self.starts)).repeat(self.sizes)
        return groups

    def contradictions(self, labels: Indices) -> Indices:
        """The groups whose copies have different labels."""
        ordered = labels[self.rows]
        lowest = np.minimum.reduceat(ordered, self.starts)
        return np.flatnonzero(lowest != np.maximum.reduceat(ordered, self.starts))

    def members(self, group: int) -> Indices:
        """The sentences of one group."""
        return self.rows[self.starts[group] : self.starts[group] + self.sizes[group]]


def find_copies(fingerprints: Fingerprints, seed: int) -> Copies:
    """Group the copies. Two groups' order depends on their own words and the seed alone."""
    tickets = scramble(fingerprints + np.uint64(seed * 0x9E3779B97F4A7C15 % 2**64))
    # A stable sort, 16 bits at a time, since in a browser only those sort quickly.
    rows = np.lexsort(tickets.astype("<u8").view("<u2").reshape(-1, 4).T)
    ordered = tickets[rows]
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    return Copies(rows, starts, np.diff(starts, append=len(rows)))


def scramble(keys: Fingerprints) -> Fingerprints:
    """SplitMix64's finaliser: one to one, and a changed seed changes the whole order."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def packed(fingerprints: Fingerprints, earlier: bytes = b"") -> bytes:
    """A set of rows, added to an earlier one, at four bytes a row and without their text."""
    marks = {*fingerprints.astype("<u4").tolist(), *np.frombuffer(earlier, "<u4").tolist()}
    return np.array(sorted(marks), "<u4").tobytes()


def is_among(fingerprints: Fingerprints, rows: bytes) -> np.ndarray[Any, np.dtype[np.bool_]]:
    """Which are in a `packed` set. It misses none, and errs the other way all but never."""
    known = set(np.frombuffer(rows, "<u4").tolist())
    return np.fromiter(map(known.__contains__, fingerprints.astype("<u4").tolist()), bool)
