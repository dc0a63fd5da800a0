"""The class's table, for the page and for a spreadsheet."""

from msgspec import Struct

from logitlab.base.memo import Memo
from logitlab.base.work import Work
from logitlab.classroom.collection import Collection, Submission, plain
from logitlab.classroom.flags import expected_assignment, flag_all
from logitlab.classroom.marking import Mark, mark_all
from logitlab.classroom.private import private_test
from logitlab.experiment.document import Experiment


class Result(Struct, frozen=True):
    """One row of the table."""

    number: int
    submission: Submission
    mark: Mark
    flags: list[str]

    @property
    def notes(self) -> list[str]:
        return list(filter(None, [self.submission.problem, *self.flags, self.mark.note]))

    @property
    def origin(self) -> str:
        """Where it came from, if the name does not tell the teacher whom to ask."""
        submission = self.submission
        if submission.signed:
            is_news = submission.sender and plain(submission.sender) != plain(submission.signed)
            return submission.sender if is_news else ""
        return submission.place if submission.sender else ""


def tabulate(collection: Collection, on_screen: Experiment, memo: Memo) -> Work[list[Result]]:
    """A row for every submission, tested on the private test of the experiment on screen."""
    marks = yield from mark_all(collection, private_test(on_screen), memo)
    assignment = expected_assignment(collection, on_screen)
    inputs = (collection.submissions, assignment)
    flags = memo.keep("flags", inputs, lambda: flag_all(collection, assignment))
    return [
        Result(number, submission, marks.get(number, Mark()), flags.get(number, []))
        for number, submission in collection.submissions.items()
    ]


def spreadsheet_rows(results: list[Result], test_size: int) -> list[list[str | int]]:
    """The count and its total have a column each: a spreadsheet would take "7/10" for a date."""
    right = "Right on the private test (too noisy to be a grade)"
    rows: list[list[str | int]] = [
        ["Name", "Answer", "Sentences", right, "Out of", "Notes", "From"]
    ]
    for result in results:
        submission, count = result.submission, result.mark.right
        rows.append(
            [
                submission.name,
                submission.answer,
                len(submission.experiment.table) if submission.experiment else "",
                "" if count is None else count,
                "" if count is None else test_size,
                " ".join(result.notes),
                ", ".join(filter(None, [submission.place, submission.sender])),
            ]
        )
    return rows
