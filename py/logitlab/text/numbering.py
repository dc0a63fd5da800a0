"""Give every distinct word a number, fast enough for millions of words.

The result is that of `split_words` on each sentence. The speed comes from splitting each distinct
chunk only once, and from recognising most chunks in NumPy without making a Python object of them.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence

import numpy as np

from logitlab.text.runs import Integers, positions, starts_of
from logitlab.text.words import CHUNK_BYTES, split_chunk

_SPACE = 32
_KEY_BYTES = 16
_LONGEST_REMEMBERED = 48  # longer chunks, such as whole Chinese sentences, seldom come again
# By a chunk's length: the bits of its first and second eight bytes that belong to it.
_HEAD_BITS = np.array([256 ** min(n, 8) - 1 for n in range(_KEY_BYTES + 1)], np.uint64)
_TAIL_BITS = np.array([256 ** max(n - 8, 0) - 1 for n in range(_KEY_BYTES + 1)], np.uint64)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class WordNumbering:
    """Numbers words in the order in which they are met."""

    def __init__(self, characters: int) -> None:
        self.words: dict[str, int] = {}
        self._chunks: dict[bytes, int] = {}
        self._chunk_words = array("i")
        self._chunk_starts = array("i", [0])
        # Each slot holds the bytes and the number of the latest chunk that hashed to it.
        bits = min(18, max(4, (characters // 16).bit_length()))
        self._shift = np.uint64(64 - bits)
        self._slot_head = np.zeros(1 << bits, np.uint64)
        self._slot_tail = np.zeros(1 << bits, np.uint64)
        self._slot_chunk = np.zeros(1 << bits, np.int32)

    def number(self, texts: Sequence[str]) -> tuple[Integers, Integers]:
        """The numbers of all the sentences' words, end to end, and how many each sentence has."""
        encoded = [text.encode("utf-8", "replace") for text in texts]
        data = b" ".join([b"", *encoded, b" " * _KEY_BYTES]).translate(CHUNK_BYTES)
        is_space = np.frombuffer(data, np.uint8) == _SPACE
        edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
        begins, ends = edges[0::2].copy(), edges[1::2].copy()
        chunks = self._recognise(data, begins, ends)

        chunk_starts = np.frombuffer(self._chunk_starts, np.int32)
        firsts = chunk_starts.take(chunks)
        lengths = chunk_starts[1:].take(chunks) - firsts
        numbers = np.frombuffer(self._chunk_words, np.int32).take(positions(firsts, lengths))

        text_begins = starts_of(np.array([len(text) + 1 for text in encoded], np.intp))
        return numbers, np.diff(starts_of(lengths).take(begins.searchsorted(text_begins)))

    def _recognise(self, data: bytes, begins: Integers, ends: Integers) -> Integers:
        """The number of each chunk data[begin:end]."""
        # Overlapping windows: entry i is the eight bytes from i on, as one integer.
        eights = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))
        lengths = np.minimum(ends - begins, _KEY_BYTES)
        heads = eights[begins] & _HEAD_BITS.take(lengths)
        tails = np.zeros(len(begins), np.uint64)
        long = np.flatnonzero(lengths > 8)
        tails[long] = eights[begins.take(long) + 8] & _TAIL_BITS.take(lengths.take(long))
        slots = (((heads + tails) * _SCRAMBLE) >> self._shift).astype(np.intp)

        chunks: Integers = self._slot_chunk.take(slots)
        missed = np.flatnonzero(
            (self._slot_head.take(slots) != heads) | (self._slot_tail.take(slots) != tails)
        )
        seen = self._chunks
        spans = zip(begins.take(missed).tolist(), ends.take(missed).tolist(), strict=True)
        chunks[missed] = [
            seen[chunk] if (chunk := data[begin:end]) in seen else self._add(chunk)
            for begin, end in spans
        ]

        # A chunk that fills the whole key may go on beyond it, so it never gets a slot.
        missed = missed[lengths.take(missed) < _KEY_BYTES]
        self._slot_head[slots[missed]] = heads[missed]
        self._slot_tail[slots[missed]] = tails[missed]
        self._slot_chunk[slots[missed]] = chunks[missed]
        return chunks

    def _add(self, chunk: bytes) -> int:
        words, chunk_words = self.words, self._chunk_words
        for word in split_chunk(chunk):
            chunk_words.append(words.setdefault(word, len(words)))
        number = len(self._chunk_starts) - 1
        self._chunk_starts.append(len(chunk_words))
        if len(chunk) <= _LONGEST_REMEMBERED:
            self._chunks[chunk] = number
        return number
