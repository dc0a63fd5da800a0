"""Labels that look like a slip of the finger for a commoner one."""

from collections import Counter

from logitlab.reading.clues import COMMON_LABELS

_RARE = 2
_SHORTEST = 4  # shorter words, such as cat and car, differ by one letter on purpose


def likely_typos(counts: Counter[str]) -> dict[str, str]:
    """Each rare label that is one letter, or one swap, away from a commoner one."""
    wordy = {label: _shortened(label.casefold()) for label, _ in counts.most_common()}
    typos = {}
    for label, spellings in wordy.items():
        if counts[label] > _RARE or label.casefold() in COMMON_LABELS:
            continue
        for other, others in wordy.items():
            is_swap = sorted(label.casefold()) == sorted(other.casefold())  # "sda" for "sad"
            is_plausible = counts[other] > counts[label] and (len(other) >= _SHORTEST or is_swap)
            if is_plausible and (label + other).isalpha() and not spellings.isdisjoint(others):
                typos[label] = other
                break
    return typos


def _shortened(word: str) -> set[str]:
    return {word[:place] + word[place + 1 :] for place in range(len(word) + 1)}
