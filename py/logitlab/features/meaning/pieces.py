"""Cut text into the encoder's pieces, as the `tokenizers` library does, and find their vectors.

A part's file holds the length of its `Header`, the header, and a row of numbers for each piece.
All that is known here of Unicode comes from those files, so every Python cuts alike.
"""

import math
import re
from functools import lru_cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from logitlab.features.meaning.encoders import WIDTH

FIRST, PADDING, LAST, UNKNOWN = range(4)
COMMON = "common"
PIECE_COUNT = 250_002
WORD_START = "▁"
LENGTH_BYTES = 4
SHORT_GRAPHEME = 5
"""In bytes. A longer grapheme is normalised one character at a time."""

_LONGEST_PIECE = 16
_CACHED_WORDS, _LONGEST_CACHED = 20_000, 40
_WORD = re.compile("[^\t-\r \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000▁]+")
# Over the classes in site/meaning/graphemes.toml. The rules for Hangul and flags change nothing.
_GRAPHEME = re.compile("C|P*(?:I(?:[BELZ]*ZI)*|K(?:[EZ]*L[ELZ]*K)*|[^C])[BELSZ]*")
_JOINING = "BELPSZ"


class Shared(msgspec.Struct):
    """What every script needs."""

    replacements: dict[str, str]
    grapheme_classes: dict[str, str]  # the characters of each
    alphabets: dict[str, str]  # the characters that call for each part
    unknown_score: float
    centre: bytes  # float32: the rows are differences from it


class Header(msgspec.Struct):
    members: bytes  # a bit for each id, set where this part has the piece
    pieces: str  # one a line, in the order of their ids; the special ones are empty
    scores: bytes  # float64 log probabilities
    steps: bytes  # float32: what 1 stands for in each row
    bits: int  # of each signed number in a row: 8, or 4 with the high half of a byte first
    shared: Shared | None = None


class Pieces:
    """The vocabulary, as far as it is loaded. `folder / part` is each whole gunzipped part."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tables: dict[str, _Table] = {}
        self._ids: dict[str, int] = {}
        self._scores = np.zeros(PIECE_COUNT)
        self._table_number = np.full(PIECE_COUNT, -1, np.int8)
        self._cut_known_word = lru_cache(_CACHED_WORDS)(self._cut_word)

    def missing(self, text: str) -> list[str]:
        """The parts to load next. Only once "common" is loaded can the others be named."""
        return self._missing(self._normaliser(text)) if COMMON in self._tables else [COMMON]

    def load(self, part: str) -> None:
        if part in self._tables:
            return
        with (self._folder / part).open("rb") as file:
            length = int.from_bytes(file.read(LENGTH_BYTES), "little")
            header = msgspec.msgpack.decode(file.read(length), type=Header)
        ids = np.flatnonzero(np.unpackbits(np.frombuffer(header.members, np.uint8)))
        self._ids.update(zip(header.pieces.split("\n"), ids.tolist(), strict=True))
        self._scores[ids] = np.frombuffer(header.scores, "<f8")
        self._table_number[ids] = len(self._tables)
        if shared := header.shared:
            self._normaliser = _Normaliser(shared)
            self._part_of = _by_character(shared.alphabets)
            self._unknown_score = shared.unknown_score
            self._centre = np.frombuffer(shared.centre, "<f4")
        self._tables[part] = _Table(self._folder / part, LENGTH_BYTES + length, ids, header)

    def cut(self, text: str) -> list[int]:
        """The ids of all the text's pieces, without FIRST and LAST. No part may be missing."""
        if COMMON not in self._tables or self._missing(normal := self._normaliser(text)):
            raise LookupError(f"Parts are not loaded: {self.missing(text)}")
        ids: list[int] = []
        for word in _WORD.findall(normal):
            short = len(word) <= _LONGEST_CACHED
            ids += self._cut_known_word(word) if short else self._cut_word(word)
        return ids

    def vectors(self, ids: NDArray[np.integer]) -> NDArray[np.float32]:
        """An array of shape `ids.shape + (WIDTH,)`."""
        distinct, places = np.unique(ids.ravel(), return_inverse=True)
        numbers = self._table_number[distinct]
        if (numbers < 0).any():
            raise LookupError(f"Pieces are not loaded: {distinct[numbers < 0]}")
        found = np.empty((len(distinct), WIDTH), np.float32)
        for number, table in enumerate(self._tables.values()):
            if (own := numbers == number).any():
                found[own] = table.rows(distinct[own])
        found += self._centre
        return found[places].reshape(*ids.shape, WIDTH)

    def _missing(self, normal: str) -> list[str]:
        needed = {self._part_of.get(character, COMMON) for character in set(normal)}
        return sorted(needed.difference(self._tables))

    def _cut_word(self, word: str) -> tuple[int, ...]:
        """The likeliest cut, by Viterbi's algorithm. In a tie the longer last piece wins."""
        word = WORD_START + word
        id_of, score_of = self._ids.get, self._scores.data
        best = [0.0] + [-math.inf] * len(word)
        last_piece = [(0, UNKNOWN)] * len(best)
        for start in range(len(word)):
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(word)) + 1):
                if (piece := id_of(word[start:end])) is not None:
                    score = best[start] + score_of[piece]
                elif end == start + 1:
                    piece, score = UNKNOWN, best[start] + self._unknown_score
                else:
                    continue
                if score > best[end]:
                    best[end], last_piece[end] = score, (start, piece)
        ids: list[int] = []
        end = len(word)
        while end:
            end, piece = last_piece[end]
            if piece != UNKNOWN or ids[-1:] != [UNKNOWN]:  # unknown characters in a row are one
                ids.append(piece)
        return tuple(reversed(ids))


class _Normaliser:
    """SentencePiece's form of NFKC, with the quirk of `tokenizers` that the model has always met:
    a short grapheme is replaced whole by the rule for its shortest beginning that has one."""

    def __init__(self, shared: Shared) -> None:
        self._rules = shared.replacements
        self._single = {ord(old): new for old, new in self._rules.items() if len(old) == 1}
        self._class_of = _by_character(shared.grapheme_classes)
        self._joining = frozenset("".join(shared.grapheme_classes[name] for name in _JOINING))

    def __call__(self, text: str) -> str:
        if self._joining.isdisjoint(text):
            return text.translate(self._single)
        classes = "".join([self._class_of.get(character, ".") for character in text])
        graphemes = (text[found.start() : found.end()] for found in _GRAPHEME.finditer(classes))
        return "".join(map(self._replaced, graphemes))

    def _replaced(self, grapheme: str) -> str:
        if len(grapheme.encode(errors="surrogatepass")) <= SHORT_GRAPHEME:
            for end in range(1, len(grapheme) + 1):
                if grapheme[:end] in self._rules:
                    return self._rules[grapheme[:end]]
        return grapheme.translate(self._single)


class _Table:
    """A part's rows. They stay in their file, because WebAssembly never gives memory back."""

    def __init__(self, path: Path, start: int, ids: NDArray[np.intp], header: Header) -> None:
        self._path, self._start, self._ids, self._bits = path, start, ids, header.bits
        self._steps = np.frombuffer(header.steps, "<f4")

    def rows(self, ids: NDArray[np.integer]) -> NDArray[np.float32]:
        rows, size = self._ids.searchsorted(ids), WIDTH * self._bits // 8
        content = bytearray()
        with self._path.open("rb", buffering=0) as file:
            for row in rows.tolist():
                file.seek(self._start + row * size)
                content += file.read(size)
        whole = np.frombuffer(content, np.int8)
        if self._bits == 4:
            whole = np.stack([whole, whole << 4], axis=1) >> 4
        scaled: NDArray[np.float32] = whole.reshape(len(rows), WIDTH) * self._steps[rows, None]
        return scaled


def _by_character(groups: dict[str, str]) -> dict[str, str]:
    return {character: name for name, characters in groups.items() for character in characters}
