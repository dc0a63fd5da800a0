"""How often each term of a vocabulary occurs in each sentence."""

from __future__ import annotations

import numpy as np

from logitlab.base.work import Work
from logitlab.features.words.corpus import Corpus
from logitlab.features.words.runs import Growing, Integers, pick, repeated, starts_of, tally
from logitlab.features.words.vocabulary import Vocabulary, is_stopped, pairs_of
from logitlab.model import SparseRows


def count_words(
    corpus: Corpus, vocabulary: Vocabulary, rows: Integers | None = None
) -> Work[SparseRows]:
    """One row of counts for each of `rows`, or for every sentence. Unknown terms are left out."""
    rows = np.arange(len(corpus)) if rows is None else rows
    options, width = vocabulary.options, len(vocabulary)
    ranks = yield from vocabulary.ranks_of(corpus.words)
    has_pairs = options.pairs and len(vocabulary.pair_keys) > 0
    stopped = is_stopped(corpus.words if has_pairs else (), options)
    word_columns = vocabulary.word_columns.take(ranks)

    all_lengths = Growing(np.intp, plausible=len(rows))
    all_columns = Growing(np.int32, plausible=2 * len(corpus.numbers))
    all_values = Growing(np.float32, plausible=2 * len(corpus.numbers))
    for done, numbers, lengths in corpus.batches(rows):
        # A cell's key is row * width + column, so that one sort merges the repeats in every row.
        key_type = np.int32 if (len(lengths) + 1) * width < 2**31 else np.int64
        row_keys: Integers = (width * np.arange(len(lengths) + 1, dtype=np.int64)).astype(key_type)
        row_key_of_word = repeated(row_keys[:-1], lengths)
        columns = pick(word_columns, numbers)
        keys = (row_key_of_word + columns)[columns >= 0]
        if has_pairs:
            kept = ~pick(stopped, numbers)
            pairs = _pair_cells(pick(ranks, numbers[kept]), row_key_of_word[kept], vocabulary)
            keys = np.concatenate([keys, pairs])
        cells, repeats = tally(keys)
        row_lengths = np.diff(cells.searchsorted(row_keys))
        all_lengths.extend(row_lengths, done)
        all_columns.extend(cells - repeated(row_keys[:-1], row_lengths), done)
        all_values.extend(repeats > 0 if options.presence else repeats, done)
        yield done
    starts = starts_of(all_lengths.finished())
    return SparseRows(starts, all_columns.finished(), all_values.finished(), width)


def _pair_cells(ranks: Integers, row_keys: Integers, vocabulary: Vocabulary) -> Integers:
    keys, row_keys = pairs_of(ranks, row_keys, len(vocabulary.word_columns))
    places = vocabulary.pair_keys.searchsorted(keys)
    known = vocabulary.pair_keys.take(places, mode="clip") == keys
    cells: Integers = row_keys[known] + vocabulary.pair_columns.take(places[known])
    return cells
