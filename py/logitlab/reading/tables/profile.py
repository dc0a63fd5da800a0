"""What a column holds, judged by a sample of its cells."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from logitlab.reading.clues import MOODS, hint_in
from logitlab.reading.labels import label_key, spread, word_count
from logitlab.reading.limits import MAX_CLASSES
from logitlab.reading.tables.numbers import MISSING, is_number, unit_of

_DATE = re.compile(
    r"\d{1,4}([-/.])\d\d?\1\d{1,4}\b.{0,25}|.{0,16}\b\d\d?:\d\d:\d\d\b.{0,12}"
    r"|\d\d?:\d\d(?i: ?[ap]m)?"
    r"|(?:\d\d?[- ])?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*[- ][\d, ]+"
)
_SCHOOL_CLASS = re.compile(r"(?:year|grade|period|y|p) ?\d\d? ?[a-z]?|\d\d?[ .-]?[a-z]{1,2}\d?")
FEW_ROWS = 20  # in so few, values that never repeat may still be labels


def is_date_or_number(cell: str) -> bool:
    """Whether a cell is something that no one would call a sentence or a column's name."""
    return is_number(cell) or bool(_DATE.fullmatch(cell))


class Profile:
    """`name` is "" without a header. `counts` are by label key."""

    def __init__(self, place: int, name: str, cells: Sequence[str]) -> None:
        self.place, self.name, self.cells, self.hint = place, name.strip(), cells, hint_in(name)
        given = cells if all(cells) else list(filter(None, cells))
        sample = spread(given, 600)
        self.filled = [text for cell in sample if (text := cell[:200].strip())]
        self.counts = Counter([cell if len(cell) > 40 else label_key(cell) for cell in self.filled])
        self.repeats = len(self.counts) < 0.9 * len(self.filled)
        self.is_varied = 2 * len(self.counts) > len(self.filled)
        present = [cell for cell in self.filled if cell.casefold() not in MISSING]
        self.is_sparse = len(present) * len(given) < max(len(sample) * len(cells), 1) / 2
        some = spread(present, 60)
        numbers, dates = list(filter(is_number, some)), list(filter(_DATE.fullmatch, some))
        most = min(0.9 * len(some), max(len(some) - 1, 2))  # a slip weighs much in a few rows
        units = {unit_of(cell) for cell in numbers if not cell[-1].isdecimal()} - {""}
        self.is_numbers = len(numbers) >= most > 0 and len(units) < 2
        self.is_words = not self.is_numbers and 2 * len(dates) <= len(some)
        self.words = sum(map(word_count, some)) / max(1, len(some))
        # "Braund, Mr. Owen Harris" and "PC 17599" have several words too.
        names = (cell.istitle() or cell.isupper() or cell in numbers for cell in some)
        self.is_names = self.is_words and 2 * sum(names) > len(some)
        if self.hint == "class" and all(map(_SCHOOL_CLASS.fullmatch, self.counts or "-")):
            self.hint = "other"

    @property
    def may_be_labels(self) -> bool:
        is_whole = all(key.lstrip("-").isdecimal() or key in MISSING for key in self.counts)
        is_short = is_whole or (self.is_words and not (self.is_sentences and self.is_varied))
        repeats = self.repeats or (self.is_words and len(self.filled) <= 5)
        is_other = self.hint == "id" or (self.hint == "text" and self.is_varied)
        return is_short and repeats and 0 < len(self.counts) <= MAX_CLASSES and not is_other

    @property
    def is_categories(self) -> bool:
        is_few = 1 < len(self.counts) <= max(len(self.filled) / 10, FEW_ROWS) and not self.is_sparse
        return self.is_words and self.repeats and is_few and self.hint not in ("id", "person")

    @property
    def is_sentences(self) -> bool:
        is_prose = self.words > 1.2 and not self.is_names and self.hint not in ("id", "person")
        is_written = self.is_varied and (is_prose or self.hint == "text")
        is_long = self.words >= (3 if self.hint == "text" else 6)
        return self.is_words and not self.is_sparse and (is_written or is_long)

    @property
    def is_identifiers(self) -> bool:
        """Whether it holds whole numbers that only tell the rows apart."""
        if not all(map(str.isdecimal, self.counts)):
            return False
        first = [int(c.strip()[:20]) for c in self.cells[:FEW_ROWS] if c.strip().isdecimal()] or [0]
        counts_up = first == list(range(first[0], first[0] + len(first)))
        return self.hint == "id" or (counts_up and first[-1] >= (19 if self.name else 4))

    def is_among(self, keys: Collection[str] = MOODS) -> bool:
        """Whether it holds these labels; by default, words like happy and sad."""
        found = [count for key, count in self.counts.items() if key in keys]
        return len(found) > 1 and sum(found) > 0.8 * len(self.filled)

    def is_twin_of(self, other: "Profile") -> bool:
        """Whether it numbers the rows just as the other names them."""
        if not (self.is_numbers and other.is_words and other.repeats and len(self.counts) > 1):
            return False
        # The first rows nearly always rule it out.
        sides = ((self.cells[:end], other.cells[:end]) for end in (10, 100, None))
        return all(len({*zip(a, b, strict=True)}) == len({*a}) == len({*b}) for a, b in sides)
