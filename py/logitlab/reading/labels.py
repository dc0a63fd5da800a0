"""What counts as a label, and when two spellings are the same one."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from logitlab.base.messages import shorten
from logitlab.reading.clues import COMMON_LABELS, PROSE_WORDS
from logitlab.reading.limits import MAX_LABEL_CHARS
from logitlab.reading.result import ReadingError, Skipped
from logitlab.reading.table import Table

T = TypeVar("T")

_WHOLE_NUMBER = re.compile(r"\+?(-?\d+)(?:[.,]0{1,2}|\.0+(?:e\+00)?)?")
# Padding from fixed-width exports, and marks that come along when text is copied.
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u202a\u202b\u202c\u2060\ufe0f"))
_UNSPACED = "[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]"  # slow to compile, so on first use


class Likeness(IntEnum):
    NONE = 0
    PROSE = 1  # could be a label, but is worded like part of a sentence
    SHORT = 2
    USUAL = 3  # expected by the caller, or often used as a label


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """Case, spacing, width and invisible characters make no other label; nor does 1.0 for 1."""
    key = " ".join(unicodedata.normalize("NFKC", label).translate(_INVISIBLE).casefold().split())
    whole = _WHOLE_NUMBER.fullmatch(key)
    return whole[1] if whole else key


def require_two_labels(labels: Iterable[str], skipped: Sequence[Skipped] = ()) -> None:
    """Refuse labels among which there is nothing to choose."""
    distinct = {label_key(label): label for label in dict.fromkeys(labels)}
    unused = next((line for line in skipped if not line.unlabelled), None)
    if len(distinct) < 2 and unused:
        raise ReadingError(
            "Fewer than two labels are left, and line {line} could not be used: {reason}",
            line=unused.line,
            reason=unused.reason,
        )
    if not distinct:
        raise ReadingError(
            "There are no labelled sentences yet. Add some, with at least two labels."
        )
    if len(distinct) == 1:
        raise ReadingError(
            "Only the label “{label}” occurs, so there is nothing to tell apart. "
            "Add some sentences with a second label.",
            label=shorten(distinct.popitem()[1]),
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
    if text.isascii():
        return spaced
    return max(spaced, len(re.findall(_UNSPACED, text[:200])) // 2)


def likeness(key: str, known: Collection[str] = ()) -> Likeness:
    """How much this looks like a label on its wording alone."""
    if len(key) > MAX_LABEL_CHARS or not key:
        return Likeness.NONE
    words = key.replace("’", "'").split()
    core = words[-1] if len(words) <= 3 and words[0] in ("not", "very", "is") else key
    if key in known or core in COMMON_LABELS or key in ("0", "1", "-1"):
        return Likeness.USUAL
    is_clause = len(key) > 1 and not PROSE_WORDS.isdisjoint(words)
    if is_clause or word_count(key) > 3 or key[-1] in '.!?…。！？,;:"' or ": " in key:
        return Likeness.PROSE
    return Likeness.SHORT


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """A sample from all through the items, which may be sorted by label, or take turns."""
    if len(items) <= most:
        return items
    return [items[int((at + at * 0.618034 % 1) * len(items) / most)] for at in range(most)]
