"""Any number of different short sentences, which compress no better than real ones."""

import random
import re
from pydoc_data.topics import topics

WORDS = sorted(set(re.findall(r"\b[a-z]{3,7}\b", " ".join(topics.values()))))


def sentences(count, seed):
    """(label, text) pairs of some 35 characters."""
    draw = random.Random(seed)
    moods = [("happy", "good"), ("sad", "bad")] * count
    return [(label, " ".join([word, *draw.choices(WORDS, k=5)])) for label, word in moods[:count]]
