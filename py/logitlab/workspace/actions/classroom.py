"""Setting, handing in and collecting work."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, OpenedFile, Typing


class TypeLinks(Typing, frozen=True):
    pass


class AddLinks(Action, frozen=True):
    """Move what was pasted into the table. If it holds no link, it stays in the box."""

    change = message("adding work to the table")


class AddFiles(Action, frozen=True):
    """Add students' files and response sheets. A teacher's copy, on its own, is opened."""

    change = message("adding work to the table")

    files: tuple[OpenedFile, ...] = ()


class RemoveSubmission(Action, frozen=True):
    change = message("removing a row")

    number: int


class WaitForSubmission(Action, frozen=True):
    """Train a slow submission to its end. Cancelling leaves the table as it was."""

    number: int


class DownloadResults(Action, frozen=True):
    """The table as a spreadsheet."""


class TypeHandIn(Typing, frozen=True):
    """`field` is "name" or "answer"."""

    field: str


class FinishHandIn(Action, frozen=True):
    """On to the link, once it has a name in it."""


class PreviewPool(Action, frozen=True):
    """Nobody's sentences are on screen until the teacher asks to read them."""


class IncludeSubmission(Action, frozen=True):
    number: int
    value: bool = False


class IncludeStarters(Action, frozen=True):
    value: bool = False


class ReadSubmission(Action, frozen=True):
    """Show one submission's sentences from the `first` on, or nobody's."""

    number: int | None
    first: int = 0


class MergeLabel(Action, frozen=True):
    """Count `label` as the label `value`, or as itself if that is empty."""

    label: str
    value: str = ""


class OpenPool(Action, frozen=True):
    """Put everyone's sentences on screen as one experiment."""

    change = message("pooling the sentences")


class SetAssignment(Action, frozen=True):
    """Make what is on screen the teacher's copy. Whatever that takes away can be brought back."""

    change = message("setting an assignment")

    with_sentences: bool


class RemoveAssignment(Action, frozen=True):
    """Keep the sentences and the settings only."""

    change = message("removing the assignment")


class FixLabels(Action, frozen=True):
    """Keep students to the labels in use, or let them use any."""

    value: bool = False


class TypeLabels(Typing, frozen=True):
    """The labels that students may use besides those of the teacher's sentences."""


class OfferAllPanels(Action, frozen=True):
    value: bool = False


class OfferPanel(Action, frozen=True):
    name: str
    value: bool = False


class TypePrivateTest(Typing, frozen=True):
    pass


class OpenPrivateTest(Action, frozen=True):
    """Add a file's sentences to the private test. `choices` answer a question about the file."""

    files: tuple[OpenedFile, ...] = ()
    choices: dict[str, str | None] | None = None


class SaveTeachersCopy(Action, frozen=True):
    """Download the assignment with its private test and notes."""


class OpenTeachersCopy(Action, frozen=True):
    """Open the teacher's copy, staying in the dialog and keeping what has been collected."""

    change = message("opening a file")

    files: tuple[OpenedFile, ...] = ()
