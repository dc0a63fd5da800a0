"""The word rules: how a sentence becomes words.

Links record their version, so any change in what `split_words` returns needs a new version, and
a new entry in `CHUNK_SPLITTERS` beside the old ones.
"""

import re
import unicodedata
from bisect import bisect_right
from functools import cache
from itertools import islice, pairwise

from logitlab.features.words.unicode_ranges import LETTERS, MARKS

WORD_RULES = 1

# Step one lowers A to Z and turns ASCII that is never part of a word or an emoticon into spaces.
# What then stands between spaces is a chunk, and chunks are split independently of each other.
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789':;=()<^_-/" + bytes(range(128, 256))
CHUNK_BYTES = bytes(byte if byte in _KEPT else 32 for byte in bytes(range(256)).lower())

# With no eyes beside them these make no emoticon, and only part words.
_PARTING_AS_SPACES = bytes.maketrans(b"-/()", b"    ")

_EMOTICON = (
    r"(?:[:;]'?-?|(?<![a-z0-9L])=)(?:\)+|\(+(?![a-z0-9L(]))"  # :) ;-) :'( =)
    r"|[:;]-?[dp](?![a-z0-9L'/-])|(?<![a-z0-9L]):-?[o/](?![a-z0-9L'/-])"  # :D ;P :O :/
    r"|(?<![0-9])</?3+(?![a-z0-9L])|\^_*\^|-_+-"  # <3 </3 ^_^ -_-
)
_ASCII_WORD = re.compile(rf"[a-z0-9]+(?:'[a-z0-9]+)*|{_EMOTICON}")

# Other scripts are matched on a copy of the chunk in which each character stands for its kind:
# Letter, Mark, Joiner, Unspaced letter, Picture, skin Tone or tag, half of a Flag.
_ANY_WORD = (
    r"(?P<word>[a-z0-9L][a-z0-9LM]*(?:(?:'|J+)[a-z0-9LM]+)*)"
    r"|(?P<unspaced>(?:UM*)+)"
    r"|(?P<emoji>FF|[PTF][MT]*(?:JP[MT]*)*)"
    rf"|{_EMOTICON}"
)
_UNSPACED_LETTER = re.compile("UM*")

_KIND_RANGES = (
    ("J", "200C-200D"),
    ("T", "1F3FB-1F3FF E0020-E007F"),
    ("F", "1F1E6-1F1FF"),
    # Whole blocks, so that emoji still to be invented are covered.
    ("P", "203C 2049 231A-231B 23E9-23FA 25B6 25C0 2600-27BF 2B05-2B07 2B1B-2B1C 2B50 2B55"),
    ("P", "1F000-1FAFF"),
    ("M", "FF9E-FF9F"),
    ("M", MARKS),
    ("U", "20000-2F7FF 2F800-2FA1D 30000-3FFFD"),
    ("L", LETTERS),
)
# Thai, Lao, Burmese, Khmer, Japanese and Chinese are written without spaces.
_UNSPACED = (
    "E00-EFF 1000-109F 1780-17FF 3005-3007 3040-30FF 31F0-31FF 3400-9FFF F900-FAFF FF66-FF9D"
)

# Apostrophes of all shapes are one; soft hyphens and direction marks are invisible.
_TIDY = str.maketrans("\u2019\u2018\u02bc\u00b4\uff07", "'" * 5, "\u00ad\u200e\u200f\u2060\ufe0e")
_SAME_LENGTH_TIDY = {code: tidy or "J" for code, tidy in _TIDY.items()} | {
    code: code + 32 for code in range(ord("A"), ord("Z") + 1)
}
# Keyboards differ on whether they add this "draw it in colour" mark, so we settle it.
_IN_COLOUR = "\ufe0f"
_NEEDS_COLOUR = frozenset("‼⁉▶◀☀☁☂☃☎☑☘☝☠☮☯☹☺♀♂♠♣♥♦♻⚠⛈✂✈✉✌✍✏✔✖❄❣❤➡⬅⬆⬇")


def split_words(text: str, rules: int = WORD_RULES) -> list[str]:
    """The words of a sentence in lower case, with its emoji and emoticons.

    Scripts without spaces give each character and each pair of neighbours.
    """
    chunks = text.encode("utf-8", "replace").translate(CHUNK_BYTES).split()
    return [word for chunk in chunks for word in CHUNK_SPLITTERS[rules](chunk)]


def word_spans(text: str, most: int) -> list[tuple[int, int]]:
    """Where the first words stand in the text. In scripts without spaces, each letter is one."""
    kinds = text.translate(_SAME_LENGTH_TIDY).translate(_KINDS)
    spans = (
        part.span()
        for match in re.finditer(_ANY_WORD, kinds)
        for part in (
            _UNSPACED_LETTER.finditer(kinds, *match.span())
            if match.lastgroup == "unspaced"
            else [match]
        )
    )
    return list(islice(spans, most))


def _split_chunk(chunk: bytes) -> list[str]:
    """The words in one chunk."""
    text = chunk.decode()
    if chunk.isalnum():
        return [text]
    if (parted := chunk.translate(_PARTING_AS_SPACES)).replace(b" ", b"").isalnum():
        return parted.decode().split()
    if chunk.isascii():
        return [
            word if word[0].isalnum() else _tidy_emoticon(word)
            for word in _ASCII_WORD.findall(text)
        ]
    text = text.translate(_TIDY)
    kinds = text.translate(_KINDS)
    words = []
    for match in re.finditer(_ANY_WORD, kinds):
        found = text[match.start() : match.end()]
        if match.lastgroup == "word":
            words.append(_tidy_word(found))
        elif match.lastgroup == "unspaced":
            words += _with_neighbours(_letters(found, match[0]))
        elif match.lastgroup == "emoji":
            words.append(_tidy_emoji(found))
        else:
            words.append(_tidy_emoticon(found))
    return [word for word in words if word]


CHUNK_SPLITTERS = {1: _split_chunk}


def _tidy_word(word: str) -> str:
    lower = unicodedata.normalize("NFKC", word).lower()
    # Lowering the Turkish İ leaves a second dot, and a few ligatures expand to hold spaces.
    return unicodedata.normalize("NFC", lower.replace("i\u0307", "i").replace(" ", ""))


def _letters(text: str, kinds: str) -> list[str]:
    """Each letter with its marks."""
    if "M" not in kinds and unicodedata.is_normalized("NFKC", text):
        return list(text)
    return [_tidy_word(text[m.start() : m.end()]) for m in _UNSPACED_LETTER.finditer(kinds)]


def _with_neighbours(letters: list[str]) -> list[str]:
    words = letters[:1]
    for before, letter in pairwise(letters):
        words += (before + letter, letter)
    return words


def _tidy_emoji(emoji: str) -> str:
    if emoji[1:] not in ("", _IN_COLOUR):
        return emoji
    return emoji[0] + _IN_COLOUR if emoji[0] in _NEEDS_COLOUR else emoji[0]


def _tidy_emoticon(emoticon: str) -> str:
    """Write :))) as :) and :d as :D."""
    return (
        emoticon.rstrip(emoticon[-1]).upper() + emoticon[-1].upper() if emoticon != "^^" else "^^"
    )


@cache
def _edges(ranges: str) -> list[int]:
    bounds = (text.split("-") for text in ranges.split())
    return [edge for ends in bounds for edge in (int(ends[0], 16), int(ends[-1], 16) + 1)]


def _within(ranges: str, code: int) -> bool:
    return bisect_right(_edges(ranges), code) % 2 == 1


class _Kinds(dict[int, str]):
    """A table for str.translate that works out a character's kind when it first meets it."""

    def __missing__(self, code: int) -> str:
        kind = next((kind for kind, ranges in _KIND_RANGES if _within(ranges, code)), " ")
        self[code] = "U" if kind == "L" and _within(_UNSPACED, code) else kind
        return self[code]


_KINDS = _Kinds({code: chr(code) for code in range(128)})
