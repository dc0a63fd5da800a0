"""The class's table as formats 1 and 2 kept it: inside a file or a draft, with its key."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from logitlab.classroom.assignment import assignment_of, digest, identity, is_teachers_copy, plain
from logitlab.classroom.record.collection import pair
from logitlab.classroom.record.log import Decision, Record
from logitlab.classroom.record.submission import Submission
from logitlab.experiment.document import Experiment
from logitlab.experiment.spelling import without_dropped_fields


class OldCollection(Struct):
    assignment: str = ""
    key: Annotated[str, Meta(pattern="^(t[0-9a-f]{32}(_[0-9a-f]{16})?)?$")] = ""
    editions: dict[str, Experiment] = {}  # the newest last
    submissions: dict[int, Submission] = {}
    removed: tuple[str, ...] = ()
    same_student: dict[str, str] = {}
    pasted: str = ""
    in_pool: dict[int, bool] = {}
    merges: dict[str, str] = {}
    pools_starters: bool = True

    @classmethod
    def read(cls, json: Any) -> "OldCollection":
        return msgspec.convert(without_dropped_fields(json or {}), cls, str_keys=True)

    def identity(self, experiment: Experiment) -> str:
        brief = assignment_of(experiment) if is_teachers_copy(experiment) else None
        return self.assignment or (
            identity(brief) if brief else Record.bare(digest(self.key)).assignment
        )

    def record(self, experiment: Experiment, saved: float) -> Record:
        """All of it counts as done when it was saved."""
        when = int(saved * 1000)
        works = {s.fingerprint: replace(s, added=n) for n, s in self.submissions.items()}
        by_author = {_author(submission): key for key, submission in works.items()}
        decisions = [
            *(
                Decision(when, "removed", key, "" if key in works else "yes")
                for key in self.removed
            ),
            *(
                Decision(when, "same student", pair(by_author[one], by_author[other]), "yes")
                for one, other in self.same_student.items()
                if one != other and {one, other} <= by_author.keys()
            ),
            *(
                Decision(when, "pooled", self.submissions[n].fingerprint, "yes" if is_in else "no")
                for n, is_in in self.in_pool.items()
                if n in self.submissions
            ),
            *([] if self.pools_starters else [Decision(when, "pooled", "", "no")]),
            *(Decision(when, "counts as", key, label) for key, label in self.merges.items()),
        ]
        old = Record("", {}, self.editions, works, tuple(decisions))
        record = Record(self.identity(experiment)).joined(old)
        return record.revised(None, experiment, when) if is_teachers_copy(experiment) else record


def as_copy(experiment: Experiment, given: Experiment | None) -> Experiment:
    """Students go on getting the rows to try and to test that were in `given`."""
    brief, own = assignment_of(experiment), experiment.private
    if not (brief and own):
        return experiment
    if given:
        own = replace(own, examples=given.to_score, shared_test=given.test)
    brief = replace(brief, id=identity(brief))  # so that it outlives a change of title
    return replace(experiment, brief=brief, private=own, start=None, hand_in=None)


def _author(submission: Submission) -> str:
    student = submission.hand_in.student
    named = [submission.assignment, student, plain(submission.signed)]
    return digest(named) if student else submission.fingerprint
