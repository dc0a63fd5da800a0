"""The class's table, for the page and for a spreadsheet."""

import time

from msgspec import Struct

from logitlab.base.memo import Memo
from logitlab.base.messages import Message, message, message_n, say
from logitlab.base.work import Work
from logitlab.classroom.assignment import assignment_of, name_key
from logitlab.classroom.collecting.flags import Flags, flag_all
from logitlab.classroom.collecting.marking import Mark, mark_all, teachers_slips
from logitlab.classroom.private import private_test
from logitlab.classroom.record.collection import Collection
from logitlab.classroom.record.submission import Submission
from logitlab.experiment.document import Experiment
from logitlab.features.parsed import measured_columns
from logitlab.reading.table import Table


class Result(Struct, frozen=True):
    """One row of the table: a student's latest submission, and their others.

    `slips` are the labels that the teacher seems to have misspelt, which no student is noted for.
    """

    submission: Submission
    others: list[Submission]
    mark: Mark
    flags: Flags
    slips: tuple[str, ...]

    @property
    def earlier(self) -> int:
        return sum(other.is_work for other in self.others)

    @property
    def notes(self) -> list[Message]:
        notes = [self.submission.problem, *self.flags.notes, self.mark.note]
        own = name_key(self.submission.signed)
        if names := {
            o.signed: None for o in self.others if o.is_work and name_key(o.signed) != own
        }:
            notes.append(message("Signed earlier as {names}.", names=tuple(names)))
        if self.submission.hand_in.is_reopened and self.earlier:
            notes.append(message("An earlier hand-in was reopened under a new PIN to make this."))
        if any(o.problem and o.added > self.submission.added for o in self.others):
            notes.append(message("A link that they sent after this one could not be read."))
        if lacking := tuple(label for label in self.mark.lacking if label not in self.slips):
            notes.append(
                message_n(
                    "It lacks the label {labels}, so those tests count as wrong.",
                    "It lacks the labels {labels}, so those tests count as wrong.",
                    len(lacking),
                    labels=lacking,
                )
            )
        return list(filter(None, notes))

    @property
    def origin(self) -> str:
        """Where it came from, if the name does not tell the teacher whom to ask."""
        submission = self.submission
        if not submission.signed:
            return str(submission.place) if submission.sender else ""
        if submission.email and self.flags.namesake:
            return submission.email
        return (
            "" if name_key(submission.sender) == name_key(submission.signed) else submission.sender
        )


def tabulate(collection: Collection, awaited: dict[str, Table], memo: Memo) -> Work[list[Result]]:
    """A row for every student, tested on the private test."""
    copy, works = collection.record.copy or Experiment(), collection.submissions
    marks = yield from mark_all(collection, private_test(copy), awaited, memo)
    brief, slips = assignment_of(copy), teachers_slips(collection, copy)
    inputs = (works, collection.rows, collection.assignment, brief)
    flags = memo.keep("flags", inputs, lambda: flag_all(collection, brief))
    return [
        Result(
            works[key],
            [works[o] for o in others],
            marks.get(key, Mark()),
            flags.get(key, Flags()),
            slips,
        )
        for key, *others in collection.rows
    ]


def handed_in(submission: Submission) -> str:
    """When, by the student's clock and in this device's time zone."""
    seconds = submission.hand_in.time
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(seconds)) if seconds else ""


def counts(submission: Submission) -> list[int] | None:
    """Its sentences, and how many of them were added, changed and labelled."""
    if submission.experiment is None:
        return None
    own = submission.own
    return [len(submission.experiment.table), len(own.added), len(own.changed), len(own.labelled)]


def count_headings(on_screen: Experiment) -> list[str]:
    total = say("Rows") if measured_columns(on_screen.table) else say("Sentences")
    # Translators: headings over numbers of sentences.
    return [total, say("Added"), say("Changed"), say("Labelled")]


def spreadsheet_headings(on_screen: Experiment) -> list[str]:
    """The count and its total have a column each: a spreadsheet would take "7/10" for a date."""
    right = say("Right on the private test (too noisy to be a grade)")
    return [
        *(say("Name"), say("Handed in"), say("Answer"), *count_headings(on_screen), say("Removed")),
        *(right, say("Out of"), say("Earlier hand-ins"), say("Notes"), say("From")),
    ]


def spreadsheet_row(result: Result, test_size: int) -> list[str | int]:
    submission, right, counted = result.submission, result.mark.right, counts(result.submission)
    source = dict.fromkeys([str(submission.place), submission.sender, submission.email])
    return [
        submission.name,
        handed_in(submission),
        submission.answer,
        *([*counted, len(submission.own.removed)] if counted else [""] * 5),
        *(("", "") if right is None else (right, test_size)),
        result.earlier,
        " ".join(map(str, result.notes)),
        say(", ").join(filter(None, source)),
    ]
