"""The terms that a model knows: one for each column of its counts."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.errors import InputError
from logitlab.base.messages import Message, message
from logitlab.base.work import Work, part
from logitlab.features.words.corpus import Corpus
from logitlab.features.words.options import WordOptions
from logitlab.features.words.runs import Integers, in_order, pick, repeated, tally
from logitlab.features.words.stop_lists import STOP_WORDS
from logitlab.reading.limits import MAX_VOCABULARY

_TERMS_A_STEP = 20_000
_PAIRS_A_STEP = 200_000


class Vocabulary(Struct, frozen=True, eq=False, dict=True):
    """`words` names the columns, in alphabetical order unless `options.only` gives another.

    The other fields find a term's column without spelling the term. Each single word has a rank
    from 1, its place in `ranked`. A pair's key is first rank * len(word_columns) + second rank.
    """

    words: tuple[str, ...]
    options: WordOptions
    ranked: Sequence[str]
    word_columns: Integers  # by rank; -1 where the word has no column of its own
    pair_keys: Integers  # in rising order
    pair_columns: Integers
    learned_from: tuple[tuple[str, ...], Integers] | None = None  # a corpus's words and their ranks

    def __len__(self) -> int:
        return len(self.words)

    @cached_property
    def index(self) -> Mapping[str, int]:
        """The column of each term."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _ranks(self) -> Mapping[str, int]:
        ranks = dict(zip(self.ranked, range(len(self.ranked)), strict=True))
        if self.options.stop_list:
            ranks |= dict.fromkeys(STOP_WORDS[self.options.stop_list], 0)
        return ranks

    def ranks_of(self, words: tuple[str, ...]) -> Work[Integers]:
        """The rank of each of a corpus's words; 0 if it is unknown or on the stop list."""
        if self.learned_from and words is self.learned_from[0]:
            return self.learned_from[1]
        ranks = np.empty(len(words), np.int32)
        for start in range(0, len(words), _TERMS_A_STEP):
            some = words[start : start + _TERMS_A_STEP]
            ranks[start : start + len(some)] = list(map(self._ranks.get, some, repeat(0)))
            yield 0.0
        return ranks


def learn_vocabulary(corpus: Corpus, rows: Integers, options: WordOptions) -> Work[Vocabulary]:
    """The terms of the training rows that the options keep."""
    if options.only:
        return given_vocabulary(options.only, options)
    totals = np.zeros(len(corpus.words), np.intp)
    for done, numbers, _ in corpus.batches(rows):
        found = np.bincount(numbers)
        totals[: len(found)] += found
        yield 0.3 * done
    has_words = bool(totals.any())
    totals[is_stopped(corpus.words, options)] = 0

    # No pair is commoner than its words, so a word that is too rare rules out its pairs too.
    candidates = np.flatnonzero(totals >= max(_least_total(totals, options), 1))
    order = yield from part(_alphabetical(corpus.words, candidates.tolist()), 0.3, 0.4)
    spellings = ["", *[corpus.words[number] for number in order]]
    base = len(spellings)
    keys: Integers = np.arange(1, base, dtype=np.int64) * base
    numbers_by_rank = np.array(order, np.intp)
    counts: Integers = totals[numbers_by_rank]
    ranks = np.zeros(len(totals), np.int32)
    ranks[numbers_by_rank] = np.arange(1, base)
    if options.pairs:
        keys, counts = yield from part(_with_pairs(corpus, rows, ranks, counts, options), 0.4, 0.8)

    keys = keys[_commonest(counts, options)]
    if not len(keys):
        raise InputError(_why_no_words(has_words, bool(totals.any()), options))
    _check_size(len(keys))
    vocabulary = yield from part(_spell(keys, spellings, options), 0.8, 1)
    return replace(vocabulary, learned_from=(corpus.words, ranks))


def is_stopped(
    words: Sequence[str], options: WordOptions
) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
    """Which of these words the stop list removes."""
    if not options.stop_list:
        return np.zeros(len(words), bool)
    return np.fromiter(map(STOP_WORDS[options.stop_list].__contains__, words), bool, len(words))


def pairs_of(ranks: Integers, rows: Integers, base: int) -> tuple[Integers, Integers]:
    """The key and row of each pair of neighbours in a row. Rank 0 is an unknown word."""
    firsts = np.flatnonzero((rows[:-1] == rows[1:]) & (ranks[:-1] > 0) & (ranks[1:] > 0))
    return pick(ranks, firsts).astype(np.int64) * base + pick(ranks, firsts + 1), pick(rows, firsts)


def _least_total(counts: Integers, options: WordOptions) -> int:
    """The count below which a term cannot be kept."""
    if not 0 < options.max_words < len(counts):
        return options.min_count
    at_least = np.cumsum(np.bincount(counts)[::-1])
    return max(options.min_count, len(at_least) - 1 - int(at_least.searchsorted(options.max_words)))


def _commonest(counts: Integers, options: WordOptions) -> Integers:
    """The places of the terms to keep. Of equally common terms, the earlier ones are kept."""
    least = _least_total(counts, options)
    kept = counts >= least
    if options.max_words and (surplus := int(kept.sum()) - options.max_words) > 0:
        kept[np.flatnonzero(counts == least)[-surplus:]] = False
    return np.flatnonzero(kept)


def _alphabetical(words: Sequence[str], numbers: list[int]) -> Work[list[int]]:
    """Word numbers in the order of their words, sorted one initial at a time to allow pauses."""
    by_initial = defaultdict(list)
    for start in range(0, len(numbers), _TERMS_A_STEP):
        for number in numbers[start : start + _TERMS_A_STEP]:
            by_initial[words[number][0]].append(number)
        yield 0.0
    order: list[int] = []
    for initial in sorted(by_initial):
        before = len(order)
        order += sorted(by_initial[initial], key=words.__getitem__)
        if len(order) // 5_000 > before // 5_000:
            yield len(order) / len(numbers)
    return order


def _with_pairs(
    corpus: Corpus, rows: Integers, ranks: Integers, word_counts: Integers, options: WordOptions
) -> Work[tuple[Integers, Integers]]:
    """The keys of words and pairs, in rising (and so alphabetical) order, and their counts."""
    base = len(word_counts) + 1
    word_keys = np.arange(1, base, dtype=np.int64) * base
    # Keys are dealt into piles by their first word, so that no one sort takes long.
    pile_of_word = np.cumsum(word_counts) // _PAIRS_A_STEP
    pile_starts = word_keys[np.flatnonzero(np.diff(pile_of_word)) + 1]
    piles: list[list[Integers]] = [
        [some] for some in np.split(word_keys, word_keys.searchsorted(pile_starts))
    ]
    stopped = is_stopped(corpus.words, options)
    for done, numbers, lengths in corpus.batches(rows):
        kept = ~pick(stopped, numbers)
        row_of_word = repeated(np.arange(len(lengths)), lengths)
        found, _ = pairs_of(pick(ranks, numbers[kept]), row_of_word[kept], base)
        found = in_order(found)
        for pile, some in zip(piles, np.split(found, found.searchsorted(pile_starts)), strict=True):
            pile.append(some)
        yield 0.6 * done

    keys, counts = [], []
    for done, pile in enumerate(piles):
        pile_keys, pile_counts = tally(np.concatenate(pile))
        pile.clear()
        is_word = pile_keys % base == 0
        pile_counts[is_word] = word_counts[pile_keys[is_word] // base - 1]
        common = pile_counts >= options.min_count
        keys.append(pile_keys[common])
        counts.append(pile_counts[common])
        yield 0.6 + 0.4 * done / len(piles)
    return np.concatenate(keys), np.concatenate(counts)


def _spell(keys: Integers, spellings: list[str], options: WordOptions) -> Work[Vocabulary]:
    base = len(spellings)
    words: list[str] = []
    word_columns = np.full(base, -1, np.int32)
    is_pair = np.empty(len(keys), bool)
    for start in range(0, len(keys), _TERMS_A_STEP):
        firsts, seconds = np.divmod(keys[start : start + _TERMS_A_STEP], base)
        words += [
            f"{spellings[first]} {spellings[second]}" if second else spellings[first]
            for first, second in zip(firsts.tolist(), seconds.tolist(), strict=True)
        ]
        singles = np.flatnonzero(seconds == 0)
        word_columns[firsts[singles]] = start + singles
        is_pair[start : start + _TERMS_A_STEP] = seconds > 0
        yield start / len(keys)
    pair_columns = np.flatnonzero(is_pair).astype(np.int32)
    return Vocabulary(tuple(words), options, spellings, word_columns, keys[is_pair], pair_columns)


def given_vocabulary(terms: tuple[str, ...], options: WordOptions) -> Vocabulary:
    """Exactly these terms, in this order."""
    if len(set(terms)) < len(terms):
        raise InputError("The same word was chosen twice. Choose different words.")
    parts = [term.split(" ", 1) for term in terms]
    ranks = {word: rank for rank, word in enumerate(sorted({w for p in parts for w in p}), 1)}
    word_columns = np.full(len(ranks) + 1, -1, np.int32)
    pairs = {}
    for column, (first, *second) in enumerate(parts):
        if second:
            pairs[ranks[first] * len(word_columns) + ranks[second[0]]] = column
        else:
            word_columns[ranks[first]] = column
    keys = sorted(pairs)
    columns = np.array([pairs[key] for key in keys], np.int32)
    pair_keys = np.array(keys, np.int64)
    return Vocabulary(terms, options, ["", *ranks], word_columns, pair_keys, columns)


def _check_size(size: int) -> None:
    if size > MAX_VOCABULARY:
        raise InputError(
            "These sentences have {size} different words and word pairs, and the limit is "
            "{limit}. Raise the minimum count, or set a largest vocabulary.",
            size=size,
            limit=MAX_VOCABULARY,
        )


def _why_no_words(before_stop_list: bool, after_stop_list: bool, options: WordOptions) -> Message:
    if not before_stop_list:
        return message(
            "There are no words in the training sentences, only punctuation. Add some words."
        )
    if not after_stop_list:
        return message(
            "No words are left, because the stop list removed them all. Turn the stop list off."
        )
    return message(
        "No words are left, because none occurs {count} times. "
        "Lower the minimum count, or add sentences.",
        count=options.min_count,
    )
