"""The few largest of many numbers, and the words that match a search."""

import numpy as np

from logitlab.features.featurizer import Featurizer
from logitlab.features.words import split_words
from logitlab.model import Indices, Vector


def largest(values: Vector, count: int) -> Indices:
    """The places of the `count` largest values, largest first; of equals, the earlier first."""
    places = np.arange(len(values))
    if len(values) > count:  # sorting them all would be too slow for a frame of Play
        least = np.partition(values, -count)[-count]
        places = np.concatenate([places[values > least], places[values == least][:count]])
    return places[np.argsort(-values[places], kind="stable")][:count]


def strongest(weights: Vector, count: int) -> list[int]:
    """The columns of the largest weights above zero."""
    return [column for column in largest(weights, count).tolist() if weights[column] > 0]


def search_terms(search: str) -> list[str]:
    """What was typed, spelled as the vocabulary spells it: the whole, then each word."""
    words = split_words(search) or search.split()
    return list(dict.fromkeys([" ".join(words), *words])) if words else []


def matching(featurizer: Featurizer, search: str) -> Indices:
    """The columns of the words that contain any of the first few words typed."""
    is_hit = np.zeros(len(featurizer), bool)
    for term in search_terms(search)[:6]:
        is_hit |= np.fromiter(
            (term in name.lower() for name in featurizer.names), bool, len(is_hit)
        )
    return np.flatnonzero(is_hit)


def best_matches(
    featurizer: Featurizer, search: str, hits: Indices, sizes: Vector, count: int
) -> list[int]:
    """The very words that were typed, then the other `hits` by their `sizes`."""
    exact = [featurizer.index[term] for term in search_terms(search) if term in featurizer.index]
    return list(dict.fromkeys([*exact, *hits[largest(sizes, count)].tolist()]))[:count]
