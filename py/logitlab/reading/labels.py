"""What counts as a label, and when two spellings are the same one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache

from logitlab.base.messages import shorten
from logitlab.reading.clues import COMMON_LABELS, PREPOSITIONS, PROSE_WORDS
from logitlab.reading.limits import MAX_LABEL_CHARS
from logitlab.reading.result import ReadingError
from logitlab.reading.table import Table

# How much a piece of text looks like a label, from 0 to 1.
SURE, ONE_WORD, FEW_WORDS, PHRASE, PROSE, SENTENCE = 1.0, 0.8, 0.65, 0.4, 0.2, 0.05
FIXTURE = 0.75  # the share of its credit that a label keeps when it is the only one

NUMBER = re.compile(r"[-+−]?\d+(?:[.,]\d+)?")
_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0{1,2}|\.0+)?")
# Padding from fixed-width exports, and marks that come along when text is copied.
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufe0f"))
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """Case, spacing, width and invisible characters make no other label; nor does 1.0 for 1."""
    key = " ".join(unicodedata.normalize("NFKC", label).translate(_INVISIBLE).casefold().split())
    whole = _WHOLE_NUMBER.fullmatch(key)
    return whole[1] if whole else key


def require_two_labels(labels: Iterable[str]) -> None:
    """Refuse labels among which there is nothing to choose."""
    distinct = {label_key(label): label for label in dict.fromkeys(labels)}
    if not distinct:
        raise ReadingError(
            "There are no labelled sentences yet. Add some, with at least two labels."
        )
    if len(distinct) == 1:
        raise ReadingError(
            f'Only the label "{shorten(distinct.popitem()[1])}" occurs, so there is nothing to '
            "tell apart. Add some sentences with a second label."
        )


def respelled(table: Table, labels: Iterable[str]) -> Table:
    """The table, with any other spelling of one of these labels changed to it."""
    spellings = {label_key(label): label for label in labels}
    changed = {label: spellings.get(label_key(label), label) for label in set(table.labels)}
    if all(old == new for old, new in changed.items()):
        return table
    return table.with_cells("label", map(changed.__getitem__, table.labels))


def word_count(text: str) -> int:
    """Roughly how many words a text has, in any script."""
    spaced = text.count(" ") + 1
    return spaced if text.isascii() else max(spaced, len(_UNSPACED.findall(text[:200])) // 2)


def likeness(key: str, known: Collection[str] = ()) -> float:
    """How much this looks like a label on its wording alone."""
    if len(key) > MAX_LABEL_CHARS or not key:
        return 0.0
    return SURE if key in known else _likeness(key)


@lru_cache(maxsize=4096)
def _likeness(key: str) -> float:
    if key in COMMON_LABELS or key in ("0", "1", "-1"):
        return SURE
    if len(key) == 1 and key not in "\"'.,;:()":
        return ONE_WORD
    if key[-1:] == "." and key[:-1] in COMMON_LABELS:
        return ONE_WORD
    length = word_count(key)
    if length > 5:
        return SENTENCE
    words = key.replace("’", "'").split()
    if key[-1:] in '.!?…。！？,:"' or ": " in key or not PROSE_WORDS.isdisjoint(words):
        return PROSE
    if length == 1:
        return ONE_WORD
    if length == 2 and words[0] in ("not", "very") and words[-1] in COMMON_LABELS:
        return SURE
    return FEW_WORDS if length <= 3 and words[0] not in PREPOSITIONS else PHRASE


def credit(key: str, count: int, known: Collection[str] = ()) -> float:
    """Likeness, raised by repetition: whatever comes up again and again is a label."""
    like = likeness(key, known)
    if like == 0:
        return 0.0
    repeats = count - 1
    return like + (1 - like) * repeats / (repeats + (0.4 if like >= FEW_WORDS else 1.5))


def total_credit(counts: Counter[str], known: Collection[str] = ()) -> float:
    """How many of these labels, given by key, are convincing."""
    total = sum(count * credit(key, count, known) for key, count in counts.items())
    # What never varies, like "Subject:" on every line, is more likely a fixture than a label.
    is_fixture = len(counts) == 1 and likeness(next(iter(counts)), known) < SURE
    return FIXTURE * total if is_fixture else total
