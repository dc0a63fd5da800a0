"""Give every distinct word a number, fast enough for millions of words.

The result is that of `split_words` on each sentence. The speed comes from splitting each distinct
chunk only once, and from recognising most chunks in NumPy without making a Python object of them.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import compress, count
from typing import TYPE_CHECKING

import numpy as np

from logitlab.features.words.rules import CHUNK_BYTES, CHUNK_SPLITTERS
from logitlab.features.words.runs import Integers, pick, positions, starts_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

_SPACE = 32
_KEY_BYTES = 16
_LONGEST_REMEMBERED = 48  # longer chunks, such as whole Chinese sentences, seldom come again
# A chunk's key is its bytes, padded with zeros and read as two integers.
_KEY = np.dtype([("head", "<u8"), ("tail", "<u8")])
_SLOT = np.dtype([*_KEY.descr, ("code", "<i4")], align=True)
_MASKS = np.array([b"\xff" * length for length in range(_KEY_BYTES + 1)])
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class ChunkCodes:
    """A chunk's code is the number of its word or, if it has none or several, ~i for list i."""

    def __init__(self, rules: int) -> None:
        self._split_chunk = CHUNK_SPLITTERS[rules]
        self.words: defaultdict[str, int] = defaultdict(count().__next__)  # a new one is numbered
        self.words_split = 0
        self._remembered: dict[bytes, int] = {}
        self._lists = array("i")
        self._list_starts = array("i", [0])

    def split(self, chunks: list[bytes]) -> Integers:
        """Codes for chunks that have none yet. Most are a plain word, and need no rules."""
        is_plain = np.fromiter(map(bytes.isalnum, chunks), bool, len(chunks))
        plain, others = (compress(chunks, mask.tolist()) for mask in (is_plain, ~is_plain))
        number, lists, other_codes = self.words.__getitem__, self._lists, []
        for found in map(self._split_chunk, others):
            self.words_split += len(found)
            if len(found) == 1:
                other_codes.append(number(found[0]))
            else:
                other_codes.append(-len(self._list_starts))
                lists.extend(map(number, found))
                self._list_starts.append(len(lists))
        codes = np.empty(len(chunks), np.int32)
        codes[is_plain], codes[~is_plain] = list(map(number, map(bytes.decode, plain))), other_codes
        self.words_split += len(chunks) // 2  # about what a plain word costs
        return codes

    def look_up(self, chunks: list[bytes]) -> list[int]:
        """The codes of any chunks, by way of a dictionary."""
        known = self._remembered
        new = [chunk for chunk in dict.fromkeys(chunks) if chunk not in known]
        known.update(zip(new, self.split(new).tolist(), strict=True))
        codes = list(map(known.__getitem__, chunks))
        for chunk in new:
            if len(chunk) > _LONGEST_REMEMBERED:
                del known[chunk]
        self.words_split += len(chunks) // 2  # about what a look-up costs
        return codes

    def numbers(self, codes: Integers) -> tuple[Integers, Integers]:
        """The numbers of these chunks' words, end to end, and where each chunk's begin."""
        listed = np.flatnonzero(codes < 0)
        list_starts = np.frombuffer(self._list_starts, np.int32)
        firsts = list_starts[~codes[listed]]
        sizes = list_starts[-codes[listed]] - firsts
        lengths = np.ones(len(codes), np.intp)
        lengths[listed] = sizes
        starts = starts_of(lengths)
        numbers = np.empty(starts[-1] + 1, np.int32)
        numbers[starts[:-1]] = codes  # what follows an empty list writes over its code
        in_lists = pick(np.frombuffer(self._lists, np.int32), positions(firsts, sizes))
        numbers[positions(starts[listed], sizes)] = in_lists
        return numbers[:-1], starts


class WordNumbering:
    """Turns sentences into word numbers. `characters` is how much text to expect."""

    def __init__(self, characters: int, rules: int) -> None:
        self.codes = ChunkCodes(rules)
        # The first chunk that hashes to a slot keeps it, since common words come early.
        bits = min(19, max(12, (characters // 16).bit_length()))
        self._shift = np.uint64(64 - bits)
        self._slots = np.zeros(1 << bits, _SLOT)

    def number(self, texts: Sequence[str]) -> tuple[Integers, Integers]:
        """The numbers of all the sentences' words, end to end, and how many each sentence has."""
        encoded = [text.encode("utf-8", "replace") for text in texts]
        data = b" ".join([b"", *encoded, b" " * _KEY_BYTES]).translate(CHUNK_BYTES)
        is_space = np.frombuffer(data, np.uint8) == _SPACE
        edges = np.flatnonzero(is_space[1:] != is_space[:-1])
        begins, ends = edges[0::2] + 1, edges[1::2] + 1
        numbers, starts = self.codes.numbers(self._recognise(data, begins, ends))
        text_begins = starts_of(np.fromiter(map(len, encoded), np.intp, len(encoded)) + 1)
        return numbers, np.diff(starts[begins.searchsorted(text_begins)])

    def _recognise(self, data: bytes, begins: Integers, ends: Integers) -> Integers:
        """The code of each chunk data[begin:end]."""
        lengths = ends - begins
        keys = _keys(data, begins, lengths)
        slots = (((keys["head"] + keys["tail"]) * _SCRAMBLE) >> self._shift).astype(np.intp)
        codes, missed = self._held(keys, slots)
        # A chunk that fills the whole key may go on beyond it, so it never gets a slot.
        is_free = (self._slots["head"][slots[missed]] == 0) & (lengths[missed] < _KEY_BYTES)
        self._take_slots(keys[missed[is_free]], slots[missed[is_free]])
        codes[missed], again = self._held(keys[missed], slots[missed])
        rest = missed[again]
        spans = zip(begins[rest].tolist(), ends[rest].tolist(), strict=True)
        codes[rest] = self.codes.look_up([data[begin:end] for begin, end in spans])
        return codes

    def _held(self, keys: NDArray[np.void], slots: Integers) -> tuple[Integers, Integers]:
        """The codes in these slots, and the places at which they are not those of the keys."""
        held = pick(self._slots, slots)
        is_other = (held["head"] != keys["head"]) | (held["tail"] != keys["tail"])
        return held["code"], np.flatnonzero(is_other)

    def _take_slots(self, keys: NDArray[np.void], slots: Integers) -> None:
        """Of the chunks that want one slot, the one whose turn is written last gets it."""
        table, turns = self._slots, np.arange(len(slots))
        table["code"][slots] = turns
        has_won = table["code"][slots] == turns
        keys, slots = keys[has_won], slots[has_won]
        table["head"][slots], table["tail"][slots] = keys["head"], keys["tail"]
        table["code"][slots] = self.codes.split(keys.view(_MASKS.dtype).tolist())


def _keys(data: bytes, begins: Integers, lengths: Integers) -> NDArray[np.void]:
    overlapping_windows = np.ndarray(len(data) - _KEY_BYTES, _MASKS.dtype, data, strides=(1,))
    halves = overlapping_windows[begins].view("<u8")
    halves &= pick(_MASKS, lengths).view("<u8")
    return halves.view(_KEY)
