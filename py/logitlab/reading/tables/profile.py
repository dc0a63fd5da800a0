"""What a column holds, judged by a sample of its cells."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from logitlab.reading.clues import MOODS, hint_in
from logitlab.reading.labels import label_key, spread, word_count
from logitlab.reading.tables.numbers import MISSING, is_number

_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b.{0,25}|.{0,16}\b\d\d:\d\d:\d\d\b.{0,12}"
    r"|\d\d?:\d\d(?i: ?[ap]m)?"
    r"|(?:\d\d?[- ])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*[- ][\d, ]+"
)
_SCHOOL_CLASS = re.compile(r"(?:year|grade|period|y|p) ?\d\d? ?[a-z]?|\d\d?[ .-]?[a-z]{1,2}\d?")
FEW_ROWS = 20  # in so few, values that never repeat may still be labels


def is_date_or_number(cell: str) -> bool:
    """Whether a cell is something that no one would call a sentence or a column's name."""
    return is_number(cell) or bool(_DATE.fullmatch(cell))


class Profile:
    """`name` is "" without a header."""

    def __init__(self, place: int, name: str, cells: Sequence[str]) -> None:
        self.place, self.name, self.cells = place, name.strip(), cells
        sample = spread(cells if all(cells) else list(filter(None, cells)), 600)
        self.filled = [text for cell in sample if (text := cell[:200].strip())]
        self.counts: Counter[str] = Counter()  # by label key
        for cell, count in Counter(self.filled).items():
            self.counts[cell if len(cell) > 40 else label_key(cell)] += count
        some = spread([cell for cell in self.filled if cell.casefold() not in MISSING], 40)
        most = 0.8 * len(some)
        numbers = sum(map(is_number, some))
        self.is_numbers = numbers > most
        self.is_numbers_but_one = numbers == len(some) - 1 > 1  # a typo weighs much in a few rows
        self.is_words = sum(map(is_date_or_number, some)) <= most and bool(self.filled)
        self.words = sum(map(word_count, some)) / max(1, len(some))
        self.repeats = len(self.counts) < 0.9 * len(self.filled)
        self.is_varied = 2 * len(self.counts) > len(self.filled)
        self.hint = hint_in(self.name)
        if self.hint == "class" and all(map(_SCHOOL_CLASS.fullmatch, self.counts or "-")):
            self.hint = "other"
        # "Braund, Mr. Owen Harris" has several words too.
        self.is_names = self.words < 6 and sum(map(str.istitle, some)) > most

    @property
    def is_sentences(self) -> bool:
        if self.hint == "text":
            return self.is_words
        is_other = self.hint != "maybe text" and (self.is_names or self.hint == "id")
        is_prose = self.words >= 5 or (self.words > 1.2 and self.is_varied)
        return self.is_words and is_prose and not is_other

    @property
    def is_identifiers(self) -> bool:
        """Whether its numbers only tell the rows apart."""
        if self.repeats or not all(map(str.isdecimal, self.counts)):
            return False
        numbers = [
            int(cell.strip()[:20])
            for cell in self.cells[:FEW_ROWS]
            if cell.strip()[:20].isdecimal()
        ]
        counts_up = all(after == before + 1 for before, after in pairwise(numbers))
        return self.hint == "id" or (
            counts_up and max(numbers, default=0) >= (19 if self.name else 4)
        )

    def is_among(self, keys: Collection[str] = MOODS) -> bool:
        """Whether it holds these labels; by default, words like happy and sad."""
        found = [count for key, count in self.counts.items() if key in keys]
        return len(found) > 1 and sum(found) > 0.8 * len(self.filled)

    def agrees_with(self, other: "Profile") -> bool:
        """Whether they sort the rows alike, and no name means one thing here and another there."""
        pairs = set(zip(self.cells, other.cells, strict=True))
        is_crossed = any(a != b and label_key(a) in other.counts for a, b in pairs)
        return (
            self.repeats
            and not is_crossed
            and len(pairs) == len(set(self.cells)) == len(set(other.cells))
        )
