"""Setting, handing in and collecting work."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, OpenedFile, Typing


class TypeLinks(Typing, frozen=True):
    pass


class AddLinks(Action, frozen=True):
    """Move what was pasted into the table. If it holds no link, it stays in the box."""

    is_once = True
    change = message("adding work to the table")


class AddFiles(Action, frozen=True):
    """Add students' files and response sheets. A teacher's copy among them is opened."""

    change = message("adding work to the table")

    files: tuple[OpenedFile, ...] = ()


class RemoveSubmission(Action, frozen=True):
    change = message("removing a row")

    number: int


class JoinRows(Action, frozen=True):
    """Two rows with one name are one student's."""

    change = message("joining two rows")

    number: int
    other: int


class Look(Action, frozen=True):
    """Open a dialog on one submission's sentences from the `first` on, or on nobody's."""

    dialog: str
    number: int | None = None
    first: int = 0
    at_disputes: bool = False


class TryOnSubmission(Typing, frozen=True):
    """A sentence for the student's model to score. It is kept nowhere."""


class WaitForSubmission(Action, frozen=True):
    """Train a slow submission to its end. Cancelling leaves the table as it was."""

    change = message("testing slow work")

    number: int


class DownloadResults(Action, frozen=True):
    """The table as a spreadsheet."""

    is_once = True

    as_workbook: bool = False


class TypeHandIn(Typing, frozen=True):
    """`field` is "name" or "answer"."""

    field: str


class GiveName(Action, frozen=True):
    """The work belongs to the name that has been typed."""

    change = message("giving your name")


class CorrectName(Action, frozen=True):
    change = message("correcting your name")


class FinishHandIn(Action, frozen=True):
    """On to the link, once it has a name in it."""

    change = message("handing in")


class StartAfresh(Action, frozen=True):
    """The assignment as it was given out, for the next student."""

    change = message("starting afresh")


class DeleteMyWork(Action, frozen=True):
    """The same, with nothing of this student's left in the browser."""


class IncludeSubmission(Action, frozen=True):
    change = message("choosing what to pool")

    number: int
    value: bool = False


class IncludeStarters(Action, frozen=True):
    change = message("choosing what to pool")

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

    change = message("setting an assignment")
    is_once = True

    with_sentences: bool


class RemoveAssignment(Action, frozen=True):
    """Keep the sentences and the settings only."""

    change = message("removing the assignment")


class FixLabels(Action, frozen=True):
    """Keep students to the labels in use, or let them use any."""

    change = message("choosing the labels")

    value: bool = False


class TypeLabels(Typing, frozen=True):
    """The labels that students may use besides those of the teacher's sentences."""


class OfferAllPanels(Action, frozen=True):
    change = message("choosing the tools")

    value: bool = False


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
    """Lock the teacher's copy, and go on with what was waiting for that."""

    password: str = ""


class Unlock(Action, frozen=True):
    """Open this browser's draft of a teacher's copy without its file."""

    password: str = ""


class OpenUnlocked(Action, frozen=True):
    """One of several that the password fits."""

    key: str


class OpenTeachersCopy(Action, frozen=True):
    """Open the teacher's copy, and with it this browser's sealed draft of it."""

    change = message("opening a file")

    files: tuple[OpenedFile, ...] = ()
