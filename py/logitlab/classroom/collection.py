"""A class's submissions, and what the teacher has decided about them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from logitlab.experiment.document import Experiment
from logitlab.reading import label_key
from logitlab.reading.table import Table

MAX_SUBMISSIONS = 500
MAX_CHARS = 100_000_000  # of all the submissions together
_ROW_CHARS = 50  # what keeping a sentence costs besides its text


class Submission(Struct, frozen=True, eq=False, dict=True):
    """One link or file: an experiment, or else the problem with it."""

    place: str  # "Row 4", "Line 2" or a file's name
    sender: str = ""  # who the sheet, or the text beside the link, says it is from
    experiment: Experiment | None = None
    problem: str = ""
    link: str = ""  # a broken link, to know it when it comes again

    @property
    def signed(self) -> str:
        """The name that the student typed."""
        hand_in = self.experiment and self.experiment.hand_in
        return " ".join(hand_in.name.split()) if hand_in else ""

    @property
    def name(self) -> str:
        return self.signed or self.sender or self.place

    @property
    def answer(self) -> str:
        hand_in = self.experiment and self.experiment.hand_in
        return hand_in.answer.strip() if hand_in else ""

    @cached_property
    def json(self) -> str:
        """As drafts keep it."""
        return msgspec.json.encode(self).decode()

    @cached_property
    def size(self) -> int:
        """Roughly the memory that it takes, in characters."""
        return _size(self.experiment) + len(self.link)

    @cached_property
    def sentences_key(self) -> str:
        """Equal for the same sentences in any order, letter case and spacing."""
        return sentences_key(self.experiment.table) if self.experiment else ""

    @cached_property
    def keeps_starting_sentences(self) -> bool:
        start = self.experiment and self.experiment.start
        return start is not None and self.sentences_key == sentences_key(start.table)

    def repeats(self, other: Submission) -> bool:
        """Whether it is `other` again. One link from two senders is two submissions."""
        if self.experiment is None:
            is_same = (self.sender, self.link, self.problem) == (
                other.sender,
                other.link,
                other.problem,
            )
            return is_same and (bool(self.sender or self.link) or self.place == other.place)
        is_same_sender = not self.sender or self._other_sender == other._other_sender
        return is_same_sender and self.experiment == other.experiment

    @property
    def _other_sender(self) -> str:
        """Who sent it, unless that is the student who signed it."""
        sender, signed = (set(re.findall(r"\w+", plain(n))) for n in (self.sender, self.signed))
        return "" if signed and (signed <= sender or sender <= signed) else self.sender


class Collection(Struct, frozen=True):
    """Submissions by number, in the order they came. A number is never used twice."""

    submissions: dict[int, Submission] = field(default_factory=dict)
    last_number: int = 0
    pasted: str = ""  # in the box, and not added yet
    # Slow ones that the teacher has waited for, each with the test that it was tried on.
    awaited: dict[int, Table] = field(default_factory=dict)

    in_pool: dict[int, bool] = field(default_factory=dict)  # where the teacher has said
    merges: dict[str, str] = field(default_factory=dict)  # a label's key -> the label it counts as
    pools_starters: bool = True
    reading: tuple[int, int] | None = None  # the submission being read, and from which sentence

    def adding(self, found: Iterable[Submission]) -> Collection:
        """With those of `found` that it does not hold already."""
        submissions, number = dict(self.submissions), self.last_number
        for new in found:
            if not any(map(new.repeats, submissions.values())):
                number += 1
                submissions[number] = new
        return replace(self, submissions=submissions, last_number=number)

    def without(self, number: int) -> Collection:
        return replace(self, submissions={n: s for n, s in self.submissions.items() if n != number})

    def merging(self, label: str, into: str) -> Collection:
        """Count `label`, and all that count as it, as `into`. An empty `into` sets it apart."""
        key = label_key(label)
        merges = {
            other: into if into and label_key(target) == key else target
            for other, target in self.merges.items()
            if other != key
        }
        return replace(self, merges=merges | ({key: into} if into else {}))


def plain(text: str) -> str:
    """Without the differences of letter case and spacing."""
    return " ".join(text.casefold().split())


def sentences_key(sentences: Table) -> str:
    rows = zip(sentences.labels, sentences.texts, strict=True)
    return "\n".join(sorted(f"{label_key(label)}\t{plain(text)}" for label, text in rows))


def _size(experiment: Experiment | None) -> int:
    if experiment is None:
        return 0
    texts = (*experiment.table.texts, *experiment.test.texts, *experiment.to_score.texts)
    weights = experiment.kept_weights
    rows = len(texts) + sum(len(given.words) * len(given.bias) for given in weights)
    return sum(map(len, texts)) + _ROW_CHARS * rows + _size(experiment.start)
