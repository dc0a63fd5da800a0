"""Labels that look like a slip of the finger for a commoner one."""

import re
from collections import Counter

from logitlab.reading.clues import COMMON_LABELS

_RARE = 2
_SHORTEST = 4  # shorter words, such as cat and car, differ by one letter on purpose


def likely_typos(counts: Counter[str]) -> dict[str, str]:
    """Each rare label that is one letter, or one swap, away from a commoner one."""
    wordy = {label: _shortened(label.casefold()) for label, _ in counts.most_common()}
    typos = {}
    for label, spellings in wordy.items():
        for other, others in wordy.items() if counts[label] <= _RARE else ():
            is_near = counts[other] > counts[label] and not spellings.isdisjoint(others)
            if is_near and _is_slip(label.casefold(), other.casefold()):
                typos[label] = other
                break
    return typos


def _is_slip(label: str, other: str) -> bool:
    """Only the words that differ count, so "group a" is no slip for "group b"."""
    ours, theirs = re.split("[ _:-]", label), re.split("[ _:-]", other)
    typed = "".join(word for word in ours if word not in theirs)
    meant = "".join(word for word in theirs if word not in ours)
    is_swap = sorted(typed) == sorted(meant)  # "sda" for "sad"
    is_wordy = (typed + meant).isalpha() and typed not in COMMON_LABELS
    return is_wordy and (len(meant) >= _SHORTEST or is_swap)


def _shortened(word: str) -> set[str]:
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}
