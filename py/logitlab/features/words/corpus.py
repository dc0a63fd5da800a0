"""Sentences split into words once, so that changing an option never splits them again."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct

from logitlab.base.work import Work, part
from logitlab.features.words.numbering import WordNumbering
from logitlab.features.words.rules import WORD_RULES
from logitlab.features.words.runs import (
    Growing,
    Integers,
    batches,
    gathered,
    pick,
    positions,
    starts_of,
)

if TYPE_CHECKING:
    from numpy.typing import NDArray

_WORDS_A_BATCH = 60_000
_CHARACTERS_A_BATCH = 700_000


class Corpus(Struct, frozen=True, eq=False):
    """Sentence i is the words numbered numbers[starts[i]:starts[i + 1]].

    Sentences with the same words in the same order have the same fingerprint, on any computer.
    """

    words: tuple[str, ...]
    numbers: Integers
    starts: Integers
    fingerprints: NDArray[np.uint64]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def sentence(self, row: int) -> list[str]:
        """The words of one sentence."""
        return [self.words[n] for n in self.numbers[self.starts[row] : self.starts[row + 1]]]

    def batches(self, rows: Integers) -> Iterator[tuple[float, Integers, Integers]]:
        """These rows, some at a time: the share done, their word numbers, and each row's length."""
        rows = np.asarray(rows, np.intp)
        firsts = self.starts[:-1].take(rows)
        lengths = self.starts[1:].take(rows) - firsts
        done, total = 0, int(lengths.sum()) + len(rows)
        for batch in batches(lengths, _WORDS_A_BATCH):
            numbers = gathered(self.numbers, firsts[batch], lengths[batch])
            done += len(numbers) + batch.stop - batch.start
            yield done / total, numbers, lengths[batch]


def split_sentences(texts: Sequence[str], rules: int = WORD_RULES) -> Work[Corpus]:
    """Split every sentence by that version of the word rules."""
    words, numbers, lengths = yield from part(_number_words(texts, rules), 0, 0.9)
    starts = starts_of(lengths)

    word_hashes = np.empty(len(words), np.uint64)
    word_lengths = np.fromiter(map(len, words), np.intp, len(words))
    for batch in batches(word_lengths, _WORDS_A_BATCH):
        letters = np.frombuffer("".join(words[batch]).encode("utf-32-le"), "<u4")
        word_hashes[batch] = _hash_lists(_mix(letters.astype(np.uint64)), word_lengths[batch])
        yield 0.9

    fingerprints = np.empty(len(texts), np.uint64)
    for batch in batches(lengths, _WORDS_A_BATCH):
        hashes = pick(word_hashes, numbers[starts[batch.start] : starts[batch.stop]])
        fingerprints[batch] = _hash_lists(hashes, lengths[batch])
        yield 0.9 + 0.1 * batch.stop / len(texts)
    return Corpus(words, numbers, starts, fingerprints)


def _number_words(
    texts: Sequence[str], rules: int
) -> Work[tuple[tuple[str, ...], Integers, Integers]]:
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 16)
    total = int(ends[-1]) if len(texts) else 0
    numbering = WordNumbering(total, rules)
    numbers = Growing(np.int32, plausible=total // 5)
    lengths = np.empty(len(texts), np.intp)
    first, characters = 0, 20_000
    while first < len(texts):
        last = min(len(texts), int(ends.searchsorted(ends[first] + characters)) + 1)
        split_before = numbering.codes.words_split
        found, lengths[first:last] = numbering.number(texts[first:last])
        done = int(ends[last - 1]) / total
        numbers.extend(found, done)
        # A word that Python has to split costs as much as many characters that NumPy recognises.
        cost = characters + 120 * (numbering.codes.words_split - split_before)
        first, characters = last, min(2 * characters, characters * _CHARACTERS_A_BATCH // cost + 1)
        yield done
    return tuple(numbering.codes.words), numbers.finished(), lengths


def _hash_lists(hashes: NDArray[np.uint64], lengths: Integers) -> NDArray[np.uint64]:
    """One hash for each list of hashes, which depends on their order."""
    places = positions(np.ones(len(lengths), np.intp), lengths).astype(np.uint64)
    places += hashes
    totals = np.zeros(len(hashes) + 1, np.uint64)
    _mix(places).cumsum(out=totals[1:])
    return _mix(np.diff(totals.take(starts_of(lengths))) + np.uint64(1))


def _mix(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """Spread each bit over all 64, in place, as the SplitMix64 generator does."""
    values *= np.uint64(0xBF58476D1CE4E5B9)
    values ^= values >> np.uint64(27)
    values *= np.uint64(0x94D049BB133111EB)
    values ^= values >> np.uint64(31)
    return values
