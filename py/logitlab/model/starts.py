"""Classifiers for descent to start from."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from .checks import count_scores
from .logistic import Classifier


def zero_classifier(width: int, n_classes: int) -> Classifier:
    """Knows nothing: every class is equally likely for every sentence."""
    n_scores = count_scores(n_classes)
    return Classifier(np.zeros((width, n_scores)), np.zeros(n_scores))


def random_classifier(names: Sequence[str], n_classes: int, seed: int) -> Classifier:
    """Weights and bias spread evenly between -1 and 1.

    A word's weights come from its name and the seed alone, so new words leave the others alone.
    """
    salt = crc32(str(seed).encode())
    keys = [crc32(name.encode(errors="surrogatepass"), salt) for name in names]
    columns = np.arange(count_scores(n_classes), dtype=np.uint64) << 32
    bits = np.array([*keys, salt], dtype=np.uint64)[:, None] + columns
    # The SplitMix64 scrambler: keys that are close give numbers that are unrelated.
    bits += 0x9E3779B97F4A7C15
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB
    numbers = ((bits ^ (bits >> 31)) >> 11) / 2.0**52 - 1.0
    return Classifier(numbers[:-1], numbers[-1])
