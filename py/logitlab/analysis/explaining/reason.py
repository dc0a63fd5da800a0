"""Why a sentence gets its score: bias + each word's weight times its count."""

from collections import Counter
from typing import Literal

import numpy as np
from msgspec import Struct

from logitlab.analysis.study import Study
from logitlab.features.words import split_words, terms
from logitlab.model import Vector, logit

# Closer than the best fit is exact, so nothing in the data separates the two.
TIE = 1e-6


class Term(Struct, frozen=True):
    """A word, or word pair, of a sentence. Only a known one adds anything."""

    word: str
    count: int
    status: Literal["known", "unknown", "ignored"]
    contribution: float


def sentence_terms(sentence: str, study: Study, column: int) -> list[Term]:
    """The sentence's distinct words in order, each with what it adds to score `column`."""
    if (bag := study.data.bag) is None:
        return []
    vocabulary, weights = bag.vocabulary, study.classifier.weights
    words = split_words(sentence, vocabulary.options.rules)
    used = Counter(terms(words, vocabulary.options))
    known = [
        term
        for term in (used if vocabulary.options.presence else used.elements())
        if term in vocabulary.index
    ]
    uses = [vocabulary.index[term] for term in known]
    worth = dict(zip(known, bag.worth(uses).tolist(), strict=True))
    found = []
    for word in dict.fromkeys([*words, *used]):
        if word not in used:
            found.append(Term(word, 1, "ignored", 0.0))
        elif word in vocabulary.index:
            count = 1 if vocabulary.options.presence else used[word]
            weight = weights.item(vocabulary.index[word], column)
            found.append(Term(word, count, "known", weight * count * worth[word]))
        elif " " not in word:
            found.append(Term(word, used[word], "unknown", 0.0))
    return found


def tied_classes(scores: Vector, threshold: float) -> list[int]:
    """The classes that one sentence's scores cannot choose between; empty if one wins."""
    if len(scores) == 1:
        return [0, 1] if abs(scores[0] - logit(threshold)) < TIE else []
    leaders: list[int] = np.flatnonzero(scores > scores.max() - TIE).tolist()
    return leaders if len(leaders) > 1 else []
