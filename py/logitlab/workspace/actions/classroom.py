"""Setting, handing in and collecting work."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.reading.table import Table
from logitlab.workspace.actions import Action, OpenedFile, Typing

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


class TypeLinks(Typing, frozen=True):
    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, pasted=self.value)


class AddLinks(Action, frozen=True):
    """Move what was pasted into the table. If it holds no link, it stays in the box."""

    is_once = True


class AddFiles(Action, frozen=True):
    """Add students' files and response sheets. A teacher's copy among them is opened."""

    files: tuple[OpenedFile, ...] = ()


class RemoveRow(Action, frozen=True):
    """`work`, here and below, is a submission's fingerprint."""

    change = message("removing a row")

    work: str


class CountThis(Action, frozen=True):
    """Removes the same student's later hand-ins."""

    change = message("removing a row")

    work: str


class PutBack(Action, frozen=True):
    change = message("putting a row back")

    work: str


class JoinRows(Action, frozen=True):
    """Two rows with one name are one student's."""

    change = message("joining two rows")

    work: str
    other: str


class PartRows(Action, frozen=True):
    """The rows that were joined into this one are two students' after all."""

    change = message("parting two rows")

    work: str


class Look(Action, frozen=True):
    """Open a dialog on one submission's sentences from the `first` on, or on nobody's."""

    dialog: str
    work: str = ""
    first: int = 0
    at_disputes: bool = False


class TryOnSubmission(Typing, frozen=True):
    """A sentence for the student's model to score. It is kept nowhere."""

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, looking=replace(workspace.looking, tried=self.value))


class WaitForSubmission(Action, frozen=True):
    """Train a slow submission to its end. Cancelling leaves the table as it was."""

    work: str


class DownloadResults(Action, frozen=True):
    """The table as a spreadsheet."""

    is_once = True

    as_workbook: bool = False


class TypeName(Typing, frozen=True):
    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, name_typed=self.value[:200])


class TypeAnswer(Typing, frozen=True):
    pass


class GiveName(Action, frozen=True):
    """Begin, or go on, under the name that has been typed. `is_new` in spite of a namesake."""

    can_be_cancelled = False

    pin: str = ""
    is_new: bool = False


class CorrectName(Action, frozen=True):
    pin: str = ""


class OpenHandIn(Action, frozen=True):
    """The way back in without the PIN."""

    link: str = ""


class FinishHandIn(Action, frozen=True):
    """On to the link, once it has a name in it."""

    change = message("handing in")


class StartAfresh(Action, frozen=True):
    """The assignment as it was given out, for the next student."""

    change = message("starting afresh")


class DeleteMyWork(Action, frozen=True):
    """The same, with nothing of this student's left in the browser."""


class IncludeInPool(Action, frozen=True):
    """With no `work`, the starting rows."""

    change = message("choosing what to pool")

    work: str = ""
    value: bool = False


class MergeLabel(Action, frozen=True):
    """Count `label` as the label `value`, or as itself if that is empty."""

    change = message("merging labels")

    label: str
    value: str = ""


class OpenPool(Action, frozen=True):
    """Put everyone's sentences on screen as one experiment."""

    change = message("pooling the sentences")


class SetAssignment(Action, frozen=True):
    """Make what is on screen the teacher's copy of a new assignment, with a table of its own."""

    is_once = True

    with_sentences: bool


class LeaveAssignment(Action, frozen=True):
    """Go on with its sentences and settings only."""


class DeleteAssignment(Action, frozen=True):
    is_sure: bool = False


class GiveRows(Action, frozen=True):
    """Put the rows that are being scored, or tested on, into the assignment, or take them out."""

    change = message("choosing what students get")

    use: Literal["score", "test"]
    is_given: bool

    def applied(self, workspace: Workspace) -> Workspace:
        own, field = (
            workspace.experiment.private,
            "examples" if self.use == "score" else "shared_test",
        )
        rows = workspace.table_for(self.use).without_carried() if self.is_given else Table()
        return workspace.edited(
            replace(workspace.experiment, private=own and replace(own, **{field: rows}))
        )


class FixLabels(Action, frozen=True):
    """Keep students to the labels in use, or let them use any."""

    change = message("choosing the labels")

    value: bool = False


class TypeLabels(Typing, frozen=True):
    """The labels that students may use besides those of the teacher's sentences."""


class OfferPanels(Action, frozen=True):
    """None is all of them."""

    change = message("choosing the tools")

    names: tuple[str, ...] | None


class OfferPanel(Action, frozen=True):
    change = message("choosing the tools")

    name: str
    value: bool = False


class TypePrivateTest(Typing, frozen=True):
    pass


class RenameTestLabel(Action, frozen=True):
    change = message("renaming a label")

    old: str
    label: str


class OpenPrivateTest(Action, frozen=True):
    """Add a file's sentences to the private test. `choices` answer a question about the file."""

    change = message("adding to the private test")

    files: tuple[OpenedFile, ...] = ()
    choices: dict[str, str | None] | None = None


class SaveTeachersCopy(Action, frozen=True):
    """Download the assignment with its private test, its notes and the class's table."""

    is_once = True


class ChoosePassword(Action, frozen=True):
    """Lock the teacher's work, and go on with what was waiting for that."""

    can_be_cancelled = False

    password: str = ""


class ChangePassword(Action, frozen=True):
    pass


class SeenPhrase(Action, frozen=True):
    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, phrase="")


class Unlock(Action, frozen=True):
    """With a password or a recovery phrase."""

    can_be_cancelled = False

    password: str = ""


class OpenAssignment(Action, frozen=True):
    """One whose lock is open."""

    assignment: str


class OpenTeachersCopy(Action, frozen=True):
    files: tuple[OpenedFile, ...] = ()


class UseTheFiles(Action, frozen=True):
    """The assignment as the file had it, though this browser's is newer."""

    change = message("going back to the file's version")
