"""Opening files, and reading a file or a box in another way."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec.structs import replace

from logitlab.base.messages import message
from logitlab.reading import Choices
from logitlab.workspace.actions import Action, OpenedFile

if TYPE_CHECKING:
    from logitlab.workspace.state import Workspace


# What rows are read for.
Use: TypeAlias = Literal["train", "test", "score"]


class OpenFiles(Action, frozen=True):
    """Open data or a saved experiment, whichever the file holds."""

    change = message("opening a file")

    files: tuple[OpenedFile, ...] = ()

    def absorbing(self, earlier: Action) -> Action | None:
        return self if type(earlier) is type(self) else None


class OpenTestFile(OpenFiles, frozen=True):
    """Test on a file in place of the held-out share."""

    change = message("opening a test file")


class OpenFileToScore(OpenFiles, frozen=True):
    """Score a file's rows in place of the box's."""


class ScoreRefused(Action, frozen=True):
    """Score the file that had no labels to learn from."""

    change = message("opening a file")


class LabelRefused(Action, frozen=True):
    """Take the file that had no labels as rows that wait for them."""

    change = message("opening a file")


class UseRoles(Action, frozen=True):
    """Answer the question about columns with the roles that are shown."""

    change = message("reading the data another way")

    use: Use = "train"


class Reread(Action, frozen=True):
    """Read the same box or file in the way that the user chose."""

    change = message("reading the data another way")

    choices: Choices
    use: Use = "train"


class RereadWith(Action, frozen=True):
    """Change one choice."""

    change = message("reading the data another way")

    name: Literal["sheet", "encoding", "header"]
    value: str = ""
    use: Use = "train"


class DismissRefusal(Action, frozen=True):
    """Leave a file that could not be opened."""

    def applied(self, workspace: Workspace) -> Workspace:
        return replace(workspace, refused=None, dialog="")


class DownloadSkipped(Action, frozen=True):
    """Download the list of the lines that were not used."""

    use: Use
