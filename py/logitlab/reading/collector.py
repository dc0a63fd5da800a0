"""Gather labelled sentences as they are read, within the limits, and account for the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from logitlab.base.messages import Message, shorten
from logitlab.base.work import Work
from logitlab.reading.labels import label_key
from logitlab.reading.limits import MAX_CLASSES, MAX_LABEL_CHARS, MAX_ROWS, MAX_SENTENCE_CHARS
from logitlab.reading.result import Layout, Reading, ReadingError, Skipped, listed
from logitlab.reading.table import Table

NO_LABEL = "It has no label."
NO_SENTENCE = "It has a label but no sentence."
_RARE = 3


class Cut(NamedTuple):
    """A line taken apart."""

    label: str
    text: str


class Doubt(NamedTuple):
    """A line to look at again when all the labels are known; `cut` is the first impression."""

    place: int
    line: int
    raw: str
    cut: Cut | None


class Collector:
    """Sentences in the order of their lines."""

    def __init__(self, known_labels: Iterable[str]) -> None:
        self.known = {label_key(label): label for label in known_labels}
        self.counts: Counter[str] = Counter()  # by label key
        self.exact: set[str] = set()  # labels that are meant just as they are written
        self.notes: list[str] = []
        self._texts: list[str] = []
        self._lines: list[int] = []
        self._unlabelled: dict[int, str] = {}
        self._labels: list[str] = []  # "" holds the place of a line that has no label yet
        self._spellings: dict[str, tuple[str, str]] = {}
        self._skipped: list[Skipped] = []
        self._doubts: list[Doubt] = []

    def add(self, line: int, text: str, label: str, raw: str = "") -> None:
        """Take a sentence. Given its `raw` line, one with a rare label gets a second look."""
        if len(label) > MAX_LABEL_CHARS or len(text) > MAX_SENTENCE_CHARS:
            self.skip(line, text, _too_long(label))
            return
        if not label:
            self.skip(line, text, NO_LABEL)
            return
        label, key = self._spelling(label)
        self.counts[key] += 1
        if raw and self.counts[key] <= _RARE:
            self._doubts.append(Doubt(len(self._texts), line, raw, Cut(label, text)))
        self._lines.append(line)
        self._texts.append(text)
        self._labels.append(label)

    def hold(self, line: int, raw: str) -> None:
        """Keep the place of a line that is not in the form of the others."""
        self._doubts.append(Doubt(len(self._texts), line, raw, None))
        self._lines.append(line)
        self._texts.append("")
        self._labels.append("")

    def skip(self, line: int, text: str, reason: str, sentence: str = "") -> None:
        """List a line as not used."""
        if reason == NO_LABEL:
            self._unlabelled[line] = sentence or text
        self._skipped.append(Skipped(line, shorten(text), Message(reason), reason == NO_LABEL))

    def is_overflowing(self) -> bool:
        """Whether there are so many labels that reading on is pointless. Enforces MAX_ROWS."""
        unusable = len(self._skipped) + len(self._doubts)
        if len(self._texts) - len(self._doubts) > MAX_ROWS or unusable > 2 * MAX_ROWS:
            raise too_many_rows()
        return len(self.counts) > 10 * MAX_CLASSES

    def settle(self, second_look: Callable[[Doubt], Cut | str]) -> Work[None]:
        """Decide the doubtful lines. `second_look` gives a cut, or the reason for having none."""
        for done, doubt in enumerate(self._doubts):
            verdict = second_look(doubt)
            if isinstance(verdict, Cut) and len(verdict.text) > MAX_SENTENCE_CHARS:
                verdict = _too_long("")
            if isinstance(verdict, Cut):
                self._labels[doubt.place] = self._spelling(verdict.label)[0]
                self._texts[doubt.place] = verdict.text
            else:
                self._labels[doubt.place] = ""
                self.skip(doubt.line, doubt.raw, verdict)
            if done % 200 == 199:
                yield done / len(self._doubts)
        self._doubts.clear()

    def reading(self, layout: Layout) -> Reading:
        """The result, with each label in one spelling."""
        spelling = self._one_spelling_each()
        if len(distinct := dict.fromkeys(spelling.values())) > MAX_CLASSES:
            raise too_many_labels(list(distinct), layout)
        found = zip(self._lines, self._texts, self._labels, strict=True)
        rows = [(line, text, spelling[label]) for line, text, label in found if label]
        rows += [(line, text, "") for line, text in self._unlabelled.items()]
        rows.sort(key=lambda row: row[0])
        if len(rows) > MAX_ROWS:
            raise too_many_rows()
        table = Table.of((row[1] for row in rows), (row[2] for row in rows))
        skipped = tuple(sorted(self._skipped, key=lambda skipped: skipped.line))
        return Reading(table, tuple(row[0] for row in rows), skipped, tuple(self.notes), layout)

    def _spelling(self, label: str) -> tuple[str, str]:
        """One shared copy of a label, and its key."""
        if label not in self._spellings:
            self._spellings[label] = label, label_key(label)
        return self._spellings[label]

    def _one_spelling_each(self) -> dict[str, str]:
        uses = Counter(filter(None, self._labels))
        keys = {self._spellings[label][1] for label in uses}
        groups = defaultdict(list)
        for label in uses:
            key = self._spellings[label][1]
            # "happy." is the label "happy" at the end of a sentence.
            is_loose = key[:-1] in keys and key not in self.known and label not in self.exact
            groups[key[:-1] if is_loose and key.endswith(".") else key].append(label)
        spelling = {}
        for key, group in groups.items():
            # Ties go to the shorter, then the lower-case one, so that row order does not matter.
            proper = [label for label in group if self._spellings[label][1] == key] or group
            commonest = max(proper, key=lambda label: (uses[label], -len(label), label))
            chosen = self.known.get(key, commonest)
            spelling.update(dict.fromkeys(group, chosen))
            if others := [label for label in group if label != chosen]:
                self.notes.append(f'Counted {listed(others)} as the label "{chosen}".')
        return spelling


def too_many_rows() -> ReadingError:
    """The refusal of more than MAX_ROWS rows."""
    return ReadingError(f"This has more than the limit of {MAX_ROWS:,} rows. Keep fewer rows.")


def too_many_labels(labels: list[str], layout: Layout) -> ReadingError:
    """The refusal of more than MAX_CLASSES labels."""
    return ReadingError(
        f"There are more than {MAX_CLASSES} different labels, such as {listed(labels[:3])}, and "
        f"the limit is {MAX_CLASSES}. If these are identifiers or names, pick the column that "
        "holds the labels; otherwise merge or remove some labels.",
        layout,
    )


def _too_long(label: str) -> str:
    if len(label) > MAX_LABEL_CHARS:
        return f"Its label is longer than {MAX_LABEL_CHARS} characters."
    return f"It is longer than {MAX_SENTENCE_CHARS:,} characters."
