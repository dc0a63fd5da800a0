"""Typing, opening and changing sentences."""

from logitlab.base.messages import message
from logitlab.workspace.actions import Action, OpenedFile, Typing


class TypeSentences(Typing, frozen=True):
    """The box has changed. Columns that were picked hold for as long as its first line does."""


class TypeToScore(Typing, frozen=True):
    """The sentences to score have changed."""

    change = message("typing a sentence to score")


class OpenFiles(Action, frozen=True):
    """Open data or a saved experiment, whichever the file holds."""

    change = message("opening a file")

    files: tuple[OpenedFile, ...] = ()

    def absorbing(self, earlier: Action) -> Action | None:
        return self if isinstance(earlier, OpenFiles) else None


class Reread(Action, frozen=True):
    """Read the same box or file in the way that the user chose."""

    change = message("reading the data another way")

    choices: dict[str, str | None]


class RereadWith(Action, frozen=True):
    """Change one choice. Taking the other role's column swaps the two."""

    change = message("reading the data another way")

    name: str
    value: str = ""


class DismissProblem(Action, frozen=True):
    """Leave a file that could not be opened, and go back to what the box holds."""

    change = message("going back to your sentences")


class Relabel(Action, frozen=True):
    """Give one sentence another label, from a button (`label`) or a drop-down (`value`)."""

    change = message("relabelling a sentence")

    row: int
    label: str = ""
    value: str = ""


class RenameLabel(Action, frozen=True):
    """Give every sentence with one label another."""

    change = message("renaming a label")

    old: str
    new: str
