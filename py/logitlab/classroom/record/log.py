"""A class's record. It only grows, and two copies of it join by union, in any order."""

from __future__ import annotations

import time
from functools import cached_property
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from logitlab.classroom.assignment import assignment_of, digest, given_out, new_id
from logitlab.classroom.record.revisions import Revision, assembled, parts_of
from logitlab.classroom.record.submission import Submission
from logitlab.experiment.document import Experiment

_BARE = "table-"  # starts the identity of work that is collected with no assignment open

Topic = Literal[
    "removed",  # a hand-in
    "same student",  # two hand-ins
    "pooled",  # a hand-in, or "" for the starting rows -> "yes" or "no"
    "counts as",  # a label's key -> a label
    "filed",  # the `holdings` of a file that was saved or opened
]


class Decision(Struct, frozen=True, order=True):
    """The latest on a subject holds. An empty `value` takes the earlier ones back."""

    when: int
    topic: Topic
    subject: str
    value: str


class Record(Struct, frozen=True, dict=True):
    assignment: str = ""  # its identity
    parts: dict[str, Revision] = {}
    editions: dict[str, Experiment] = {}  # as given out, by name
    submissions: dict[str, Submission] = {}  # by fingerprint
    decisions: tuple[Decision, ...] = ()  # in order

    @classmethod
    def bare(cls, name: str = "") -> Record:
        return cls(_BARE + (name or new_id()))

    @property
    def is_bare(self) -> bool:
        return not self.assignment or self.assignment.startswith(_BARE)

    @cached_property
    def copy(self) -> Experiment | None:
        """The teacher's copy at its newest."""
        contents = {name: part.content for name, part in self.parts.items()}
        return assembled(contents) if contents else None

    @property
    def stamp(self) -> int:
        """The time in milliseconds, but later than all that is here, whatever the clock says."""
        stamps = [part.number for part in self.parts.values()]
        stamps += [submission.added for submission in self.submissions.values()]
        stamps += [decision.when for decision in self.decisions[-1:]]
        return max(int(time.time() * 1000), max(stamps, default=0) + 1)

    def decided(self, topic: Topic) -> dict[str, str]:
        latest = {d.subject: d.value for d in self.decisions if d.topic == topic}
        return {subject: value for subject, value in latest.items() if value}

    def holdings(self, lock: str) -> str:
        """Equal while a teacher's file would hold the same of what no link brings back."""
        own = self.copy and self.copy.private
        secrets = [self.parts[name].number for name in ("test", "notes") if own]
        decisions = [decision for decision in self.decisions if decision.topic != "filed"]
        if not (
            self.editions or self.submissions or (own and (own.test or own.typed or own.notes))
        ):
            return ""
        return digest([lock, secrets, sorted(self.editions), sorted(self.submissions), decisions])

    def joined(self, other: Record | None) -> Record:
        """This very record where the other has nothing to add."""
        if other is None or other is self:
            return self
        editions = other.editions | self.editions
        parts, submissions = dict(self.parts), dict(self.submissions)
        for name, part in other.parts.items():
            if name not in parts or _is_later(part, parts[name]):
                parts[name] = part
        for key, theirs in other.submissions.items():
            submissions[key] = submissions.get(key, theirs).joined(theirs)
        submissions = {key: one.resolved(editions) for key, one in submissions.items()}
        decisions = tuple(sorted({*self.decisions, *other.decisions}))
        union = Record(self.assignment, parts, editions, submissions, decisions)
        return self if union == self else union

    def adding(self, new: Submission) -> Record:
        return self.joined(Record(submissions={new.fingerprint: replace(new, added=self.stamp)}))

    def deciding(self, topic: Topic, values: dict[str, str]) -> Record:
        known, when = self.decided(topic), self.stamp
        news = (Decision(when, topic, s, v) for s, v in values.items() if known.get(s, "") != v)
        return self.joined(Record(decisions=tuple(news)))

    def revised(
        self, before: Experiment | None, copy: Experiment, when: int | None = None
    ) -> Record:
        """With a new revision of each part that was changed."""
        old, when = parts_of(before) if before else {}, self.stamp if when is None else when
        known = {name: part.content for name, part in self.parts.items()}
        changed = {
            name: Revision(when, new)
            for name, new in parts_of(copy).items()
            if new not in (old.get(name), known.get(name))
        }
        return replace(self, parts=self.parts | changed) if changed else self

    def as_filed(self, filed: Record, lock: str) -> Record:
        """Knowing that a file holds `filed`."""
        return self.deciding("filed", {filed.holdings(lock): "yes"})

    def with_edition(self, teachers_copy: Experiment) -> Record:
        """Remembering the assignment as students would get it now."""
        edition = given_out(teachers_copy)
        brief = assignment_of(edition)
        return self.joined(Record(editions={brief.edition: edition})) if brief else self


def _is_later(one: Revision, other: Revision) -> bool:
    if one.number != other.number or one.content == other.content:
        return one.number > other.number
    return digest(one.content) > digest(other.content)
