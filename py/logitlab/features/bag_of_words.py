"""A text column's features: how often each word occurs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from logitlab.base.work import Work
from logitlab.features.featurizer import Featurizer, Statistics, Term
from logitlab.features.parsed import Parsed
from logitlab.features.words import (
    Vocabulary,
    WordOptions,
    count_words,
    given_vocabulary,
    split_words,
    terms,
)
from logitlab.model import Indices, SparseRows, Vector
from logitlab.reading.table import Table


class BagOfWords(Featurizer, frozen=True, eq=False):
    vocabulary: Vocabulary

    @staticmethod
    def of(vocabulary: Vocabulary) -> BagOfWords:
        return BagOfWords(vocabulary.words, vocabulary)

    @staticmethod
    def restored(names: tuple[str, ...], options: WordOptions, _: Statistics) -> BagOfWords:
        return BagOfWords.of(given_vocabulary(names, options))

    def transform(self, parsed: Parsed, rows: Indices) -> Work[SparseRows]:
        counts = yield from count_words(parsed.corpus, self.vocabulary, rows)
        return SparseRows(counts.starts, counts.columns, counts.values, counts.width)

    def terms(self, table: Table, row: int, x: Mapping[int, float], weights: Vector) -> list[Term]:
        options = self.vocabulary.options
        words = split_words(table.texts[row], options.rules)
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
