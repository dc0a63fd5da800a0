"""One hand-in, as it was collected."""

from __future__ import annotations

from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from logitlab.base.messages import Message, message
from logitlab.classroom.assignment import assignment_of, digest, identity, name_key, plain
from logitlab.classroom.changes import Changes, applied
from logitlab.classroom.own_work import OwnWork, contents, own_work
from logitlab.experiment.checks import DamagedError
from logitlab.experiment.document import Experiment, HandIn
from logitlab.reading import label_key
from logitlab.reading.table import Table

_ROW_CHARS = 50  # what keeping a sentence costs besides its text


class Submission(Struct, frozen=True, eq=False, dict=True):
    """One link or file: work, or else the problem with it.

    Work that came as `changes` has no `experiment` until its edition is at hand.
    """

    place: Message  # a row, a line or a file
    sender: str = ""  # who the sheet, or the text beside the link, says it is from
    experiment: Experiment | None = None
    changes: Changes | None = None
    problem: Message | None = None
    link: str = ""  # a broken link, to know it when it comes again
    email: str = ""  # the sender's, where a sheet has it
    added: int = 0  # when it was first collected; see `log.stamp`

    @property
    def hand_in(self) -> HandIn:
        work = self.changes or self.experiment
        return (work and work.hand_in) or HandIn()

    @property
    def signed(self) -> str:
        """The name that the student typed."""
        return " ".join(self.hand_in.name.split())

    @property
    def name(self) -> str:
        return self.signed or self.sender or str(self.place)

    @property
    def answer(self) -> str:
        return self.hand_in.answer.strip()

    @property
    def assignment(self) -> str:
        """The identity of the one that it was made from, or ""."""
        brief = self.experiment and assignment_of(self.experiment)
        return self.changes.assignment if self.changes else identity(brief) if brief else ""

    @property
    def title(self) -> str:
        brief = self.experiment and assignment_of(self.experiment)
        return brief.title if brief else self.changes.title if self.changes else ""

    @cached_property
    def fingerprint(self) -> str:
        """Equal for the same thing, however it came and whatever stood beside it."""
        if not (self.changes or self.experiment):
            known_by = (self.sender, self.link) if self.sender or self.link else self.place
            return digest([known_by, self.problem])
        # Stored records name their hand-ins by this, so these fields never change.
        signed = {key: getattr(self.hand_in, key) for key in ("name", "answer", "student", "time")}
        if self.hand_in.time or not self.experiment:
            return digest([self.assignment, signed])
        return digest([self.assignment, signed, self.sentences_key, self.settings_key])

    @property
    def is_work(self) -> bool:
        return bool(self.changes or self.experiment) and not self.problem

    @cached_property
    def marks_of_author(self) -> list[str]:
        """Two hand-ins that share any of these are one student's."""
        marks, student = [self.fingerprint], self.hand_in.student
        if student:
            marks.append(digest([self.assignment, student]))
        if self.email and self.signed:
            marks.append(digest([self.assignment, name_key(self.signed), self.email]))
        return marks

    @cached_property
    def size(self) -> int:
        """Roughly the memory that it takes, in characters."""
        waiting = _table_size(self.changes.table) if self.changes else 0
        return (_size(self.experiment) or waiting) + len(self.link)

    @cached_property
    def own(self) -> OwnWork:
        return own_work(self.experiment) if self.experiment else OwnWork()

    @cached_property
    def sentences_key(self) -> str:
        """Equal for the same sentences in any order, letter case and spacing."""
        table = self.experiment.table if self.experiment else Table()
        rows = zip(table.labels, contents(table, table), strict=True)
        return digest(sorted((label_key(label), *map(plain, row)) for label, row in rows))

    @cached_property
    def settings_key(self) -> str:
        return settings_key(self.experiment) if self.experiment else ""

    def resolved(self, editions: dict[str, Experiment]) -> Submission:
        if self.experiment or self.problem:
            return self
        if not self.changes or self.changes.edition not in editions:
            return self
        try:
            return replace(self, experiment=applied(self.changes, editions[self.changes.edition]))
        except DamagedError:
            problem = message("This work does not fit the assignment. Ask for it again.")
            return replace(self, problem=problem)

    def joined(self, same: Submission) -> Submission:
        """All that is known of one hand-in that came in two ways, whichever came first."""
        told = min(self, same, key=lambda s: (not s.email, s.added, s.sender, s.email))
        whole = self if self.experiment or not same.experiment else same
        added = min(self.added, same.added)
        if whole is self and (told.sender, told.email, added) == (
            self.sender,
            self.email,
            self.added,
        ):
            return self
        return replace(whole, place=told.place, sender=told.sender, email=told.email, added=added)


def settings_key(experiment: Experiment) -> str:
    """Of everything but the sentences that decides what the model answers, and of the code."""
    e = experiment
    training = e.training if e.training.stepwise else None
    settings = [e.words, e.c, e.standardise, e.balanced, e.threshold, e.held_out, training, e.code]
    return digest([*settings, "curved"] if e.curved else settings)


def _size(experiment: Experiment | None) -> int:
    if experiment is None:
        return 0
    tables = (experiment.table, experiment.test, experiment.to_score)
    weights = sum(len(given.words) * len(given.bias) for given in experiment.kept_weights)
    return sum(map(_table_size, tables)) + _ROW_CHARS * weights + _size(experiment.start)


def _table_size(table: Table) -> int:
    return sum(sum(map(len, column.cells)) for column in table.columns) + _ROW_CHARS * len(table)
