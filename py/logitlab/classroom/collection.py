"""What a teacher holds besides the assignment: its editions, the class's work, and the key."""

from __future__ import annotations

from collections import defaultdict
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from logitlab.base.messages import Message, message
from logitlab.classroom.assignment import assignment_of, digest, given_out, identity, plain
from logitlab.classroom.changes import Changes, applied
from logitlab.classroom.own_work import OwnWork, contents, own_work
from logitlab.experiment.checks import DamagedError
from logitlab.experiment.document import Experiment, HandIn, Private
from logitlab.reading import label_key
from logitlab.reading.table import Table

MAX_SUBMISSIONS = 500
MAX_CHARS = 100_000_000  # of all the submissions together
TEACHERS_KEY = "t"  # what a teacher's key starts with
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
        if self.hand_in.time or not self.experiment:
            return digest([self.assignment, self.hand_in])
        return digest([self.assignment, self.hand_in, self.sentences_key, self.settings_key])

    @cached_property
    def author(self) -> str:
        """Equal for each hand-in of one piece of work under one name."""
        student = self.hand_in.student
        return (
            digest([self.assignment, student, plain(self.signed)]) if student else self.fingerprint
        )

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
        if self.experiment or not self.changes or self.changes.edition not in editions:
            return self
        try:
            return replace(self, experiment=applied(self.changes, editions[self.changes.edition]))
        except DamagedError:
            problem = message("This work does not fit the assignment. Ask for it again.")
            return Submission(self.place, self.name, problem=problem, link=self.fingerprint)


class Collection(Struct, frozen=True):
    """Submissions by number, in the order they came. A number is never used twice."""

    assignment: str = ""  # its identity; "" where work is collected with no teacher's copy open
    # Seals the teacher's drafts. It is made from a password, or at random for a bare table.
    key: Annotated[str, Meta(pattern=f"^({TEACHERS_KEY}[0-9a-f]{{32}}(_[0-9a-f]{{16}})?)?$")] = ""
    filed: str = ""  # the `holdings` of the last file that the teacher saved or opened on purpose
    editions: dict[str, Experiment] = {}  # as given out, by name, the newest last

    submissions: dict[int, Submission] = {}
    last_number: int = 0
    removed: tuple[str, ...] = ()  # fingerprints, so that an older file does not bring them back
    same_student: dict[str, str] = {}  # an author -> the one that they are known to be
    pasted: str = ""  # in the box, and not added yet
    # Slow ones that the teacher has waited for, each with the test that it was tried on.
    awaited: dict[int, Table] = {}

    in_pool: dict[int, bool] = {}  # where the teacher has said
    merges: dict[str, str] = {}  # a label's key -> the label it counts as
    pools_starters: bool = True

    def holdings(self, private: Private | None) -> str:
        """Equal while a teacher's file would hold the same of what no link brings back."""
        rows = sorted(submission.fingerprint for submission in self.submissions.values())
        return digest([private, rows, sorted(self.editions)])

    def as_filed(self, private: Private | None) -> Collection:
        return replace(self, filed=self.holdings(private))

    def newest_edition(self) -> Experiment | None:
        return next(reversed(self.editions.values()), None)

    def students(self) -> list[list[int]]:
        """The table's rows: each student's submissions, the one that counts first."""
        rows = defaultdict(list)
        for number, submission in self.submissions.items():
            rows[self._student(submission)].append((submission.hand_in.time, number))
        return [[number for _, number in sorted(row, reverse=True)] for row in rows.values()]

    def row_of(self, number: int) -> list[int]:
        return next((row for row in self.students() if number in row), [])

    def latest(self) -> dict[int, Submission]:
        return {row[0]: self.submissions[row[0]] for row in self.students()}

    def adding(self, new: Submission) -> Collection:
        """With `new`, unless it is there already. One name from one address is one student."""
        number = self.last_number + 1
        for known, old in self.submissions.items():
            if old.fingerprint == new.fingerprint:
                if old.experiment or not new.experiment:
                    return self
                number = known  # it has now come whole
        added = replace(
            self,
            submissions=self.submissions | {number: new.resolved(self.editions)},
            last_number=max(number, self.last_number),
        )
        for known, old in self.submissions.items() if new.email and new.signed else ():
            if _sent_by(old) == _sent_by(new):
                return added.as_one_student(number, known)
        return added

    def as_one_student(self, number: int, other: int) -> Collection:
        one, two = (self._student(self.submissions[n]) for n in (number, other))
        known = {who: two if known == one else known for who, known in self.same_student.items()}
        return replace(self, same_student=known | {one: two})

    def without(self, numbers: list[int]) -> Collection:
        return replace(
            self,
            submissions={n: s for n, s in self.submissions.items() if n not in numbers},
            removed=(*self.removed, *(self.submissions[n].fingerprint for n in numbers)),
        )

    def lacking_from(self, later: Collection) -> Collection:
        """The rows that Undo has taken out of `later` count as removed."""
        had = (submission.fingerprint for submission in later.submissions.values())
        has = {submission.fingerprint for submission in self.submissions.values()}
        return replace(self, removed=tuple(sorted({*self.removed, *later.removed, *had} - has)))

    def joining(self, other: Collection) -> Collection:
        """With what another copy of the table holds that this one has never seen."""
        joined = replace(
            self.with_editions(other.editions),
            same_student=other.same_student | self.same_student,
            filed=self.filed or other.filed,
        )
        for number, submission in other.submissions.items():
            if submission.fingerprint not in self.removed:
                before, joined = joined, joined.adding(submission)
                if joined.last_number > before.last_number and number in other.in_pool:
                    said = {joined.last_number: other.in_pool[number]}
                    joined = replace(joined, in_pool=joined.in_pool | said)
        return joined

    def with_edition(self, teachers_copy: Experiment) -> Collection:
        """Remembering the assignment as students would get it now."""
        edition = given_out(teachers_copy)
        brief = assignment_of(edition)
        if brief is None or brief.edition == next(reversed(self.editions), None):
            return self
        earlier = {name: one for name, one in self.editions.items() if name != brief.edition}
        return replace(self, editions=earlier | {brief.edition: edition}).resolved()

    def with_editions(self, editions: dict[str, Experiment]) -> Collection:
        if editions.keys() <= self.editions.keys():
            return self
        older = {name: one for name, one in editions.items() if name not in self.editions}
        return replace(self, editions=older | self.editions).resolved()

    def resolved(self) -> Collection:
        submissions = {n: s.resolved(self.editions) for n, s in self.submissions.items()}
        return replace(self, submissions=submissions)

    def merging(self, label: str, into: str) -> Collection:
        """Count `label`, and all that count as it, as `into`. An empty `into` sets it apart."""
        key = label_key(label)
        merges = {
            other: into if into and label_key(target) == key else target
            for other, target in self.merges.items()
            if other != key
        }
        return replace(self, merges=merges | ({key: into} if into else {}))

    def _student(self, submission: Submission) -> str:
        return self.same_student.get(submission.author, submission.author)


def settings_key(experiment: Experiment) -> str:
    """Of everything but the sentences that decides what the model answers, and of the code."""
    e = experiment
    training = e.training if e.training.stepwise else None
    return digest(
        [e.words, e.c, e.standardise, e.balanced, e.threshold, e.held_out, training, e.code]
    )


def _sent_by(submission: Submission) -> tuple[str, ...]:
    return submission.assignment, plain(submission.signed), submission.email


def _size(experiment: Experiment | None) -> int:
    if experiment is None:
        return 0
    tables = (experiment.table, experiment.test, experiment.to_score)
    weights = sum(len(given.words) * len(given.bias) for given in experiment.kept_weights)
    return sum(map(_table_size, tables)) + _ROW_CHARS * weights + _size(experiment.start)


def _table_size(table: Table) -> int:
    return sum(sum(map(len, column.cells)) for column in table.columns) + _ROW_CHARS * len(table)
