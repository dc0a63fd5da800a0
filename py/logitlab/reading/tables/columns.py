"""Which column holds the sentences and which the labels, judged by contents and by name."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from math import sqrt

from msgspec import Struct

from logitlab.reading.clues import COMMON_LABELS, role_of_name
from logitlab.reading.labels import NUMBER, SURE, label_key, likeness, total_credit, word_count

_LETTERS = re.compile(r"[^\W\d_]{2,}")
_DATE_OR_NUMBER = re.compile(
    r"[-+−$€£#(]?\d[-\d\s.,:/+%)TZ]*(?:[AaPp][Mm])?(?: [A-Z]{3}[-+\d:]*)?"
    r"|.{0,16}\b\d\d:\d\d:\d\d\b.{0,12}"
    r"|(?:\d\d?[- ])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*[- ][\d, ]+"
)
_SCHOOL_CLASS = re.compile(r"(?:year|grade|period|y|p) ?\d\d? ?[a-z]?|\d\d?[ .-]?[a-z]{1,2}\d?")
_USUAL_LABELS = COMMON_LABELS - {"yes", "no", "true", "false", "other"}  # those fit any column
_TEXT_WEIGHT = {"text": 8, "maybe text": 2, "": 1}
_LABEL_WEIGHT = {"label": 2.6, "class": 2.0, "maybe class": 1.4, "": 1, "other": 0.5, "text": 0.1}
_CLOSE = 0.88


def is_date_or_number(cell: str) -> bool:
    """Whether a cell is something that no one would call a sentence or a column's name."""
    return len(cell) < 50 and bool(_DATE_OR_NUMBER.fullmatch(cell))


def column_number(choice: str, names: Sequence[str]) -> int | None:
    """The place, from 0, of the column that a user named or numbered."""
    if choice in names:
        return names.index(choice)
    keys, key = [label_key(name) for name in names], label_key(choice)
    if key in keys:
        return keys.index(key)
    key = key.removeprefix("column ")
    is_place = key.isdecimal() and len(key) < 9 and 1 <= int(key) <= len(names)
    return int(key) - 1 if is_place else None


class Column(Struct, dict=True):
    """A sample of one column."""

    place: int
    name: str  # "" without a header
    cells: list[str]  # shortened, and "" where empty
    known: Collection[str]

    @cached_property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return list(filter(None, self.cells))

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value occurs, by label key."""
        counts: Counter[str] = Counter()
        for cell, count in Counter(self.filled).items():
            counts[cell if len(cell) > 40 else label_key(cell)] += count
        return counts

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it holds dates or numbers."""
        some = self.filled[:20]
        return sum(map(is_date_or_number, some)) > 0.9 * len(some)

    @cached_property
    def words_a_cell(self) -> float:
        """The mean length of its cells."""
        return sum(map(word_count, self.filled)) / max(1, len(self.filled))

    @cached_property
    def as_text(self) -> float:
        """How much it looks like sentences: many different words, several to a cell."""
        if role_of_name(self.name) in ("label", "class") and self.words_a_cell < 2:
            return 0.001
        if self.is_numeric:
            return 0.01 * _TEXT_WEIGHT.get(role_of_name(self.name), 0.2)
        some = self.cells[:: len(self.cells) // 60 + 1]
        variety = len(set(_LETTERS.findall(" ".join(some)))) + len(set(some) - {""})
        weight = _TEXT_WEIGHT.get(role_of_name(self.name), 0.2)
        return weight * variety * min(self.words_a_cell, 5) ** 2

    @cached_property
    def label_quality(self) -> float:
        """How much its contents look like labels, from 0 to 1."""
        if not self.filled:
            return 0.0
        quality = total_credit(self.counts, self.known) / len(self.filled)
        singles = sum(n == 1 and likeness(key, self.known) < SURE for key, n in self.counts.items())
        # Values that never repeat mean little in three rows, and are identifiers in thirty.
        doubt = min(0.9, len(self.filled) / (5 if self.is_numeric else 15))
        quality *= 1 - doubt * (singles / len(self.filled)) ** 2
        if self.is_numeric and not NUMBER.fullmatch(self.filled[0]):
            quality *= 0.3
        return quality

    @cached_property
    def has_usual_labels(self) -> bool:
        """Whether it holds words like happy and sad, which say as much as a header does."""
        usual = [n for key, n in self.counts.items() if key in _USUAL_LABELS]
        is_in_play = role_of_name(self.name) in ("", "maybe text", "class", "label", "text")
        return is_in_play and len(usual) > 1 and sum(usual) > 0.9 * len(self.cells)

    @cached_property
    def as_labels(self) -> float:
        """How likely it is to be the label column."""
        role = role_of_name(self.name)
        if role == "class" and all(map(_SCHOOL_CLASS.fullmatch, self.counts)):
            role = "other"
        weight = _LABEL_WEIGHT.get(role, 0.7)
        if len(self.counts) == 1 < len(self.filled) and role not in ("label", "class"):
            weight *= 0.45
        weight *= max(2, len(self.counts)) ** -0.06  # users and dates repeat too, but less
        familiar = sum(
            count * (3 if key in self.known else 1)
            for key, count in self.counts.items()
            if key in self.known or (likeness(key) == SURE and not self.is_numeric)
        )
        weight *= 1 + 0.2 * familiar / max(1, len(self.filled))
        score = weight * self.label_quality * sqrt(len(self.filled) / len(self.cells))
        # A column called "label" that is no use is worth a message, sooner than a poor stand-in.
        return max(score, 0.6) if role == "label" else score


def best_text_columns(columns: list[Column]) -> list[Column]:
    """The likeliest column of sentences, with any that are as likely."""
    best = max(columns, key=lambda column: column.as_text)
    if any(column.name for column in columns) and role_of_name(best.name) == "text":
        exact = [column for column in columns if column.name.lower() in ("text", "sentence")]
        best = next((column for column in exact if column.as_text > best.as_text / 3), best)
        if best in exact:
            return [best]
    close = [column for column in columns if column.as_text > _CLOSE * best.as_text]
    return [best, *(column for column in close if column.cells != best.cells)]


def best_label_columns(columns: list[Column]) -> list[Column]:
    """The likeliest column of labels, with any that are as likely but sort the rows otherwise."""
    best = max(columns, key=lambda column: column.as_labels)
    close = [column for column in columns if column.as_labels > _CLOSE * best.as_labels]
    if role_of_name(best.name) != "label" and not best.has_usual_labels:
        close += [c for c in columns if c.has_usual_labels and c not in close]
    if best.is_numeric:
        # Where "label" has numbers and "label_text" their names, the names are more use.
        named = [c for c in columns if role_of_name(c.name) in ("label", "class")]
        best = next((c for c in close + named if not c.is_numeric and _agree(c, best)), best)
    return [best, *(column for column in close if not _agree(column, best))]


def _agree(one: Column, other: Column) -> bool:
    """Whether they sort the rows alike, and no name means one thing here and another there."""
    pairs = set(zip(one.cells, other.cells, strict=True))
    is_crossed = any(mine != theirs and label_key(mine) in other.counts for mine, theirs in pairs)
    return not is_crossed and len(pairs) == len(set(one.cells)) == len(set(other.cells))
