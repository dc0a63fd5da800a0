"""A text column's features: how often each word occurs, or its TF-IDF."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping
from functools import cached_property

import numpy as np

from logitlab.base.work import Work
from logitlab.features.featurizer import Featurizer, Statistics, Term
from logitlab.features.parsed import Parsed
from logitlab.features.words import (
    Vocabulary,
    WordOptions,
    count_words,
    given_vocabulary,
    learn_vocabulary,
    split_words,
    terms,
)
from logitlab.model import Indices, SparseRows, Vector

_SHORTEST = 1e-100  # a length to divide by, should a link's statistics all be zero


class BagOfWords(Featurizer, frozen=True, eq=False):
    """With `idf`, each count is multiplied by its word's, and each row is scaled to length 1."""

    vocabulary: Vocabulary
    idf: Vector | None = None

    @staticmethod
    def of(vocabulary: Vocabulary) -> BagOfWords:
        """Plain counts."""
        return BagOfWords(vocabulary.words, vocabulary)

    @staticmethod
    def learned(parsed: Parsed, rows: Indices, options: WordOptions) -> Work[BagOfWords]:
        vocabulary = yield from learn_vocabulary(parsed.corpus, rows, options)
        if not options.tfidf:
            return BagOfWords.of(vocabulary)
        counts = yield from count_words(parsed.corpus, vocabulary, rows)
        holding = np.bincount(counts.columns, minlength=len(vocabulary))
        idf = np.log((1 + len(rows)) / (1 + holding)) + 1
        return BagOfWords(vocabulary.words, vocabulary, idf)

    @staticmethod
    def restored(names: tuple[str, ...], options: WordOptions, learned: Statistics) -> BagOfWords:
        idf = np.array([(learned.get(name) or (1.0,))[0] for name in names])
        return BagOfWords(names, given_vocabulary(names, options), idf if options.tfidf else None)

    @cached_property
    def statistics(self) -> Statistics:
        if self.idf is None:
            return {}
        return {name: (idf,) for name, idf in zip(self.names, self.idf.tolist(), strict=True)}

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        counts = yield from count_words(parsed.corpus, self.vocabulary, rows)
        if self.idf is None:
            return counts
        values = counts.values * self.idf[counts.columns]
        owners = np.arange(len(rows)).repeat(np.diff(counts.starts))
        lengths = np.sqrt(np.bincount(owners, values**2, len(rows)))
        values /= np.maximum(lengths, _SHORTEST)[owners]
        return SparseRows(counts.starts, counts.columns, values, counts.width)

    def worth(self, uses: list[int]) -> Vector:
        """What each use adds to its word's x, given the column of every use in one sentence."""
        if self.idf is None:
            return np.ones(len(uses))
        length = math.hypot(*(n * self.idf.item(column) for column, n in Counter(uses).items()))
        return self.idf[uses] / max(length, _SHORTEST)

    def terms(
        self, parsed: Parsed, row: int, x: Mapping[int, float], weights: Vector
    ) -> list[Term]:
        options = self.vocabulary.options
        words = split_words(parsed.table.texts[row], options.rules)
        used = Counter(terms(words, options))
        found = []
        for word in dict.fromkeys([*words, *used]):
            if word not in used:
                found.append(Term(word, 1, "ignored", 0.0))
            elif (column := self.index.get(word, -1)) in x:
                found.append(Term(word, x[column], "known", weights.item(column) * x[column]))
            elif " " not in word:
                found.append(Term(word, used[word], "unknown", 0.0))
        return found
