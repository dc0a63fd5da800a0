"""Give every distinct word a number, fast enough for millions of words.

The result is that of `split_words` on each sentence. The speed comes from splitting each distinct
chunk only once, and from recognising most chunks in NumPy without making a Python object of them.
"""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from logitlab.features.words.rules import CHUNK_BYTES, CHUNK_SPLITTERS
from logitlab.features.words.runs import Integers, pick, positions, starts_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

_SPACE = 32
_KEY_BYTES = 16
_LONGEST_REMEMBERED = 48  # longer chunks, such as whole Chinese sentences, seldom come again
_SLOT = np.dtype([("head", "<u8"), ("tail", "<u8"), ("code", "<i4")], align=True)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class ChunkCodes:
    """A chunk's code is the number of its word or, if it has none or several, ~i for list i."""

    def __init__(self, rules: int) -> None:
        self._split_chunk = CHUNK_SPLITTERS[rules]
        self.words: dict[str, int] = {}  # numbered in the order in which they are met
        self.words_split = 0
        self._codes: dict[bytes, int] = {}
        self.lists = array("i")
        self.list_starts = array("i", [0])

    def look_up(self, chunks: list[bytes]) -> list[int]:
        """A plain word is its own key, so only the other chunks need remembering."""
        words, known, codes = self.words, self._codes, []
        for chunk in chunks:
            if chunk.isalnum():
                codes.append(words.setdefault(chunk.decode(), len(words)))
            else:
                codes.append(known[chunk] if chunk in known else self._split(chunk))
        self.words_split += len(chunks) // 2  # about what a look-up costs
        return codes

    def _split(self, chunk: bytes) -> int:
        words, found = self.words, self._split_chunk(chunk)
        self.words_split += len(found)
        if len(found) == 1:
            code = words.setdefault(found[0], len(words))
        else:
            code = -len(self.list_starts)
            for word in found:
                self.lists.append(words.setdefault(word, len(words)))
            self.list_starts.append(len(self.lists))
        if len(chunk) <= _LONGEST_REMEMBERED:
            self._codes[chunk] = code
        return code


class WordNumbering:
    """Turns sentences into word numbers. `characters` is how much text to expect."""

    def __init__(self, characters: int, rules: int) -> None:
        self.codes = ChunkCodes(rules)
        # Each slot holds the bytes and the code of the latest chunk that hashed to it.
        bits = min(19, max(4, (characters // 16).bit_length()))
        self._shift = np.uint64(64 - bits)
        self._slots = np.zeros(1 << bits, _SLOT)

    def number(self, texts: Sequence[str]) -> tuple[Integers, Integers]:
        """The numbers of all the sentences' words, end to end, and how many each sentence has."""
        encoded = [text.encode("utf-8", "replace") for text in texts]
        data = b" ".join([b"", *encoded, b" " * _KEY_BYTES]).translate(CHUNK_BYTES)
        is_space = np.frombuffer(data, np.uint8) == _SPACE
        edges = np.flatnonzero(is_space[1:] != is_space[:-1])
        begins, ends = edges[0::2] + 1, edges[1::2] + 1
        codes = self._recognise(data, begins, ends)

        listed = np.flatnonzero(codes < 0)
        list_starts = np.frombuffer(self.codes.list_starts, np.int32)
        firsts = list_starts[~codes[listed]]
        lengths = np.ones(len(codes), np.intp)
        lengths[listed] = list_starts[-codes[listed]] - firsts
        numbers = codes.repeat(lengths)
        in_lists = positions(firsts, lengths[listed])
        numbers[numbers < 0] = np.frombuffer(self.codes.lists, np.int32)[in_lists]

        text_begins = starts_of(np.array([len(text) + 1 for text in encoded], np.intp))
        return numbers, np.diff(starts_of(lengths)[begins.searchsorted(text_begins)])

    def _recognise(self, data: bytes, begins: Integers, ends: Integers) -> Integers:
        """The code of each chunk data[begin:end]."""
        lengths = ends - begins
        heads = _first_eight(data, begins, lengths)
        long = np.flatnonzero(lengths > 8)
        tails = np.zeros(len(begins), np.uint64)
        tails[long] = _first_eight(data, begins[long] + 8, lengths[long] - 8)
        slots = (((heads + tails) * _SCRAMBLE) >> self._shift).astype(np.intp)

        held = pick(self._slots, slots)
        codes: Integers = held["code"].copy()
        missed = np.flatnonzero((held["head"] != heads) | (held["tail"] != tails))
        # A chunk that fills the whole key may go on beyond it, so it never gets a slot.
        short = missed[lengths[missed] < _KEY_BYTES]
        places, table = slots[short], self._slots
        # Of the chunks that want one slot the first gets it, and its copies take its code.
        table["code"][places[::-1]] = short[::-1]
        first = table["code"][places]
        is_copy = (first != short) & (heads[first] == heads[short]) & (tails[first] == tails[short])
        is_new = np.zeros(len(codes), bool)
        is_new[missed], is_new[short[is_copy]] = True, False
        spans = zip(begins[is_new].tolist(), ends[is_new].tolist(), strict=True)
        codes[is_new] = self.codes.look_up([data[begin:end] for begin, end in spans])
        codes[short[is_copy]] = codes[first[is_copy]]
        for field, values in (("head", heads), ("tail", tails), ("code", codes)):
            table[field][places] = values[first]
        return codes


def _first_eight(data: bytes, begins: Integers, lengths: Integers) -> NDArray[np.uint64]:
    """Up to eight bytes from each place, as one integer."""
    overlapping_windows = np.ndarray((len(data) - 7,), "<u8", data, strides=(1,))
    surplus_bits = (8 * np.maximum(8 - lengths, 0)).astype(np.uint64)
    eights: NDArray[np.uint64] = overlapping_windows[begins]
    return (eights << surplus_bits) >> surplus_bits
