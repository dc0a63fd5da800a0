"""The class's table, which is a function of its record."""

from collections import defaultdict
from collections.abc import Iterable

from msgspec import Struct

from logitlab.classroom.assignment import name_key
from logitlab.classroom.record.log import Record
from logitlab.classroom.record.submission import Submission
from logitlab.reading import label_key


class Collection(Struct, frozen=True):
    """A row is one student's submissions by fingerprint: the one that counts, then the others."""

    record: Record
    rows: list[list[str]]
    removed: list[list[str]]

    @property
    def assignment(self) -> str:
        """Empty where work is collected with no teacher's copy open."""
        return "" if self.record.is_bare else self.record.assignment

    @property
    def submissions(self) -> dict[str, Submission]:
        return self.record.submissions

    def row_of(self, work: str) -> list[str]:
        return next((row for row in self.rows if work in row), [])

    def joins_in(self, work: str) -> list[str]:
        """The teacher's decisions that made its row one."""
        row = set(self.row_of(work))
        return [two for two in self.record.decided("same student") if row & set(two.split())]

    def latest(self) -> dict[str, Submission]:
        return {row[0]: self.submissions[row[0]] for row in self.rows}


def collection_of(record: Record) -> Collection:
    works, gone = record.submissions, record.decided("removed")
    in_order = sorted(works, key=lambda key: (works[key].added, key))
    students = _students(record, [key for key in in_order if key not in gone])

    def rows(keys: Iterable[str]) -> list[list[str]]:
        found = defaultdict(list)
        for key in keys:
            found[students[key]].append(key)
        return [sorted(row, key=rank, reverse=True) for row in found.values()]

    def rank(key: str) -> tuple[bool, int, int, str]:
        return works[key].is_work, works[key].hand_in.time, works[key].added, key

    kept = rows(key for key in in_order if key not in gone)
    return Collection(record, kept, rows(key for key in in_order if key in gone))


def pair(work: str, other: str) -> str:
    return " ".join(sorted((work, other)))


def merging(merges: dict[str, str], label: str, into: str) -> dict[str, str]:
    """Count `label`, and all that count as it, as `into`. An empty `into` sets it apart."""
    key = label_key(label)
    followers = [other for other, target in merges.items() if into and label_key(target) == key]
    return dict.fromkeys([*followers, key], into)


def _students(record: Record, shown: list[str]) -> dict[str, str]:
    """For each submission, a name that all of the same student's share."""
    works, leaders = record.submissions, dict[str, str]()

    def leader(mark: str) -> str:
        while mark in leaders:
            mark = leaders[mark]
        return mark

    def join(one: str, other: str) -> None:
        if leader(one) != leader(other):
            leaders[leader(one)] = leader(other)

    for key, submission in works.items():
        for mark in submission.marks_of_author:
            join(mark, key)
    for two in record.decided("same student"):
        join(two.partition(" ")[0], two.partition(" ")[2])
    readable = [key for key in shown if works[key].is_work]
    names = {key: {name_key(works[key].sender), name_key(works[key].signed)} for key in readable}
    for key, broken in works.items():
        if broken.is_work:
            continue
        sender = name_key(broken.sender)
        theirs = {
            leader(other)
            for other in readable
            if sender and sender in names[other] and _may_be_same(broken.email, works[other].email)
        }
        if len(theirs) == 1 and key in shown:  # the link was cut, and was then sent whole
            join(key, theirs.pop())
    return {key: leader(key) for key in works}


def _may_be_same(email: str, other: str) -> bool:
    return email == other or not (email and other)
